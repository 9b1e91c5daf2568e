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
#[non_exhaustive]
pub enum Message<'a> {
    /// Declares a step.
    #[non_exhaustive]
    Seed {
        /// What a [`Cursor`](Self::Cursor) selects it by. It may hold spaces and dots.
        name: &'a str,
    },
    /// Selects a step.
    #[non_exhaustive]
    Cursor {
        /// The name that the step was declared with.
        name: &'a str,
    },
    /// Closes the last such step, and starts another.
    #[non_exhaustive]
    BuildStep {
        /// The new step's. Repeating the current name starts nothing.
        name: &'a str,
    },
    /// The step starts. A parent may start after its children have closed.
    #[non_exhaustive]
    Started,
    /// The step ends.
    #[non_exhaustive]
    Closed,
    /// How deep the step is nested.
    #[non_exhaustive]
    NestLevel {
        /// From 0. Its parent is the last step before it with a lower level.
        level: usize,
    },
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
    Clock {
        /// Read from Unix seconds, which may have a fraction.
        time: Timestamp,
    },
    /// Text for the step's page.
    #[non_exhaustive]
    StepText {
        /// As written, such as `3 tests failed`. It may be empty.
        value: &'a str,
    },
    /// Text for the build's page.
    #[non_exhaustive]
    SummaryText {
        /// As written. It may be HTML.
        value: &'a str,
    },
    /// A link for the step's page.
    #[non_exhaustive]
    Link {
        /// Its label.
        key: &'a str,
        /// Its URL.
        value: &'a str,
    },
    /// A line of one of the step's logs.
    #[non_exhaustive]
    LogLine {
        /// The log's name, in which a recipe writes `/` as `&#x2f;`.
        key: &'a str,
        /// The line, which may be empty. `None` if it reports a failed step.
        value: Option<&'a str>,
        /// The step that the line reports as failed. `None` for any other line.
        failed_name: Option<&'a str>,
        /// That step's exit code. `None` for any other line.
        exit_code: Option<i64>,
    },
    /// One of the step's logs ends.
    #[non_exhaustive]
    LogEnd {
        /// The log's name, which is the `key` of its lines.
        name: &'a str,
    },
    /// A build property is set.
    #[non_exhaustive]
    Property {
        /// Its name, such as `buildername`.
        key: &'a str,
        /// The inside of its value, if that is a JSON string without escapes.
        string: Option<&'a str>,
        /// Any other value as written, which is not always JSON. `None` with a `string`.
        value: Option<&'a str>,
    },
    /// Text for the page of a named step.
    #[non_exhaustive]
    SeedText {
        /// The step's name.
        key: &'a str,
        /// The text, which may be empty.
        value: &'a str,
    },
    /// The step's text is removed.
    #[non_exhaustive]
    TextCleared,
    /// The step's text for the build's page is removed.
    #[non_exhaustive]
    SummaryCleared,
    /// A log that holds measurements ends.
    #[non_exhaustive]
    PerfLogEnd {
        /// The log's name.
        key: &'a str,
        /// The dashboard that they are for, if the line names one.
        value: Option<&'a str>,
    },
    /// The step asks for other builds.
    #[non_exhaustive]
    Trigger {
        /// Which builds, as unparsed JSON such as `{"builderNames": ["docs"]}`.
        value: &'a str,
    },
    /// Where to find a list of what was checked out.
    #[non_exhaustive]
    SourceManifest {
        /// The list's name.
        key: &'a str,
        /// The list's hash, in hexadecimal.
        sha256: &'a str,
        /// The list's URL.
        value: &'a str,
    },
    /// An exit code of 0 passes the build, whatever its steps say.
    #[non_exhaustive]
    HonorZeroReturnCode,
    /// From here on, the first failure ends the stream.
    #[non_exhaustive]
    HaltOnFailure,
    /// An annotation of an unknown name.
    #[non_exhaustive]
    Other {
        /// The name, such as `STEP_COLOUR`.
        command: &'a str,
        /// All that follows the name and its `@` or space. `None` if the name stands alone.
        value: Option<&'a str>,
    },
    /// A step's details begin. Its command follows, an argument a line.
    #[non_exhaustive]
    Executing,
    /// A quoted word, which is output unless it is part of that command.
    #[non_exhaustive]
    Argument {
        /// Without its quotes and comma, and with Python's escapes as written.
        word: &'a str,
    },
    /// A lone `]`, which is output unless it ends that command.
    #[non_exhaustive]
    ArgumentsEnd,
    /// The same command, for a shell.
    #[non_exhaustive]
    ShellCommand {
        /// With the shell's quoting, such as `make 'a b'`. Only its first line is here.
        command_line: &'a str,
    },
    /// When the command starts.
    #[non_exhaustive]
    Launched {
        /// By the machine's clock. It is read as UTC if it names no zone.
        local_time: Timestamp,
        /// The exact instant, which older logs lack.
        unix_time: Option<Timestamp>,
    },
    /// The step's `LUCI_CONTEXT` follows.
    #[non_exhaustive]
    Context,
    /// The step's command has ended.
    #[non_exhaustive]
    StepExited {
        /// It can be negative. The recipe may allow any code.
        exit_code: i64,
    },
    /// The recipe ends because of a step.
    #[non_exhaustive]
    StepFailed {
        /// That step, which need not be the selected one.
        failed_name: &'a str,
        /// What that step's command returned.
        exit_code: i64,
    },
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
    Directory {
        /// The working directory, without the colon that may end the line.
        path: &'a str,
    },
    /// The step's environment follows.
    #[non_exhaustive]
    Environment,
    /// A `key: value` line, which is output unless it is among the settings or the environment.
    #[non_exhaustive]
    Setting {
        /// The text before the colon, such as `HOME`. The value is not kept.
        #[cilog(rule = "setting_key")]
        key: &'a str,
    },
    /// Any other output.
    Text(&'a str),
}
