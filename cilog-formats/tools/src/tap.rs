//! The Test Anything Protocol, with prove, Test::More, bats and Perl's own errors.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "tap", grammar = "tools-tap.pest", record = Tap)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-tap.pest")]
pub(crate) enum Tap<'a> {
    ExpectedFailure,
    NotOk { test: &'a str, script_file: Vec<&'a str>, file_line: Vec<u64> },
    Ok { test: &'a str },
    BailOut,
    TestMore { script_file: Vec<&'a str>, quoted_test: Option<&'a str>, file_line: Vec<u64> },
    Dubious { script_file: &'a str },
    ScriptDied,
    SubtestsFailed,
    ProveTotal,
    PerlError { script_file: &'a str, file_line: u64 },
    PerlGaveUp,
    MissingModule { script_file: Option<&'a str>, file_line: Option<u64> },
    Die { script_file: &'a str, file_line: u64 },
}

impl Diagnostic for Tap<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::ExpectedFailure => report.ignore(),
            Self::NotOk { test, ref script_file, ref file_line } => {
                _ = report
                    .problem("tap", Weight::Decisive)
                    .test(test)
                    .at(script_file.first().copied(), file_line.first().copied())
            }
            Self::Ok { test } => report.passed(test),
            Self::BailOut => _ = report.problem("tap", Weight::Decisive),
            Self::TestMore { ref script_file, quoted_test, ref file_line } => {
                _ = report
                    .problem("Test::More", Weight::Decisive)
                    .test(quoted_test)
                    .at(script_file.first().copied(), file_line.first().copied())
            }
            Self::Dubious { script_file } => {
                _ = report.problem("prove", Weight::Recap).at(script_file, None)
            }
            Self::ScriptDied => _ = report.problem("prove", Weight::Decisive),
            Self::SubtestsFailed => _ = report.problem("prove", Weight::Recap),
            Self::ProveTotal => _ = report.problem("prove", Weight::Echo),
            Self::PerlError { script_file, file_line } => {
                _ = report.problem("perl", Weight::Decisive).at(script_file, file_line)
            }
            Self::PerlGaveUp => _ = report.problem("perl", Weight::Echo),
            Self::MissingModule { script_file, file_line } => {
                _ = report.problem("perl", Weight::Likely).at(script_file, file_line)
            }
            Self::Die { script_file, file_line } => {
                _ = report.problem("perl", Weight::Possible).at(script_file, file_line)
            }
        }
    }
}
