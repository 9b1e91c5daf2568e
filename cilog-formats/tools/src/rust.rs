//! rustc, cargo and Rust's test runner.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "rust", grammar = "tools-rust.pest", record = Rust)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-rust.pest")]
pub(crate) enum Rust<'a> {
    GaveUp,
    CompileError { file: &'a str, file_line: u64 },
    TestOutput { test: &'a str, panic_head: Vec<PanicHead<'a>> },
    TestFailed { test: &'a str },
    TestPassed { test: &'a str },
    Panic { panic_head: PanicHead<'a> },
}

#[derive(Record)]
#[cilog(grammar = "tools-rust.pest")]
pub(crate) struct PanicHead<'a> {
    file: Option<&'a str>,
    file_line: Option<u64>,
}

impl Diagnostic for Rust<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::GaveUp => _ = report.problem("cargo", Weight::Echo),
            Self::CompileError { file, file_line } => _ = report.problem("rustc", Weight::Decisive).at(file, file_line),
            Self::TestOutput { test, ref panic_head } => {
                let problem = report.problem("cargo test", Weight::Decisive).test(test);
                if let Some(panic) = panic_head.first() {
                    problem.key(panic.file).at(panic.file, panic.file_line);
                }
            }
            Self::TestFailed { test } => _ = report.problem("cargo test", Weight::Recap).test(test),
            Self::TestPassed { test } => report.passed(test),
            Self::Panic { panic_head: PanicHead { file, file_line } } => _ = report.problem("rust", Weight::Likely).at(file, file_line),
        }
    }
}
