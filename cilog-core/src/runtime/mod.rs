//! What a compiled grammar runs on: a cursor over text, and the shapes that are checked at compile time.

#![allow(missing_docs)]

mod bytes;
mod check;
mod cursor;
mod dropping;
mod keys;
mod marks;
mod probe;
mod shape;
mod stack;
mod watch;

pub use check::{Site, check_alone, check_field, refuse};
pub use cursor::Cursor;
pub use dropping::drop_matches;
pub use marks::{Mark, Marks};
pub use probe::Probe;
#[cfg(feature = "reference")]
pub(crate) use probe::reference::Match;
#[cfg(feature = "reference")]
pub use probe::reference::{Example, Node, Observed, Reference};
pub use shape::{Body, FieldShape, RecordShape, Shape, VariantShape, is_derived_from};
pub use watch::{Capture, Notes, Watch};
