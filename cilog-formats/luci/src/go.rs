//! What bbagent, cipd and LUCI's other Go programs log, and the lines of the Swarming bot.
//!
//! bbagent's final status settles the outcome, and failing that its exit code suggests one. The build's
//! steps and their output are in other logs.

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
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Message<'a> {
    /// The bot begins the task.
    #[non_exhaustive]
    TaskStarting,
    /// The bot runs the task's command. What it prints is in [`Line::later_lines`].
    #[non_exhaustive]
    Command { arguments: &'a str },
    /// What bbagent is to build. A `status` in it is no result.
    #[non_exhaustive]
    Input { json: Option<Json<'a>> },
    /// The status that the build's program left.
    #[non_exhaustive]
    FinalStatus {
        #[cilog(rule = "build_state")]
        status: BuildState,
    },
    /// The build's program has failed.
    #[non_exhaustive]
    SubprocessError { reason: &'a str },
    /// bbagent passes on the program's exit code.
    #[non_exhaustive]
    Exiting { exit_code: i64 },
    /// An error, and perhaps its stack.
    #[non_exhaustive]
    OriginalError { reason: &'a str },
    /// The bot frees disk space. Both figures are bytes.
    #[non_exhaustive]
    TrimmingCaches { free: u64, wanted: u64 },
    /// It trims one cache.
    #[non_exhaustive]
    TrimmingCache { path: &'a str },
    /// It has trimmed them all.
    #[non_exhaustive]
    CachesTrimmed { took: Duration },
    /// The bot has installed a client, the packages or the caches.
    #[non_exhaustive]
    Installed { component: &'a str },
    /// How long cipd and its packages took to install.
    #[non_exhaustive]
    InstallationTimed { took: Duration },
    /// Where LogDog keeps the build's logs.
    #[non_exhaustive]
    LogsRegistered { prefix: &'a str, project: &'a str },
    /// bbagent installs the build's packages.
    #[non_exhaustive]
    InstallingPackages { path: &'a str },
    /// The list of those packages follows.
    #[non_exhaustive]
    EnsureFile,
    /// bbagent runs a tool.
    #[non_exhaustive]
    RunningCommand { command_line: &'a str },
    /// The host of the build's program starts.
    #[non_exhaustive]
    HostStarting { options: &'a str },
    /// One of its services starts.
    #[non_exhaustive]
    ServiceStarting { service: &'a str },
    /// Whom a part of the build acts as.
    #[non_exhaustive]
    Account { name: &'a str, email: &'a str },
    /// A log stream opens. The fields name it.
    #[non_exhaustive]
    StreamAdded,
    /// How much of the time for shutting down is kept for the build's program.
    #[non_exhaustive]
    GraceReserved { reserved: Duration, grace: Duration },
    /// The host is set up.
    #[non_exhaustive]
    HostReady,
    /// The build's program starts.
    #[non_exhaustive]
    ProgramStarting { command_line: &'a str },
    /// Where it may keep caches.
    #[non_exhaustive]
    CacheDirectory { name: &'a str },
    /// A part of the host shuts down.
    #[non_exhaustive]
    CleanupStarted { name: &'a str },
    /// It has shut down.
    #[non_exhaustive]
    CleanupSucceeded { name: &'a str },
    /// The host waits for the last logs.
    #[non_exhaustive]
    FlushingLogs { limit: Duration },
    /// It waits for the build's last state.
    #[non_exhaustive]
    AwaitingMerge,
    /// Updates of the build were overtaken by later ones.
    #[non_exhaustive]
    UpdatesDropped { count: u64, took: Duration },
    /// All logs are sent. The fields count them.
    #[non_exhaustive]
    OutputClosed,
    /// cipd's plan for one directory follows.
    #[non_exhaustive]
    Subdirectory { name: Option<&'a str> },
    /// What it will do to the packages below.
    #[non_exhaustive]
    PlannedAction { action: &'a str },
    /// One of those packages.
    #[non_exhaustive]
    PlannedPackage { package: &'a str, instance: &'a str },
    /// Where cipd keeps downloads.
    #[non_exhaustive]
    InstanceCache { path: &'a str },
    /// A package, number `item` of `items`, needs no download.
    #[non_exhaustive]
    CacheHit { item: Option<u32>, items: Option<u32>, package: &'a str, instance: &'a str },
    /// A package is being installed.
    #[non_exhaustive]
    Deploying {
        item: Option<u32>,
        items: Option<u32>,
        package: &'a str,
        instance: &'a str,
        path: &'a str,
    },
    /// How far its unpacking has got.
    #[non_exhaustive]
    Extracting { item: Option<u32>, items: Option<u32>, files_left: u64, percent: u32 },
    /// Its files are put in place.
    #[non_exhaustive]
    MovingFiles { item: Option<u32>, items: Option<u32> },
    /// What is left over is removed.
    #[non_exhaustive]
    CleaningUp { item: Option<u32>, items: Option<u32> },
    /// The package is installed.
    #[non_exhaustive]
    Deployed {
        item: Option<u32>,
        items: Option<u32>,
        package: &'a str,
        instance: &'a str,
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
