//! The task's output, and what run-task and fetch-content say in it.

use std::time::Duration;

use cilog_core::{Json, Record, TimeOfDay, Timestamp};

use super::{Level, MozharnessMessage};

/// What follows run-task's prefix, or fills a line that has none.
///
/// fetch-content's threads can put several messages on one line. The first gives the variant, and
/// `glued` holds the rest.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "taskcluster.pest")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Message<'a> {
    /// A line of mozharness's. Its clock has no date or zone.
    #[non_exhaustive]
    Mozharness {
        clock: TimeOfDay,
        level: Level,
        #[cilog(rule = "mozharness_message")]
        message: MozharnessMessage<'a>,
    },
    /// Measurements for Perfherder.
    #[non_exhaustive]
    PerfherderData { data: Json<'a> },
    /// run-task starts, in this directory.
    #[non_exhaustive]
    RunTaskStarted { path: Option<&'a str> },
    /// run-task's arguments.
    #[non_exhaustive]
    Invoked { command: &'a str },
    /// The version of the Python that runs run-task.
    #[non_exhaustive]
    PythonVersion { version: &'a str },
    /// Who runs the task's command.
    #[non_exhaustive]
    RunningAs { user: &'a str, group: &'a str },
    /// run-task has made the path in an environment variable absolute.
    #[non_exhaustive]
    VariableSet {
        #[cilog(rule = "variable")]
        name: &'a str,
        path: &'a str,
    },
    /// run-task starts a command, written as a Python list.
    #[non_exhaustive]
    Executing { command: &'a str },
    /// A cache miss.
    #[non_exhaustive]
    CacheEmpty {
        #[cilog(rule = "name")]
        path: &'a str,
        requirements: &'a str,
    },
    /// A cache hit.
    #[non_exhaustive]
    CacheExists {
        #[cilog(rule = "name")]
        path: &'a str,
        requirements: &'a str,
    },
    /// A volume is also a cache.
    #[non_exhaustive]
    VolumeIsCache {
        #[cilog(rule = "name")]
        path: &'a str,
    },
    /// A volume passes to the task's user.
    #[non_exhaustive]
    VolumeOwnerChanged {
        #[cilog(rule = "before_to")]
        path: &'a str,
        user: &'a str,
        group: &'a str,
    },
    /// A repository is checked out. `url` is the commit's page.
    #[non_exhaustive]
    CheckedOut {
        url: &'a str,
        #[cilog(rule = "name")]
        repository: &'a str,
        commit: &'a str,
    },
    /// run-task sets up a Python that the task has fetched.
    #[non_exhaustive]
    PythonSetup,
    /// The new `PATH`, which has that Python in it.
    #[non_exhaustive]
    PathUpdated { path: &'a str },
    /// run-task starts to fetch the task's inputs.
    #[non_exhaustive]
    FetchesStarted,
    /// It has fetched them.
    #[non_exhaustive]
    FetchesFinished,
    /// It removes them, after the task's command.
    #[non_exhaustive]
    FetchesRemoving {
        #[cilog(rule = "archive")]
        path: &'a str,
    },
    /// A try at a download, counted from 1.
    #[non_exhaustive]
    FetchAttempt { attempt: u32, attempts: u32, glued: Option<&'a str> },
    /// A download starts.
    #[non_exhaustive]
    FetchDownloading {
        #[cilog(rule = "fetch_url")]
        url: &'a str,
        #[cilog(rule = "fetch_path")]
        path: Option<&'a str>,
        glued: Option<&'a str>,
    },
    /// A download is complete.
    #[non_exhaustive]
    FetchDownloaded {
        #[cilog(rule = "fetch_url")]
        url: &'a str,
        bytes: u64,
        sha256: &'a str,
        #[cilog(rule = "seconds")]
        took: Duration,
        glued: Option<&'a str>,
    },
    /// A try at a download failed. Another may follow.
    #[non_exhaustive]
    FetchFailed { reason: &'a str },
    /// A download passed a check, of its size or its hash.
    #[non_exhaustive]
    FetchVerified {
        check: &'a str,
        #[cilog(rule = "fetch_url")]
        url: &'a str,
        glued: Option<&'a str>,
    },
    /// An archive is unpacked.
    #[non_exhaustive]
    FetchExtracting {
        #[cilog(rule = "archive")]
        path: &'a str,
        #[cilog(rule = "fetch_path")]
        destination: &'a str,
        glued: Option<&'a str>,
    },
    /// An archive has been unpacked.
    #[non_exhaustive]
    FetchExtracted {
        #[cilog(rule = "archive")]
        path: &'a str,
        #[cilog(rule = "seconds")]
        took: Duration,
        glued: Option<&'a str>,
    },
    /// An archive is removed.
    #[non_exhaustive]
    FetchRemoving {
        #[cilog(rule = "fetch_path")]
        path: &'a str,
        glued: Option<&'a str>,
    },
    /// A step of a script of 2015 starts.
    #[non_exhaustive]
    BuildbotStepStarted {
        #[cilog(rule = "title")]
        name: &'a str,
        at: Timestamp,
    },
    /// Such a step ends. A `result` of 0 is success.
    #[non_exhaustive]
    BuildbotStepFinished {
        #[cilog(rule = "title")]
        name: &'a str,
        result: i64,
        #[cilog(rule = "worded_duration")]
        took: Duration,
        at: Timestamp,
    },
    /// The task's own output.
    Text(&'a str),
}
