//! The records of the `taskcluster` format, one a line.

mod mounts;
mod mozharness;
mod output;
mod values;
mod worker;

use cilog_core::{Record, Timestamp};

pub use mounts::{MountMessage, Origin};
pub use mozharness::{Level, MozharnessMessage};
pub use output::Message;
pub use values::{MemoryMeasure, Status, WorkerLevel};
pub use worker::WorkerMessage;

/// A line of a task's log, by who wrote it.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "taskcluster.pest")]
#[non_exhaustive]
pub enum Line<'a> {
    /// The worker wrote it.
    #[cilog(rule = "worker_line")]
    Worker(WorkerLine<'a>),
    /// The task wrote it, perhaps through run-task.
    #[cilog(rule = "output_line")]
    Output(OutputLine<'a>),
}

/// A line with a worker's prefix.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "taskcluster.pest")]
#[non_exhaustive]
pub struct WorkerLine<'a> {
    /// Output of the task's that had no line break, and so stands before the prefix.
    pub unterminated: Option<&'a str>,
    /// `None` for an ordinary line.
    #[cilog(rule = "worker_level")]
    pub level: Option<WorkerLevel>,
    /// Errors have no time, nor has any line of 2015.
    pub time: Option<Timestamp>,
    /// What the worker says.
    #[cilog(rule = "worker_message")]
    pub message: WorkerMessage<'a>,
}

/// A line of the task's, with run-task's prefix or without.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "taskcluster.pest")]
#[non_exhaustive]
pub struct OutputLine<'a> {
    /// What run-task is doing, such as `vcs`, `fetches` or `task`. Sections recur.
    pub section: Option<&'a str>,
    /// When run-task read the line.
    pub time: Option<Timestamp>,
    /// What the line says.
    pub message: Message<'a>,
}
