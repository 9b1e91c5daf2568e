//! What derived code and the command are built on. Nothing here is public API: any release can change it.

#![allow(missing_docs)]

mod bytes;
mod check;
mod convert;
mod cursor;
mod field;
mod flatten;
mod keys;
mod probe;
#[cfg(feature = "reference")]
pub mod reference;
mod shape;
mod watch;

pub use check::{Site, check_alone, check_field, refuse};
pub use convert::{
    ByDebug, ByDisplay, ByValue, Converted, Foreign, ForeignList, ForeignShape, ShapeOf,
};
pub use cursor::Cursor;
pub use field::{Acc, Field};
pub use flatten::{Flatten, List, Object};
pub use probe::{Probe, if_reference, probe};
pub use shape::{Body, FieldShape, RecordShape, Shape, VariantShape, is_derived_from};
pub use watch::{Capture, Notes, Watch};

pub use crate::problems::Clue;
pub use crate::summary::{Driver, drive};
pub use crate::text::{Framer, Piece};
pub use crate::time::Stamps;

/// Gives `record = Line` its lifetime, if it has one: `fn(&'a ()) -> Line` returns `Line<'a>`.
pub trait Returns {
    type Output;
}

impl<A, R> Returns for fn(A) -> R {
    type Output = R;
}
