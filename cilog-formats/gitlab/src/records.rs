//! A line, its markers and its message.

use std::time::Duration;

use cilog_core::{Record, Timestamp};

/// One line.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "gitlab.pest")]
#[non_exhaustive]
pub struct Line<'a> {
    /// When the runner received it, in a log with timestamps.
    pub time: Option<Timestamp>,
    /// Who wrote it, in such a log: `00` is the runner, and `01` the job.
    pub stream: Option<&'a str>,
    /// Whether it is marked as standard error.
    pub is_stderr: bool,
    /// Whether it continues its stream's last line.
    pub continues: bool,
    /// The markers, and any output before or between them. Most lines have none.
    #[cilog(rule = "piece")]
    pub pieces: Vec<Piece<'a>>,
    /// What follows the last marker.
    pub message: Message<'a>,
}

/// A marker, or the output before one.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "gitlab.pest")]
#[non_exhaustive]
pub enum Piece<'a> {
    /// A section starts. Its title follows.
    #[non_exhaustive]
    SectionStart {
        /// When, to the second.
        at: Timestamp,
        /// Such as `step_script`.
        #[cilog(rule = "section")]
        name: &'a str,
        /// Such as `collapsed=true`.
        options: Option<&'a str>,
    },
    /// A section ends.
    #[non_exhaustive]
    SectionEnd {
        /// When, to the second.
        at: Timestamp,
        /// Such as `step_script`.
        #[cilog(rule = "section")]
        name: &'a str,
    },
    /// Output that lacks its line end.
    #[non_exhaustive]
    Unterminated {
        /// The output.
        #[cilog(rule = "before_marker")]
        text: &'a str,
    },
}

/// What a line says.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "gitlab.pest")]
#[non_exhaustive]
pub enum Message<'a> {
    /// A command is echoed.
    #[non_exhaustive]
    Command {
        /// Its first line.
        #[cilog(rule = "script")]
        command: &'a str,
    },
    /// The log begins.
    #[non_exhaustive]
    RunnerVersion {
        /// The runner program's version.
        version: &'a str,
    },
    /// The runner that took the job.
    #[non_exhaustive]
    Runner {
        /// What its owner calls it.
        description: &'a str,
    },
    /// The job runs in a container.
    #[non_exhaustive]
    Executor {
        /// Its image.
        image: &'a str,
    },
    /// Where the job runs.
    #[non_exhaustive]
    Host {
        /// The host or container.
        name: &'a str,
        /// The host that started it.
        via: Option<&'a str>,
    },
    /// What is built.
    #[non_exhaustive]
    Checkout {
        /// The short hash.
        commit: &'a str,
        /// Its branch, tag or other ref.
        reference: &'a str,
    },
    /// The job passed.
    #[non_exhaustive]
    Succeeded,
    /// The job failed with a script's exit code.
    #[non_exhaustive]
    Exited {
        /// The code.
        #[cilog(with = cilog_core::units::decimal_or_hex)]
        exit_code: i64,
    },
    /// The job ran too long.
    #[non_exhaustive]
    TimedOut {
        /// Its time limit.
        limit: Duration,
    },
    /// A stage ran past a time limit, such as `RUNNER_SCRIPT_TIMEOUT`.
    #[non_exhaustive]
    StageTimedOut,
    /// The job was cancelled.
    #[non_exhaustive]
    Cancelled,
    /// The runner or its machine failed or was stopped, or an image's registry could not be reached.
    #[non_exhaustive]
    SystemFailure {
        /// How.
        reason: &'a str,
    },
    /// The job failed in another way.
    #[non_exhaustive]
    Failed {
        /// How.
        reason: &'a str,
    },
    /// The rest of the job's output is not recorded.
    #[non_exhaustive]
    LogLimit {
        /// The limit.
        bytes: u64,
    },
    /// An error of the runner, or of a tool that words its errors alike. Jobs that pass have them too.
    #[non_exhaustive]
    Error {
        /// What went wrong.
        #[cilog(rule = "reason")]
        message: &'a str,
    },
    /// Anything else. It is empty on a line that ends in a marker.
    Text(&'a str),
}
