//! Typed records of Azure Pipelines logs.
//!
//! [`Azure`] reads a job's log as [`Line`]s, each a time and a [`Message`].
//!
//! ```
//! use cilog_azure::{Azure, Message};
//! use cilog_core::Format;
//!
//! let log = Azure::clean(b"2025-01-02T03:04:05.0000000Z ##[error]Bash exited with code '2'.\r\n");
//! let line = Azure::entries(&log).find_map(|entry| entry.record).unwrap();
//! assert!(matches!(line.message, Message::Exited { exit_code: 2, .. }));
//! ```
//!
//! # Summaries
//!
//! The steps are the sections: one for the job, and one for each task inside it. A script's own
//! sections nest in its task.
//!
//! No record states the result, so the outcome is inferred:
//!
//! - The first task with an `##[error]` fails the job and gives the exit code. The log does not show
//!   `continueOnError`, so such a task counts too.
//! - An attempt that `retryCountOnTaskFailure` repeats does not count.
//! - A cancel, a time limit and a lost agent have errors of their own. A task's time limit yields to an
//!   earlier task's failure. Where the job's limit or a lost agent explains a cancel, that is the stated outcome.
//! - A job passes if its log reaches the end of the job's own section with no error. One task's log never shows a pass.
//!
//! Beside the shared facts there are `agent` and the list `tasks`.

#![forbid(unsafe_code)]

mod records;

use cilog_core::Format;

pub use records::{Line, Message};

/// A job's raw log, or one task's.
#[derive(Debug, Clone, Copy, Format)]
#[cilog(grammar = "azure.pest", record = Line)]
pub struct Azure;
