//! Typed records of GitLab CI logs.
//!
//! [`Gitlab`] reads a job's log as [`Line`]s, each some [`Piece`]s and then a [`Message`].
//!
//! ```
//! use cilog_core::Format;
//! use cilog_gitlab::{Gitlab, Message};
//!
//! let log = Gitlab::clean(b"section_end:1700000000:step_script\r\x1b[0KERROR: Job failed: exit code 2\n");
//! let line = Gitlab::entries(&log).find_map(|entry| entry.record).unwrap();
//! assert!(matches!(line.message, Message::Exited { exit_code: 2, .. }));
//! ```
//!
//! # Summaries
//!
//! The steps are the runner's sections, with the job's own nested inside them. In a log without
//! timestamps their times are whole seconds.
//!
//! The last line states the outcome. A failure is blamed on the last of the runner's sections that
//! can fail a job: as a rule the script's, and not `after_script` or the cleanup, unless the job's time
//! ran out there. An attempt that the runner repeats gives no cause.
//!
//! A stage's own time limit is a timeout like the job's. A runner that is stopped, and an image's
//! registry that cannot be reached, are faults of the service. A log that ends at the runner's warning
//! of a cancel or a timeout has that outcome, inferred.
//!
//! The `pool` is the runner's description. Beside the shared facts there is `short_commit`.

#![forbid(unsafe_code)]

mod records;

use cilog_core::Format;

pub use records::{Line, Message, Piece};

/// A job's raw log, with or without timestamps.
#[derive(Debug, Clone, Copy, Format)]
#[cilog(grammar = "gitlab.pest", record = Line)]
pub struct Gitlab;
