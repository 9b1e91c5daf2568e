//! rustc, Clippy, cargo, rustfmt, Rust's test runner and nextest.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "rust", grammar = "tools-rust.pest", record = Rust)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-rust.pest")]
pub(crate) enum Rust<'a> {
    GaveUp,
    CompileError {
        file: Option<&'a str>,
        file_line: Option<u64>,
    },
    CompileWarning,
    LinkError {
        key_line: Option<&'a str>,
    },
    BuildScript {
        key_line: Option<&'a str>,
    },
    CargoError,
    FormatDiff {
        file: &'a str,
        file_line: u64,
    },
    TestOutput {
        test: &'a str,
        key_line: Option<&'a str>,
        file: Option<&'a str>,
        file_line: Option<u64>,
    },
    TestFailed {
        test: &'a str,
    },
    TestPassed {
        test: &'a str,
    },
    NextFailed {
        test: &'a str,
        key_line: Option<&'a str>,
        file: Option<&'a str>,
        file_line: Option<u64>,
    },
    NextPassed {
        test: &'a str,
    },
    Panic {
        key_line: &'a str,
        file: Option<&'a str>,
        file_line: Option<u64>,
    },
    Overflow,
}

impl Diagnostic for Rust<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::GaveUp => _ = report.problem("cargo", Weight::Echo),
            Self::CompileError { file, file_line } => {
                _ = report.problem("rustc", Weight::Decisive).at(file, file_line)
            }
            Self::CompileWarning => {}
            Self::LinkError { key_line } => {
                _ = report.problem("rustc", Weight::Decisive).key(key_line)
            }
            Self::BuildScript { key_line } => {
                _ = report.problem("cargo", Weight::Decisive).key(key_line)
            }
            Self::CargoError => _ = report.problem("cargo", Weight::Decisive),
            Self::FormatDiff { file, file_line } => {
                _ = report.problem("rustfmt", Weight::Decisive).at(file, file_line)
            }
            Self::TestOutput { test, key_line, file, file_line } => {
                _ = report
                    .problem("cargo test", Weight::Decisive)
                    .test(test)
                    .key(key_line)
                    .at(file, file_line)
            }
            Self::TestFailed { test } => _ = report.problem("cargo test", Weight::Recap).test(test),
            Self::TestPassed { test } => report.passed(test),
            Self::NextFailed { test, key_line, file, file_line } => {
                let weight = if key_line.is_some() { Weight::Decisive } else { Weight::Recap };
                report.problem("nextest", weight).test(test).key(key_line).at(file, file_line);
            }
            Self::NextPassed { test } => report.passed(test),
            Self::Panic { key_line, file, file_line } => {
                _ = report.problem("rust", Weight::Likely).key(key_line).at(file, file_line)
            }
            Self::Overflow => _ = report.problem("rust", Weight::Likely),
        }
    }
}
