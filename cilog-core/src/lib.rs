//! Declare a CI log's format as a pest grammar and typed records, and read logs with it.
//!
//! Data flows one way: bytes, clean text, framed records, typed records, a job, its summary.
//!
//! - [`Record`](trait@Record) is a type that a grammar rule parses into, and [`Value`] a type of its fields.
//! - [`Format`](trait@Format) is a kind of log. It gives [`Entry`]s from text, or through a [`Reader`] from chunks.
//! - [`Registry`] holds formats, tells which one a log has, and gives each job's [`Summary`].
//! - [`Summarize`] is how a format tells a [`Job`] what its records mean.
//! - [`Tool`](trait@Tool) is what a compiler or test runner prints inside any log. Causes come from these.
//!
//! This crate touches no file, clock or thread.

#![forbid(unsafe_code)]

// Lets the derives, which name `::cilog_core`, work in here too.
extern crate self as cilog_core;

#[cfg(feature = "reference")]
pub mod conformance;
#[doc(hidden)]
pub mod engine;
mod format;
pub mod limits;
mod plain;
mod problems;
mod record;
mod registry;
mod summary;
mod text;
mod time;
pub mod units;

pub use cilog_derive::{Format, Record, Tool};
pub use format::{Entries, Format, Reader};
pub use plain::{Plain, PlainLine};
pub use problems::{Diagnostic, Finding, Report, Tool, Weight};
pub use record::{AnyEntry, Data, Entry, Fields, Json, Nested, ParseError, Record, Value};
pub use registry::{AnyFormat, AnyReader, Block, Evidence, Kind, KindField, Registry};
pub use summary::{
    ErrorMark, Fact, Job, Outcome, Problem, Silence, Step, StepId, Summarize, Summarizer, Summary,
};
pub use time::{InvalidTime, TimeOfDay, Timestamp};
