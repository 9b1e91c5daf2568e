//! Entries that outlive their text, and that can be stored and read back.

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::data::Inner;
use super::{Data, Fields};
use crate::time::{self, Timestamp};

/// An [`AnyEntry`](super::AnyEntry) that owns its text. It has the same JSON, and also reads a line of `cilog parse`.
///
/// ```
/// use cilog_core::{Format, OwnedEntry, Plain};
///
/// let entry = Plain::entries("hello\n").next().unwrap().to_any().to_owned_entry();
/// let stored = serde_json::to_string(&entry)?;
/// assert_eq!(serde_json::from_str::<OwnedEntry>(&stored)?, entry);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OwnedEntry {
    /// Which job of the log it belongs to, from 0. The JSON has it unless it is 0.
    #[serde(default, skip_serializing_if = "is_first")]
    pub part: usize,
    /// The number of its first line, from 1.
    pub line: usize,
    /// The record's own time.
    pub time: Option<Timestamp>,
    /// The record's kind, or `unparsed`.
    pub kind: String,
    /// What that kind matched.
    pub text: String,
    /// The other named fields.
    pub fields: OwnedFields,
}

fn is_first(part: &usize) -> bool {
    *part == 0
}

/// A field's value, as JSON holds it: a time is text, and a duration a number of seconds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum OwnedData {
    /// An absent value.
    Null,
    /// A boolean.
    Bool(bool),
    /// An integer from 0 up.
    Unsigned(u64),
    /// An integer below 0.
    Signed(i64),
    /// Any other number.
    Float(f64),
    /// A string.
    Text(String),
    /// A list.
    List(Vec<OwnedData>),
    /// A record in a list, or a recursive one.
    Object(OwnedFields),
}

/// Keys and their values, in the record's order.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct OwnedFields(Vec<(String, OwnedData)>);

impl OwnedFields {
    /// The value of this key.
    pub fn get(&self, key: &str) -> Option<&OwnedData> {
        self.iter().find(|(known, _)| *known == key).map(|(_, data)| data)
    }

    /// Each key and its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &OwnedData)> {
        self.0.iter().map(|(key, data)| (key.as_str(), data))
    }
}

impl From<Fields<'_>> for OwnedFields {
    fn from(fields: Fields<'_>) -> Self {
        let mut owned = Vec::new();
        fields.for_each(|key, data| owned.push((key.to_owned(), data.into())));
        Self(owned)
    }
}

impl From<Data<'_>> for OwnedData {
    fn from(data: Data<'_>) -> Self {
        match data {
            Data::Bool(value) => Self::Bool(value),
            Data::Unsigned(value) => Self::Unsigned(value),
            Data::Signed(value) => value.try_into().map_or(Self::Signed(value), Self::Unsigned),
            Data::Float(value) if value.is_finite() => Self::Float(value),
            Data::Null | Data::Float(_) => Self::Null,
            Data::Text(text) => Self::Text(text.to_owned()),
            Data::Timestamp(time) => Self::Text(time.to_string()),
            Data::TimeOfDay(time) => Self::Text(time.to_string()),
            Data::Duration(took) => Self::Float(time::seconds(took)),
            Data::Nested(nested) => match nested.0 {
                Inner::List(list) => {
                    Self::List((0..).map_while(|index| list.item(index)).map(Self::from).collect())
                }
                Inner::Object(record) => Self::Object(Fields::within(record).into()),
                Inner::Display(value) => Self::Text(value.to_string()),
                Inner::Debug(value) => Self::Text(format!("{value:?}")),
            },
        }
    }
}

impl Serialize for OwnedFields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for OwnedFields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(InOrder)
    }
}

struct InOrder;

impl<'de> Visitor<'de> for InOrder {
    type Value = OwnedFields;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<OwnedFields, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(OwnedFields)
    }
}
