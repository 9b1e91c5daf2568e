//! The log of one LUCI Scheduler invocation: one run of a job.
//!
//! The engine writes the same [`Message`]s for every job, and the job's kind adds its own:
//! [`Buildbucket`], [`Gitiles`] or [`UrlFetch`]. A build's steps and output are not in this log.
//!
//! A summary's steps are the phases `queued`, `scheduled` and `running`. The build's status settles
//! the outcome, or else the invocation's. A build whose details name a timeout has timed out, and a fatal
//! error in following a build is the service's fault. Its own facts are `invocation` and `run_seconds`.
//!
//! A field that the log quotes comes without the quotes, and with Go's escapes as written.

mod buildbucket;
mod gitiles;
pub(crate) mod summary;
mod url_fetch;

use std::time::Duration;

use cilog_core::{Record, TimeOfDay};

pub use buildbucket::{Buildbucket, Proto};
pub use gitiles::Gitiles;
pub use url_fetch::{Header, UrlFetch};

/// One record: a line, and the unstamped lines below it.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci.pest")]
#[non_exhaustive]
pub struct Line<'a> {
    /// The time in UTC. Several servers write to one log, so it can step back a little.
    /// [`Message::Triage`], [`Message::InvocationHeading`] and [`Message::Cut`] have none.
    pub time: Option<TimeOfDay>,
    /// What the record says.
    pub message: Message<'a>,
}

/// What a record says.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci.pest")]
#[non_exhaustive]
pub enum Message<'a> {
    /// The invocation exists, and waits for its launch.
    #[non_exhaustive]
    Queued,
    /// Someone asked for this run.
    #[non_exhaustive]
    TriggeredBy {
        /// As `KIND:NAME`, such as `user:dev@example.com`.
        identity: &'a str,
    },
    /// A launch begins. All attempts share one log.
    #[non_exhaustive]
    Starting {
        /// Counted from 1.
        attempt: u32,
    },
    /// The launch met a transient error, and another attempt follows.
    #[non_exhaustive]
    Retrying,
    /// The last attempt has failed. No [`Finished`](Self::Finished) follows.
    #[non_exhaustive]
    GaveUp,
    /// Someone stopped the invocation.
    #[non_exhaustive]
    ManuallyAborted {
        /// As `KIND:NAME`, such as `user:dev@example.com`.
        identity: &'a str,
    },
    /// Someone stopped the invocation before its launch.
    #[non_exhaustive]
    LaunchSkipped {
        /// As `KIND:NAME`, such as `user:dev@example.com`.
        identity: &'a str,
    },
    /// The verdict, which need not be the last record.
    #[non_exhaustive]
    Finished {
        /// The time since queueing. `None` if the log's figure is negative.
        took: Option<Duration>,
        /// A failed build and a fault of the infrastructure both give [`Status::Failed`].
        status: Status,
    },
    /// A timer is set. It may never fire.
    #[non_exhaustive]
    TimerScheduled {
        /// Pairs it with the record of its firing.
        timer: Timer<'a>,
        /// How long from now it is due.
        delay: Duration,
    },
    /// A timer fires.
    #[non_exhaustive]
    TimerHandled {
        /// Pairs it with the record that set it.
        timer: Timer<'a>,
    },
    /// A timer fires when it is no longer needed.
    #[non_exhaustive]
    TimerIgnored {
        /// Pairs it with the record that set it.
        timer: Timer<'a>,
    },
    /// The job emits a trigger, for other jobs.
    #[non_exhaustive]
    TriggerEmitted {
        /// Its ID, such as `noop:9001:0`.
        trigger: &'a str,
    },
    /// Triggers go out. A [`DispatchedTo`](Self::DispatchedTo) follows for each receiver.
    #[non_exhaustive]
    Dispatching {
        /// The number of triggers, not of receivers.
        count: u32,
    },
    /// A job receives the triggers.
    #[non_exhaustive]
    DispatchedTo {
        /// As `PROJECT/NAME`. The name may hold spaces.
        job: &'a str,
    },
    /// The engine could not set the job up.
    #[non_exhaustive]
    ControllerError {
        /// The text of Go's error, which can span lines.
        reason: &'a str,
    },
    /// Stopping the invocation failed.
    #[non_exhaustive]
    AbortError {
        /// The text of Go's error, which can span lines.
        reason: &'a str,
    },
    /// Handling a timer failed, which ends the invocation.
    #[non_exhaustive]
    TimerError {
        /// The text of Go's error, which can span lines.
        reason: &'a str,
    },
    /// Handling a PubSub notification failed, which ends the invocation.
    #[non_exhaustive]
    NotificationError {
        /// The text of Go's error, which can span lines.
        reason: &'a str,
    },
    /// A message of a job that runs a build.
    Buildbucket(Buildbucket<'a>),
    /// A message of a job that polls a Git repository.
    Gitiles(Gitiles<'a>),
    /// A message of a job that makes an HTTP request.
    UrlFetch(UrlFetch<'a>),
    /// A no-op job sleeps.
    #[non_exhaustive]
    Noop {
        /// How long it sleeps.
        delay: Duration,
    },
    /// The preamble of some logs: what the Scheduler noted as it decided to run the job.
    #[non_exhaustive]
    Triage {
        /// The lines between the two rows of dashes. `None` if there are none.
        #[cilog(rule = "triage_output")]
        output: Option<&'a str>,
    },
    /// The preamble ends, and the invocation's own log begins.
    #[non_exhaustive]
    InvocationHeading,
    /// The Scheduler dropped a part of an overlong log here.
    #[non_exhaustive]
    Cut {
        /// The end of a record whose start was dropped.
        tail: Option<&'a str>,
    },
    /// Any other stamped message.
    Text(&'a str),
}

/// How an invocation, or its HTTP request, ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Record)]
#[cilog(grammar = "luci.pest")]
#[non_exhaustive]
pub enum Status {
    /// The job did its work.
    Succeeded,
    /// The job or its infrastructure failed. The log does not always say why.
    Failed,
    /// Someone stopped the invocation, or its build was cancelled.
    Aborted,
    /// The run was skipped, because the one before it was still going.
    Overrun,
}

/// A timer. The records that set and handle one timer hold equal values.
#[derive(Debug, Clone, PartialEq, Eq, Record)]
#[cilog(grammar = "luci.pest")]
#[non_exhaustive]
pub struct Timer<'a> {
    /// What the timer is for.
    #[cilog(rule = "quoted")]
    pub name: &'a str,
    /// The job, as `PROJECT/NAME`.
    #[cilog(rule = "timer_job")]
    pub job: &'a str,
    /// The invocation's ID.
    pub invocation: &'a str,
    /// Which change to the invocation's state set the timer.
    pub mutation: u64,
    /// Its place among the timers that this change set, from 0.
    pub index: u32,
}
