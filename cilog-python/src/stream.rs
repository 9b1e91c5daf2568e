//! Gives batches to any library that knows Arrow's PyCapsule protocol.

use std::sync::Arc;

use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{RecordBatch, RecordBatchIterator};
use arrow_schema::{ArrowError, SchemaRef};
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::reading::{Reading, Work};
use crate::records::Layout;
use crate::tables::Table;

#[derive(Clone)]
enum Rows {
    Table(Table),
    Records(Arc<Layout>),
}

/// Each consumer reads the logs anew, from when it asks for its first batch.
#[pyclass(frozen)]
pub(crate) struct Stream {
    reading: Reading,
    rows: Rows,
    schema: SchemaRef,
}

#[pymethods]
impl Stream {
    #[staticmethod]
    fn table(reading: Reading, name: &str) -> PyResult<Self> {
        let unknown = || {
            PyValueError::new_err(format!(
                "no table is named `{name}`; there are jobs, steps, problems and tests"
            ))
        };
        let table = Table::named(name).ok_or_else(unknown)?;
        Ok(Self { reading, schema: table.schema(), rows: Rows::Table(table) })
    }

    #[staticmethod]
    fn records(py: Python<'_>, reading: Reading) -> PyResult<Self> {
        let layout = Arc::new(Layout::of(py, &reading)?);
        Ok(Self { reading, schema: layout.schema(), rows: Rows::Records(layout) })
    }

    #[pyo3(signature = (requested_schema=None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        // The protocol lets a producer keep to its own schema.
        _ = requested_schema;
        let (reading, rows, mut work) = (self.reading.clone(), self.rows.clone(), None);
        let next = move || {
            let work = work.get_or_insert_with(|| match &rows {
                Rows::Table(table) => table.start(&reading),
                Rows::Records(layout) => Arc::clone(layout).start(&reading),
            });
            Python::attach(|py| next_batch(py, work))
        };
        let batches =
            RecordBatchIterator::new(std::iter::from_fn(next).fuse(), Arc::clone(&self.schema));
        PyCapsule::new_with_value(
            py,
            FFI_ArrowArrayStream::new(Box::new(batches)),
            c"arrow_array_stream",
        )
    }
}

/// Only an error's words can pass through the consumer, so Ctrl-C is sent again for when that has returned.
fn next_batch(py: Python<'_>, work: &Work<RecordBatch>) -> Option<Result<RecordBatch, ArrowError>> {
    let failed = |error: PyErr| {
        let words = error.to_string().replace('\0', "");
        if error.is_instance_of::<PyKeyboardInterrupt>(py) {
            _ = py.import("_thread").and_then(|it| it.call_method0("interrupt_main"));
        }
        ArrowError::IoError(words, std::io::ErrorKind::Other.into())
    };
    work.next(py).map_err(failed).transpose()
}
