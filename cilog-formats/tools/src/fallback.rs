//! Errors of programs that have no grammar of their own.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "fallback", grammar = "tools-fallback.pest", record = Fallback, fallback)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-fallback.pest")]
pub(crate) enum Fallback<'a> {
    Retrying,
    Tolerated,
    MovedOn,
    TracedExit,
    Closer,
    Exited,
    Tally,
    FailedTest,
    Opened,
    Labelled { file: Option<&'a str>, file_line: Option<u64> },
    Thrown,
    Crossed,
    Marked,
    Counted,
    Worded,
}

impl Diagnostic for Fallback<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::Retrying => report.retrying(),
            Self::Tolerated => report.tolerated(),
            Self::MovedOn => report.succeeded(),
            Self::TracedExit => report.ignore(),
            Self::Crossed | Self::FailedTest => _ = report.problem(None, Weight::Recap),
            Self::Closer | Self::Exited | Self::Tally | Self::Counted => {
                _ = report.problem(None, Weight::Echo)
            }
            Self::Labelled { file, file_line } => {
                _ = report.problem(None, Weight::Likely).at(file, file_line)
            }
            Self::Opened | Self::Thrown | Self::Marked => _ = report.problem(None, Weight::Likely),
            Self::Worded => _ = report.problem(None, Weight::Possible),
        }
    }
}
