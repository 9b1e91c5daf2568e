//! swiftc, xcodebuild, XCTest, Swift Testing, xcpretty and SwiftLint.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "swift", grammar = "tools-swift.pest", record = Swift)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-swift.pest")]
pub(crate) enum Swift<'a> {
    GaveUp,
    Assertion {
        test: &'a str,
        #[cilog(rule = "source")]
        file: &'a str,
        file_line: u64,
    },
    CompileError {
        #[cilog(rule = "source")]
        file: &'a str,
        file_line: u64,
    },
    CompileWarning {
        #[cilog(rule = "source")]
        file: &'a str,
        file_line: u64,
    },
    Issue {
        #[cilog(rule = "title")]
        test: &'a str,
        #[cilog(rule = "source")]
        file: Option<&'a str>,
        file_line: Option<u64>,
    },
    TestFailed {
        test: &'a str,
    },
    TestPassed {
        test: &'a str,
    },
    PrettyError {
        #[cilog(rule = "source")]
        file: Option<&'a str>,
        file_line: Option<u64>,
    },
    PrettyTest {
        #[cilog(rule = "method")]
        test: &'a str,
    },
    PrettyDetail {
        #[cilog(rule = "test_method")]
        test: &'a str,
        #[cilog(rule = "source")]
        file: &'a str,
        file_line: u64,
    },
    XcodeError {
        key_line: Option<&'a str>,
        is_list: bool,
    },
    Trap {
        #[cilog(rule = "source")]
        file: &'a str,
        file_line: u64,
    },
}

impl Diagnostic for Swift<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::GaveUp => _ = report.problem("xcodebuild", Weight::Echo),
            Self::Assertion { test, file, file_line } => {
                _ = report.problem("xctest", Weight::Decisive).test(test).at(file, file_line)
            }
            Self::CompileError { file, file_line } => {
                _ = report.problem("swift", Weight::Decisive).at(file, file_line)
            }
            Self::CompileWarning { file, file_line } => {
                _ = report.problem("swift", Weight::Warning).at(file, file_line)
            }
            Self::Issue { test, file, file_line } => {
                _ = report.problem("swift testing", Weight::Decisive).test(test).at(file, file_line)
            }
            Self::TestFailed { test } => _ = report.problem("xctest", Weight::Recap).test(test),
            Self::TestPassed { test } => report.passed(test),
            Self::PrettyError { file, file_line } => {
                _ = report.problem("xcodebuild", Weight::Decisive).at(file, file_line)
            }
            Self::PrettyTest { test } => _ = report.problem("xctest", Weight::Recap).test(test),
            Self::PrettyDetail { test, file, file_line } => {
                _ = report.problem("xctest", Weight::Decisive).test(test).at(file, file_line)
            }
            Self::XcodeError { key_line, is_list } => {
                let weight = if is_list { Weight::Recap } else { Weight::Decisive };
                report.problem("xcodebuild", weight).key(key_line);
            }
            Self::Trap { file, file_line } => {
                _ = report.problem("swift", Weight::Likely).at(file, file_line)
            }
        }
    }
}
