//! The shell, the loader, the small programs of every script, and git.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "shell", grammar = "tools-shell.pest", record = Shell)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-shell.pest")]
pub(crate) enum Shell<'a> {
    NotRunnable { file: Option<&'a str>, file_line: Option<u64> },
    BadScript { file: &'a str, file_line: u64 },
    Signalled,
    NoLibrary,
    FileError,
    Conflict { file: Option<&'a str>, file_line: Option<u64> },
    GitError,
    Usage,
}

impl Diagnostic for Shell<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::NotRunnable { file, file_line } => {
                _ = report.problem("shell", Weight::Likely).at(file, file_line)
            }
            Self::BadScript { file, file_line } => {
                _ = report.problem("shell", Weight::Likely).at(file, file_line)
            }
            Self::Signalled | Self::FileError => _ = report.problem("shell", Weight::Likely),
            Self::NoLibrary => _ = report.problem("loader", Weight::Likely),
            Self::Conflict { file, file_line } => {
                _ = report.problem("git", Weight::Decisive).at(file, file_line)
            }
            Self::GitError => _ = report.problem("git", Weight::Likely),
            Self::Usage => _ = report.problem("shell", Weight::Echo),
        }
    }
}
