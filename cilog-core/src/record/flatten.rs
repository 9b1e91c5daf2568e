//! Lays the layers of a record out as one set of keys.

#![allow(missing_docs)]

use super::{Data, Field, Nested};
use crate::runtime::{Body, Shape};

pub trait List {
    fn item(&self, index: usize) -> Option<Data<'_>>;
}

pub trait Object {
    /// Gives the fields. In the main record, what `kind` and `time` already say is left out.
    fn fields(&self, is_main: bool, out: &mut Flatten<'_>);
}

pub struct Flatten<'o> {
    sink: &'o mut dyn FnMut(&'static str, Data<'_>),
    /// Whether the record's own `time` is still to come.
    lifts_time: bool,
}

impl std::fmt::Debug for Flatten<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Flatten").finish_non_exhaustive()
    }
}

impl Flatten<'_> {
    #[inline]
    pub(crate) fn visit(
        object: &dyn Object,
        is_main: bool,
        sink: &mut dyn FnMut(&'static str, Data<'_>),
    ) {
        object.fields(is_main, &mut Flatten { sink, lifts_time: is_main });
    }

    /// A value without a key is the text of the record's kind.
    #[inline]
    pub fn field(&mut self, key: &'static str, data: Data<'_>) {
        if !key.is_empty() {
            (self.sink)(key, data);
        }
    }

    /// Names a variant, unless the record's kind does, and gives the key for its tuple's field.
    #[inline]
    pub fn variant(
        &mut self,
        key: &'static str,
        kind: &'static str,
        is_main: bool,
    ) -> &'static str {
        if is_main {
            return "";
        }
        self.field(key, Data::Text(kind));
        kind
    }

    /// Whether a field named `time` is the record's own, and so not among its fields.
    #[inline]
    pub fn lifts(&mut self, is_timestamp: bool) -> bool {
        is_timestamp && std::mem::take(&mut self.lifts_time)
    }

    /// Every key is always present, also those of a record that is not.
    pub(super) fn absent(&mut self, shape: &Shape, key: &'static str, is_main: bool) {
        const EMPTY: &Vec<&str> = &Vec::new();
        match shape {
            Shape::Record(record) => match record.body {
                Body::Struct(fields) => {
                    for (index, field) in fields.iter().enumerate() {
                        let key = if field.key.is_empty() { key } else { field.key };
                        self.absent(&field.shape, key, is_main && index + 1 == fields.len());
                    }
                }
                Body::Enum(_) if is_main => {}
                Body::Enum(_) | Body::Names(_) => self.field(key, Data::Null),
            },
            Shape::Optional(shape) => self.absent(shape, key, is_main),
            Shape::List(_) => self.field(key, Data::Nested(Nested::list(EMPTY))),
            Shape::Timestamp if key == "time" && self.lifts_time => {}
            Shape::Bool => self.field(key, false.data()),
            _ => self.field(key, Data::Null),
        }
    }
}
