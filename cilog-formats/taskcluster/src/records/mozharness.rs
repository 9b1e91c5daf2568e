//! What mozharness says.

use cilog_core::{Json, Record, Timestamp};

use super::Status;

/// What follows mozharness's prefix.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "taskcluster.pest")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum MozharnessMessage<'a> {
    /// A step starts.
    #[non_exhaustive]
    StepStarted { at: Option<Timestamp>, name: &'a str },
    /// A step is left out.
    #[non_exhaustive]
    StepSkipped { at: Option<Timestamp>, name: &'a str },
    /// A step ends. One that runs tests reports success even when they fail.
    #[non_exhaustive]
    StepFinished { at: Option<Timestamp>, name: &'a str, status: Status },
    /// The exit code of one subprocess, which often does not matter.
    #[non_exhaustive]
    ReturnCode { exit_code: i64 },
    /// mozharness gives up.
    #[non_exhaustive]
    Exiting { exit_code: i64 },
    /// Measurements for Perfherder.
    #[non_exhaustive]
    PerfherderData { data: Json<'a> },
    /// Anything else. The output of a subprocess begins with a space.
    Text(&'a str),
}

/// The level of a mozharness line. Failed tests are often at `Info`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "taskcluster.pest")]
#[non_exhaustive]
pub enum Level {
    /// `DEBUG`
    Debug,
    /// `INFO`
    Info,
    /// `WARNING`
    Warning,
    /// `ERROR`
    Error,
    /// `CRITICAL`
    Critical,
    /// `FATAL`
    Fatal,
}
