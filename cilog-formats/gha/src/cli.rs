//! The records of `gh run view --log`.

use cilog_core::{Record, Timestamp, Value};

use crate::Message;

/// One record of a job's log, behind the columns that `gh` adds.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "gha-cli.pest")]
#[non_exhaustive]
pub struct CliLine<'a> {
    /// The job's name.
    pub job: &'a str,
    /// The step's name, unless `gh` printed `UNKNOWN STEP`.
    pub step: Option<&'a str>,
    /// When the runner wrote the record.
    #[cilog(rule = "cli_time", with = stamp)]
    pub time: Timestamp,
    /// What it wrote. The later lines of a message keep their columns.
    pub message: Message<'a>,
}

/// A message's lines, without their columns.
#[derive(Debug, Record)]
#[cilog(grammar = "gha-cli.pest")]
pub(crate) struct MessageLines<'a> {
    pub(crate) first_line: &'a str,
    #[cilog(rule = "later_line")]
    pub(crate) later_lines: Vec<&'a str>,
}

/// Puts back the year's first digit, where a misread BOM has taken it.
fn stamp(text: &str) -> Option<Timestamp> {
    Timestamp::from_text(text).or_else(|| Timestamp::from_text(&format!("2{text}")))
}
