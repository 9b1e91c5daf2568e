//! Python's tracebacks, pytest, unittest and nose, doctest, tox and nox.

use cilog_core::Weight::{Decisive, Echo, Likely, Recap};
use cilog_core::{Diagnostic, Record, Report, Tool};

#[derive(Tool)]
#[cilog(name = "python", grammar = "tools-python.pest", record = Python)]
pub(crate) struct Family;

#[derive(Record)]
#[cilog(grammar = "tools-python.pest")]
pub(crate) enum Python<'a> {
    Excused,
    PytestFailure {
        title: &'a str,
        key: Vec<&'a str>,
        source_file: Vec<&'a str>,
        source_line: Vec<u64>,
    },
    PytestHeading {
        title: &'a str,
    },
    PytestException,
    PytestFailed {
        node_id: Option<NodeId<'a>>,
        module_id: Option<&'a str>,
    },
    PytestPassed {
        node_id: &'a str,
    },
    PytestExpected {
        node_name: Vec<&'a str>,
    },
    PytestStopped {
        key: Vec<&'a str>,
    },
    PytestClosing,
    UnittestFailure {
        case: &'a str,
        key: Vec<&'a str>,
        quoted_file: Vec<&'a str>,
        file_line: Vec<u64>,
    },
    UnittestFailed {
        case_id: &'a str,
    },
    UnittestPassed {
        case_id: &'a str,
    },
    UnittestClosing,
    DoctestFailure {
        case: &'a str,
        quoted_file: &'a str,
        file_line: Option<u64>,
    },
    ToxClosing,
    AllPassed,
    Traceback {
        key: Vec<&'a str>,
        quoted_file: Vec<&'a str>,
        file_line: Vec<u64>,
    },
    PrefixedTraceback {
        key: Vec<&'a str>,
        quoted_file: Vec<&'a str>,
        file_line: Vec<u64>,
    },
    SyntaxError {
        key: &'a str,
        quoted_file: &'a str,
        file_line: u64,
    },
    StartupError,
    Harmless,
}

#[derive(Record)]
#[cilog(grammar = "tools-python.pest")]
pub(crate) struct NodeId<'a> {
    module: &'a str,
    node_name: Vec<&'a str>,
}

/// A Python stack ends in its innermost frame and its latest exception.
fn last<T: Copy>(captures: &[T]) -> Option<T> {
    captures.last().copied()
}

impl Diagnostic for Python<'_> {
    fn report(&self, report: &mut Report<'_>) {
        match self {
            Self::Excused => report.ignore(),
            Self::PytestFailure { title, key, source_file, source_line } => {
                report
                    .problem("pytest", Decisive)
                    .test(*title)
                    .key(last(key))
                    .at(last(source_file), last(source_line));
            }
            Self::PytestHeading { title } => _ = report.problem("pytest", Recap).test(*title),
            Self::PytestException => _ = report.problem("pytest", Decisive),
            Self::PytestFailed { node_id: Some(NodeId { module, node_name }), .. } => {
                let test = format!("{module}::{}", node_name.join("::"));
                report.problem("pytest", Recap).test(test.as_str()).at(*module, None);
            }
            Self::PytestFailed { module_id, .. } => {
                _ = report.problem("pytest", Recap).test(*module_id).at(*module_id, None)
            }
            Self::PytestPassed { node_id: test } | Self::UnittestPassed { case_id: test } => {
                report.passed(test)
            }
            // A section's title joins the class and the function with a dot.
            Self::PytestExpected { node_name } => report.passed(&node_name.join(".")),
            Self::PytestStopped { key } => _ = report.problem("pytest", Likely).key(last(key)),
            Self::PytestClosing => _ = report.problem("pytest", Echo),
            Self::UnittestFailure { case, key, quoted_file, file_line } => {
                report
                    .problem("unittest", Decisive)
                    .test(*case)
                    .key(last(key))
                    .at(last(quoted_file), last(file_line));
            }
            Self::UnittestFailed { case_id } => {
                _ = report.problem("unittest", Recap).test(*case_id)
            }
            Self::UnittestClosing => _ = report.problem("unittest", Echo),
            Self::DoctestFailure { case, quoted_file, file_line } => {
                report.problem("doctest", Decisive).test(*case).at(*quoted_file, *file_line);
            }
            Self::ToxClosing => _ = report.problem("tox", Echo),
            Self::AllPassed => report.succeeded(),
            Self::Traceback { key, quoted_file, file_line }
            | Self::PrefixedTraceback { key, quoted_file, file_line } => {
                report
                    .problem("python", Likely)
                    .key(last(key))
                    .at(last(quoted_file), last(file_line));
            }
            Self::SyntaxError { key, quoted_file, file_line } => {
                report.problem("python", Likely).key(*key).at(*quoted_file, *file_line);
            }
            Self::StartupError => _ = report.problem("python", Likely),
            Self::Harmless => {}
        }
    }
}
