//! Parse any line of any log into a type of your own, and summarize CI logs.
//!
//! A [pest](https://pest.rs) grammar gives a line's shape. The derive checks a type against it in `cargo check`, and
//! compiles the two to a parser that copies no text:
//!
//! ```
//! use cilog_core::{Record, Timestamp};
//!
//! #[derive(Record)]
//! #[cilog(grammar_inline = r#"
//!     // include: <common>
//!     line    = { time ~ " [" ~ thread ~ "] " ~ message }
//!     time    = { iso_timestamp }
//!     thread  = { UNTIL("] ") }
//!     message = { rest_of_line }
//! "#)]
//! struct Line<'a> {
//!     time: Timestamp,
//!     thread: &'a str,
//!     message: &'a str,
//! }
//!
//! let line = Line::parse("2025-01-02 03:04:05 [oven 1] heating")?;
//! assert_eq!((line.thread, line.message), ("oven 1", "heating"));
//! # Ok::<(), cilog_core::ParseError>(())
//! ```
//!
//! # To parse lines
//!
//! These need no feature, so `default-features = false` gives the lightest build.
//!
//! | For | Use |
//! |---|---|
//! | A type for a line | [`derive(Record)`](macro@Record), which gives [`Record::parse`] and its [`ParseError`] |
//! | Its fields | Text, numbers, addresses, [`Timestamp`], [`TimeOfDay`], `Duration`, [`Json`]; converters in [`units`]; [`InvalidTime`] |
//! | A field type of your own | [`Value`], with [`Data`], [`Nested`] and [`Fields`] for its JSON |
//!
//! # To embed cilog
//!
//! `cilog-formats` gives a registry of the built-in CI systems and tools.
//!
//! | For | Use |
//! |---|---|
//! | A log's summaries, at once or while it comes | [`Registry`], [`Summarizer`] |
//! | What a job's service knows beside the log | [`ServiceJob`], [`ServiceStep`] |
//! | What a job did | [`Summary`], [`Outcome`], [`Step`], [`Fact`], [`Silence`], [`ErrorMark`], [`Output`], [`OutputLine`] |
//! | Why it failed | [`Problem`], [`Category`], [`Weight`], [`Basis`], [`Tests`], [`TestResult`], [`TestStatus`] |
//! | The typed records of a known format | [`Format`](trait@Format), [`Entries`], [`Reader`], [`Entry`], [`Plain`], [`PlainLine`] |
//! | The records of any log | [`AnyReader`], [`Block`], [`AnyEntry`], [`OwnedEntry`], [`OwnedFields`], [`OwnedData`] |
//! | What a format is, and has | [`AnyFormat`], [`Evidence`], [`Kind`], [`KindField`], [`FieldType`]; the [`limits`] |
//!
//! # To add a CI system or a tool
//!
//! A grammar with meanings is enough for most. These are for what it cannot say.
//!
//! | For | Use |
//! |---|---|
//! | A kind of log | [`derive(Format)`](macro@Format) |
//! | What its records mean | [`Summarize`], which tells a [`Job`]; [`StepId`], [`Suspect`] |
//! | A run that comes as several files | [`RunLayout`], [`RunFiles`], [`JobFiles`], [`JobNames`] |
//! | What a compiler or a test runner prints | [`derive(Tool)`](macro@Tool), [`Diagnostic`], [`Report`], [`Finding`] |
//!
//! This crate touches no file, clock or thread.

#![forbid(unsafe_code)]
// Some of what records are built on is there only for formats.
#![cfg_attr(not(feature = "formats"), allow(dead_code, unused_imports))]

// Lets the derives, which name `::cilog_core`, work in here too.
extern crate self as cilog_core;

// Each module imports only from those above it, and by the owning module's path. A test holds that.
pub mod limits;

mod time;

#[cfg(feature = "formats")]
mod text;

mod runtime;

mod record;

pub mod units;

#[cfg(feature = "formats")]
mod model;

#[cfg(feature = "formats")]
mod deferred;

#[cfg(feature = "formats")]
mod script;

#[cfg(feature = "formats")]
mod matches;

#[cfg(feature = "formats")]
mod output;

#[cfg(feature = "formats")]
mod event;

#[cfg(feature = "formats")]
mod tools;

#[cfg(feature = "formats")]
mod secrets;

#[cfg(feature = "formats")]
mod view;

#[cfg(feature = "formats")]
mod tokens;

#[cfg(feature = "formats")]
mod recognise;

#[cfg(feature = "formats")]
mod test_runs;

#[cfg(feature = "formats")]
mod problems;

#[cfg(feature = "formats")]
mod rank;

#[cfg(feature = "formats")]
mod analysis;

#[cfg(feature = "formats")]
mod job;

#[cfg(feature = "formats")]
mod format;

#[cfg(feature = "reference")]
mod reference;

#[cfg(feature = "formats")]
mod registry;

#[cfg(feature = "reference")]
pub mod conformance;

#[doc(hidden)]
pub mod engine;

pub use cilog_derive::Record;
pub use record::{Data, Fields, Json, Nested, ParseError, Record, Value};
pub use time::{InvalidTime, TimeOfDay, Timestamp};
#[cfg(feature = "formats")]
pub use {
    cilog_derive::{Format, Tool},
    event::Finding,
    format::{Entries, Format, JobFiles, Plain, PlainLine, Reader, RunFiles, RunLayout, Summarize},
    job::{Job, JobNames, StepId, Suspect},
    model::{
        Basis, Category, ErrorMark, Fact, Outcome, Output, OutputLine, Problem, ServiceJob,
        ServiceStep, Silence, Step, Summary, TestResult, TestStatus, Tests, Weight,
    },
    record::{AnyEntry, Entry, OwnedData, OwnedEntry, OwnedFields},
    registry::{
        AnyFormat, AnyReader, Block, Evidence, FieldType, Kind, KindField, Registry, Summarizer,
    },
    tools::{Diagnostic, Report, Tool},
};
