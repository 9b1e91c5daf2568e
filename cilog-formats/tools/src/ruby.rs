//! Ruby's tracebacks, its test runners, rake, Bundler, RuboCop and Jekyll.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "ruby", grammar = "tools-ruby.pest", record = Ruby)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-ruby.pest")]
pub(crate) enum Ruby<'a> {
    RspecPending,
    Rspec {
        test: &'a str,
        file: Vec<&'a str>,
        file_line: Vec<u64>,
        key_line: &'a str,
    },
    RspecLoad {
        key_line: Option<&'a str>,
    },
    RspecRecap {
        test: &'a str,
    },
    Minitest {
        mini_test: &'a str,
        file: Option<&'a str>,
        file_line: Option<u64>,
        key_line: &'a str,
    },
    MinitestReporter {
        quoted_test: &'a str,
        key_line: &'a str,
    },
    TestUnit {
        unit_test: &'a str,
    },
    Cucumber {
        test: &'a str,
        file: &'a str,
        file_line: u64,
    },
    Totals {
        is_clean: bool,
    },
    Rubocop {
        file: &'a str,
        file_line: u64,
    },
    Bundler,
    GemError,
    BundlerGaveUp,
    RakeEcho,
    Rake {
        file: Vec<&'a str>,
        file_line: Vec<u64>,
        key_line: &'a str,
    },
    Jekyll,
    SyntaxError {
        file: &'a str,
        file_line: u64,
    },
    Traceback {
        file: Option<&'a str>,
        file_line: Option<u64>,
    },
    RecapHeading,
}

impl Diagnostic for Ruby<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::RspecPending => report.ignore(),
            Self::Rspec { test, ref file, ref file_line, key_line } => {
                _ = report
                    .problem("rspec", Weight::Decisive)
                    .test(test)
                    .at(file.first().copied(), file_line.first().copied())
                    .key(key_line)
            }
            Self::RspecLoad { key_line } => {
                _ = report.problem("rspec", Weight::Decisive).key(key_line)
            }
            Self::RspecRecap { test } => _ = report.problem("rspec", Weight::Recap).test(test),
            Self::Minitest { mini_test, file, file_line, key_line } => {
                _ = report
                    .problem("minitest", Weight::Decisive)
                    .test(mini_test)
                    .at(file, file_line)
                    .key(key_line)
            }
            Self::MinitestReporter { quoted_test, key_line } => {
                _ = report.problem("minitest", Weight::Decisive).test(quoted_test).key(key_line)
            }
            Self::TestUnit { unit_test } => {
                _ = report.problem("test-unit", Weight::Decisive).test(unit_test)
            }
            Self::Cucumber { test, file, file_line } => {
                _ = report.problem("cucumber", Weight::Recap).test(test).at(file, file_line)
            }
            Self::Totals { is_clean: true } => report.succeeded(),
            Self::Totals { .. } | Self::RecapHeading => {}
            Self::Rubocop { file, file_line } => {
                _ = report.problem("rubocop", Weight::Decisive).at(file, file_line)
            }
            Self::Bundler => _ = report.problem("bundler", Weight::Decisive),
            Self::GemError => _ = report.problem("gem", Weight::Likely),
            Self::BundlerGaveUp => _ = report.problem("bundler", Weight::Echo),
            Self::RakeEcho => _ = report.problem("rake", Weight::Echo),
            Self::Rake { ref file, ref file_line, key_line } => {
                _ = report
                    .problem("rake", Weight::Likely)
                    .at(file.first().copied(), file_line.first().copied())
                    .key(key_line)
            }
            Self::Jekyll => _ = report.problem("jekyll", Weight::Decisive),
            Self::SyntaxError { file, file_line } => {
                _ = report.problem("ruby", Weight::Likely).at(file, file_line)
            }
            Self::Traceback { file, file_line } => {
                _ = report.problem("ruby", Weight::Likely).at(file, file_line)
            }
        }
    }
}
