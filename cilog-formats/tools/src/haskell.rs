//! GHC, cabal, stack, hspec and tasty.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "haskell", grammar = "tools-haskell.pest", record = Haskell)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-haskell.pest")]
pub(crate) enum Haskell<'a> {
    GaveUp,
    SpecFailed {
        test: &'a str,
        key_line: &'a str,
        file: &'a str,
        file_line: u64,
    },
    CompileWarning {
        file: &'a str,
        file_line: u64,
        is_fatal: bool,
    },
    CompileError {
        key_line: &'a str,
        file: &'a str,
        file_line: u64,
    },
    PlanError,
    ToolError {
        key_line: Option<&'a str>,
    },
    TastyFailed {
        #[cilog(rule = "label")]
        test: &'a str,
    },
}

impl Diagnostic for Haskell<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::GaveUp => _ = report.problem("cabal", Weight::Echo),
            Self::SpecFailed { test, key_line, file, file_line } => {
                _ = report
                    .problem("hspec", Weight::Decisive)
                    .test(test)
                    .key(key_line)
                    .at(file, file_line)
            }
            Self::CompileWarning { file, file_line, is_fatal } => {
                let weight = if is_fatal { Weight::Decisive } else { Weight::Warning };
                report.problem("ghc", weight).at(file, file_line);
            }
            Self::CompileError { key_line, file, file_line } => {
                _ = report.problem("ghc", Weight::Decisive).key(key_line).at(file, file_line)
            }
            Self::PlanError => _ = report.problem("cabal", Weight::Decisive),
            Self::ToolError { key_line } => {
                _ = report.problem("cabal", Weight::Likely).key(key_line)
            }
            Self::TastyFailed { test } => _ = report.problem("tasty", Weight::Decisive).test(test),
        }
    }
}
