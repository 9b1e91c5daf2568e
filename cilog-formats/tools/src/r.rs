//! R's errors, R CMD check and testthat.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "r", grammar = "tools-r.pest", record = R)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-r.pest")]
pub(crate) enum R<'a> {
    Testthat { test: &'a str, file: Option<&'a str>, file_line: Option<u64>, key_line: &'a str },
    TestthatTotal,
    CheckError,
    LateCheckError { key_line: &'a str },
    CheckWarning,
    CheckTotal,
    InstallError,
    CallError { key_line: Option<&'a str> },
}

impl Diagnostic for R<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::Testthat { test, file, file_line, key_line } => {
                _ = report
                    .problem("testthat", Weight::Decisive)
                    .test(test)
                    .at(file, file_line)
                    .key(key_line)
            }
            Self::TestthatTotal => {}
            Self::CheckError => _ = report.problem("R CMD check", Weight::Recap),
            Self::LateCheckError { key_line } => {
                _ = report.problem("R CMD check", Weight::Recap).key(key_line)
            }
            Self::CheckWarning => _ = report.problem("R CMD check", Weight::Warning),
            Self::CheckTotal => _ = report.problem("R CMD check", Weight::Echo),
            Self::InstallError => _ = report.problem("R", Weight::Likely),
            Self::CallError { key_line } => _ = report.problem("R", Weight::Likely).key(key_line),
        }
    }
}
