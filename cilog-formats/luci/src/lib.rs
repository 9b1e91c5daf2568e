//! Typed records of the logs of LUCI, the CI system of Chromium and Fuchsia.
//!
//! [`Luci`] reads the log of a Scheduler invocation into the records of [`scheduler`].
//!
//! ```
//! use cilog_core::Format;
//! use cilog_luci::Luci;
//! use cilog_luci::scheduler::{Message, Status};
//!
//! let log = "[09:14:02.118] Starting the invocation (attempt 1)\n\
//!            [09:20:40.502] Invocation finished in 6m39s with status FAILED\n";
//!
//! let status = Luci::entries(log).find_map(|entry| match entry.record?.message {
//!     Message::Finished { status, .. } => Some(status),
//!     _ => None,
//! });
//! assert_eq!(status, Some(Status::Failed));
//! ```

#![forbid(unsafe_code)]

pub mod scheduler;

use cilog_core::Format;
use scheduler::Line;

/// The log of one LUCI Scheduler invocation, as [`scheduler::Line`]s.
#[derive(Debug, Clone, Copy, Format)]
#[cilog(name = "luci", grammar = "luci.pest", record = Line, starts = "record_start", detect = "marker")]
pub struct Luci;
