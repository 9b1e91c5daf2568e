//! Typed records of Taskcluster logs.
//!
//! A task's log has layers. The worker (generic-worker or docker-worker) writes a [`WorkerLine`].
//! All else is an [`OutputLine`], which run-task may prefix, and mozharness again inside that.
//!
//! ```
//! use cilog_core::Record;
//! use cilog_taskcluster::{Line, WorkerMessage};
//!
//! let Ok(Line::Worker(line)) = Line::parse("[taskcluster:error] exit status 2") else {
//!     panic!("not the worker's line");
//! };
//! assert!(matches!(line.message, WorkerMessage::ExitStatus { exit_code: 2, .. }));
//! ```

#![forbid(unsafe_code)]

mod records;

use cilog_core::Format;

pub use records::{
    Level, Line, MemoryMeasure, Message, MountMessage, MozharnessMessage, Origin, OutputLine,
    Status, WorkerLevel, WorkerLine, WorkerMessage,
};

/// The log of a task that generic-worker or docker-worker ran.
#[derive(Debug, Clone, Copy, Format)]
#[cilog(name = "taskcluster", grammar = "taskcluster.pest", record = Line, detect = "marker")]
pub struct Taskcluster;
