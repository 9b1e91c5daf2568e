//! What mozharness says.

use cilog_core::{Json, Record, Timestamp};

use super::Status;

/// What follows mozharness's prefix.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "taskcluster.pest")]
#[non_exhaustive]
#[repr(u64)] // A tag of one byte is slow to move.
pub enum MozharnessMessage<'a> {
    /// A step starts.
    #[non_exhaustive]
    StepStarted {
        /// `None` in older logs, which mark steps with `#####` and no stamp.
        at: Option<Timestamp>,
        /// One word, such as `build`.
        name: &'a str,
    },
    /// A step is left out.
    #[non_exhaustive]
    StepSkipped {
        /// `None` in older logs, which mark steps with `#####` and no stamp.
        at: Option<Timestamp>,
        /// One word, such as `clobber`.
        name: &'a str,
    },
    /// A step ends.
    #[non_exhaustive]
    StepFinished {
        /// `None` in older logs, which mark steps with `#####` and no stamp.
        at: Option<Timestamp>,
        /// Pairs it with its start.
        name: &'a str,
        /// A step that runs tests reports success even when they fail.
        status: Status,
    },
    /// A subprocess has ended.
    #[non_exhaustive]
    ReturnCode {
        /// A task can pass although this is not 0.
        exit_code: i64,
    },
    /// mozharness gives up.
    #[non_exhaustive]
    Exiting {
        /// It can be negative, and so differ from the code that the worker reports.
        exit_code: i64,
    },
    /// Measurements for Perfherder.
    #[non_exhaustive]
    PerfherderData {
        /// A JSON object, as a rule with a `framework` and its `suites`.
        data: Json<'a>,
    },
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
