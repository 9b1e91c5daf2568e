//! Typed records of Jenkins logs.
//!
//! [`Jenkins`] reads a build's log as [`Line`]s, each with a [`Message`].
//!
//! ```
//! use cilog_core::Format;
//! use cilog_jenkins::{Jenkins, Message};
//!
//! let log = Jenkins::clean(b"\x1b[8mha:////AAAA\x1b[0m[Pipeline] { (Build)\n");
//! let line = Jenkins::entries(&log).find_map(|entry| entry.record).unwrap();
//! assert!(matches!(line.message, Message::StageStart { name: "Build", .. }));
//! ```
//!
//! # Summaries
//!
//! A pipeline's steps are its stages and parallel branches. The log does not show when a branch that
//! passed, or a stage inside one, ends, so those have no duration. A freestyle or Maven job's steps are the
//! programs that Jenkins starts, and its own phases. Times need Timestamper.
//!
//! | Result | Outcome |
//! |---|---|
//! | `SUCCESS` | `success` |
//! | `FAILURE`, `UNSTABLE` | `failure`; `timeout` or `infra` where time ran out or the agent was lost |
//! | `ABORTED` | `cancelled`; or the same two |
//! | `NOT_BUILT` | `skipped`; `cancelled` where a newer build stopped it |
//!
//! No line names a pipeline's failed stage. It is the first branch that failed, or the last stage that
//! ran before any `post` section. In a scripted pipeline an earlier stage takes the blame if a tool
//! failed in it, and the later ones only tidy up. An error that `catchError` caught is blamed only
//! if no other ended the pipeline.

#![forbid(unsafe_code)]

mod records;
mod summary;

use cilog_core::Format;

pub use records::{BuildResult, Line, Message};

/// A build's console text, or its log from disk.
#[derive(Debug, Clone, Copy, Format)]
#[cilog(grammar = "jenkins.pest", record = Line, summary = summary::Events)]
pub struct Jenkins;
