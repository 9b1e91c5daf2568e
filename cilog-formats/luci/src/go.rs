//! What bbagent, cipd and LUCI's other Go programs log, and the lines of the Swarming bot.
//!
//! bbagent's final status settles the outcome, unless a cancel or the time limit came first. Failing that,
//! its exit code suggests one. A program that dies without a status, and an error at which bbagent itself
//! gives up, are faults of the service. The build's steps and their output are in other logs.

pub(crate) mod summary;

use std::time::Duration;

use cilog_core::{Json, Record, TimeOfDay, Timestamp};

use crate::BuildState;

/// One record: a line, and the lines without a prefix below it.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci-go.pest")]
#[non_exhaustive]
pub struct Line<'a> {
    /// The time, which cipd's lines lack.
    pub time: Option<Timestamp>,
    /// cipd's clock, in a zone that it does not name.
    pub local_time: Option<TimeOfDay>,
    /// The level. The bot's lines have none, nor a process or a source.
    pub level: Option<Level>,
    /// The process that wrote the record.
    pub pid: Option<&'a str>,
    /// Where in the program, as `FILE:LINE`.
    pub source: Option<&'a str>,
    /// The JSON object that the logger puts after the message.
    pub fields: Option<Json<'a>>,
    /// Lines without a prefix that the message does not hold, such as another program's output.
    pub later_lines: Option<&'a str>,
    /// What the record says.
    pub message: Message<'a>,
}

/// What a record says.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci-go.pest")]
#[non_exhaustive]
pub enum Message<'a> {
    /// The bot begins the task.
    #[non_exhaustive]
    TaskStarting,
    /// The bot runs the task's command. What it prints is in [`Line::later_lines`].
    #[non_exhaustive]
    Command {
        /// The command as a Python list, then what it runs with, such as its directory.
        arguments: &'a str,
    },
    /// What bbagent is to build.
    #[non_exhaustive]
    Input {
        /// `None` if it is missing or cut off. A `status` in it is no result.
        json: Option<Json<'a>>,
    },
    /// The status that the build's program left.
    #[non_exhaustive]
    FinalStatus {
        /// It can be unspecified, even if the build went well.
        #[cilog(rule = "build_state")]
        status: BuildState,
    },
    /// The build's program has failed.
    #[non_exhaustive]
    SubprocessError {
        /// Go's error, such as `exit status 3`. It can span lines.
        reason: &'a str,
    },
    /// bbagent passes on the program's exit code.
    #[non_exhaustive]
    Exiting {
        /// 0 suggests a pass, where no final status settles the outcome.
        exit_code: i64,
    },
    /// An error is dumped.
    #[non_exhaustive]
    OriginalError {
        /// Its text, and any later lines, such as its stack.
        reason: &'a str,
    },
    /// The bot frees disk space.
    #[non_exhaustive]
    TrimmingCaches {
        /// The bytes that are free beforehand.
        free: u64,
        /// The fewest bytes that should be free afterwards.
        wanted: u64,
    },
    /// It trims one cache.
    #[non_exhaustive]
    TrimmingCache {
        /// The cache's directory.
        path: &'a str,
    },
    /// It has trimmed them all.
    #[non_exhaustive]
    CachesTrimmed {
        /// The time for all the caches together.
        took: Duration,
    },
    /// The bot has installed something that the task needs.
    #[non_exhaustive]
    Installed {
        /// `CIPD client`, `CAS client`, `task packages` or `named caches`.
        component: &'a str,
    },
    /// The bot has installed cipd and its packages.
    #[non_exhaustive]
    InstallationTimed {
        /// The time for both together.
        took: Duration,
    },
    /// Where LogDog keeps the build's logs.
    #[non_exhaustive]
    LogsRegistered {
        /// What the paths of its streams begin with, such as `builds/7002`.
        prefix: &'a str,
        /// The LUCI project that the logs belong to.
        project: &'a str,
    },
    /// bbagent installs the build's packages.
    #[non_exhaustive]
    InstallingPackages {
        /// The directory that they go under.
        path: &'a str,
    },
    /// The list of those packages follows.
    #[non_exhaustive]
    EnsureFile,
    /// bbagent runs a tool.
    #[non_exhaustive]
    RunningCommand {
        /// The tool and its arguments, with spaces between them.
        command_line: &'a str,
    },
    /// The host of the build's program starts.
    #[non_exhaustive]
    HostStarting {
        /// A struct as Go prints it, such as `{BaseDir:/work}`.
        options: &'a str,
    },
    /// One of its services starts.
    #[non_exhaustive]
    ServiceStarting {
        /// `auth services`, `butler` or `build.proto merging agent`.
        service: &'a str,
    },
    /// Whom a part of the build acts as.
    #[non_exhaustive]
    Account {
        /// The part, such as `task`.
        name: &'a str,
        /// The account's address, such as `ci@example.com`.
        email: &'a str,
    },
    /// A log stream opens. The fields name it.
    #[non_exhaustive]
    StreamAdded,
    /// Some of the time for shutting down is set aside.
    #[non_exhaustive]
    GraceReserved {
        /// The part of `grace` that is kept for the build's program.
        reserved: Duration,
        /// All the time that `LUCI_CONTEXT` allows for shutting down.
        grace: Duration,
    },
    /// The host is set up.
    #[non_exhaustive]
    HostReady,
    /// The build's program starts.
    #[non_exhaustive]
    ProgramStarting {
        /// A list of quoted words, such as `["/work/recipe"]`.
        command_line: &'a str,
    },
    /// Where it may keep caches.
    #[non_exhaustive]
    CacheDirectory {
        /// The directory's path, which may be relative. Go's escapes are as written.
        #[cilog(rule = "name")]
        path: &'a str,
    },
    /// A part of the host shuts down.
    #[non_exhaustive]
    CleanupStarted {
        /// The part, such as `sockets`.
        name: &'a str,
    },
    /// It has shut down.
    #[non_exhaustive]
    CleanupSucceeded {
        /// The part, as in its [`CleanupStarted`](Self::CleanupStarted).
        name: &'a str,
    },
    /// The host waits for the last logs.
    #[non_exhaustive]
    FlushingLogs {
        /// The longest that it will wait.
        limit: Duration,
    },
    /// It waits for the build's last state.
    #[non_exhaustive]
    AwaitingMerge,
    /// Updates of the build were overtaken by later ones.
    #[non_exhaustive]
    UpdatesDropped {
        /// How many were never sent.
        count: u64,
        /// The period over which they were counted.
        #[cilog(rule = "took")]
        period: Duration,
    },
    /// All logs are sent. The fields count them.
    #[non_exhaustive]
    OutputClosed,
    /// cipd's plan for one directory follows.
    #[non_exhaustive]
    Subdirectory {
        /// Its path below the root, such as `bin`. `None` for the root itself.
        name: Option<&'a str>,
    },
    /// What it will do to the packages below.
    #[non_exhaustive]
    PlannedAction {
        /// `install`, `update`, `remove` or `repair`.
        action: &'a str,
    },
    /// One of those packages.
    #[non_exhaustive]
    PlannedPackage {
        /// Its name, such as `example/tools/linux-amd64`.
        package: &'a str,
        /// The ID of its exact contents, a hash rather than a version number.
        instance: &'a str,
    },
    /// Where cipd keeps downloads.
    #[non_exhaustive]
    InstanceCache {
        /// The cache's directory.
        path: &'a str,
    },
    /// A package needs no download.
    #[non_exhaustive]
    CacheHit {
        /// The package's number, from 1. `None` without a tag such as `[unzip 2/3]`.
        item: Option<u32>,
        /// How many packages there are. `None` without that tag.
        items: Option<u32>,
        /// Its name, such as `example/tools/linux-amd64`.
        package: &'a str,
        /// The ID of its exact contents, a hash rather than a version number.
        instance: &'a str,
    },
    /// A package is being installed.
    #[non_exhaustive]
    Deploying {
        /// The package's number, from 1. `None` without a tag such as `[unzip 2/3]`.
        item: Option<u32>,
        /// How many packages there are. `None` without that tag.
        items: Option<u32>,
        /// Its name, such as `example/tools/linux-amd64`.
        package: &'a str,
        /// The ID of its exact contents, a hash rather than a version number.
        instance: &'a str,
        /// The root, then the subdirectory in parentheses, such as `/work(/bin)`.
        path: &'a str,
    },
    /// How far its unpacking has got.
    #[non_exhaustive]
    Extracting {
        /// The package's number, from 1. `None` without a tag such as `[unzip 2/3]`.
        item: Option<u32>,
        /// How many packages there are. `None` without that tag.
        items: Option<u32>,
        /// How many of the package's files are still packed.
        files_left: u64,
        /// The share that is unpacked, by size, from 0 to 100.
        percent: u32,
    },
    /// Its files are put in place.
    #[non_exhaustive]
    MovingFiles {
        /// The package's number, from 1. `None` without a tag such as `[unzip 2/3]`.
        item: Option<u32>,
        /// How many packages there are. `None` without that tag.
        items: Option<u32>,
    },
    /// What is left over is removed.
    #[non_exhaustive]
    CleaningUp {
        /// The package's number, from 1. `None` without a tag such as `[unzip 2/3]`.
        item: Option<u32>,
        /// How many packages there are. `None` without that tag.
        items: Option<u32>,
    },
    /// The package is installed.
    #[non_exhaustive]
    Deployed {
        /// The package's number, from 1. `None` without a tag such as `[unzip 2/3]`.
        item: Option<u32>,
        /// How many packages there are. `None` without that tag.
        items: Option<u32>,
        /// Its name, such as `example/tools/linux-amd64`.
        package: &'a str,
        /// The ID of its exact contents, a hash rather than a version number.
        instance: &'a str,
        /// The time for this package alone.
        took: Duration,
    },
    /// cipd is done.
    #[non_exhaustive]
    ChangesApplied,
    /// Any other message.
    Text(&'a str),
}

/// How much a record matters.
#[derive(Debug, Clone, Copy, Eq, PartialEq, Record)]
#[cilog(grammar = "luci-go.pest")]
#[non_exhaustive]
pub enum Level {
    /// `D`.
    Debug,
    /// `I`.
    Info,
    /// `W`.
    Warning,
    /// `E`.
    Error,
}
