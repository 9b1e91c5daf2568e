//! A JSON Schema of a format's records.

use std::collections::BTreeMap;

use cilog_core::{AnyFormat, FieldType, Kind, KindField};
use serde_json::{Value, json};

/// A JSON Schema, draft 2020-12, of a line of `cilog parse` or of an entry's own JSON.
pub fn schema(format: &AnyFormat) -> String {
    let mut unparsed = Kind::default();
    unparsed.name = "unparsed";
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for kind in format.kinds().into_iter().chain([unparsed]) {
        kinds.entry(kind.name).or_default().push(object(&kind.fields));
    }
    let fields_of = |name| {
        json!({
            "if": {"properties": {"kind": {"const": name}}},
            "then": {"properties": {"fields": {"$ref": format!("#/$defs/{name}")}}},
        })
    };
    let schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": format!("A record of the format {}", format.name()),
        "type": "object",
        "required": ["line", "time", "kind", "text", "fields"],
        "properties": {
            "source": {"type": "string"},
            "part": {"type": "integer", "minimum": 0},
            "format": {"const": format.name()},
            "line": {"type": "integer", "minimum": 1},
            "time": value(&FieldType::Optional(FieldType::Timestamp.into())),
            "kind": {"enum": Vec::from_iter(kinds.keys())},
            "text": {"type": "string"},
            "fields": {"type": "object"},
        },
        "allOf": Vec::from_iter(kinds.keys().map(fields_of)),
        "$defs": BTreeMap::from_iter(kinds.iter().map(|(name, shapes)| (name, any_of(shapes)))),
    });
    format!("{schema:#}\n")
}

fn object(fields: &[KindField]) -> Value {
    // The variants of an enum among the fields can share a key.
    let types = |key| {
        Vec::from_iter(
            fields.iter().filter(|field| field.key == key).map(|field| value(&field.field_type)),
        )
    };
    json!({
        "type": "object",
        "properties": BTreeMap::from_iter(fields.iter().map(|field| (field.key, any_of(&types(field.key))))),
        "required": Vec::from_iter(fields.iter().filter(|field| !field.may_be_missing).map(|field| field.key)),
        "additionalProperties": false,
    })
}

fn any_of(schemas: &[Value]) -> Value {
    match schemas {
        [first, others @ ..] if others.iter().all(|other| other == first) => first.clone(),
        _ => json!({"anyOf": schemas}),
    }
}

fn value(field_type: &FieldType) -> Value {
    match field_type {
        FieldType::Text => json!({"type": "string"}),
        FieldType::Unsigned => json!({"type": "integer", "minimum": 0}),
        FieldType::Signed => json!({"type": "integer"}),
        FieldType::Float => json!({"type": "number"}),
        FieldType::Bool => json!({"type": "boolean"}),
        FieldType::Timestamp => json!({"type": "string", "format": "date-time"}),
        FieldType::TimeOfDay => json!({"type": "string", "pattern": r"^\d\d:\d\d:\d\d\.\d{9}$"}),
        FieldType::Duration => json!({"type": "number", "minimum": 0, "description": "Seconds"}),
        FieldType::Json => json!({"type": "string", "contentMediaType": "application/json"}),
        FieldType::Words(words) => json!({"enum": words}),
        FieldType::Optional(inner) => match value(inner) {
            mut schema if schema["type"].is_string() => {
                schema["type"] = json!([schema["type"], "null"]);
                schema
            }
            schema => json!({"anyOf": [schema, {"type": "null"}]}),
        },
        FieldType::List(item) => json!({"type": "array", "items": value(item)}),
        FieldType::Object(fields) => object(fields),
        // A recursive tuple struct is whatever its one field is.
        _ => json!({}),
    }
}
