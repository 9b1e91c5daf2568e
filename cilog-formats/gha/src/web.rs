//! The records of a copy of a job's web page.

use std::time::Duration;

use cilog_core::Record;

use crate::Message;

/// One record: a line, and the indented lines below it.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "gha-web.pest")]
#[non_exhaustive]
pub enum WebLine<'a> {
    /// The page's heading.
    #[non_exhaustive]
    JobResult {
        /// How the job ended.
        #[cilog(rule = "page_result")]
        result: PageResult,
        /// How long it ran.
        took: Duration,
    },
    /// Stands above a step.
    #[non_exhaustive]
    StepTook {
        /// How long the step ran.
        took: Duration,
    },
    /// A step's header, or output that begins with `Run`.
    #[non_exhaustive]
    StepHeader {
        /// The action that the step runs.
        uses: Option<&'a str>,
        /// Or else its script's first line.
        script: Option<&'a str>,
        /// Whether the header was unfolded.
        #[cilog(rule = "settings")]
        has_settings: bool,
        /// The indented output below a folded header.
        below: Option<&'a str>,
    },
    /// A step fails.
    #[non_exhaustive]
    #[cilog(rule = "web_exited")]
    Exited {
        /// The exit code of its script, or of a program that its action ran.
        exit_code: i64,
    },
    /// The runner ends a step.
    #[non_exhaustive]
    #[cilog(rule = "web_stopped")]
    Stopped {
        /// Why.
        stop: Stop,
    },
    /// An error annotation, or a program's line that looks like one.
    #[non_exhaustive]
    #[cilog(rule = "web_error")]
    Error {
        /// Its text.
        #[cilog(rule = "body")]
        message: &'a str,
    },
    /// The same for a warning.
    #[non_exhaustive]
    #[cilog(rule = "web_warning")]
    Warning {
        /// Its text.
        #[cilog(rule = "body")]
        message: &'a str,
    },
    /// A line that the page shows as the log has it.
    #[non_exhaustive]
    Untagged {
        /// What it says.
        message: Message<'a>,
    },
}

/// How the page says that a job ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "gha-web.pest")]
#[non_exhaustive]
pub enum PageResult {
    /// It passed.
    Succeeded,
    /// It failed.
    Failed,
    /// It was stopped.
    Cancelled,
}

/// Why the runner ends a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "gha-web.pest")]
#[non_exhaustive]
pub enum Stop {
    /// The job was cancelled, or passed its own time limit.
    #[cilog(rule = "stop_cancel")]
    Cancel,
    /// The step passed its time limit.
    #[cilog(rule = "stop_timeout")]
    Timeout,
    /// The runner is shutting down.
    #[cilog(rule = "stop_shutdown")]
    Shutdown,
}
