//! Typed records of Travis CI logs.
//!
//! [`Travis`] reads a job's log as [`Line`]s, each some [`Piece`]s and then a [`Message`].
//!
//! ```
//! use cilog_core::Format;
//! use cilog_travis::{Message, Travis};
//!
//! let log = Travis::clean(b"travis_fold:end:test\r\x1b[0KThe command \"make\" exited with 2.\r\n");
//! let line = Travis::entries(&log).find_map(|entry| entry.record).unwrap();
//! assert!(matches!(line.message, Message::Exited { command: "make", exit_code: 2, .. }));
//! ```
//!
//! # Summaries
//!
//! Each echoed command is a step, with its timer's times if it has one. Folds are not steps.
//!
//! - The first command that fails gives the failed step and the exit code. Those of `after_failure`,
//!   `after_script` and the like never do, and neither does an attempt that `travis_retry` repeats.
//! - `Done. Your build exited with` states the outcome. What Travis calls errored is a failure too.
//! - A set-up that gives up without that line, as for a version that does not exist, has failed too. It is a
//!   fault of the service when Travis cannot fetch the configuration or generate the script.
//! - A stall, the job's time limit and that of `travis_wait` are timeouts.
//!
//! Beside the shared facts there are `job_id`, `language`, `dist` and `errored_in`, the phase that stopped the job.

#![forbid(unsafe_code)]

mod records;

use cilog_core::Format;

pub use records::{Line, Message, Piece};

/// A job's raw log.
#[derive(Debug, Clone, Copy, Format)]
#[cilog(grammar = "travis.pest", record = Line)]
pub struct Travis;
