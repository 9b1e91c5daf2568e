//! Typed records and summaries of Taskcluster logs.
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
//!
//! # The summary
//!
//! The steps are `setup`, `mounts`, each `command N` (docker-worker has one `command`) and `finish`.
//! run-task's sections, such as `vcs`, `fetches` and `task`, are inside a command, and mozharness's
//! steps inside those. mozharness reports success for a step whose tests failed. So unless one of its
//! steps says `(failed)`, the section or command around them is blamed, and their outcome is unknown.
//!
//! docker-worker's last line states the outcome. Under generic-worker a task passes if it finishes,
//! its last command succeeded, and no closing error follows. Otherwise its first error settles it, so an
//! artifact that a failed command did not leave is no cause. An error before any command fails the
//! task, and a command that is killed without `Aborting task...` was cancelled.
//!
//! These are faults of the service: a shutdown, an upload that the storage refuses, a container, proxy
//! or device that could not be set up, and an exit code on which the task asks for a rerun. A malformed
//! payload, missing scopes, a mount that fails and too much memory are failures of the task.
//!
//! Beside the shared facts there are `task_group`, and the lists
//! `dependencies` (task IDs) and `retry_exit_codes`. Only d2g prints the last two.
//! `bytes_fetched` leaves out docker-worker's image, whose size the log rounds.

#![forbid(unsafe_code)]

mod records;
pub mod scriptworker;
mod summary;

use cilog_core::Format;

pub use records::{
    Level, Line, MemoryMeasure, Message, MountMessage, MozharnessMessage, Origin, OutputLine,
    Status, WorkerLevel, WorkerLine, WorkerMessage,
};

/// The log of a task that generic-worker or docker-worker ran.
#[derive(Debug, Clone, Copy, Format)]
#[cilog(
    name = "taskcluster",
    grammar = "taskcluster.pest",
    record = Line,
    detect = "marker", needs_marker,
    summary = summary::Events
)]
#[cilog(opens = "opening", closes = "closing", echoes = "echo")]
pub struct Taskcluster;

/// The log of a task that scriptworker ran.
#[derive(Debug, Clone, Copy, Format)]
#[cilog(grammar = "scriptworker.pest", record = scriptworker::Line)]
pub struct Scriptworker;
