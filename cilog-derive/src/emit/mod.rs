//! Writes the code.
//!
//! A grammar becomes boolean expressions over a cursor, `__c`: `~` is `&&`, and `|` is `||` with a reset.

mod bytes;
mod choice;
mod fill;
mod flatten;
mod format;
mod meanings;
mod record;
#[cfg(feature = "reference")]
mod reference;
mod rules;
mod shape;
mod sieve;
mod slot;
mod tool;

pub(crate) use format::format;
pub(crate) use record::{record, record_stub};
pub(crate) use shape::partial_checks;
pub(crate) use tool::tool;
