//! The records of `state.log`.

use cilog_core::{Record, Timestamp};

use super::Transition;

/// A line of the log.
#[derive(Debug, Clone, PartialEq, Eq, Record)]
#[cilog(grammar = "mock-state.pest")]
#[non_exhaustive]
pub struct Line<'a> {
    /// Local time, read as UTC.
    pub time: Timestamp,
    /// What follows the prefix.
    pub message: Message<'a>,
}

/// What a line says.
#[derive(Debug, Clone, PartialEq, Eq, Record)]
#[cilog(grammar = "mock-state.pest")]
#[non_exhaustive]
pub enum Message<'a> {
    /// A state begins or ends.
    Transition(Transition<'a>),
    /// A run begins.
    #[non_exhaustive]
    MockVersion {
        /// Such as `6.1`.
        version: &'a str,
    },
}
