//! Go: the compiler, vet, go test, testify, the runtime, golangci-lint and modules.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "go", grammar = "tools-go.pest", record = Go)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-go.pest")]
pub(crate) enum Go<'a> {
    GaveUp,
    BuildError {
        #[cilog(rule = "go_path")]
        file: &'a str,
        file_line: u64,
    },
    SourceError {
        #[cilog(rule = "go_path")]
        file: &'a str,
        file_line: u64,
    },
    TestFailed {
        test: &'a str,
        key_line: Option<&'a str>,
        #[cilog(rule = "go_path")]
        file: Option<&'a str>,
        file_line: Option<u64>,
    },
    TestRun {
        test: &'a str,
        key_line: &'a str,
        #[cilog(rule = "go_path")]
        file: Option<&'a str>,
        file_line: Option<u64>,
    },
    TestPassed {
        test: &'a str,
    },
    Race,
    Panic,
    ModuleError,
}

impl Diagnostic for Go<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::GaveUp => _ = report.problem("go test", Weight::Echo),
            Self::BuildError { file, file_line } => {
                _ = report.problem("go", Weight::Decisive).at(file, file_line)
            }
            Self::SourceError { file, file_line } => {
                _ = report.problem("go", Weight::Decisive).at(file, file_line)
            }
            Self::TestFailed { test, key_line, file, file_line } => {
                let weight = if key_line.is_some() { Weight::Decisive } else { Weight::Recap };
                report.problem("go test", weight).test(test).key(key_line).at(file, file_line);
            }
            Self::TestRun { test, key_line, file, file_line } => {
                _ = report
                    .problem("go test", Weight::Decisive)
                    .test(test)
                    .key(key_line)
                    .at(file, file_line)
            }
            Self::TestPassed { test } => report.passed(test),
            Self::Race => _ = report.problem("go", Weight::Decisive),
            Self::Panic => _ = report.problem("go", Weight::Decisive),
            Self::ModuleError => _ = report.problem("go", Weight::Decisive),
        }
    }
}
