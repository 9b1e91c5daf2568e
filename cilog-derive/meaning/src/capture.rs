//! The parts of a match that a meaning reads.

use crate::Side;

/// A rule is a capture if it has the capture's name, or says so in `/// as:`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Capture {
    Time,
    Name,
    ExitCode,
    Key,
    Test,
    File,
    FileLine,
    Column,
    Code,
    FileName,
    Stream,
    Package,
    Alias,
    Depth,
    Took,
    Attempts,
    Retries,
    Passed,
    Failed,
    Skipped,
    Flaky,
    Total,
    Secret,
    Folder,
    StartTime,
    EndTime,
    Job,
}

const FORMAT: &[Side] = &[Side::Format];
const TOOL: &[Side] = &[Side::Tool];
const BOTH: &[Side] = &[Side::Format, Side::Tool];

const ALL: &[(Capture, &str, &[Side])] = &[
    (Capture::Time, "time", FORMAT),
    (Capture::Name, "name", FORMAT),
    (Capture::ExitCode, "exit_code", FORMAT),
    (Capture::Key, "key", TOOL),
    (Capture::Test, "test", TOOL),
    (Capture::File, "file", TOOL),
    (Capture::FileLine, "file_line", TOOL),
    (Capture::Column, "column", TOOL),
    (Capture::Code, "code", TOOL),
    (Capture::FileName, "file_name", TOOL),
    (Capture::Stream, "stream", BOTH),
    (Capture::Package, "package", TOOL),
    (Capture::Alias, "test_alias", TOOL),
    (Capture::Depth, "depth", TOOL),
    (Capture::Took, "took", BOTH),
    (Capture::Attempts, "attempts", TOOL),
    (Capture::Retries, "retries", TOOL),
    (Capture::Passed, "passed", TOOL),
    (Capture::Failed, "failed", TOOL),
    (Capture::Skipped, "skipped", TOOL),
    (Capture::Flaky, "flaky", TOOL),
    (Capture::Total, "total", TOOL),
    (Capture::Secret, "secret", TOOL),
    (Capture::Folder, "folder", TOOL),
    (Capture::StartTime, "start_time", FORMAT),
    (Capture::EndTime, "end_time", FORMAT),
    (Capture::Job, "job", FORMAT),
];

impl Capture {
    /// How many there are.
    pub const COUNT: usize = ALL.len();

    /// The capture of this name.
    pub fn named(name: &str) -> Option<Self> {
        ALL.iter().find(|(_, known, _)| *known == name).map(|(capture, ..)| *capture)
    }

    /// Its name in a grammar.
    pub fn name(self) -> &'static str {
        ALL[self as usize].1
    }

    /// Whether a rule of this name is that capture without saying so. Formats have rules named `job` or `stream` for other things.
    pub fn is_known_by_name(name: &str, side: Side) -> bool {
        match side {
            Side::Format => ["time", "name", "exit_code", "took"].contains(&name),
            Side::Tool => Self::names(side).contains(&name),
        }
    }

    /// The words that can follow its name in `/// as:`.
    pub fn options(self, side: Side) -> &'static [&'static str] {
        match (self, side) {
            (Self::Time, Side::Format) => &["last", "all", "elapsed"],
            (Self::Took, Side::Format) => &["last", "all", "milliseconds", "nanoseconds"],
            _ => &["last", "all"],
        }
    }

    /// The names of those that a format or a tool can have.
    pub fn names(side: Side) -> Vec<&'static str> {
        ALL.iter().filter(|(.., sides)| sides.contains(&side)).map(|(_, name, _)| *name).collect()
    }
}
