//! Holds a field's type against its rule, in a constant, so that `cargo check` shows a mismatch.
//!
//! A macro sees only a type's name. These checks see through aliases and across crates.

use super::keys::{self, is_same};
use super::{Body, Shape};

/// What the derive knows of a field's rule.
#[derive(Debug)]
pub struct Site {
    /// ``field `code` ``, or for a tuple ``the field of `Text` ``.
    pub field: &'static str,
    pub rule_name: &'static str,
    /// The rule that it binds: `` `code` (grammars/toy.pest:9)``.
    pub rule: &'static str,
    /// The rule that holds it, in the same words.
    pub within: &'static str,
    pub may_be_absent: bool,
    pub may_repeat: bool,
    /// A character that the rule can match and an unsigned, a signed and a float type cannot hold.
    /// Empty where there is none, or where a `with` function decides.
    pub stray: [&'static str; 3],
    /// Whether no match of the rule can convert to such a type.
    pub is_no_time_of_day: bool,
    pub is_no_timestamp: bool,
    pub is_tuple: bool,
    /// What to say in place of advice, if only what the rule skips keeps it from being a number.
    pub whitespace_note: &'static str,
    pub fingerprint: u64,
}

/// Stops the build, at the caller's place.
#[track_caller]
pub const fn refuse(mistake: Option<Message>) {
    if let Some(message) = mistake {
        panic!("{}", message.as_str());
    }
}

/// The first mistake in a field of `record`.
///
/// `variant` is 0 in a struct. `hidden` is the field's type, where the record's shape has [`Shape::Recursive`].
pub const fn check_field(
    record: &Shape,
    (variant, index): (usize, usize),
    hidden: Option<Shape>,
    site: &Site,
) -> Option<Message> {
    let Shape::Record(record) = record else { return None };
    let fields = match record.body {
        Body::Struct(fields) => fields,
        Body::Enum(variants) | Body::Names(variants) => variants[variant].fields,
    };
    let field = &fields[index];
    let shape = match &hidden {
        Some(shape) => shape,
        None => &field.shape,
    };
    if let Some(message) = check_alone(shape, site) {
        return Some(message);
    }
    match keys::clash(fields, index, shape) {
        Some(key) if is_same(key, "kind") && keys::hides_kind(field, shape) => say(&[
            site.field,
            " holds an enum that says its variant under the JSON key `kind`, and has a field of that name; ",
            "rename that field, and keep its rule with `#[cilog(rule = \"...\")]`",
        ]),
        Some(key) => say(&[
            site.field,
            " gives the key `",
            key,
            "` to a record's JSON, which already has it; ",
            "rename one of the two fields, and keep its rule with `#[cilog(rule = \"...\")]`",
        ]),
        None => None,
    }
}

/// The first mistake that shows without the field's neighbours.
pub const fn check_alone(shape: &Shape, site: &Site) -> Option<Message> {
    match check_count(shape, site) {
        None => check_type(shape.item(), site),
        mistake => mistake,
    }
}

const fn check_count(shape: &Shape, site: &Site) -> Option<Message> {
    let Site { field, rule, within, .. } = *site;
    match shape {
        Shape::Bool if !site.may_be_absent => say(&[
            field,
            " says whether rule ",
            rule,
            " matched, but ",
            within,
            " always has it, so it is always true; put a `?` behind it there, or read its text with `#[cilog(with = str::parse)]`",
        ]),
        Shape::List(_) | Shape::Bool => None,
        _ if site.may_repeat => say(&[
            field,
            " holds one match, but rule ",
            within,
            " can match ",
            rule,
            " more than once; make it a `Vec`",
        ]),
        Shape::Optional(_) => None,
        _ if site.may_be_absent => say(&[
            field,
            " needs a match, but rule ",
            within,
            " can match without ",
            rule,
            "; make it an `Option`",
        ]),
        _ => None,
    }
}

const fn check_type(item: &Shape, site: &Site) -> Option<Message> {
    let narrow = if !site.whitespace_note.is_empty() {
        site.whitespace_note
    } else if site.is_tuple {
        "; a tuple's field takes the whole match, so name the field after an inner rule, or narrow this one"
    } else {
        "; narrow the rule, or convert it with `#[cilog(with = function)]`"
    };
    let Site { field, rule, stray: [not_unsigned, not_signed, not_float], .. } = *site;
    match item {
        Shape::Unsigned | Shape::Signed if is_same(not_signed, "'.'") && not_float.is_empty() => {
            say(&[
                field,
                " is an integer, but rule ",
                rule,
                " can match '.'; make it an `f64`, or narrow the rule",
            ])
        }
        Shape::Unsigned | Shape::Signed if !not_signed.is_empty() => {
            say(&[field, " is an integer, but rule ", rule, " can match ", not_signed, narrow])
        }
        Shape::Unsigned if !not_unsigned.is_empty() => say(&[
            field,
            " is unsigned, but rule ",
            rule,
            " allows the sign ",
            not_unsigned,
            "; use a signed type, such as `i64`",
        ]),
        Shape::Float if !not_float.is_empty() => {
            say(&[field, " is a float, but rule ", rule, " can match ", not_float, narrow])
        }
        Shape::TimeOfDay if site.is_no_time_of_day => say(&[
            field,
            " is a `TimeOfDay`, but no match of rule ",
            rule,
            " begins like `03:04:05`; one with a date is a `Timestamp`",
        ]),
        Shape::Timestamp if site.is_no_timestamp => say(&[
            field,
            " is a `Timestamp`, but rule ",
            rule,
            " has no date; make it a `TimeOfDay`",
        ]),
        Shape::Record(record) if !is_same(record.rule, site.rule_name) => say(&[
            field,
            " binds rule ",
            rule,
            ", but its type is derived from rule `",
            record.rule,
            "`; make them agree with `#[cilog(rule = \"...\")]`",
        ]),
        Shape::Record(record) if record.fingerprint != site.fingerprint => say(&[
            field,
            " binds rule ",
            rule,
            ", but its type is derived from a different `",
            record.rule,
            "` in another grammar; keep the rule in one file, and `// include:` that in both",
        ]),
        _ => None,
    }
}

/// Text that is joined at compile time.
#[derive(Debug)]
pub struct Message {
    bytes: [u8; 1024],
    len: usize,
}

impl Message {
    pub const fn as_str(&self) -> &str {
        match std::str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => "this field's type does not fit its rule",
        }
    }
}

const fn say(mut parts: &[&str]) -> Option<Message> {
    let mut message = Message { bytes: [0; 1024], len: 0 };
    while let [part, rest @ ..] = parts {
        let free = message.bytes.split_at_mut(message.len).1;
        if let Some((room, _)) = free.split_at_mut_checked(part.len()) {
            room.copy_from_slice(part.as_bytes());
            message.len += part.len();
        }
        parts = rest;
    }
    Some(message)
}
