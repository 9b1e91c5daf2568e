//! Test runners of C and C++: CTest, GoogleTest, Catch2, doctest, Boost.Test, lit and automake's.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "native-tests", grammar = "tools-native-tests.pest", record = NativeTests)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-native-tests.pest")]
pub(crate) enum NativeTests<'a> {
    GaveUp,
    CtestPassed {
        #[cilog(rule = "ctest_name")]
        test: &'a str,
    },
    CtestFailed {
        #[cilog(rule = "ctest_name")]
        test: &'a str,
    },
    CtestListed {
        #[cilog(rule = "ctest_name")]
        test: &'a str,
    },
    GoogleOutput {
        test: &'a str,
        key_line: &'a str,
        file: Option<&'a str>,
        file_line: Option<u64>,
    },
    GoogleFailed {
        test: &'a str,
    },
    GooglePassed {
        test: &'a str,
    },
    CatchFailed {
        key_line: &'a str,
        file: &'a str,
        file_line: u64,
    },
    BoostFailed {
        #[cilog(rule = "quoted")]
        test: &'a str,
        file: &'a str,
        file_line: u64,
    },
    LitOutput {
        #[cilog(rule = "lit_name")]
        test: &'a str,
        key_line: Option<&'a str>,
    },
    LitFailed {
        #[cilog(rule = "lit_name")]
        test: &'a str,
    },
    Harmless,
    AutomakeFailed {
        test: &'a str,
    },
}

impl Diagnostic for NativeTests<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::GaveUp => _ = report.problem(None, Weight::Echo),
            Self::CtestPassed { test } => report.passed(test),
            Self::CtestFailed { test } => _ = report.problem("ctest", Weight::Recap).test(test),
            Self::CtestListed { test } => _ = report.problem("ctest", Weight::Recap).test(test),
            Self::GoogleOutput { test, key_line, file, file_line } => {
                _ = report
                    .problem("googletest", Weight::Decisive)
                    .test(test)
                    .key(key_line)
                    .at(file, file_line)
            }
            Self::GoogleFailed { test } => {
                _ = report.problem("googletest", Weight::Recap).test(test)
            }
            Self::GooglePassed { test } => report.passed(test),
            Self::CatchFailed { key_line, file, file_line } => {
                _ = report.problem("catch2", Weight::Decisive).key(key_line).at(file, file_line)
            }
            Self::BoostFailed { test, file, file_line } => {
                _ = report.problem("boost.test", Weight::Decisive).test(test).at(file, file_line)
            }
            Self::LitOutput { test, key_line } => {
                _ = report.problem("lit", Weight::Decisive).test(test).key(key_line)
            }
            Self::LitFailed { test } => _ = report.problem("lit", Weight::Recap).test(test),
            Self::Harmless => {}
            Self::AutomakeFailed { test } => {
                _ = report.problem("automake", Weight::Recap).test(test)
            }
        }
    }
}
