//! Linters, type checkers, format checks, documentation builds and thresholds.

use cilog_core::Weight::{Decisive, Echo, Likely, Recap, Warning};
use cilog_core::{Diagnostic, Record, Report, Tool};

#[derive(Tool)]
#[cilog(name = "linters", grammar = "tools-linters.pest", record = Linters)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-linters.pest")]
pub(crate) enum Linters<'a> {
    ErrorRows { listed_file: Option<&'a str>, row_line: &'a str },
    Standard { file: &'a str, file_line: u64 },
    Biome { key: &'a str, file: &'a str, file_line: Option<u64> },
    Prettier { file: &'a str },
    Flake8 { file: &'a str, file_line: u64 },
    PylintError { file: &'a str, file_line: u64 },
    PylintMessage { key: Option<&'a str>, file: Option<&'a str>, file_line: Option<u64> },
    Ruff { file: &'a str, file_line: u64 },
    Black { file: &'a str },
    Isort { file: &'a str },
    Mypy { python_file: &'a str, file_line: u64 },
    Pyright { file: &'a str, file_line: u64 },
    HookFailed { hook: &'a str, key: Option<&'a str> },
    Shellcheck { key: &'a str, file: &'a str, file_line: u64 },
    Markdownlint { file: &'a str, file_line: u64 },
    Yamllint { file: &'a str, file_line: u64 },
    Codespell { file: &'a str, file_line: u64 },
    ClangFormat { file: &'a str, file_line: u64 },
    SphinxError { key: &'a str },
    SphinxWarning { file: &'a str, file_line: Option<u64> },
    BrokenLink,
    Threshold,
    StrictBuild,
    Diff { file: &'a str },
    GitStatus { key: &'a str },
    Closing,
    AllPassed,
    Harmless,
}

impl Diagnostic for Linters<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match self {
            Self::ErrorRows { listed_file, row_line } => {
                report
                    .problem("linter", Decisive)
                    .key(*row_line)
                    .at(*listed_file, row_line.parse().ok());
            }
            Self::Standard { file, file_line } => {
                report.problem("standard", Decisive).key(*file).at(*file, *file_line);
            }
            Self::Biome { key, file, file_line } => {
                report.problem("biome", Decisive).key(*key).at(*file, *file_line);
            }
            Self::Prettier { file } => _ = report.problem("prettier", Decisive).at(*file, None),
            Self::Flake8 { file, file_line } => {
                _ = report.problem("flake8", Decisive).at(*file, *file_line)
            }
            Self::PylintError { file, file_line } => {
                report.problem("pylint", Decisive).key(*file).at(*file, *file_line);
            }
            Self::PylintMessage { key, file, file_line } => {
                report.problem("pylint", Likely).key(key.or(*file)).at(*file, *file_line);
            }
            Self::Ruff { file, file_line } => {
                report.problem("ruff", Decisive).at(*file, *file_line);
            }
            Self::Black { file } => _ = report.problem("black", Decisive).at(*file, None),
            Self::Isort { file } => _ = report.problem("isort", Decisive).at(*file, None),
            Self::Mypy { python_file, file_line } => {
                report.problem("mypy", Decisive).at(*python_file, *file_line);
            }
            Self::Pyright { file, file_line } => {
                report.problem("pyright", Decisive).at(*file, *file_line);
            }
            Self::HookFailed { hook, key } => {
                _ = report.problem("pre-commit", Decisive).test(*hook).key(*key)
            }
            Self::Shellcheck { key, file, file_line } => {
                report.problem("shellcheck", Decisive).key(*key).at(*file, *file_line);
            }
            Self::Markdownlint { file, file_line } => {
                report.problem("markdownlint", Decisive).at(*file, *file_line);
            }
            Self::Yamllint { file, file_line } => {
                report.problem("yamllint", Decisive).at(*file, *file_line);
            }
            Self::Codespell { file, file_line } => {
                report.problem("codespell", Decisive).at(*file, *file_line);
            }
            Self::ClangFormat { file, file_line } => {
                report.problem("clang-format", Decisive).at(*file, *file_line);
            }
            Self::SphinxError { key } => _ = report.problem("sphinx", Decisive).key(*key),
            Self::SphinxWarning { file, file_line } => {
                report.problem("sphinx", Warning).at(*file, *file_line);
            }
            Self::BrokenLink => _ = report.problem(None, Likely),
            Self::Threshold => _ = report.problem(None, Recap),
            Self::StrictBuild => _ = report.problem(None, Echo),
            Self::Diff { file } => _ = report.problem("diff", Warning).at(*file, None),
            Self::GitStatus { key } => _ = report.problem("git", Warning).key(*key),
            Self::Closing => _ = report.problem(None, Echo),
            Self::AllPassed => report.succeeded(),
            Self::Harmless => {}
        }
    }
}
