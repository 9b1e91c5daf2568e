//! Reports of native programs that go wrong: sanitizers, valgrind, assertions and aborts.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "sanitizers", grammar = "tools-sanitizers.pest", record = Sanitizers)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-sanitizers.pest")]
pub(crate) enum Sanitizers<'a> {
    Sanitizer { file: Option<&'a str>, file_line: Option<u64> },
    SanitizerSummary,
    UndefinedBehavior { file: &'a str, file_line: u64 },
    Valgrind,
    ValgrindSummary { is_clean: bool },
    Assertion { file: Option<&'a str>, file_line: Option<u64> },
    Uncaught { key_line: Option<&'a str> },
    HeapAbort,
}

impl Diagnostic for Sanitizers<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::Sanitizer { file, file_line } => {
                _ = report.problem("sanitizer", Weight::Decisive).at(file, file_line)
            }
            Self::SanitizerSummary => _ = report.problem("sanitizer", Weight::Echo),
            Self::UndefinedBehavior { file, file_line } => {
                _ = report.problem("sanitizer", Weight::Likely).at(file, file_line)
            }
            Self::Valgrind => _ = report.problem("valgrind", Weight::Likely),
            Self::ValgrindSummary { is_clean } => {
                if !is_clean {
                    report.problem("valgrind", Weight::Echo);
                }
            }
            Self::Assertion { file, file_line } => {
                _ = report.problem("assert", Weight::Likely).at(file, file_line)
            }
            Self::Uncaught { key_line } => _ = report.problem("c++", Weight::Likely).key(key_line),
            Self::HeapAbort => _ = report.problem("glibc", Weight::Likely),
        }
    }
}
