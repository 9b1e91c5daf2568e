//! Field values without their Rust types: what a record's JSON is written from.

use std::fmt;
use std::time::Duration;

#[cfg(feature = "serde")]
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Flatten, List, Object};
use crate::time::{TimeOfDay, Timestamp};

/// A field's value, as it appears in JSON.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Data<'v> {
    /// An absent value.
    Null,
    /// A boolean.
    Bool(bool),
    /// A number.
    Unsigned(u64),
    /// A number.
    Signed(i64),
    /// A number.
    Float(f64),
    /// A string.
    Text(&'v str),
    /// A string: RFC 3339 in UTC, with nine decimals.
    Timestamp(Timestamp),
    /// A string: `03:04:05.678000000`.
    TimeOfDay(TimeOfDay),
    /// A number of seconds.
    Duration(Duration),
    /// A list, an object, or text that has to be formatted.
    Nested(Nested<'v>),
}

impl<'v> Data<'v> {
    /// A string: what `value` displays as.
    pub fn display(value: &'v dyn fmt::Display) -> Self {
        Self::Nested(Nested(Inner::Display(value)))
    }

    #[doc(hidden)]
    pub fn object(record: &'v dyn Object) -> Self {
        Self::Nested(Nested(Inner::Object(record)))
    }

    #[doc(hidden)]
    #[inline]
    pub fn timestamp(self) -> Option<Timestamp> {
        match self {
            Self::Timestamp(time) => Some(time),
            _ => None,
        }
    }
}

#[cfg(feature = "serde")]
impl Serialize for Data<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Null => serializer.serialize_none(),
            Self::Bool(value) => serializer.serialize_bool(value),
            Self::Unsigned(value) => serializer.serialize_u64(value),
            Self::Signed(value) => serializer.serialize_i64(value),
            Self::Float(value) => serializer.serialize_f64(value),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Timestamp(time) => time.serialize(serializer),
            Self::TimeOfDay(time) => time.serialize(serializer),
            Self::Duration(took) => serializer.serialize_f64(crate::time::seconds(took)),
            Self::Nested(nested) => nested.serialize(serializer),
        }
    }
}

/// A value that is read through `Serialize`.
#[derive(Clone, Copy)]
pub struct Nested<'v>(pub(super) Inner<'v>);

#[derive(Clone, Copy)]
pub(super) enum Inner<'v> {
    List(&'v dyn List),
    Object(&'v dyn Object),
    Display(&'v dyn fmt::Display),
    Debug(&'v dyn fmt::Debug),
}

impl<'v> Nested<'v> {
    pub(crate) fn list(list: &'v dyn List) -> Self {
        Self(Inner::List(list))
    }

    pub(crate) fn debug(value: &'v dyn fmt::Debug) -> Self {
        Self(Inner::Debug(value))
    }
}

#[cfg(feature = "serde")]
impl Serialize for Nested<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Inner::List(list) => serializer.collect_seq((0..).map_while(|index| list.item(index))),
            Inner::Object(record) => Fields::within(record).serialize(serializer),
            Inner::Display(value) => serializer.collect_str(value),
            Inner::Debug(value) => serializer.collect_str(&format_args!("{value:?}")),
        }
    }
}

impl fmt::Debug for Nested<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Inner::List(list) => {
                f.debug_list().entries((0..).map_while(|index| list.item(index))).finish()
            }
            Inner::Object(record) => Fields::within(record).fmt(f),
            Inner::Display(value) => value.fmt(f),
            Inner::Debug(value) => value.fmt(f),
        }
    }
}

/// The named fields of all of a record's layers, but for its `time`.
#[derive(Clone, Copy)]
pub struct Fields<'v> {
    record: Option<&'v dyn Object>,
    is_main: bool,
}

impl<'v> Fields<'v> {
    #[inline]
    pub(super) fn of(record: Option<&'v dyn Object>) -> Self {
        Self { record, is_main: true }
    }

    /// Those of a record in a field.
    pub(super) fn within(record: &'v dyn Object) -> Self {
        Self { record: Some(record), is_main: false }
    }

    /// Calls `visit` with each field's key and value, in order.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(&'static str, Data<'_>)) {
        if let Some(record) = self.record {
            Flatten::visit(record, self.is_main, &mut visit);
        }
    }
}

#[cfg(feature = "serde")]
impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut len = 0;
        self.for_each(|_, _| len += 1);
        let mut map = serializer.serialize_map(Some(len))?;
        let mut written = Ok(());
        self.for_each(|key, data| {
            if written.is_ok() {
                written = map.serialize_entry(key, &data);
            }
        });
        written.and_then(|()| map.end())
    }
}

impl fmt::Debug for Fields<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_map();
        self.for_each(|key, data| _ = map.entry(&key, &data));
        map.finish()
    }
}
