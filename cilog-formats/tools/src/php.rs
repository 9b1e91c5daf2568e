//! PHP's errors, PHPUnit, phpt, Composer, PHPStan and PHP_CodeSniffer.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "php", grammar = "tools-php.pest", record = Php)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-php.pest")]
pub(crate) enum Php<'a> {
    PhpunitNotes,
    Phpunit { test: &'a str, file: Vec<&'a str>, file_line: Vec<u64>, key_line: &'a str },
    PhpunitTotal,
    PhpunitHeading,
    ParseError { script_file: &'a str, file_line: u64 },
    FatalError { script_file: Option<&'a str>, file_line: Option<u64> },
    Notice { script_file: Option<&'a str>, file_line: Option<u64> },
    Phpt { script_test: &'a str },
    PhptRecap { key_line: &'a str },
    Unresolved { key_line: Vec<&'a str> },
    ConsoleException { key_line: &'a str },
    ScriptFailed,
    Phpstan { file: &'a str, file_line: u64, key_line: &'a str },
    PhpstanTotal,
    Phpcs { file: &'a str, file_line: u64, key_line: &'a str },
}

impl Diagnostic for Php<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::PhpunitNotes => report.ignore(),
            Self::Phpunit { test, ref file, ref file_line, key_line } => {
                _ = report
                    .problem("phpunit", Weight::Decisive)
                    .test(test)
                    .at(file.first().copied(), file_line.first().copied())
                    .key(key_line)
            }
            Self::PhpunitTotal => _ = report.problem("phpunit", Weight::Echo),
            Self::PhpunitHeading => {}
            Self::ParseError { script_file, file_line } => {
                _ = report.problem("php", Weight::Decisive).at(script_file, file_line)
            }
            Self::FatalError { script_file, file_line } => {
                _ = report.problem("php", Weight::Likely).at(script_file, file_line)
            }
            Self::Notice { script_file, file_line } => {
                _ = report.problem("php", Weight::Warning).at(script_file, file_line)
            }
            Self::Phpt { script_test } => {
                _ = report.problem("phpt", Weight::Decisive).test(script_test)
            }
            Self::PhptRecap { key_line } => _ = report.problem("phpt", Weight::Recap).key(key_line),
            Self::Unresolved { ref key_line } => {
                _ = report.problem("composer", Weight::Decisive).key(key_line.first().copied())
            }
            Self::ConsoleException { key_line } => {
                _ = report.problem("composer", Weight::Likely).key(key_line)
            }
            Self::ScriptFailed => _ = report.problem("composer", Weight::Echo),
            Self::Phpstan { file, file_line, key_line } => {
                _ = report.problem("phpstan", Weight::Decisive).at(file, file_line).key(key_line)
            }
            Self::PhpstanTotal => _ = report.problem("phpstan", Weight::Echo),
            Self::Phpcs { file, file_line, key_line } => {
                _ = report.problem("phpcs", Weight::Decisive).at(file, file_line).key(key_line)
            }
        }
    }
}
