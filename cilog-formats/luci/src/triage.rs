//! What the Scheduler notes while it decides whether to start a job.
//!
//! No job runs in this log, so its summary has no steps and no outcome.

use std::time::Duration;

use cilog_core::Record;

/// One record: a line, and the lines below it that begin no other.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci-triage.pest")]
#[non_exhaustive]
pub struct Line<'a> {
    /// The time since the triage began.
    #[cilog(with = milliseconds)]
    pub elapsed: Option<Duration>,
    /// What the record says.
    pub message: Message<'a>,
}

/// What a record says.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci-triage.pest")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Message<'a> {
    /// The Scheduler dropped all later messages.
    Truncated,
    /// Any other text.
    Text(&'a str),
}

fn milliseconds(digits: &str) -> Option<Duration> {
    digits.parse().ok().map(Duration::from_millis)
}
