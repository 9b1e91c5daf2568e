//! Typed records of GitHub Actions logs.
//!
//! [`Gha`] reads a job's log as [`Line`]s, each a time and a [`Message`].
//!
//! ```
//! use cilog_core::Format;
//! use cilog_gha::{Gha, Message};
//!
//! let log = Gha::clean(b"2025-01-02T03:04:05.0000000Z ##[error]Process completed with exit code 2.\r\n");
//! let line = Gha::entries(&log).find_map(|entry| entry.record).unwrap();
//! assert!(matches!(line.message, Message::ProcessExited { exit_code: Some(2), .. }));
//! ```

#![forbid(unsafe_code)]

mod convert;
mod message;
mod records;

use cilog_core::Format;

pub use message::Message;
pub use records::{Access, BackgroundStatus, DockerSide, Hook, Line, Runtime, StepResult};

/// A job's log, as the web page, the API and a run's zip file give it.
#[derive(Debug, Clone, Copy, Format)]
#[cilog(name = "gha", grammar = "gha.pest", record = Line, detect = "marker", starts = "record_start")]
pub struct Gha;
