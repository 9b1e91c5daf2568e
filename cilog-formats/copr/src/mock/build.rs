//! The records of `build.log`.

use cilog_core::Record;

use super::{Child, Tool};

/// A line of the log.
#[derive(Debug, Clone, PartialEq, Eq, Record)]
#[cilog(grammar = "mock-build.pest")]
#[non_exhaustive]
pub struct Line<'a> {
    /// The line, without any `BUILDSTDERR: `.
    pub message: Message<'a>,
}

/// What a line says.
#[derive(Debug, Clone, PartialEq, Eq, Record)]
#[cilog(grammar = "mock-build.pest")]
#[non_exhaustive]
pub enum Message<'a> {
    /// A command begins or ends.
    Child(Child<'a>),
    /// Mock is about to run a command.
    #[non_exhaustive]
    Entered,
    /// The command failed, and mock's own traceback follows.
    #[non_exhaustive]
    Exception,
    /// Any other line.
    Tool(Tool<'a>),
}
