//! Typed records of Buildkite logs.
//!
//! [`Buildkite`] reads a job's log as [`Line`]s, each with a [`Message`].
//!
//! ```
//! use cilog_buildkite::{Buildkite, Message};
//! use cilog_core::Format;
//!
//! let log = Buildkite::clean(b"\x1b_bk;t=1735787045678\x07--- Build\r\n");
//! let line = Buildkite::entries(&log).find_map(|entry| entry.record).unwrap();
//! assert!(line.time.is_some() && matches!(line.message, Message::Group { title: "Build", .. }));
//! ```
//!
//! # Summaries
//!
//! The steps are the agent's phases and hooks, with the job's own groups inside them. The first error of the
//! command, a hook or the agent fails the job. It is blamed on the last group, unless that ends without a
//! problem and a tool has failed in one shortly before.
//!
//! No line states a pass, so a job without an error has no outcome. Once the agent goes on after
//! the command, that step has passed, nothing in it is a cause, and the log counts as complete. A
//! time limit looks like a cancel.

#![forbid(unsafe_code)]

mod records;

use cilog_core::Format;

pub use records::{Line, Message};

/// A job's raw log.
#[derive(Debug, Clone, Copy, Format)]
#[cilog(grammar = "buildkite.pest", record = Line)]
pub struct Buildkite;
