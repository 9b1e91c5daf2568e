//! Finds two fields that would get one key in a record's JSON, at compile time.

use super::{Body, FieldShape, Shape};

/// A field as it is flattened: its type, its key, and whether the record's kind may come from it.
#[derive(Clone, Copy)]
struct Slot<'s> {
    shape: &'s Shape,
    key: &'static str,
    is_main: bool,
}

/// A key that `fields[index]`, of type `shape`, shares with an earlier field or within a list's item.
pub(super) const fn clash(
    fields: &'static [FieldShape],
    index: usize,
    shape: &Shape,
) -> Option<&'static str> {
    let own = slot(fields, index, "", true);
    let mut earlier = 0;
    while earlier < index {
        if let Some(key) = shared(slot(fields, earlier, "", true), own) {
            return Some(key);
        }
        earlier += 1;
    }
    // One `time` can leave the fields, so two are fine if one is a timestamp.
    if spare_times(fields.split_at(index + 1).0) > 1
        && spare_times(fields.split_at(index).0) <= 1
        && times(own).spare() <= 1
    {
        return Some("time");
    }
    if hides_kind(&fields[index], shape) { Some("kind") } else { None }
}

/// An enum that is an object of its own says its variant under `kind`. Whether a field takes that key too.
pub(super) const fn hides_kind(field: &FieldShape, shape: &Shape) -> bool {
    let is_object = matches!(shape, Shape::List(_)) || matches!(field.shape, Shape::Recursive(_));
    is_object && count(Slot { shape: shape.item(), key: "kind", is_main: false }, "kind").all > 1
}

const fn slot(
    fields: &'static [FieldShape],
    index: usize,
    key: &'static str,
    is_main: bool,
) -> Slot<'static> {
    let field = &fields[index];
    let key = if field.key.is_empty() { key } else { field.key };
    Slot { shape: &field.shape, key, is_main: is_main && index + 1 == fields.len() }
}

/// What a slot gives: a key of its own, and the fields of each of its variants, by index.
const fn layer(
    outer: Slot<'_>,
    variant: usize,
) -> (&'static str, Option<(&'static [FieldShape], &'static str)>) {
    let (Shape::Record(record) | Shape::Optional(Shape::Record(record))) = outer.shape else {
        return (if matches!(outer.shape.item(), Shape::Invalid) { "" } else { outer.key }, None);
    };
    match record.body {
        Body::Names(_) => (outer.key, None),
        Body::Struct(fields) => ("", if variant == 0 { Some((fields, outer.key)) } else { None }),
        Body::Enum(variants) => {
            let own = if outer.is_main { "" } else { outer.key };
            if variant >= variants.len() {
                return (own, None);
            }
            let tuple_key = if outer.is_main { "" } else { variants[variant].kind };
            (own, Some((variants[variant].fields, tuple_key)))
        }
    }
}

/// A key of `a` that `b` has too, other than `time`.
const fn shared(a: Slot<'_>, b: Slot<'_>) -> Option<&'static str> {
    let own = layer(a, 0).0;
    if !own.is_empty() && !is_same(own, "time") && count(b, own).all > 0 {
        return Some(own);
    }
    let mut variant = 0;
    while let (_, Some((fields, key))) = layer(a, variant) {
        let mut index = 0;
        while index < fields.len() {
            if let Some(key) = shared(slot(fields, index, key, a.is_main), b) {
                return Some(key);
            }
            index += 1;
        }
        variant += 1;
    }
    None
}

#[derive(Clone, Copy)]
struct Count {
    all: usize,
    has_timestamp: bool,
}

impl Count {
    const NONE: Self = Self { all: 0, has_timestamp: false };

    const fn and(self, other: Self) -> Self {
        Self { all: self.all + other.all, has_timestamp: self.has_timestamp | other.has_timestamp }
    }

    const fn spare(self) -> usize {
        self.all - self.has_timestamp as usize
    }
}

/// The most times that one value can give the key `wanted`.
const fn count(outer: Slot<'_>, wanted: &str) -> Count {
    let mut most = Count::NONE;
    let mut variant = 0;
    while let (_, Some((fields, key))) = layer(outer, variant) {
        let (mut sum, mut index) = (Count::NONE, 0);
        while index < fields.len() {
            sum = sum.and(count(slot(fields, index, key, outer.is_main), wanted));
            index += 1;
        }
        if sum.all > most.all {
            most = sum;
        }
        variant += 1;
    }
    match is_same(layer(outer, 0).0, wanted) {
        true => most.and(Count { all: 1, has_timestamp: outer.shape.is_timestamp() }),
        false => most,
    }
}

const fn times(slot: Slot<'_>) -> Count {
    count(slot, "time")
}

const fn spare_times(fields: &'static [FieldShape]) -> usize {
    let (mut sum, mut index) = (Count::NONE, 0);
    while index < fields.len() {
        sum = sum.and(times(slot(fields, index, "", true)));
        index += 1;
    }
    sum.spare()
}

pub(super) const fn is_same(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    if a.len() != b.len() {
        return false;
    }
    while let ([x, more_a @ ..], [y, more_b @ ..]) = (a, b) {
        if *x != *y {
            return false;
        }
        (a, b) = (more_a, more_b);
    }
    true
}
