//! .NET's compilers, MSBuild, NuGet and test runners, with PowerShell and Pester.

use cilog_core::{Diagnostic, Record, Report, Tool, Weight};

#[derive(Tool)]
#[cilog(name = "dotnet", grammar = "tools-dotnet.pest", record = Dotnet)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-dotnet.pest")]
pub(crate) enum Dotnet<'a> {
    CompileError {
        source_file: &'a str,
        file_line: Option<u64>,
    },
    RestoreError {
        source_file: &'a str,
        file_line: Option<u64>,
    },
    CommandFailed,
    BuildError {
        source_file: Option<&'a str>,
        file_line: Option<u64>,
    },
    GaveUp,
    Counts,
    TestFailed {
        frame_file: Vec<&'a str>,
        timed_test: &'a str,
        file_line: Vec<u64>,
        key_line: &'a str,
    },
    TestPassed {
        timed_test: &'a str,
    },
    XunitRecap {
        xunit_test: &'a str,
    },
    Xunit {
        frame_file: Vec<&'a str>,
        xunit_test: &'a str,
        file_line: Vec<u64>,
        key_line: &'a str,
    },
    Nunit {
        frame_file: Vec<&'a str>,
        timed_test: &'a str,
        file_line: Vec<u64>,
        key_line: &'a str,
    },
    Unhandled {
        frame_file: Vec<&'a str>,
        file_line: Vec<u64>,
        key_line: &'a str,
    },
    Exception {
        frame_file: Vec<&'a str>,
        file_line: Vec<u64>,
    },
    Pester {
        pester_test: &'a str,
        key_line: &'a str,
    },
    ScriptError,
    ConciseError {
        file: &'a str,
        file_line: u64,
        key_line: &'a str,
    },
}

impl Diagnostic for Dotnet<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match *self {
            Self::CompileError { source_file, file_line } => {
                _ = report.problem("csc", Weight::Decisive).at(source_file, file_line)
            }
            Self::RestoreError { source_file, file_line } => {
                _ = report.problem("nuget", Weight::Decisive).at(source_file, file_line)
            }
            Self::CommandFailed | Self::GaveUp => _ = report.problem("msbuild", Weight::Echo),
            Self::BuildError { source_file, file_line } => {
                _ = report.problem("msbuild", Weight::Decisive).at(source_file, file_line)
            }
            Self::Counts => {}
            Self::TestFailed { ref frame_file, timed_test, ref file_line, key_line } => {
                _ = report
                    .problem("dotnet test", Weight::Decisive)
                    .test(timed_test)
                    .at(frame_file.first().copied(), file_line.first().copied())
                    .key(key_line)
            }
            Self::TestPassed { timed_test } => report.passed(timed_test),
            Self::XunitRecap { xunit_test } => {
                _ = report.problem("xunit", Weight::Recap).test(xunit_test)
            }
            Self::Xunit { ref frame_file, xunit_test, ref file_line, key_line } => {
                _ = report
                    .problem("xunit", Weight::Decisive)
                    .test(xunit_test)
                    .at(frame_file.first().copied(), file_line.first().copied())
                    .key(key_line)
            }
            Self::Nunit { ref frame_file, timed_test, ref file_line, key_line } => {
                _ = report
                    .problem("nunit", Weight::Decisive)
                    .test(timed_test)
                    .at(frame_file.first().copied(), file_line.first().copied())
                    .key(key_line)
            }
            Self::Unhandled { ref frame_file, ref file_line, key_line } => {
                _ = report
                    .problem("dotnet", Weight::Likely)
                    .at(frame_file.first().copied(), file_line.first().copied())
                    .key(key_line)
            }
            Self::Exception { ref frame_file, ref file_line } => {
                _ = report
                    .problem("dotnet", Weight::Likely)
                    .at(frame_file.first().copied(), file_line.first().copied())
            }
            Self::Pester { pester_test, key_line } => {
                _ = report.problem("pester", Weight::Decisive).test(pester_test).key(key_line)
            }
            Self::ScriptError => _ = report.problem("powershell", Weight::Likely),
            Self::ConciseError { file, file_line, key_line } => {
                _ = report.problem("powershell", Weight::Likely).at(file, file_line).key(key_line)
            }
        }
    }
}
