//! Typed records of the logs of LUCI, the CI system of Chromium and Fuchsia.
//!
//! [`Luci`] reads the log of a Scheduler invocation into the records of [`scheduler`],
//! [`LuciAnnotations`] a recipe's stream into [`annotations`], and [`LuciGo`] a task's log into [`go`].
//! [`LuciTriage`] reads a job's triage log into [`triage`], and [`LuciBb`] what `bb get` prints into [`bb`].
//!
//! ```
//! use cilog_core::Format;
//! use cilog_luci::Luci;
//! use cilog_luci::scheduler::{Message, Status};
//!
//! let log = "[09:14:02.118] Starting the invocation (attempt 1)\n\
//!            [09:20:40.502] Invocation finished in 6m39s with status FAILED\n";
//!
//! let status = Luci::entries(log).find_map(|entry| match entry.record?.message {
//!     Message::Finished { status, .. } => Some(status),
//!     _ => None,
//! });
//! assert_eq!(status, Some(Status::Failed));
//! ```

#![forbid(unsafe_code)]

pub mod annotations;
pub mod bb;
mod build;
mod build_state;
pub mod go;
pub mod scheduler;
pub mod triage;

use cilog_core::Format;
use scheduler::Line;

pub use build_state::BuildState;

/// The log of one LUCI Scheduler invocation, as [`scheduler::Line`]s.
#[derive(Debug, Clone, Copy, Format)]
#[cilog(name = "luci", grammar = "luci.pest", record = Line, starts = "record_start", detect = "marker", needs_marker)]
#[cilog(summary = scheduler::summary::Events)]
#[cilog(opens = "opening", closes = "closing")]
pub struct Luci;

/// A recipe's annotation stream, as [`annotations::Line`]s.
#[derive(Debug, Clone, Copy, Format)]
#[cilog(
    name = "luci-annotations",
    system = "luci",
    grammar = "luci-annotations.pest",
    detect = "marker"
)]
#[cilog(record = annotations::Line, summary = annotations::summary::Events)]
#[cilog(opens = "opening", closes = "closing")]
pub struct LuciAnnotations;

/// The log of bbagent, cipd and the Swarming bot, as [`go::Line`]s.
#[derive(Debug, Clone, Copy, Format)]
#[cilog(name = "luci-go", system = "luci", grammar = "luci-go.pest", detect = "marker")]
#[cilog(record = go::Line, starts = "record_start", summary = go::summary::Events)]
#[cilog(opens = "opening", closes = "closing")]
pub struct LuciGo;

/// The Scheduler's triage log of a job, as [`triage::Line`]s.
#[derive(Debug, Clone, Copy, Format)]
#[cilog(
    name = "luci-triage",
    system = "luci",
    grammar = "luci-triage.pest",
    detect = "marker",
    needs_marker
)]
#[cilog(record = triage::Line, starts = "record_start")]
#[cilog(opens = "opening", closes = "closing")]
pub struct LuciTriage;

/// Builds as `bb get` prints them, as [`bb::Line`]s.
#[derive(Debug, Clone, Copy, Format)]
#[cilog(
    name = "luci-bb",
    system = "luci",
    grammar = "luci-bb.pest",
    detect = "marker",
    part = "url"
)]
#[cilog(record = bb::Line, starts = "record_start", summary = bb::summary::Events)]
#[cilog(opens = "opening", closes = "opening")]
pub struct LuciBb;
