//! Builds Arrow's arrays of any of the types that the tables have.

use std::sync::Arc;

use arrow_array::builder::{
    BooleanBuilder, Float64Builder, Int64Builder, StringBuilder, Time64MicrosecondBuilder,
    TimestampMicrosecondBuilder, UInt64Builder,
};
use arrow_array::{ArrayRef, ListArray, RecordBatch, StructArray};
use arrow_buffer::{NullBufferBuilder, OffsetBuffer};
use arrow_schema::{DataType, Field, FieldRef, Fields, SchemaRef, TimeUnit};
use cilog_core::{Data, TimeOfDay, Timestamp};
use serde_json::Value;

/// Spark and Python have no finer times than microseconds.
pub(crate) fn timestamp() -> DataType {
    DataType::Timestamp(TimeUnit::Microsecond, Some("UTC".into()))
}

pub(crate) fn list(item: DataType) -> DataType {
    DataType::new_list(item, true)
}

pub(crate) fn fields<'n>(all: impl IntoIterator<Item = (&'n str, DataType)>) -> Fields {
    all.into_iter().map(|(name, data_type)| Field::new(name, data_type, true)).collect()
}

/// A row that is given no value is null, at no cost until the next value comes.
pub(crate) struct Column {
    rows: usize,
    values: Values,
}

enum Values {
    Text(StringBuilder),
    Signed(Int64Builder),
    Unsigned(UInt64Builder),
    Float(Float64Builder),
    Bool(BooleanBuilder),
    Timestamp(TimestampMicrosecondBuilder),
    TimeOfDay(Time64MicrosecondBuilder),
    List { field: FieldRef, items: Box<Column>, lengths: Vec<usize>, nulls: NullBufferBuilder },
    Struct { fields: Fields, columns: Vec<Column>, nulls: NullBufferBuilder },
}

/// Does the same with whichever builder of plain values it is.
macro_rules! plain {
    ($values:expr, $builder:ident => $work:expr, $($others:tt)*) => {
        match $values {
            Values::Text($builder) => $work,
            Values::Signed($builder) => $work,
            Values::Unsigned($builder) => $work,
            Values::Float($builder) => $work,
            Values::Bool($builder) => $work,
            Values::Timestamp($builder) => $work,
            Values::TimeOfDay($builder) => $work,
            $($others)*
        }
    };
}

impl Column {
    fn new(data_type: &DataType) -> Self {
        let nulls = NullBufferBuilder::new(0);
        let values = match data_type {
            DataType::Int64 => Values::Signed(Int64Builder::with_capacity(0)),
            DataType::UInt64 => Values::Unsigned(UInt64Builder::with_capacity(0)),
            DataType::Float64 => Values::Float(Float64Builder::with_capacity(0)),
            DataType::Boolean => Values::Bool(BooleanBuilder::with_capacity(0)),
            DataType::Timestamp(..) => Values::Timestamp(
                TimestampMicrosecondBuilder::with_capacity(0).with_data_type(timestamp()),
            ),
            DataType::Time64(_) => Values::TimeOfDay(Time64MicrosecondBuilder::with_capacity(0)),
            DataType::List(field) => Values::List {
                field: Arc::clone(field),
                items: Self::new(field.data_type()).into(),
                lengths: Vec::new(),
                nulls,
            },
            DataType::Struct(fields) => {
                Values::Struct { fields: fields.clone(), columns: Self::each(fields), nulls }
            }
            _ => Values::Text(StringBuilder::with_capacity(0, 0)),
        };
        Self { rows: 0, values }
    }

    pub(crate) fn each(fields: &Fields) -> Vec<Self> {
        fields.iter().map(|it| Self::new(it.data_type())).collect()
    }

    fn skip_to(&mut self, row: usize) {
        let missing = row - std::mem::replace(&mut self.rows, row);
        plain!(&mut self.values, builder => if missing > 0 { builder.append_nulls(missing) },
            Values::List { lengths, nulls, .. } => {
                lengths.resize(row, 0);
                nulls.append_n_nulls(missing);
            }
            Values::Struct { nulls, .. } => nulls.append_n_nulls(missing),
        )
    }

    /// Rows have to come in order. A column of text takes any other value as its JSON.
    pub(crate) fn set(&mut self, row: usize, value: &Value) {
        if value.is_null() || row < self.rows {
            return;
        }
        self.skip_to(row);
        self.rows += 1;
        match &mut self.values {
            Values::Text(builder) => match value {
                Value::String(text) => builder.append_value(text),
                other => builder.append_value(other.to_string()),
            },
            Values::Signed(builder) => builder.append_option(value.as_i64()),
            Values::Unsigned(builder) => builder.append_option(value.as_u64()),
            Values::Float(builder) => builder.append_option(value.as_f64()),
            Values::Bool(builder) => builder.append_option(value.as_bool()),
            Values::Timestamp(builder) => {
                builder.append_option(value.as_str().and_then(|it| it.parse().ok()).map(micros))
            }
            Values::TimeOfDay(builder) => {
                let time = value.as_str().and_then(|it| it.parse::<TimeOfDay>().ok());
                builder.append_option(time.map(|it| it.since_midnight().as_micros() as i64));
            }
            Values::List { items, lengths, nulls, .. } => {
                let (start, all) = (items.rows, value.as_array().map_or(&[][..], Vec::as_slice));
                for (row, item) in (start..).zip(all) {
                    items.set(row, item);
                }
                items.skip_to(start + all.len());
                lengths.push(all.len());
                nulls.append_non_null();
            }
            Values::Struct { fields, columns, nulls } => {
                for (field, column) in fields.iter().zip(columns) {
                    column.set(row, &value[field.name()]);
                }
                nulls.append_non_null();
            }
        }
    }

    /// The same, and without a copy for what every record has.
    pub(crate) fn set_data(&mut self, row: usize, data: Data<'_>) {
        if matches!(data, Data::Null) || row < self.rows {
            return;
        }
        self.skip_to(row);
        match (&mut self.values, data) {
            (Values::Text(builder), Data::Text(text)) => builder.append_value(text),
            (Values::Timestamp(builder), Data::Timestamp(time)) => {
                builder.append_value(micros(time))
            }
            _ => return self.set(row, &serde_json::to_value(data).unwrap_or_default()),
        }
        self.rows += 1;
    }

    fn finish(mut self, rows: usize) -> ArrayRef {
        self.skip_to(rows);
        plain!(self.values, builder => Arc::new({ builder }.finish()),
            Values::List { field, items, lengths, mut nulls } => {
                let count = items.rows;
                Arc::new(ListArray::new(field, OffsetBuffer::from_lengths(lengths), items.finish(count), nulls.finish()))
            }
            Values::Struct { fields, columns, mut nulls } => {
                Arc::new(StructArray::new(fields, columns.into_iter().map(|it| it.finish(rows)).collect(), nulls.finish()))
            }
        )
    }
}

fn micros(time: Timestamp) -> i64 {
    time.unix_nanos().div_euclid(1000) as i64
}

pub(crate) fn batch(schema: &SchemaRef, columns: Vec<Column>, rows: usize) -> RecordBatch {
    let arrays = columns.into_iter().map(|it| it.finish(rows)).collect();
    RecordBatch::try_new(Arc::clone(schema), arrays).expect("each column is made from its field")
}
