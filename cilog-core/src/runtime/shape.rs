//! A record's type, as a constant: for the compile-time checks, and to list a format's kinds.

#[derive(Debug, Clone, Copy)]
pub enum Shape {
    Text,
    Unsigned,
    Signed,
    Float,
    Bool,
    Timestamp,
    TimeOfDay,
    Duration,
    Json,
    /// A user's own type.
    Custom,
    /// An enum of unit variants that a `with` function gives, so it is bound to no rule.
    Words(&'static [VariantShape]),
    Optional(&'static Shape),
    List(&'static Shape),
    Record(&'static RecordShape),
    /// A field that can hold its own record. A function, because a constant cannot hold itself.
    Recursive(fn() -> Shape),
    /// A record whose derive has failed, and said why. It passes every check.
    Invalid,
}

#[derive(Debug)]
pub struct RecordShape {
    pub rule: &'static str,
    /// A hash of the rule and all that it reaches.
    pub fingerprint: u64,
    pub body: Body,
    pub probe: super::Probe,
}

#[derive(Debug, Clone, Copy)]
pub enum Body {
    Struct(&'static [FieldShape]),
    Enum(&'static [VariantShape]),
    /// An enum of unit variants alone.
    Names(&'static [VariantShape]),
}

#[derive(Debug)]
pub struct VariantShape {
    pub kind: &'static str,
    /// Empty for a variant that is bound to a bare string.
    pub rule: &'static str,
    pub fields: &'static [FieldShape],
}

#[derive(Debug)]
pub struct FieldShape {
    /// Empty for the one field of a tuple, which takes its record's or variant's whole rule.
    pub key: &'static str,
    pub rule: &'static str,
    pub shape: Shape,
}

impl Shape {
    #[inline]
    pub const fn is_timestamp(&self) -> bool {
        matches!(self, Self::Timestamp | Self::Optional(Self::Timestamp))
    }

    /// The record that one match fills, if it fills one.
    #[cfg(feature = "reference")]
    pub fn record(&self) -> Option<&'static RecordShape> {
        match self.item() {
            Self::Record(record) => Some(record),
            Self::Recursive(shape) => shape().record(),
            _ => None,
        }
    }

    /// The type of one match.
    pub const fn item(&self) -> &Self {
        match self {
            Self::Optional(item) | Self::List(item) => item,
            other => other,
        }
    }
}

/// Whether a record is derived from the rule with this fingerprint.
pub const fn is_derived_from(record: &Shape, fingerprint: u64) -> bool {
    !matches!(record, Shape::Record(record) if record.fingerprint != fingerprint)
}
