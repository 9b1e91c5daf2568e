//! What bbagent, cipd and LUCI's other Go programs log, and the lines of the Swarming bot.
//!
//! bbagent's final status settles the outcome, and failing that its exit code suggests one. The build's
//! steps and their output are in other logs.

pub(crate) mod summary;

use cilog_core::{Json, Record, TimeOfDay, Timestamp};

/// One record: a line, and the lines without a prefix below it.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci-go.pest")]
#[non_exhaustive]
pub struct Line<'a> {
    /// The time, which cipd's lines lack.
    pub time: Option<Timestamp>,
    /// cipd's clock, in a zone that it does not name.
    pub local_time: Option<TimeOfDay>,
    /// The level. The bot's lines have none, nor a process or a source.
    pub level: Option<Level>,
    /// The process that wrote the record.
    pub pid: Option<u32>,
    /// Where in the program, as `FILE:LINE`.
    pub source: Option<&'a str>,
    /// What the record says.
    pub message: Message<'a>,
}

/// What a record says.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci-go.pest")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Message<'a> {
    /// The bot begins the task.
    TaskStarting,
    /// The bot runs the task's command, which prints `output`.
    #[non_exhaustive]
    Command { output: Option<&'a str> },
    /// What bbagent is to build. A `status` in it is no result.
    #[non_exhaustive]
    Input { json: Option<Json<'a>> },
    /// The status that the build's program left.
    #[non_exhaustive]
    FinalStatus { status: Status },
    /// The build's program has failed.
    #[non_exhaustive]
    SubprocessError { reason: &'a str },
    /// bbagent passes on the program's exit code.
    #[non_exhaustive]
    Exiting { code: i64 },
    /// An error, and perhaps its stack.
    #[non_exhaustive]
    OriginalError { reason: &'a str },
    /// Any other message.
    Text(&'a str),
}

/// How much a record matters.
#[derive(Debug, Clone, Copy, Eq, PartialEq, Record)]
#[cilog(grammar = "luci-go.pest")]
#[non_exhaustive]
pub enum Level {
    /// `D`.
    Debug,
    /// `I`.
    Info,
    /// `W`.
    Warning,
    /// `E`.
    Error,
}

/// The status that a build's program left.
#[derive(Debug, Clone, Copy, Eq, PartialEq, Record)]
#[cilog(grammar = "luci-go.pest")]
#[non_exhaustive]
pub enum Status {
    /// It left none, which happens in good runs too.
    StatusUnspecified,
    /// It never started the build.
    Scheduled,
    /// It never ended the build.
    Started,
    /// The build passed.
    Success,
    /// The build failed.
    Failure,
    /// The infrastructure failed.
    InfraFailure,
    /// The build was cancelled.
    Canceled,
}
