//! The records of `backend.log`: what Copr's worker did for one build in one chroot.
//!
//! It tells whether the build passed. Why a package failed to build is in `builder-live.log`.
//!
//! A summary's steps are `start`, `allocate builder`, `prepare builder`, `remote build`, `download results`,
//! `sign`, `publish` and `finish`. The `Worker` line states the outcome, and an error before it tells a cancel, a
//! timeout or a fault of the service from a failed build. Every error but a missing `success` file and a package
//! name that is too long is the service's. A build that reaches its own time limit looks like any
//! failure here. Beside the shared facts there are `project`, `package`, `version`, `chroot`, `predicted_seconds`
//! and the list `signed`.

mod facts;
mod message;
mod summary;
mod values;

use cilog_core::{Record, Timestamp};

pub use message::Message;
pub(crate) use summary::Events;
pub use values::{BuildJob, BuiltPackage, Fault, JobStatus, Liveness, Verdict, Vm};

/// A line with the worker's prefix, and the lines without one that follow it.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "copr.pest")]
#[non_exhaustive]
pub struct Line<'a> {
    /// The server's local time, read as UTC, which is what Fedora's server uses.
    pub time: Timestamp,
    /// An error here can be one that the worker goes on to recover from.
    pub level: Level,
    /// The worker's process.
    pub pid: &'a str,
    /// What follows the prefix.
    pub message: Message<'a>,
}

/// A level of Python's logging.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "copr-level.pest")]
#[non_exhaustive]
pub enum Level {
    /// Normally left out of this log.
    Debug,
    /// Progress, and also a local command that failed.
    Info,
    /// Something is about to be retried or given up.
    Warning,
    /// The build, or one attempt at it, failed.
    Error,
    /// Above an error.
    Critical,
}
