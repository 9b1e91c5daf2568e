//! The compilers, test runners and build tools of Elixir and Erlang.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "beam", grammar = "tools-beam.pest", record = Beam)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-beam.pest")]
pub(crate) enum Beam<'a> {
    ExUnit { described_test: &'a str, file: &'a str, file_line: u64, key_line: &'a str },
    CompileEcho,
    CompileError { file: Option<&'a str>, file_line: Option<u64> },
    BoxedError { file: &'a str, file_line: u64 },
    Mix,
    Raised,
    ErlangWarning { erlang_file: &'a str, file_line: u64 },
    ErlangError { erlang_file: &'a str, file_line: u64 },
    Eunit { eunit_test: &'a str, key_line: Vec<&'a str> },
    SuiteCase { suite_test: &'a str, key_line: Option<&'a str> },
    SuiteReason { function_test: &'a str, key_line: &'a str },
    SuiteRun,
    RebarEcho,
    Rebar,
    ErlangCrash,
    EunitTotal,
}

impl Diagnostic for Beam<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::ExUnit { described_test, file, file_line, key_line } => {
                _ = report
                    .problem("exunit", Weight::Decisive)
                    .test(described_test)
                    .at(file, file_line)
                    .key(key_line)
            }
            Self::CompileEcho => _ = report.problem("elixir", Weight::Echo),
            Self::CompileError { file, file_line } => {
                _ = report.problem("elixir", Weight::Decisive).at(file, file_line)
            }
            Self::BoxedError { file, file_line } => {
                _ = report.problem("elixir", Weight::Decisive).at(file, file_line)
            }
            Self::Mix => _ = report.problem("mix", Weight::Recap),
            Self::Raised => _ = report.problem("elixir", Weight::Likely),
            Self::ErlangWarning { erlang_file, file_line } => {
                _ = report.problem("erlc", Weight::Warning).at(erlang_file, file_line)
            }
            Self::ErlangError { erlang_file, file_line } => {
                _ = report.problem("erlc", Weight::Decisive).at(erlang_file, file_line)
            }
            Self::Eunit { eunit_test, ref key_line } => {
                _ = report
                    .problem("eunit", Weight::Decisive)
                    .test(eunit_test)
                    .key(key_line.first().copied())
            }
            Self::SuiteCase { suite_test, key_line } => {
                _ = report.problem("common test", Weight::Decisive).test(suite_test).key(key_line)
            }
            Self::SuiteReason { function_test, key_line } => {
                _ = report
                    .problem("common test", Weight::Decisive)
                    .test(function_test)
                    .key(key_line)
            }
            Self::SuiteRun => _ = report.problem("common test", Weight::Recap),
            Self::RebarEcho => _ = report.problem("rebar", Weight::Echo),
            Self::Rebar => _ = report.problem("rebar", Weight::Likely),
            Self::ErlangCrash => _ = report.problem("erlang", Weight::Likely),
            Self::EunitTotal => _ = report.problem("eunit", Weight::Echo),
        }
    }
}
