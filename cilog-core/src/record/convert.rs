//! Fields with `#[cilog(with = ..)]`, whose types need not implement anything of ours.

#![allow(missing_docs)]

use std::fmt::{Debug, Display};
use std::marker::PhantomData;

use super::{Data, List, Nested, Value};
use crate::runtime::{Body, RecordShape, Shape};

#[diagnostic::on_unimplemented(
    message = "a `with` function for this field must return `Option<{T}>` or `Result<{T}, _>`, not `{Self}`",
    label = "returns `{Self}`"
)]
pub trait Converted<T> {
    fn value(self) -> Option<T>;
}

#[diagnostic::do_not_recommend]
impl<T> Converted<T> for Option<T> {
    fn value(self) -> Self {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<T, E> Converted<T> for Result<T, E> {
    fn value(self) -> Option<T> {
        self.ok()
    }
}

/// `(&&&Foreign(value)).foreign_data()` finds the first of the next three traits that applies.
#[derive(Debug)]
pub struct Foreign<'v, T>(pub &'v T);

pub trait ByValue<'v> {
    fn foreign_data(&self) -> Data<'v>;
}

impl<'a, 'v, T: Value<'a>> ByValue<'v> for &&Foreign<'v, T> {
    fn foreign_data(&self) -> Data<'v> {
        self.0.to_data()
    }
}

pub trait ByDisplay<'v> {
    fn foreign_data(&self) -> Data<'v>;
}

impl<'v, T: Display> ByDisplay<'v> for &Foreign<'v, T> {
    fn foreign_data(&self) -> Data<'v> {
        Data::display(self.0)
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be shown in a record's JSON",
    label = "implements neither `Display` nor `Debug`",
    note = "add `#[derive(Debug)]` to it, or implement `Display` or `cilog_core::Value` for it"
)]
pub trait Shown {
    fn shown(&self) -> Data<'_>;
}

#[diagnostic::do_not_recommend]
impl<T: Debug> Shown for T {
    fn shown(&self) -> Data<'_> {
        Data::Nested(Nested::debug(self))
    }
}

/// Applies to every type, so that one without `Debug` gets the words of `Shown`.
pub trait ByDebug<'v, T> {
    fn foreign_data(&self) -> Data<'v>
    where
        T: Shown;
}

impl<'v, T> ByDebug<'v, T> for Foreign<'v, T> {
    fn foreign_data(&self) -> Data<'v>
    where
        T: Shown,
    {
        self.0.shown()
    }
}

#[derive(Debug)]
pub struct ForeignList<'v, T>(pub &'v [T], pub fn(&'v T) -> Data<'v>);

impl<T> ForeignList<'_, T> {
    pub fn data(&self) -> Data<'_> {
        Data::Nested(Nested::list(self))
    }
}

impl<T> List for ForeignList<'_, T> {
    fn item(&self, index: usize) -> Option<Data<'_>> {
        self.0.get(index).map(self.1)
    }
}

/// `ShapeOf::<T>::SHAPE` is the inherent constant if `T` is a [`Value`], and else the trait's.
#[derive(Debug)]
pub struct ShapeOf<T>(PhantomData<T>);

impl<'a, T: Value<'a>> ShapeOf<T> {
    pub const SHAPE: Shape = match T::SHAPE {
        Shape::Record(RecordShape { body: Body::Names(variants), .. }) => Shape::Words(variants),
        Shape::Record(_) => Shape::Custom,
        other => other,
    };
}

pub trait ForeignShape {
    const SHAPE: Shape = Shape::Text;
}

impl<T> ForeignShape for ShapeOf<T> {}
