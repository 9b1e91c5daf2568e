//! Compilers and linkers of C and its kin: gcc, clang, MSVC, ld, lld, and autoconf's configure.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "c", grammar = "tools-c.pest", record = C)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-c.pest")]
pub(crate) enum C<'a> {
    GaveUp,
    CompileError {
        key_line: &'a str,
        file: &'a str,
        file_line: u64,
    },
    CompileWarning {
        file: &'a str,
        file_line: u64,
    },
    MsvcError {
        #[cilog(rule = "msvc_file")]
        file: &'a str,
        file_line: u64,
    },
    LinkError {
        key_line: Option<&'a str>,
    },
    DriverError,
    ConfigureError {
        key_line: &'a str,
    },
}

impl Diagnostic for C<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::GaveUp => _ = report.problem("cc", Weight::Echo),
            Self::CompileError { key_line, file, file_line } => {
                _ = report.problem("cc", Weight::Decisive).key(key_line).at(file, file_line)
            }
            Self::CompileWarning { file, file_line } => {
                _ = report.problem("cc", Weight::Warning).at(file, file_line)
            }
            Self::MsvcError { file, file_line } => {
                _ = report.problem("msvc", Weight::Decisive).at(file, file_line)
            }
            Self::LinkError { key_line } => {
                _ = report.problem("ld", Weight::Decisive).key(key_line)
            }
            Self::DriverError => _ = report.problem("cc", Weight::Likely),
            Self::ConfigureError { key_line } => {
                _ = report.problem("configure", Weight::Decisive).key(key_line)
            }
        }
    }
}
