//! Mozilla's test harnesses, and what Gecko prints when it crashes or leaks.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "mozilla", grammar = "tools-mozilla.pest", record = Mozilla)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-mozilla.pest")]
pub(crate) enum Mozilla<'a> {
    UnexpectedWarning,
    Unexpected { test: &'a str },
    ProcessCrash { test: Option<&'a str> },
    KnownResult,
    Crash { file: Option<&'a str>, file_line: Option<u64> },
    Trouble,
    AutomationError,
    Verdict,
}

impl Diagnostic for Mozilla<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::UnexpectedWarning | Self::KnownResult => {}
            Self::Unexpected { test } => _ = report.problem("mozilla", Weight::Decisive).test(test),
            Self::ProcessCrash { test } => {
                _ = report.problem("mozilla", Weight::Decisive).test(test)
            }
            Self::Crash { file, file_line } => {
                _ = report.problem("gecko", Weight::Likely).at(file, file_line)
            }
            Self::Trouble => _ = report.problem("gecko", Weight::Possible),
            Self::AutomationError => _ = report.problem("mozharness", Weight::Likely),
            Self::Verdict => _ = report.problem("mozharness", Weight::Echo),
        }
    }
}
