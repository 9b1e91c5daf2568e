//! A record and its message.

use std::time::Duration;

use cilog_core::{Record, Timestamp};

/// One record: a stamped line, and the unstamped lines below it.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "azure.pest")]
#[non_exhaustive]
pub struct Line<'a> {
    /// When the agent wrote the record.
    pub time: Timestamp,
    /// What it wrote.
    pub message: Message<'a>,
}

/// What a record says.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "azure.pest")]
#[non_exhaustive]
pub enum Message<'a> {
    /// The job or a task starts.
    #[non_exhaustive]
    Starting {
        /// Its display name, which others may share.
        name: &'a str,
    },
    /// The job or a task ends, whether or not it passed.
    #[non_exhaustive]
    Finishing {
        /// Its display name.
        name: &'a str,
    },
    /// Any other `##[section]`.
    #[non_exhaustive]
    Heading {
        /// Its text.
        title: &'a str,
    },
    /// A task's program failed.
    #[non_exhaustive]
    Exited {
        /// Its exit code.
        #[cilog(with = cilog_core::units::decimal_or_hex)]
        exit_code: i64,
    },
    /// The job was cancelled.
    #[non_exhaustive]
    Cancelled,
    /// A task or the job ran too long.
    #[non_exhaustive]
    TimedOut {
        /// The job's time limit.
        limit: Option<Duration>,
    },
    /// The agent or its machine shut down, or it stopped answering.
    #[non_exhaustive]
    AgentLost,
    /// Any other error.
    #[non_exhaustive]
    Error {
        /// Its text.
        #[cilog(rule = "detail")]
        message: &'a str,
    },
    /// A warning.
    #[non_exhaustive]
    Warning {
        /// Its text.
        #[cilog(rule = "detail")]
        message: &'a str,
    },
    /// A line of diagnostics.
    #[non_exhaustive]
    Debug {
        /// Its text.
        #[cilog(rule = "detail")]
        message: &'a str,
    },
    /// The web page folds the lines from here.
    #[non_exhaustive]
    Group {
        /// The fold's title.
        title: &'a str,
    },
    /// A fold ends.
    #[non_exhaustive]
    EndGroup,
    /// The command that names what is checked out.
    #[non_exhaustive]
    Remote {
        /// Its URL.
        repository: &'a str,
    },
    /// The command that checks out a commit.
    #[non_exhaustive]
    Checkout {
        /// Its full hash.
        commit: &'a str,
    },
    /// Any other command that a task runs.
    #[non_exhaustive]
    Command {
        /// The command line.
        #[cilog(rule = "script")]
        command: &'a str,
    },
    /// The agent that took the job.
    #[non_exhaustive]
    AgentName {
        /// Its name.
        #[cilog(rule = "value")]
        name: &'a str,
    },
    /// The agent's host.
    #[non_exhaustive]
    Machine {
        /// Its name.
        #[cilog(rule = "value")]
        name: &'a str,
    },
    /// The agent program.
    #[non_exhaustive]
    AgentVersion {
        /// Its version.
        #[cilog(rule = "value")]
        version: &'a str,
    },
    /// A hosted agent's image.
    #[non_exhaustive]
    Image {
        /// Its name.
        name: &'a str,
    },
    /// One of the agent's settings.
    #[non_exhaustive]
    Knob {
        /// Its name, value and source.
        #[cilog(rule = "detail")]
        message: &'a str,
    },
    /// The line above or below a task's banner.
    #[non_exhaustive]
    Rule,
    /// The kind of task, in its banner.
    #[non_exhaustive]
    Task {
        /// Such as `Bash`.
        name: &'a str,
    },
    /// The task's version, in its banner.
    #[non_exhaustive]
    TaskVersion {
        /// Such as `3.1.0`.
        version: &'a str,
    },
    /// The next record echoes the task's script.
    #[non_exhaustive]
    ScriptFollows,
    /// The script's output begins.
    #[non_exhaustive]
    OutputFollows,
    /// Anything else.
    Text(&'a str),
}
