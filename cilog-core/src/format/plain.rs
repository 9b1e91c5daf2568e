//! The format of a log that no other format claims.

use cilog_derive::{Format, Record};

use crate::tools::{Diagnostic, Report};

/// Any text, a line at a time.
#[derive(Debug, Clone, Copy, Format)]
#[cilog(name = "plain", grammar = "plain.pest", record = PlainLine)]
pub struct Plain;

/// A line of [`Plain`] text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "plain.pest", rule = "text")]
pub struct PlainLine<'a>(pub &'a str);

/// The record of a tool whose meanings say all.
impl Diagnostic for PlainLine<'_> {
    fn report(&self, _: &mut Report<'_>) {}
}
