//! The messages of a job that starts a Buildbucket build and waits for it.

use cilog_core::{Json, Record};

use crate::BuildState;

/// A message of a job that runs a build. After a transient error the job can still pass.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci.pest")]
#[non_exhaustive]
pub enum Buildbucket<'a> {
    /// The tag that names the commit is taken off the request.
    #[non_exhaustive]
    BuildsetPopped {
        /// The whole tag, with its key `buildset:`.
        #[cilog(rule = "quoted")]
        tag: &'a str,
    },
    /// The commit is taken out of the request's properties and tags.
    #[non_exhaustive]
    CommitPopped,
    /// The commit is worked out from the tags.
    #[non_exhaustive]
    CommitReconstructed,
    /// The job prepares for notifications from Buildbucket.
    #[non_exhaustive]
    PreparingTopic {
        /// Buildbucket's server, such as `https://builds.example.com`.
        #[cilog(rule = "quoted")]
        url: &'a str,
    },
    /// Notifications will come through this PubSub topic.
    #[non_exhaustive]
    TopicReady {
        /// Its full name, such as `projects/example/topics/builds`.
        #[cilog(rule = "quoted")]
        topic: &'a str,
    },
    /// There are too many triggers to pass to the build.
    #[non_exhaustive]
    TriggersCapped {
        /// How many there were.
        count: u32,
        /// How many of the latest reach the build.
        kept: u32,
    },
    /// The commit that the triggers name, where the properties name another.
    #[non_exhaustive]
    CommitFromTriggers {
        /// The commit, with keys such as `ref`.
        proto: Proto<'a>,
    },
    /// The commit that the properties name, where the triggers name another.
    #[non_exhaustive]
    CommitFromProperties {
        /// The commit, with keys such as `ref`.
        proto: Proto<'a>,
    },
    /// A harmless remark on the request.
    #[non_exhaustive]
    Notice {
        /// The whole remark, from its first word.
        #[cilog(rule = "notice_text")]
        message: &'a str,
    },
    /// The request for a build.
    #[non_exhaustive]
    BuildRequest {
        /// Its builder, commit, properties and triggers.
        proto: Proto<'a>,
    },
    /// The new build.
    #[non_exhaustive]
    BuildScheduled {
        /// Its `id`, its `builder` and its first `status`, among other keys.
        proto: Proto<'a>,
    },
    /// The answer of Buildbucket's first API, in logs from before March 2021.
    #[non_exhaustive]
    BuildResponse {
        /// The new build is under its key `build`.
        proto: Proto<'a>,
    },
    /// The build's page, which has its steps and their output.
    #[non_exhaustive]
    TaskUrl {
        /// Ends in the build's ID, as in `https://builds.example.com/build/7002`.
        url: &'a str,
    },
    /// Buildbucket reports that the build has changed.
    #[non_exhaustive]
    Notified,
    /// The state of a build under way.
    #[non_exhaustive]
    BuildStatus {
        /// Scheduled or started. The result is in [`BuildEnded`](Self::BuildEnded).
        #[cilog(rule = "build_state")]
        status: BuildState,
    },
    /// The finished build.
    #[non_exhaustive]
    BuildEnded {
        /// Only its JSON's `status` tells a failure from one of the infrastructure.
        proto: Proto<'a>,
    },
    /// The Scheduler does not know the build's status, and fails the invocation.
    #[non_exhaustive]
    UnexpectedStatus {
        /// As written, such as `STATUS_UNSPECIFIED`.
        #[cilog(rule = "unknown_state")]
        status: &'a str,
    },
    /// The PubSub topic could not be prepared.
    #[non_exhaustive]
    TopicError {
        /// The text of Go's error, which can span lines.
        reason: &'a str,
    },
    /// The build could not be scheduled.
    #[non_exhaustive]
    ScheduleError {
        /// The text of Go's error, which can span lines.
        reason: &'a str,
    },
    /// The build's state could not be read.
    #[non_exhaustive]
    BuildFetchError {
        /// The text of Go's error, which can span lines.
        reason: &'a str,
    },
}

/// A protocol buffer, printed below a record's first line. Both fields are `None` if it is cut off.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci.pest")]
#[non_exhaustive]
pub struct Proto<'a> {
    /// Protobuf's JSON: keys are in camel case, empty fields are absent, and 64-bit IDs are strings.
    pub json: Option<Json<'a>>,
    /// Why the Scheduler could not print the JSON.
    #[cilog(rule = "marshal_reason")]
    pub marshal_error: Option<&'a str>,
}
