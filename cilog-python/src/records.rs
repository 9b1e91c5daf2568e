//! Records as rows, with a typed column for each field that their formats declare.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::DataType::{self, Boolean, Float64, Int64, List, Struct, Time64, UInt64, Utf8};
use arrow_schema::{Schema, SchemaRef, TimeUnit};
use cilog_core::{AnyFormat, Data, FieldType, KindField};
use cilog_input::{Batch, Event};
use pyo3::prelude::*;
use serde_json::{Map, Value};

use crate::columns::{self, Column, fields, list, timestamp};
use crate::reading::{Reading, Work};

/// The JSON of the fields that have no column, as in a log that goes on in another format.
const OTHERS: &str = "other_fields";

pub(crate) struct Layout {
    schema: SchemaRef,
    /// By a format's name, the index of each of its keys' columns.
    indexes: HashMap<&'static str, HashMap<&'static str, usize>>,
}

impl Layout {
    /// Unless a format is named, each log's start is read to learn it. Bad input is told later, once.
    pub(crate) fn of(py: Python<'_>, reading: &Reading) -> PyResult<Self> {
        if let Some(format) = reading.format() {
            return Ok(Self::new(&[format]));
        }
        let registry = reading.registry().clone();
        let work = reading.start(move |reader, inputs, out| {
            let mut formats = BTreeMap::new();
            let keep = |event| {
                if let Event::Item(format) = event {
                    formats.insert(AnyFormat::name(&format), format);
                }
                out.send(None)
            };
            reader.each_log(inputs, |log, sink| sink.item(*registry.detect(log.head())), keep)?;
            out.send(Some(Self::new(&Vec::from_iter(formats.into_values()))))
        });
        loop {
            if let Some(Some(layout)) = work.next(py)? {
                return Ok(layout);
            }
        }
    }

    fn new(formats: &[AnyFormat]) -> Self {
        let own = [
            ("source", Utf8),
            ("part", Int64),
            ("format", Utf8),
            ("line", Int64),
            ("time", timestamp()),
            ("kind", Utf8),
            ("text", Utf8),
            (OTHERS, Utf8),
        ];
        let declared = |format: &AnyFormat| {
            Vec::from_iter(format.kinds().into_iter().flat_map(|kind| kind.fields))
        };
        let typed = joined(&Vec::from_iter(formats.iter().flat_map(declared)));
        let index =
            |key| (key, own.len() + typed.iter().take_while(|(known, _)| *known != key).count());
        let indexes = formats
            .iter()
            .map(|it| (it.name(), declared(it).iter().map(|field| index(field.key)).collect()))
            .collect();
        let name = |key: &str| {
            if own.iter().any(|(known, _)| *known == key) {
                format!("field_{key}")
            } else {
                key.to_owned()
            }
        };
        let names: Vec<_> = typed.iter().map(|(key, _)| name(key)).collect();
        let typed = names.iter().map(String::as_str).zip(typed.into_iter().map(|it| it.1));
        Self { schema: Arc::new(Schema::new(fields(own.into_iter().chain(typed)))), indexes }
    }

    pub(crate) fn schema(&self) -> SchemaRef {
        Arc::clone(&self.schema)
    }

    pub(crate) fn start(self: Arc<Self>, reading: &Reading) -> Work<RecordBatch> {
        reading.start(move |reader, inputs, out| {
            let send =
                |batch: RecordBatch| if batch.num_rows() > 0 { out.send(batch) } else { Ok(()) };
            reader.records(inputs, |batch| self.convert(batch), out.taking(send))
        })
    }

    fn convert(&self, batch: &Batch<'_>) -> RecordBatch {
        let (mut columns, mut row) = (Column::each(self.schema.fields()), 0);
        batch.for_each(|entry| {
            let format = batch.format_of(entry.part).map_or("", AnyFormat::name);
            let (indexes, mut others) = (self.indexes.get(format), Map::new());
            entry.fields.for_each(|key, data| match indexes.and_then(|it| it.get(key)) {
                Some(index) => columns[*index].set_data(row, data),
                None => {
                    _ = others
                        .insert(key.to_owned(), serde_json::to_value(data).unwrap_or_default())
                }
            });
            let own = [
                Data::Text(batch.source()),
                Data::Unsigned(entry.part as u64),
                Data::Text(format),
                Data::Unsigned(entry.line as u64),
                entry.time.map_or(Data::Null, Data::Timestamp),
                Data::Text(entry.kind),
                Data::Text(entry.text),
            ];
            for (column, data) in columns.iter_mut().zip(own) {
                column.set_data(row, data);
            }
            columns[own.len()]
                .set(row, &if others.is_empty() { Value::Null } else { others.into() });
            row += 1;
        });
        columns::batch(&self.schema, columns, row)
    }
}

/// Each key once, with a type that holds it in every kind.
fn joined(all: &[KindField]) -> Vec<(&'static str, DataType)> {
    let mut columns: Vec<(_, DataType)> = Vec::new();
    for field in all {
        let own = data_type(&field.field_type);
        match columns.iter_mut().find(|(key, _)| *key == field.key) {
            Some((_, known)) => *known = widest(known, &own),
            None => columns.push((field.key, own)),
        }
    }
    columns
}

fn widest(one: &DataType, other: &DataType) -> DataType {
    match (one, other) {
        _ if one == other => one.clone(),
        (Int64 | UInt64, Int64 | UInt64) => Int64,
        (Int64 | UInt64 | Float64, Int64 | UInt64 | Float64) => Float64,
        (List(one), List(other)) => list(widest(one.data_type(), other.data_type())),
        _ => Utf8,
    }
}

fn data_type(field_type: &FieldType) -> DataType {
    match field_type.present() {
        FieldType::Unsigned => UInt64,
        FieldType::Signed => Int64,
        FieldType::Float | FieldType::Duration => Float64,
        FieldType::Bool => Boolean,
        FieldType::Timestamp => timestamp(),
        FieldType::TimeOfDay => Time64(TimeUnit::Microsecond),
        FieldType::List(item) => list(data_type(item)),
        FieldType::Object(inner) if !inner.is_empty() => Struct(fields(joined(inner))),
        _ => Utf8,
    }
}
