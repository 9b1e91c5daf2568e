//! The type of a field in a record's JSON.

use std::fmt;

/// One key among the fields of a [`Kind`](super::Kind).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct KindField {
    /// The key.
    pub key: &'static str,
    /// Its type, in words for a person: `integer`, `[string]`, `seconds?`.
    pub type_name: String,
    /// The same for a program.
    pub field_type: FieldType,
    /// Whether a record can lack the key, which belongs to one variant of an enum among its fields.
    pub may_be_missing: bool,
}

impl KindField {
    #[doc(hidden)]
    pub fn new(key: &'static str, field_type: FieldType) -> Self {
        Self { key, type_name: field_type.to_string(), field_type, may_be_missing: false }
    }
}

/// What a field's value is in JSON. It displays as its [`KindField::type_name`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldType {
    /// A string.
    Text,
    /// An integer from 0 up. One past 64 bits is a string.
    Unsigned,
    /// An integer. One past 64 bits is a string.
    Signed,
    /// A number.
    Float,
    /// A boolean.
    Bool,
    /// A string: RFC 3339 in UTC.
    Timestamp,
    /// A string: `03:04:05.678000000`.
    TimeOfDay,
    /// A number of seconds.
    Duration,
    /// A string that holds JSON.
    Json,
    /// One of these strings.
    Words(Vec<&'static str>),
    /// That, or null.
    Optional(Box<FieldType>),
    /// A list of those.
    List(Box<FieldType>),
    /// An object with these keys.
    Object(Vec<KindField>),
    /// An object for a record that can hold itself.
    Recursive,
    /// Whatever an author's own type gives.
    Any,
}

impl FieldType {
    /// The type of a value that is not null.
    pub fn present(&self) -> &Self {
        match self {
            Self::Optional(inner) => inner.present(),
            other => other,
        }
    }
}

impl fmt::Display for FieldType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Text => "string",
            Self::Unsigned | Self::Signed => "integer",
            Self::Float => "number",
            Self::Bool => "boolean",
            Self::Timestamp => "timestamp",
            Self::TimeOfDay => "time of day",
            Self::Duration => "seconds",
            Self::Json => "JSON string",
            Self::Recursive => "object",
            Self::Any => "any",
            Self::Words(words) => return f.write_str(&words.join("|")),
            Self::Optional(inner) => return write!(f, "{inner}?"),
            Self::List(item) => return write!(f, "[{item}]"),
            Self::Object(fields) => {
                let fields = fields.iter().map(|it| format!("{}: {}", it.key, it.type_name));
                return write!(f, "{{{}}}", fields.collect::<Vec<_>>().join(", "));
            }
        })
    }
}
