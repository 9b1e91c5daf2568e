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
#[non_exhaustive]
#[repr(u64)] // A tag of one byte is slow to move.
pub enum Message<'a> {
    /// A line of mozharness's.
    #[non_exhaustive]
    Mozharness {
        /// To the second, with no date or zone.
        clock: TimeOfDay,
        /// No guide to the outcome: a failed test can be at `Info`.
        level: Level,
        /// What follows the level and its dash.
        #[cilog(rule = "mozharness_message")]
        message: MozharnessMessage<'a>,
    },
    /// Measurements for Perfherder.
    #[non_exhaustive]
    PerfherderData {
        /// A JSON object, as a rule with a `framework` and its `suites`.
        data: Json<'a>,
    },
    /// run-task starts.
    #[non_exhaustive]
    RunTaskStarted {
        /// The directory that it starts in, if the line names one.
        path: Option<&'a str>,
    },
    /// run-task's arguments.
    #[non_exhaustive]
    Invoked {
        /// Joined by spaces, without quoting, such as `-- make check`.
        command: &'a str,
    },
    /// The version of the Python that runs run-task.
    #[non_exhaustive]
    PythonVersion {
        /// Such as `3.12.1`.
        version: &'a str,
    },
    /// Who runs the task's command.
    #[non_exhaustive]
    RunningAs {
        /// The user's name, such as `worker`.
        user: &'a str,
        /// The name of the user's group.
        group: &'a str,
    },
    /// run-task has made the path in an environment variable absolute.
    #[non_exhaustive]
    VariableSet {
        /// The variable, one of a fixed few such as `UPLOAD_DIR`.
        #[cilog(rule = "variable")]
        name: &'a str,
        /// Its new value.
        path: &'a str,
    },
    /// run-task starts a command.
    #[non_exhaustive]
    Executing {
        /// A Python list, such as `['make', 'check']`.
        command: &'a str,
    },
    /// A cache miss.
    #[non_exhaustive]
    CacheEmpty {
        /// Where the cache is mounted.
        #[cilog(rule = "name")]
        path: &'a str,
        /// What later tasks must match to use it, such as `gid=500 uid=500`.
        requirements: &'a str,
    },
    /// A cache hit.
    #[non_exhaustive]
    CacheExists {
        /// Where the cache is mounted.
        #[cilog(rule = "name")]
        path: &'a str,
        /// What a task must match to use it, such as `gid=500 uid=500`.
        requirements: &'a str,
    },
    /// A volume is also a cache.
    #[non_exhaustive]
    VolumeIsCache {
        /// Where the volume is mounted.
        #[cilog(rule = "name")]
        path: &'a str,
    },
    /// A volume passes to the task's user.
    #[non_exhaustive]
    VolumeOwnerChanged {
        /// Where the volume is mounted.
        #[cilog(rule = "before_to")]
        path: &'a str,
        /// The new owner's numeric ID, such as `500`.
        #[cilog(rule = "user")]
        user_id: &'a str,
        /// The new group's numeric ID.
        #[cilog(rule = "group")]
        group_id: &'a str,
    },
    /// A repository is checked out.
    #[non_exhaustive]
    CheckedOut {
        /// The commit's page.
        url: &'a str,
        /// Its short name, such as `widget`, not its URL.
        #[cilog(rule = "name")]
        repository: &'a str,
        /// The hash, Git's or Mercurial's.
        commit: &'a str,
    },
    /// run-task sets up a Python that the task has fetched.
    #[non_exhaustive]
    PythonSetup,
    /// The new `PATH`, which has that Python in it.
    #[non_exhaustive]
    PathUpdated {
        /// The whole list of directories, such as `/opt/python/bin:/usr/bin`.
        path: &'a str,
    },
    /// run-task starts to fetch the task's inputs.
    #[non_exhaustive]
    FetchesStarted,
    /// It has fetched them.
    #[non_exhaustive]
    FetchesFinished,
    /// It removes them, after the task's command.
    #[non_exhaustive]
    FetchesRemoving {
        /// The absolute path of their directory.
        #[cilog(rule = "archive")]
        path: &'a str,
    },
    /// A try at a download.
    #[non_exhaustive]
    FetchAttempt {
        /// Counted from 1.
        attempt: u32,
        /// How many there may be.
        attempts: u32,
        /// Later messages on the same line, unparsed. `None` if there are none.
        glued: Option<&'a str>,
    },
    /// A download starts.
    #[non_exhaustive]
    FetchDownloading {
        /// Where it comes from, over HTTP or HTTPS.
        #[cilog(rule = "fetch_url")]
        url: &'a str,
        /// The absolute path that it is saved at, if the message names one.
        #[cilog(rule = "fetch_path")]
        path: Option<&'a str>,
        /// Later messages on the same line, unparsed. `None` if there are none.
        glued: Option<&'a str>,
    },
    /// A download is complete.
    #[non_exhaustive]
    FetchDownloaded {
        /// Where it comes from, over HTTP or HTTPS.
        #[cilog(rule = "fetch_url")]
        url: &'a str,
        /// The size of what arrived.
        bytes: u64,
        /// The hash of what arrived, as 64 hexadecimal digits.
        sha256: &'a str,
        /// The time for this download alone.
        #[cilog(rule = "seconds")]
        took: Duration,
        /// Later messages on the same line, unparsed. `None` if there are none.
        glued: Option<&'a str>,
    },
    /// A try at a download failed. Another may follow.
    #[non_exhaustive]
    FetchFailed {
        /// Python's error, such as `HTTP Error 502`, to the end of the line.
        reason: &'a str,
    },
    /// A download passed a check.
    #[non_exhaustive]
    FetchVerified {
        /// `size` or `sha256 integrity`.
        check: &'a str,
        /// Where it comes from, over HTTP or HTTPS.
        #[cilog(rule = "fetch_url")]
        url: &'a str,
        /// Later messages on the same line, unparsed. `None` if there are none.
        glued: Option<&'a str>,
    },
    /// An archive is unpacked.
    #[non_exhaustive]
    FetchExtracting {
        /// The archive's absolute path.
        #[cilog(rule = "archive")]
        path: &'a str,
        /// The absolute path of the directory that it is unpacked into.
        #[cilog(rule = "fetch_path")]
        destination: &'a str,
        /// Later messages on the same line, unparsed. `None` if there are none.
        glued: Option<&'a str>,
    },
    /// An archive has been unpacked.
    #[non_exhaustive]
    FetchExtracted {
        /// The archive's absolute path.
        #[cilog(rule = "archive")]
        path: &'a str,
        /// The time for the unpacking alone.
        #[cilog(rule = "seconds")]
        took: Duration,
        /// Later messages on the same line, unparsed. `None` if there are none.
        glued: Option<&'a str>,
    },
    /// An archive is removed.
    #[non_exhaustive]
    FetchRemoving {
        /// The archive's absolute path.
        #[cilog(rule = "fetch_path")]
        path: &'a str,
        /// Later messages on the same line, unparsed. `None` if there are none.
        glued: Option<&'a str>,
    },
    /// A step of a script of 2015 starts.
    #[non_exhaustive]
    BuildbotStepStarted {
        /// Its title, which may hold spaces.
        #[cilog(rule = "title")]
        name: &'a str,
        /// When it started. The log names no zone, so this is read as UTC.
        at: Timestamp,
    },
    /// Such a step ends.
    #[non_exhaustive]
    BuildbotStepFinished {
        /// Its title, which pairs it with its start.
        #[cilog(rule = "title")]
        name: &'a str,
        /// 0 is success.
        result: i64,
        /// How long it ran, to the second.
        #[cilog(rule = "worded_duration")]
        took: Duration,
        /// When it ended. The log names no zone, so this is read as UTC.
        at: Timestamp,
    },
    /// The task's own output.
    Text(&'a str),
}
