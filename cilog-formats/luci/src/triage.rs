//! What the Scheduler notes while it decides whether to start a job.
//!
//! No job runs in this log, so its summary has no steps and no outcome.

use std::time::Duration;

use cilog_core::{Record, units};

/// One record: a line, and the lines below it that begin no other.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci-triage.pest")]
#[non_exhaustive]
pub struct Line<'a> {
    /// The time since the triage began.
    #[cilog(with = units::milliseconds)]
    pub elapsed: Option<Duration>,
    /// What the record says.
    pub message: Message<'a>,
}

/// What a record says.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci-triage.pest")]
#[non_exhaustive]
pub enum Message<'a> {
    /// The Scheduler dropped all later messages.
    #[non_exhaustive]
    Truncated,
    /// Any other text.
    Text(&'a str),
}
