//! The records of `builder-live.log`: all that the builder printed.
//!
//! The steps are the builder's commands, with mock's states and rpmbuild's sections inside.
//! A failure or a timeout is stated. A success is inferred, from the last line that the
//! builder's version writes. A traceback of the builder's own is a failure, or a cancel if it
//! ends in an interrupt. The facts of its own are `chroot`, `mock_version` and the list `rpms`.

pub(crate) mod events;
mod progress;

use std::time::Duration;

use cilog_core::Record;

use crate::mock::{Tool, Transition};

/// A line of the log.
#[derive(Debug, Clone, PartialEq, Eq, Record)]
#[cilog(grammar = "copr-live.pest")]
#[non_exhaustive]
pub enum Line<'a> {
    /// A state begins or ends.
    Transition(Transition<'a>),
    /// Mock built an item.
    #[non_exhaustive]
    ItemDone {
        /// The item is a source RPM, from which the packages are built.
        from_srpm: bool,
        /// Its path.
        item: &'a str,
        /// How long mock worked on it.
        took: Duration,
    },
    /// Mock failed to build an item.
    #[non_exhaustive]
    ItemFailed {
        /// The item is a source RPM, from which the packages are built.
        from_srpm: bool,
        /// Its path.
        item: &'a str,
        /// How long mock worked on it.
        took: Duration,
    },
    /// After its cleanup, mock repeats what failed.
    #[non_exhaustive]
    CommandFailed,
    /// The builder's first line.
    #[non_exhaustive]
    Greeting,
    /// The version of copr-rpmbuild.
    #[non_exhaustive]
    BuilderVersion {
        /// Such as `1.6`.
        #[cilog(rule = "release")]
        version: &'a str,
    },
    /// A line of the task's settings.
    #[non_exhaustive]
    TaskEntry {
        /// The setting, if a known one.
        key: Option<Key>,
        /// Its value, if a string or a number.
        value: Option<&'a str>,
    },
    /// The builder runs a command.
    #[non_exhaustive]
    Running {
        /// Its time limit. Only a command whose output is streamed has one.
        limit: Option<Duration>,
        /// With its subcommand, such as `git clone`.
        program: &'a str,
    },
    /// A captured command's arguments or folder.
    #[non_exhaustive]
    CommandEcho,
    /// A captured command ended. Its output follows.
    #[non_exhaustive]
    CommandStatus {
        /// Its status.
        exit_code: i64,
    },
    /// A captured command's stdout or stderr begins.
    #[non_exhaustive]
    Stream {
        /// What follows the label.
        first_line: &'a str,
    },
    /// The builder lists what was built.
    #[non_exhaustive]
    ResultsStarted,
    /// It has listed them.
    #[non_exhaustive]
    ResultsFinished,
    /// The build failed. A command's stderr may follow again.
    #[non_exhaustive]
    BuildError,
    /// A request by the builder failed.
    #[non_exhaustive]
    NetworkError,
    /// The build ran past Copr's limit.
    #[non_exhaustive]
    TimedOut,
    /// A Python traceback begins.
    #[non_exhaustive]
    Traceback,
    /// Any other line.
    Tool(Tool<'a>),
}

/// A setting of the task.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "copr-live.pest")]
#[non_exhaustive]
pub enum Key {
    /// The build's number.
    BuildId,
    /// What it is built for.
    Chroot,
    /// The commit.
    GitHash,
    /// The repository.
    GitRepo,
    /// The package.
    PackageName,
    /// Who asked for it.
    Submitter,
    /// The limit in seconds.
    Timeout,
}
