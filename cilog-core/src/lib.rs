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

// Each module imports only from those above it, and by the owning module's path. A test holds that.
pub mod limits;

mod time;

mod text;

mod runtime;

mod record;

pub mod units;

mod model;

mod deferred;

mod script;

mod matches;

mod output;

mod event;

mod tools;

mod secrets;

mod view;

mod tokens;

mod recognise;

mod test_runs;

mod problems;

mod rank;

mod analysis;

mod job;

mod format;

#[cfg(feature = "reference")]
mod reference;

mod registry;

#[cfg(feature = "reference")]
pub mod conformance;

#[doc(hidden)]
pub mod engine;

pub use cilog_derive::{Format, Record, Tool};
pub use event::Finding;
pub use format::{
    Entries, Format, JobFiles, Plain, PlainLine, Reader, RunFiles, RunLayout, Summarize,
};
pub use job::{Job, JobNames, StepId, Suspect};
pub use model::{
    Basis, Category, ErrorMark, Fact, Outcome, Output, OutputLine, Problem, Silence, Step, Summary,
    TestResult, TestStatus, Tests, Weight,
};
pub use record::{
    AnyEntry, Data, Entry, Fields, Json, Nested, OwnedData, OwnedEntry, OwnedFields, ParseError,
    Record, Value,
};
pub use registry::{
    AnyFormat, AnyReader, Block, Evidence, FieldType, Kind, KindField, Registry, Summarizer,
};
pub use time::{InvalidTime, TimeOfDay, Timestamp};
pub use tools::{Diagnostic, Report, Tool};
