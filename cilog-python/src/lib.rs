//! The native part of the Python package. `python/cilog` gives it types and its public names.

#![forbid(unsafe_code)]

mod columns;
mod reading;
mod records;
mod stream;
mod tables;

use pyo3::prelude::*;

#[pymodule]
mod _cilog {
    use std::ffi::OsString;
    use std::sync::{Mutex, PoisonError};

    use cilog_report::{Context, Diff};
    use pyo3::exceptions::PyValueError;
    use pyo3::prelude::*;
    use pyo3::pybacked::PyBackedBytes;

    #[pymodule_export]
    use crate::reading::Reading;
    use crate::reading::Work;
    #[pymodule_export]
    use crate::stream::Stream;

    fn json(job: &cilog_core::Summary) -> String {
        serde_json::to_string(job).unwrap_or_default()
    }

    /// Each job's JSON, as it is read.
    #[pyclass(frozen)]
    struct Jobs(Work<String>);

    #[pymethods]
    impl Jobs {
        #[new]
        fn new(reading: Reading) -> Self {
            Self(reading.start(|reader, inputs, out| {
                reader.summarize(inputs, out.taking(|job| out.send(json(&job))))
            }))
        }

        fn next(&self, py: Python<'_>) -> PyResult<Option<String>> {
            self.0.next(py)
        }
    }

    #[pyfunction]
    fn context(
        py: Python<'_>,
        reading: Reading,
        bytes: usize,
        step: Option<String>,
    ) -> PyResult<String> {
        let work = reading.start(move |reader, inputs, out| {
            let mut context = Context::new(bytes).step(step.as_deref());
            reader
                .keep_output(context.output_bytes())
                .summarize(inputs, out.keeping(|job| context.add(job)))?;
            out.send(context.finish())
        });
        work.only(py)?.map_err(|error| PyValueError::new_err(error.to_string()))
    }

    /// JSON Lines.
    #[pyfunction]
    fn diff(py: Python<'_>, green: Reading, red: Reading) -> PyResult<String> {
        let add = |reading: Reading, mut diff: Diff, add: fn(&mut Diff, cilog_core::Summary)| {
            let work = reading.start(move |reader, inputs, out| {
                reader
                    .keep_output(Diff::OUTPUT_BYTES)
                    .summarize(inputs, out.keeping(|job| add(&mut diff, job)))?;
                out.send(diff)
            });
            work.only(py)
        };
        Ok(add(red, add(green, Diff::default(), Diff::add_green)?, Diff::add_red)?.json())
    }

    #[pyfunction]
    fn may_be_in_run(path: &str) -> bool {
        crate::reading::built_in().may_be_in_run(path)
    }

    #[pyfunction]
    fn main(py: Python<'_>, args: Vec<OsString>) -> u8 {
        py.detach(|| cilog::run(cilog_formats::registry(), args))
    }

    #[pyclass(frozen)]
    struct Summarizer(Mutex<Option<cilog_core::Summarizer>>);

    #[pymethods]
    impl Summarizer {
        #[new]
        fn new(reading: Reading, source: &str, workspace: Option<&str>) -> Self {
            Self(Mutex::new(Some(
                reading.summarizer().with_source(source).with_workspace(workspace),
            )))
        }

        fn push(&self, py: Python<'_>, chunk: PyBackedBytes) -> PyResult<()> {
            /// Signals are looked for after each such piece.
            const PIECE: usize = 4 << 20;
            self.with(py, |summarizer| summarizer.as_ref().map(drop))?;
            chunk.chunks(PIECE).try_for_each(|piece| {
                self.with(py, |summarizer| summarizer.as_mut().map(|it| it.push(piece)))?;
                py.check_signals()
            })
        }

        fn snapshot(&self, py: Python<'_>) -> PyResult<Vec<String>> {
            self.with(py, |summarizer| {
                Some(summarizer.as_ref()?.snapshot().iter().map(json).collect())
            })
        }

        fn take_ended(&self, py: Python<'_>) -> PyResult<Vec<String>> {
            self.with(py, |summarizer| {
                Some(summarizer.as_mut()?.take_ended().iter().map(json).collect())
            })
        }

        fn finish(&self, py: Python<'_>) -> PyResult<Vec<String>> {
            self.with(py, |summarizer| Some(summarizer.take()?.finish().iter().map(json).collect()))
        }
    }

    impl Summarizer {
        fn with<T: Send>(
            &self,
            py: Python<'_>,
            work: impl FnOnce(&mut Option<cilog_core::Summarizer>) -> Option<T> + Send,
        ) -> PyResult<T> {
            let done =
                py.detach(|| work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner)));
            done.ok_or_else(|| {
                PyValueError::new_err(
                    "this summarizer has finished; make a new one for the next log",
                )
            })
        }
    }
}
