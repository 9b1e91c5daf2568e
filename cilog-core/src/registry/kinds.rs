//! The kinds of record that a format gives, read off the shapes that the derive declares.

use crate::runtime::{Body, FieldShape, Shape};

/// One shape that a format's records have in JSON. A name that occurs in several layers has one for each.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kind {
    /// The record's `kind`.
    pub name: &'static str,
    /// The keys of its `fields`, in order.
    pub fields: Vec<KindField>,
}

/// One key among the fields of a [`Kind`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct KindField {
    /// The key.
    pub key: &'static str,
    /// Its type, in words for a person: `integer`, `[string]`, `seconds?`.
    pub type_name: String,
}

impl KindField {
    #[doc(hidden)]
    pub fn new(key: &'static str, type_name: &str) -> Self {
        Self { key, type_name: type_name.to_owned() }
    }
}

pub(super) fn of(record: &Shape, rule: &'static str) -> Vec<Kind> {
    let mut kinds = Vec::new();
    for mut kind in paths(record, "", true) {
        if let Some(own) = kind
            .fields
            .iter()
            .position(|it| it.key == "time" && it.type_name.starts_with("timestamp"))
        {
            kind.fields.remove(own);
        }
        if kind.name.is_empty() {
            kind.name = rule;
        }
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    kinds
}

/// What a value can give. Only one that `is_main` has several answers, and gives them names.
fn paths(shape: &Shape, key: &'static str, is_main: bool) -> Vec<Kind> {
    let own = |type_name: String| Kind {
        name: "",
        fields: if key.is_empty() { Vec::new() } else { vec![KindField { key, type_name }] },
    };
    match shape {
        Shape::Record(record) => match record.body {
            Body::Struct(fields) => of_fields(fields, key, is_main),
            Body::Enum(variants) if is_main => {
                let named = |name| {
                    move |kind: Kind| Kind {
                        name: if kind.name.is_empty() { name } else { kind.name },
                        ..kind
                    }
                };
                variants
                    .iter()
                    .flat_map(|it| of_fields(it.fields, "", true).into_iter().map(named(it.kind)))
                    .collect()
            }
            Body::Enum(variants) => {
                let inner = variants
                    .iter()
                    .flat_map(|it| of_fields(it.fields, it.kind, false))
                    .flat_map(|it| nullable(it).fields);
                let mut all = own(type_of(shape));
                all.fields.extend(inner);
                vec![all]
            }
            Body::Names(_) => vec![own(type_of(shape))],
        },
        Shape::Optional(inner) => {
            let present: Vec<_> = paths(inner, key, is_main).into_iter().map(nullable).collect();
            let absent = present.iter().all(|kind| !kind.name.is_empty()).then(Kind::default);
            present.into_iter().chain(absent).collect()
        }
        _ => vec![own(type_of(shape))],
    }
}

fn of_fields(fields: &[FieldShape], tuple_key: &'static str, is_main: bool) -> Vec<Kind> {
    fields.iter().enumerate().fold(vec![Kind::default()], |before, (index, field)| {
        let key = if field.key.is_empty() { tuple_key } else { field.key };
        let added = paths(&field.shape, key, is_main && index + 1 == fields.len());
        let join = |first: &Kind, more: &Kind| Kind {
            name: more.name,
            fields: [&first.fields[..], &more.fields].concat(),
        };
        before.iter().flat_map(|first| added.iter().map(move |more| join(first, more))).collect()
    })
}

fn nullable(mut kind: Kind) -> Kind {
    let can_be_null = |ty: &&mut String| !ty.ends_with(['?', ']']) && *ty != "boolean";
    kind.fields
        .iter_mut()
        .map(|it| &mut it.type_name)
        .filter(can_be_null)
        .for_each(|ty| ty.push('?'));
    kind
}

fn type_of(shape: &Shape) -> String {
    let word = match shape {
        Shape::Text => "string",
        Shape::Unsigned | Shape::Signed => "integer",
        Shape::Float => "number",
        Shape::Bool => "boolean",
        Shape::Timestamp => "timestamp",
        Shape::TimeOfDay => "time of day",
        Shape::Duration => "seconds",
        Shape::Json => "JSON string",
        Shape::Custom | Shape::Invalid => "any",
        Shape::Words(words) => return words.iter().map(|it| it.kind).collect::<Vec<_>>().join("|"),
        Shape::Optional(inner) => return format!("{}?", type_of(inner)),
        Shape::List(item) => return format!("[{}]", type_of_item(item)),
        Shape::Recursive(shape) => match shape() {
            Shape::List(Shape::Record(_)) => "[object]",
            Shape::Optional(Shape::Record(_)) => "object?",
            Shape::Record(_) => "object",
            other => return type_of(&other),
        },
        Shape::Record(record) => match record.body {
            Body::Enum(variants) | Body::Names(variants) => {
                return type_of(&Shape::Words(variants));
            }
            Body::Struct(_) => "object",
        },
    };
    word.to_owned()
}

/// A record in a list is an object of its own.
fn type_of_item(item: &Shape) -> String {
    let key = match item {
        Shape::Record(record) => match record.body {
            Body::Struct([only]) if only.key.is_empty() => return type_of_item(&only.shape),
            Body::Struct(_) => "",
            Body::Enum(_) => "kind",
            Body::Names(_) => return type_of(item),
        },
        _ => return type_of(item),
    };
    let fields: Vec<_> = paths(item, key, false)
        .into_iter()
        .flat_map(|it| it.fields)
        .map(|it| format!("{}: {}", it.key, it.type_name))
        .collect();
    format!("{{{}}}", fields.join(", "))
}
