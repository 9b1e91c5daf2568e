//! A job log's record, and the statuses that its messages hold.

use cilog_core::{Record, Timestamp};

use crate::Message;

/// One record: a stamped line, and the unstamped lines below it.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "gha.pest")]
#[non_exhaustive]
pub struct Line<'a> {
    /// When the runner wrote the record.
    pub time: Timestamp,
    /// What it wrote.
    pub message: Message<'a>,
}

/// How a step inside a composite action ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "gha-messages.pest")]
#[non_exhaustive]
pub enum StepResult {
    /// It passed.
    Success,
    /// It failed.
    Failure,
    /// It was stopped.
    Cancelled,
    /// Its condition was false.
    Skipped,
}

/// How a background step ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "gha-messages.pest")]
#[non_exhaustive]
pub enum BackgroundStatus {
    /// It passed.
    Succeeded,
    /// It failed.
    Failed,
    /// It was stopped.
    Canceled,
}

/// What the job's token may do in one scope.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "gha-messages.pest")]
#[non_exhaustive]
pub enum Access {
    /// Read only.
    Read,
    /// Read and write.
    Write,
}

/// What runs an action.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "gha-messages.pest")]
#[non_exhaustive]
pub enum Runtime {
    /// A JavaScript action.
    Node,
    /// A container action.
    Docker,
}

/// When a self-hosted runner's hook runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "gha-messages.pest")]
#[non_exhaustive]
pub enum Hook {
    /// Before the first step.
    Started,
    /// After the last step.
    Completed,
}

/// Which half of Docker a version belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "gha-messages.pest")]
#[non_exhaustive]
pub enum DockerSide {
    /// The server.
    Daemon,
    /// The `docker` command.
    Client,
}
