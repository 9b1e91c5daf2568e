//! A recipe's annotation stream: `@@@COMMAND@@@` lines among the output of its steps.
//!
//! The first step that is marked as failed settles the outcome. A stream has no verdict, so a pass is
//! inferred only when the step `recipe bootstrap` closes around the others, or `recipe result` closes.
//!
//! A step's details, from `Executing command [` on, are also a log of their own. How the command ended
//! then suggests the outcome, though a recipe may allow any exit code.

mod details;
pub(crate) mod summary;

use cilog_core::{Record, Timestamp};

/// One line.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci-annotations.pest")]
#[non_exhaustive]
pub struct Line<'a> {
    /// What the line says.
    pub message: Message<'a>,
}

/// What a line says. One that names no step is about the selected step.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci-annotations.pest")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Message<'a> {
    /// Declares a step.
    #[non_exhaustive]
    Seed { name: &'a str },
    /// Selects a step.
    #[non_exhaustive]
    Cursor { name: &'a str },
    /// Closes the last such step, and starts another.
    #[non_exhaustive]
    BuildStep { name: &'a str },
    /// The step starts. A parent may start after its children have closed.
    #[non_exhaustive]
    Started,
    /// The step ends.
    #[non_exhaustive]
    Closed,
    /// The step's depth, from 0.
    #[non_exhaustive]
    NestLevel { level: usize },
    /// The step has failed.
    #[non_exhaustive]
    Failure,
    /// The infrastructure has failed the step, or it was cancelled.
    #[non_exhaustive]
    Exception,
    /// The step passes with warnings.
    #[non_exhaustive]
    Warnings,
    /// The time of the next annotation.
    #[non_exhaustive]
    Clock { time: Timestamp },
    /// Text for the step's page.
    #[non_exhaustive]
    StepText { value: &'a str },
    /// Text for the build's page, which may be HTML.
    #[non_exhaustive]
    SummaryText { value: &'a str },
    /// A label, and its URL.
    #[non_exhaustive]
    Link { key: &'a str, value: &'a str },
    /// A line of the step's log `key`: any `value`, or the name and exit code of a failed step.
    #[non_exhaustive]
    LogLine {
        key: &'a str,
        value: Option<&'a str>,
        failed_name: Option<&'a str>,
        exit_code: Option<i64>,
    },
    /// One of the step's logs ends.
    #[non_exhaustive]
    LogEnd { name: &'a str },
    /// A build property: the inside of a JSON `string` without escapes, or any other `value`.
    #[non_exhaustive]
    Property { key: &'a str, string: Option<&'a str>, value: Option<&'a str> },
    /// Text for the page of the step `key`.
    #[non_exhaustive]
    SeedText { key: &'a str, value: &'a str },
    /// The step's text is removed.
    #[non_exhaustive]
    TextCleared,
    /// The step's text for the build's page is removed.
    #[non_exhaustive]
    SummaryCleared,
    /// The log `key` ends, and holds measurements for the dashboard `value`.
    #[non_exhaustive]
    PerfLogEnd { key: &'a str, value: Option<&'a str> },
    /// The step asks for the builds that `value` specifies.
    #[non_exhaustive]
    Trigger { value: &'a str },
    /// The list `key` of what was checked out is at the URL `value`.
    #[non_exhaustive]
    SourceManifest { key: &'a str, sha256: &'a str, value: &'a str },
    /// An exit code of 0 passes the build, whatever its steps say.
    #[non_exhaustive]
    HonorZeroReturnCode,
    /// From here on, the first failure ends the stream.
    #[non_exhaustive]
    HaltOnFailure,
    /// An annotation of an unknown name.
    #[non_exhaustive]
    Other { command: &'a str, value: Option<&'a str> },
    /// A step's details begin. Its command follows, an argument a line.
    #[non_exhaustive]
    Executing,
    /// A quoted `word`, with its escapes, which is output unless it is part of that command.
    #[non_exhaustive]
    Argument { word: &'a str },
    /// A lone `]`, which is output unless it ends that command.
    #[non_exhaustive]
    ArgumentsEnd,
    /// The same command, for a shell.
    #[non_exhaustive]
    ShellCommand { command_line: &'a str },
    /// When the command starts: by the machine's clock, whose zone may be missing, and exactly.
    #[non_exhaustive]
    Launched { local_time: Timestamp, unix_time: Option<Timestamp> },
    /// The step's `LUCI_CONTEXT` follows.
    #[non_exhaustive]
    Context,
    /// The step's command has ended. The recipe may allow any code.
    #[non_exhaustive]
    StepExited { exit_code: i64 },
    /// The recipe ends because of this step.
    #[non_exhaustive]
    StepFailed { failed_name: &'a str, exit_code: i64 },
    /// The step has run out of time.
    #[non_exhaustive]
    StepTimedOut,
    /// The step's command could not be run.
    #[non_exhaustive]
    StepRaised,
    /// The step was cancelled.
    #[non_exhaustive]
    StepCancelled,
    /// Where the step runs. Its settings follow.
    #[non_exhaustive]
    Directory { path: &'a str },
    /// The step's environment follows.
    #[non_exhaustive]
    Environment,
    /// A `key: value` line, which is output unless it is among the settings or the environment.
    #[non_exhaustive]
    Setting {
        #[cilog(rule = "setting_key")]
        key: &'a str,
    },
    /// Any other output.
    Text(&'a str),
}
