//! TypeScript, Node, and JavaScript's test runners, bundlers and task runners.

use cilog_core::Weight::{Decisive, Echo, Likely, Recap};
use cilog_core::{Diagnostic, Record, Report, Tool};

#[derive(Tool)]
#[cilog(name = "javascript", grammar = "tools-javascript.pest", record = Javascript)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-javascript.pest")]
pub(crate) enum Javascript<'a> {
    Harmless,
    TscError { key: Option<&'a str>, file: Option<&'a str>, file_line: Option<u64> },
    JestFailure { test: &'a str, key: &'a str, file: Vec<&'a str>, file_line: Vec<u64> },
    VitestFailure { test: Option<&'a str>, key: &'a str, file: Vec<&'a str>, file_line: Vec<u64> },
    PlaywrightFlaky { spec_title: &'a str },
    PlaywrightFailure { spec_title: &'a str, key: &'a str, file: Vec<&'a str>, file_line: Vec<u64> },
    MochaFailure { title_line: Vec<&'a str>, key: &'a str, file: Vec<&'a str>, file_line: Vec<u64> },
    JasmineFailure { test: &'a str, key: &'a str, file: Vec<&'a str>, file_line: Vec<u64> },
    KarmaFailure { karma_test: &'a str, key: &'a str, file: Vec<&'a str>, file_line: Vec<u64> },
    AvaFailure { test: &'a str },
    NodeTestFailure { timed_test: &'a str, key: &'a str, file: &'a str, file_line: u64 },
    TestFailed { timed_test: &'a str },
    TestPassed,
    WebpackError { key: Option<&'a str>, file: Option<&'a str>, file_line: Option<u64> },
    EsbuildError { file: Option<&'a str>, file_line: Option<u64> },
    BundlerError { key: Option<&'a str>, file: Vec<&'a str>, file_line: Vec<u64> },
    RunnerError,
    TaskError { key: Option<&'a str> },
    Closing,
    Uncaught { key: &'a str, file: Vec<&'a str>, file_line: Vec<u64> },
    Thrown { file: Vec<&'a str>, file_line: Vec<u64> },
}

impl Diagnostic for Javascript<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match self {
            Self::Harmless => {}
            Self::TscError { key, file, file_line } => {
                report.problem("tsc", Decisive).key(*key).at(*file, *file_line);
            }
            Self::JestFailure { test, key, file, file_line } => {
                report
                    .problem("jest", Decisive)
                    .test(*test)
                    .key(*key)
                    .at(file.first().copied(), file_line.first().copied());
            }
            Self::VitestFailure { test, key, file, file_line } => {
                report
                    .problem("vitest", Decisive)
                    .test(*test)
                    .key(*key)
                    .at(file.first().copied(), file_line.first().copied());
            }
            Self::PlaywrightFlaky { spec_title } => report.passed(spec_title),
            Self::PlaywrightFailure { spec_title, key, file, file_line } => {
                report
                    .problem("playwright", Decisive)
                    .test(*spec_title)
                    .key(*key)
                    .at(file.first().copied(), file_line.first().copied());
            }
            Self::MochaFailure { title_line, key, file, file_line } => {
                let titles: Vec<_> = title_line.iter().map(|title| title.trim()).collect();
                report
                    .problem("mocha", Decisive)
                    .test(titles.join(" ").as_str())
                    .key(*key)
                    .at(file.first().copied(), file_line.first().copied());
            }
            Self::JasmineFailure { test, key, file, file_line } => {
                report
                    .problem("jasmine", Decisive)
                    .test(*test)
                    .key(*key)
                    .at(file.first().copied(), file_line.first().copied());
            }
            Self::KarmaFailure { karma_test, key, file, file_line } => {
                report
                    .problem("karma", Decisive)
                    .test(*karma_test)
                    .key(*key)
                    .at(file.first().copied(), file_line.first().copied());
            }
            Self::AvaFailure { test } => _ = report.problem("ava", Recap).test(*test),
            Self::NodeTestFailure { timed_test, key, file, file_line } => {
                report
                    .problem("node:test", Decisive)
                    .test(*timed_test)
                    .key(*key)
                    .at(*file, *file_line);
            }
            Self::TestFailed { timed_test } => _ = report.problem(None, Recap).test(*timed_test),
            // These runners leave out the suite, so a pass may be that of another test of the same name.
            Self::TestPassed => {}
            Self::WebpackError { key, file, file_line } => {
                report.problem("webpack", Decisive).key(*key).at(*file, *file_line);
            }
            Self::EsbuildError { file, file_line } => {
                report.problem("esbuild", Decisive).at(*file, *file_line);
            }
            Self::BundlerError { key, file, file_line } => {
                report
                    .problem("rollup", Decisive)
                    .key(*key)
                    .at(file.first().copied(), file_line.first().copied());
            }
            Self::RunnerError => _ = report.problem(None, Likely),
            Self::TaskError { key } => _ = report.problem(None, Likely).key(*key),
            Self::Closing => _ = report.problem(None, Echo),
            Self::Uncaught { key, file, file_line } => {
                report
                    .problem("node", Likely)
                    .key(*key)
                    .at(file.first().copied(), file_line.first().copied());
            }
            Self::Thrown { file, file_line } => {
                report
                    .problem("node", Likely)
                    .at(file.first().copied(), file_line.first().copied());
            }
        }
    }
}
