//! The kinds of record that a format gives, read off the shapes that the derive declares.

use super::{FieldType, KindField};
use crate::runtime::{Body, FieldShape, RecordShape, Shape};

/// One shape that a format's records have in JSON. A name that occurs in several layers has one for each.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kind {
    /// The record's `kind`.
    pub name: &'static str,
    /// The keys of its `fields`, in order.
    pub fields: Vec<KindField>,
}

pub(super) fn of(record: &Shape, rule: &'static str) -> Vec<Kind> {
    let mut kinds = Vec::new();
    for mut kind in paths(record, "", true) {
        if let Some(own) = kind
            .fields
            .iter()
            .position(|it| it.key == "time" && *it.field_type.present() == FieldType::Timestamp)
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
    let own = |field_type| Kind {
        name: "",
        fields: if key.is_empty() { Vec::new() } else { vec![KindField::new(key, field_type)] },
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
                    .flat_map(|it| nullable(it).fields)
                    .map(|it| KindField { may_be_missing: true, ..it });
                let mut all = own(type_of(shape));
                all.fields.extend(inner);
                vec![all]
            }
            Body::Names(_) => vec![own(type_of(shape))],
        },
        Shape::Optional(inner) => {
            let present: Vec<_> = paths(inner, key, is_main).into_iter().map(nullable).collect();
            let without =
                present.iter().all(|kind| !kind.name.is_empty()).then(|| absent(inner, key));
            present.into_iter().chain(without).collect()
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

/// A record that may give the kind, and is absent, still gives the keys that all its kinds have.
fn absent(shape: &Shape, key: &'static str) -> Kind {
    match shape {
        Shape::Record(RecordShape { body: Body::Struct([fields @ .., last]), .. }) => {
            let mut kind = nullable(of_fields(fields, key, false).remove(0));
            kind.fields.extend(absent(&last.shape, key).fields);
            kind
        }
        Shape::Optional(inner) => absent(inner, key),
        _ => Kind::default(),
    }
}

fn nullable(mut kind: Kind) -> Kind {
    for field in &mut kind.fields {
        if !matches!(
            field.field_type,
            FieldType::Optional(_) | FieldType::List(_) | FieldType::Bool
        ) {
            let optional =
                KindField::new(field.key, FieldType::Optional(field.field_type.clone().into()));
            *field = KindField { may_be_missing: field.may_be_missing, ..optional };
        }
    }
    kind
}

fn type_of(shape: &Shape) -> FieldType {
    match shape {
        Shape::Text => FieldType::Text,
        Shape::Unsigned => FieldType::Unsigned,
        Shape::Signed => FieldType::Signed,
        Shape::Float => FieldType::Float,
        Shape::Bool => FieldType::Bool,
        Shape::Timestamp => FieldType::Timestamp,
        Shape::TimeOfDay => FieldType::TimeOfDay,
        Shape::Duration => FieldType::Duration,
        Shape::Json => FieldType::Json,
        Shape::Custom | Shape::Invalid => FieldType::Any,
        Shape::Words(words) => FieldType::Words(words.iter().map(|it| it.kind).collect()),
        Shape::Optional(inner) => FieldType::Optional(type_of(inner).into()),
        Shape::List(item) => FieldType::List(type_of_item(item).into()),
        Shape::Recursive(shape) => match shape() {
            Shape::List(Shape::Record(_)) => FieldType::List(FieldType::Recursive.into()),
            Shape::Optional(Shape::Record(_)) => FieldType::Optional(FieldType::Recursive.into()),
            Shape::Record(_) => FieldType::Recursive,
            other => type_of(&other),
        },
        Shape::Record(record) => match record.body {
            Body::Enum(variants) | Body::Names(variants) => type_of(&Shape::Words(variants)),
            Body::Struct(_) => FieldType::Recursive,
        },
    }
}

/// A record in a list is an object of its own.
fn type_of_item(item: &Shape) -> FieldType {
    let key = match item {
        Shape::Record(record) => match record.body {
            Body::Struct([only]) if only.key.is_empty() => return type_of_item(&only.shape),
            Body::Struct(_) => "",
            Body::Enum(_) => "kind",
            Body::Names(_) => return type_of(item),
        },
        _ => return type_of(item),
    };
    FieldType::Object(paths(item, key, false).into_iter().flat_map(|it| it.fields).collect())
}
