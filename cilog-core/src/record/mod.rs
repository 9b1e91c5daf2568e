//! Typed records, the values of their fields, and their JSON.

mod convert;
mod data;
#[cfg(feature = "formats")]
mod entry;
mod error;
mod field;
mod flatten;
mod json;
mod matching;
#[cfg(feature = "formats")]
mod owned;
mod value;

pub use convert::{
    ByDebug, ByDisplay, ByValue, Converted, Foreign, ForeignList, ForeignShape, ShapeOf,
};
pub use data::{Data, Fields, Nested};
#[cfg(feature = "formats")]
pub use entry::{AnyEntry, Entry};
pub use error::ParseError;
pub use field::{Acc, Field};
pub use flatten::{Flatten, List, Object};
pub use json::Json;
#[cfg(feature = "formats")]
pub use owned::{OwnedData, OwnedEntry, OwnedFields};
pub use value::Value;

use crate::runtime::{Cursor, Notes};

/// A type that a grammar's rule parses into. Implement it with `#[derive(Record)]`.
///
/// Each type, variant and field binds to the rule of its name. With this `grammars/toy.pest`:
///
/// ```text
#[doc = include_str!("../../grammars/toy.pest")]
/// ```
///
/// ```
/// use std::time::Duration;
///
/// use cilog_core::Record;
///
/// #[derive(Debug, PartialEq, Record)]
/// #[cilog(grammar = "toy.pest")]
/// enum Message<'a> {
///     Started { name: &'a str },
///     Finished { name: &'a str, took: Duration, code: Option<i32> },
///     Text(&'a str),
/// }
///
/// assert_eq!(Message::parse("Starting build")?, Message::Started { name: "build" });
/// # Ok::<(), cilog_core::ParseError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a record",
    note = "add `#[derive(Record)]` and `#[cilog(grammar = \"...\")]` to it"
)]
pub trait Record<'a>: Value<'a> + Object {
    /// The record's kind where no enum gives one.
    #[doc(hidden)]
    const RULE: &'static str;

    /// Parses all of `text` as one record, which borrows from `text`.
    ///
    /// A value that does not convert fails only its own alternative, so a later one can take the text.
    ///
    /// # Errors
    ///
    /// When the rule does not match all of `text`. The error says where, and what was expected there.
    /// Finding that out is slow, so use [`Value::from_text`] for text that usually does not match.
    ///
    /// ```
    /// use cilog_core::{PlainLine, Record};
    ///
    /// assert_eq!(PlainLine::parse("any text")?, PlainLine("any text"));
    /// # Ok::<(), cilog_core::ParseError>(())
    /// ```
    #[inline]
    fn parse(text: &'a str) -> Result<Self, ParseError> {
        Self::from_text(text).ok_or_else(|| explain::<Self>(text))
    }
}

/// Parses again, this time taking notes.
#[cold]
#[inline(never)]
fn explain<'a, R: Record<'a>>(text: &'a str) -> ParseError {
    let mut cursor = Cursor::new(text, Notes::default());
    cursor.whole_record::<R>();
    ParseError::new(text, &cursor.watch, cursor.limit)
}
