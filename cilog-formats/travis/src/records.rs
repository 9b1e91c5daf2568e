//! A line, its markers and its message.

use std::time::Duration;

use cilog_core::{Record, Timestamp, units};

/// One line.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "travis.pest")]
#[non_exhaustive]
pub struct Line<'a> {
    /// The markers, and any output before or between them. Most lines have none.
    #[cilog(rule = "piece")]
    pub pieces: Vec<Piece<'a>>,
    /// What follows the last marker.
    pub message: Message<'a>,
}

/// A marker, or the output before one.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "travis.pest")]
#[non_exhaustive]
pub enum Piece<'a> {
    /// The web page folds the lines from here.
    #[non_exhaustive]
    FoldStart {
        /// Such as `install.1`.
        #[cilog(rule = "fold")]
        name: &'a str,
    },
    /// A fold ends.
    #[non_exhaustive]
    FoldEnd {
        /// Such as `install.1`.
        #[cilog(rule = "fold")]
        name: &'a str,
    },
    /// A timer starts, as a rule for the command that follows.
    #[non_exhaustive]
    TimerStart {
        /// Pairs it with its end.
        id: &'a str,
    },
    /// A timer ends.
    #[non_exhaustive]
    TimerEnd {
        /// Pairs it with its start.
        id: &'a str,
        /// When it started.
        #[cilog(with = units::unix_nanoseconds)]
        started: Option<Timestamp>,
        /// When it ended.
        #[cilog(with = units::unix_nanoseconds)]
        finished: Option<Timestamp>,
        /// How long it ran, unless the clock stepped back.
        #[cilog(with = units::nanoseconds)]
        took: Option<Duration>,
        /// The phase, in newer logs.
        event: Option<&'a str>,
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
#[cilog(grammar = "travis.pest")]
#[non_exhaustive]
pub enum Message<'a> {
    /// A command is echoed. Some of the job's own tools do that too.
    #[non_exhaustive]
    Command {
        /// Its first line.
        #[cilog(rule = "script")]
        command: &'a str,
    },
    /// A command of the `script` phase ended. Later ones run even if it failed.
    #[non_exhaustive]
    Exited {
        /// The command.
        #[cilog(rule = "quoted")]
        command: &'a str,
        /// Its exit code.
        exit_code: i64,
    },
    /// A command failed and stops the job.
    #[non_exhaustive]
    Errored {
        /// The command.
        #[cilog(rule = "quoted")]
        command: &'a str,
        /// Its exit code.
        exit_code: i64,
        /// Its phase, such as `install`.
        phase: Option<&'a str>,
    },
    /// `travis_retry` runs a command again.
    #[non_exhaustive]
    Retrying {
        /// The command.
        #[cilog(rule = "quoted")]
        command: &'a str,
        /// The attempt that begins.
        attempt: u32,
        /// How many there may be.
        attempts: u32,
    },
    /// The last attempt of `travis_retry` failed.
    #[non_exhaustive]
    GaveUp {
        /// The command.
        #[cilog(rule = "quoted")]
        command: &'a str,
        /// How many there were.
        attempts: u32,
    },
    /// An exit line without quotes, as `travis_wait` prints before the command's output.
    #[non_exhaustive]
    Waited {
        /// The command.
        #[cilog(rule = "unquoted")]
        command: &'a str,
        /// Its exit code.
        exit_code: i64,
    },
    /// The report on a command of several lines begins. Its last line has the exit code.
    #[non_exhaustive]
    LongCommand {
        /// The command's first line.
        #[cilog(rule = "script")]
        command: &'a str,
    },
    /// The job ran to its end.
    #[non_exhaustive]
    Done {
        /// 0 or 1, whatever the failed command's code.
        exit_code: i64,
    },
    /// The job ends after an error.
    #[non_exhaustive]
    Stopped,
    /// The job is ended for printing nothing.
    #[non_exhaustive]
    Stalled,
    /// The job is ended for running too long.
    #[cilog(rule = "time_limit")]
    #[non_exhaustive]
    TimedOut,
    /// The job is ended for printing too much.
    #[non_exhaustive]
    LogLimit,
    /// `travis_wait` ends its command.
    #[non_exhaustive]
    WaitLimit {
        /// How long it waited.
        limit: Duration,
    },
    /// The job was cancelled.
    #[non_exhaustive]
    Cancelled,
    /// One of Travis's own scripts ends the job, such as a deployment that failed.
    #[non_exhaustive]
    Aborted,
    /// The default script for R ends the job, for errors or for warnings that count as such.
    #[non_exhaustive]
    CheckFailed,
    /// The description of the worker or of the image begins.
    #[non_exhaustive]
    Heading,
    /// The worker's host.
    #[non_exhaustive]
    Worker {
        /// Whether this is the form with which old logs begin.
        is_first_line: bool,
        /// Its name.
        name: &'a str,
    },
    /// The worker program.
    #[non_exhaustive]
    WorkerVersion {
        /// Its version.
        version: &'a str,
    },
    /// The job's machine.
    #[non_exhaustive]
    Instance {
        /// Its name.
        name: &'a str,
        /// Its image.
        image: Option<&'a str>,
    },
    /// The build that the job belongs to.
    #[non_exhaustive]
    BuildId {
        /// Its identifier.
        #[cilog(rule = "number")]
        id: &'a str,
    },
    /// The job.
    #[non_exhaustive]
    JobId {
        /// Its identifier.
        #[cilog(rule = "number")]
        id: &'a str,
    },
    /// The job's `language` setting.
    #[non_exhaustive]
    Language {
        /// Its value.
        name: &'a str,
    },
    /// The job's `dist` setting.
    #[non_exhaustive]
    Dist {
        /// Its value.
        name: &'a str,
    },
    /// Anything else. It is empty on a line that ends in a marker.
    Text(&'a str),
}
