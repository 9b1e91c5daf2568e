//! How many matches a field holds: one, one or none, or any number.

#![allow(missing_docs)]

use super::{Data, Flatten, List, Nested, Value};
use crate::runtime::{Cursor, Shape, Watch};
use crate::time::Timestamp;

/// A field's matches so far.
pub trait Acc<T>: Default {
    /// Always true, so that it can end a chain of `&&`.
    fn keep(&mut self, value: T) -> bool;

    /// Whether there is a value to keep.
    #[inline(always)]
    fn keep_any(&mut self, value: Option<T>) -> bool {
        value.is_some_and(|value| self.keep(value))
    }

    fn mark(&self) -> usize;
    fn rewind(&mut self, mark: usize);
}

impl<T> Acc<T> for Option<T> {
    /// No earlier match is lost: a field that holds one is checked to take at most one.
    #[inline(always)]
    fn keep_any(&mut self, value: Self) -> bool {
        *self = value;
        self.is_some()
    }

    #[inline(always)]
    fn keep(&mut self, value: T) -> bool {
        *self = Some(value);
        true
    }

    #[inline(always)]
    fn mark(&self) -> usize {
        self.is_some() as usize
    }

    #[inline(always)]
    fn rewind(&mut self, mark: usize) {
        if mark == 0 {
            *self = None;
        }
    }
}

impl Acc<&str> for bool {
    #[inline(always)]
    fn keep(&mut self, _: &str) -> bool {
        *self = true;
        true
    }

    #[inline(always)]
    fn mark(&self) -> usize {
        *self as usize
    }

    #[inline(always)]
    fn rewind(&mut self, mark: usize) {
        *self = mark != 0;
    }
}

impl<T> Acc<T> for Vec<T> {
    #[inline]
    fn keep(&mut self, value: T) -> bool {
        self.push(value);
        true
    }

    #[inline]
    fn mark(&self) -> usize {
        self.len()
    }

    #[inline]
    fn rewind(&mut self, mark: usize) {
        self.truncate(mark);
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a type that a record's field can have",
    label = "not a field type",
    note = "a field is text, a number, `bool`, `Timestamp`, `TimeOfDay`, `Duration`, `IpAddr`, `SocketAddr`, `Json`, a `#[derive(Record)]` type, or an `Option`, `Vec` or `Box` of one",
    note = "convert a `FromStr` type with `#[cilog(with = str::parse)]`, any other with `#[cilog(with = function)]`, or implement `cilog_core::Value` for it"
)]
pub trait Field<'a>: Sized {
    type Item: Value<'a>;
    type Acc: Acc<Self::Item>;
    const SHAPE: Shape;

    #[inline(always)]
    fn start() -> Self::Acc {
        Self::Acc::default()
    }

    /// Matches `rule`, which `scan` recognises, into the field.
    #[inline(always)]
    fn take<W: Watch>(
        cursor: &mut Cursor<'a, W>,
        into: &mut Self::Acc,
        rule: &'static str,
        scan: impl FnOnce(&mut Cursor<'a, W>) -> bool,
    ) -> bool {
        into.keep_any(Self::Item::match_at(cursor, rule, scan))
    }

    fn finish(matches: Self::Acc) -> Option<Self>;

    fn data(&self) -> Data<'_>;

    /// The value, unless the field is absent or a list.
    #[inline]
    fn item(&self) -> Option<&Self::Item> {
        None
    }

    /// See [`Value::flatten`].
    #[inline]
    fn flatten(&self, key: &'static str, is_main: bool, out: &mut Flatten<'_>) {
        match (self.item(), Self::SHAPE) {
            (Some(item), _) => Value::flatten(item, key, is_main, out),
            (None, Shape::Optional(shape)) => out.absent(shape, key, is_main),
            (None, _) => out.field(key, self.data()),
        }
    }

    #[inline]
    fn kind(&self) -> Option<&'static str> {
        Value::kind(self.item()?)
    }

    #[inline]
    fn has_kind(&self) -> bool {
        self.item().is_some_and(Value::has_kind)
    }

    /// The `time` field of a record in this field.
    #[inline]
    fn inner_time(&self) -> Option<Option<Timestamp>> {
        self.item()?.time_field()
    }
}

#[diagnostic::do_not_recommend]
impl<'a, T: Value<'a>> Field<'a> for T {
    type Item = T;
    type Acc = Option<T>;
    const SHAPE: Shape = <T as Value>::SHAPE;

    #[inline(always)]
    fn finish(matches: Option<T>) -> Option<T> {
        matches
    }

    #[inline]
    fn data(&self) -> Data<'_> {
        self.to_data()
    }

    #[inline(always)]
    fn item(&self) -> Option<&T> {
        Some(self)
    }
}

#[diagnostic::do_not_recommend]
impl<'a, T: Value<'a>> Field<'a> for Option<T> {
    type Item = T;
    type Acc = Self;
    const SHAPE: Shape = Shape::Optional(&<T as Value>::SHAPE);

    #[inline(always)]
    fn finish(matches: Self) -> Option<Self> {
        Some(matches)
    }

    #[inline]
    fn data(&self) -> Data<'_> {
        self.as_ref().map_or(Data::Null, T::to_data)
    }

    #[inline(always)]
    fn item(&self) -> Option<&T> {
        self.as_ref()
    }
}

#[diagnostic::do_not_recommend]
impl<'a, T: Value<'a>> Field<'a> for Vec<T> {
    type Item = T;
    type Acc = Self;
    const SHAPE: Shape = Shape::List(&<T as Value>::SHAPE);

    #[inline(always)]
    fn finish(matches: Self) -> Option<Self> {
        Some(matches)
    }

    fn data(&self) -> Data<'_> {
        Data::Nested(Nested::list(self))
    }
}

impl<'a, T: Value<'a>> List for Vec<T> {
    fn item(&self, index: usize) -> Option<Data<'_>> {
        self.get(index).map(T::to_data)
    }
}

#[diagnostic::do_not_recommend]
impl<'a> Field<'a> for bool {
    type Item = &'a str;
    type Acc = bool;
    const SHAPE: Shape = Shape::Bool;

    #[inline(always)]
    fn finish(matches: Self) -> Option<Self> {
        Some(matches)
    }

    #[inline]
    fn data(&self) -> Data<'_> {
        Data::Bool(*self)
    }
}
