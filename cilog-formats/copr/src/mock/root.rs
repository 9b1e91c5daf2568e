//! The records of `root.log`.

use cilog_core::Record;

use super::{Child, Tool};
use crate::backend::Level;

/// A line with mock's prefix, and the lines without one that follow it.
#[derive(Debug, Clone, PartialEq, Eq, Record)]
#[cilog(grammar = "mock-root.pest")]
#[non_exhaustive]
pub struct Line<'a> {
    /// A command's errors are at `DEBUG`, like all its output.
    pub level: Level,
    /// The part of mock that wrote it.
    pub module: &'a str,
    /// The line in that module.
    pub module_line: u32,
    /// What follows the prefix.
    pub message: Message<'a>,
}

/// What a record says.
#[derive(Debug, Clone, PartialEq, Eq, Record)]
#[cilog(grammar = "mock-root.pest")]
#[non_exhaustive]
pub enum Message<'a> {
    /// A command begins or ends.
    Child(Child<'a>),
    /// The next command's environment.
    #[non_exhaustive]
    Environment,
    /// Any other line.
    Tool(Tool<'a>),
}
