//! Typed records of the logs that [Copr](https://github.com/fedora-copr/copr) leaves beside a build's results.
//!
//! [`Copr`] is the format of `backend.log`, whose records are in [`backend`].
//!
//! ```
//! use cilog_copr::Copr;
//! use cilog_copr::backend::{Message, Verdict};
//! use cilog_core::Format;
//!
//! let log = "[2025-01-02 03:04:05,678][  INFO][PID:4242] Worker failed build, took 61.25\n";
//! let line = Copr::entries(log).find_map(|entry| entry.record).unwrap();
//! assert!(matches!(line.message, Message::WorkerFinished { verdict: Verdict::Failed, .. }));
//! ```

#![forbid(unsafe_code)]

pub mod backend;
mod builder;
pub mod live;
pub mod mock;

pub use builder::{CoprLive, MockBuild, MockRoot, MockState};

use backend::Line;
use cilog_core::Format;

/// Copr's `backend.log`, and the `mockchain.log` that came before it. A record is a [`backend::Line`].
#[derive(Debug, Clone, Copy, Format)]
#[cilog(name = "copr", grammar = "copr.pest", record = Line, detect = "marker", starts = "marker")]
#[cilog(summary = backend::Events)]
#[cilog(opens = "opening", closes = "closing")]
pub struct Copr;
