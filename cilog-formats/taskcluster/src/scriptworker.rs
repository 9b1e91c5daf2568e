//! The records of the `scriptworker` format, one a line.
//!
//! The summary has no steps. The last line's exit code states the outcome: 0 is success; 2, 4, 5
//! and 7 (a shutdown, a missing resource, an internal error, an intermittent fault) are the
//! service's fault, as are 241 and 245, which scriptworker also retries; 6 (superseded) is a cancel;
//! any other code, or a signal, is a failure.

use cilog_core::{Record, Timestamp};

/// A line of a script's output, or the worker's closing line.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "scriptworker.pest")]
#[non_exhaustive]
pub enum Line<'a> {
    /// A line from Python's logging.
    Logged(Logged<'a>),
    /// The script has ended.
    #[non_exhaustive]
    Exited {
        /// 0 is success. The [module's page](self) explains the others.
        exit_code: i64,
    },
    /// A signal killed the script.
    #[non_exhaustive]
    Signalled {
        /// Its number, without the minus sign that the log may put before it.
        signal: u32,
    },
    /// Any other output, such as a traceback.
    Text(&'a str),
}

/// A line from Python's logging.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "scriptworker.pest")]
#[non_exhaustive]
pub struct Logged<'a> {
    /// The log names no zone, so this is read as UTC.
    pub time: Timestamp,
    /// The logger's name, usually a module's.
    pub logger: &'a str,
    /// How grave the message is.
    pub level: Level,
    /// What the line says.
    pub message: Message<'a>,
}

/// What follows the logging prefix.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "scriptworker.pest")]
#[non_exhaustive]
pub enum Message<'a> {
    /// A script's first act: it checks the task against a schema.
    #[non_exhaustive]
    TaskVerified {
        /// A Python dictionary, such as `{'type': 'object'}`.
        schema: &'a str,
    },
    /// Anything else.
    Text(&'a str),
}

/// A level of Python's logging.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "scriptworker.pest")]
#[non_exhaustive]
pub enum Level {
    /// `DEBUG`
    Debug,
    /// `INFO`
    Info,
    /// `WARNING`
    Warning,
    /// `ERROR`
    Error,
    /// `CRITICAL`
    Critical,
}
