//! Build drivers: make, ninja, CMake, Meson and Bazel.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "drivers", grammar = "tools-drivers.pest", record = Drivers)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-drivers.pest")]
pub(crate) enum Drivers<'a> {
    MakeIgnored,
    MakeError {
        is_tidying: bool,
        file: Option<&'a str>,
        file_line: Option<u64>,
    },
    MakeFailed,
    NinjaFailed,
    NinjaError,
    CmakeFailed,
    CmakeError {
        key_line: Option<&'a str>,
        #[cilog(rule = "cmake_file")]
        file: Option<&'a str>,
        file_line: Option<u64>,
    },
    CmakeWarning,
    MesonFailed,
    MesonError {
        file: &'a str,
        file_line: u64,
    },
    MesonTest {
        test: &'a str,
    },
    BazelFailed,
    BazelError {
        file: Option<&'a str>,
        file_line: Option<u64>,
        action: bool,
    },
    BazelTest {
        #[cilog(rule = "target")]
        test: &'a str,
    },
}

impl Diagnostic for Drivers<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::MakeIgnored => {}
            Self::MakeError { is_tidying, file, file_line } => {
                let weight = if is_tidying { Weight::Likely } else { Weight::Decisive };
                report.problem("make", weight).at(file, file_line);
            }
            Self::MakeFailed => _ = report.problem("make", Weight::Echo),
            Self::NinjaFailed => _ = report.problem("ninja", Weight::Echo),
            Self::NinjaError => _ = report.problem("ninja", Weight::Decisive),
            Self::CmakeFailed => _ = report.problem("cmake", Weight::Echo),
            Self::CmakeError { key_line, file, file_line } => {
                _ = report.problem("cmake", Weight::Decisive).key(key_line).at(file, file_line)
            }
            Self::CmakeWarning => {}
            Self::MesonFailed => _ = report.problem("meson", Weight::Echo),
            Self::MesonError { file, file_line } => {
                _ = report.problem("meson", Weight::Decisive).at(file, file_line)
            }
            Self::MesonTest { test } => _ = report.problem("meson", Weight::Recap).test(test),
            Self::BazelFailed => _ = report.problem("bazel", Weight::Echo),
            Self::BazelError { file, file_line, action } => {
                let weight = if action { Weight::Likely } else { Weight::Decisive };
                report.problem("bazel", weight).at(file, file_line);
            }
            Self::BazelTest { test } => _ = report.problem("bazel", Weight::Recap).test(test),
        }
    }
}
