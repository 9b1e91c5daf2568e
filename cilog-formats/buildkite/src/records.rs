//! A line and its message.

use cilog_core::{Record, Timestamp, Value, units};

/// One line.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "buildkite.pest")]
#[non_exhaustive]
pub struct Line<'a> {
    /// When the agent received its start.
    #[cilog(with = stamp)]
    pub time: Option<Timestamp>,
    /// What the line says.
    pub message: Message<'a>,
}

fn stamp(text: &str) -> Option<Timestamp> {
    units::unix_milliseconds(text).or_else(|| Timestamp::from_text(text))
}

/// What a line says.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "buildkite.pest")]
#[non_exhaustive]
pub enum Message<'a> {
    /// The agent runs a hook.
    #[non_exhaustive]
    Hook {
        /// Such as `global` or `plugin docker`.
        owner: &'a str,
        /// Such as `pre-command`.
        event: &'a str,
    },
    /// The agent begins another part of the job.
    #[non_exhaustive]
    Phase {
        /// Such as `Running commands`.
        #[cilog(rule = "phase_title")]
        title: &'a str,
    },
    /// The job or a plugin begins a group.
    #[non_exhaustive]
    Group {
        /// Its title, with any `:emoji:` codes.
        title: &'a str,
        /// Whether the page shows it open.
        is_expanded: bool,
    },
    /// The page is to show the current group open. It follows each of the agent's errors and warnings.
    #[non_exhaustive]
    Expand,
    /// The agent was told to stop the job.
    #[non_exhaustive]
    Cancelled,
    /// A command is echoed.
    #[non_exhaustive]
    Command {
        /// Its first line.
        #[cilog(rule = "script")]
        command: &'a str,
    },
    /// A remark of the agent's, or output that looks like one.
    #[non_exhaustive]
    Comment,
    /// The job's command failed.
    #[non_exhaustive]
    Exited {
        /// How.
        exit_code: i64,
    },
    /// A signal ended the command.
    #[non_exhaustive]
    Interrupted,
    /// A hook failed.
    #[non_exhaustive]
    HookExited {
        /// How.
        exit_code: i64,
    },
    /// The agent repeats the command's failure.
    #[non_exhaustive]
    CommandError {
        /// How it failed.
        #[cilog(rule = "reason")]
        message: &'a str,
    },
    /// Another error of the agent's, or of a plugin that words its errors alike.
    #[non_exhaustive]
    Error {
        /// What went wrong.
        #[cilog(rule = "reason")]
        message: &'a str,
    },
    /// A warning.
    #[non_exhaustive]
    Warning {
        /// Its text.
        #[cilog(rule = "reason")]
        message: &'a str,
    },
    /// Anything else.
    Text(&'a str),
}
