//! The messages of a job that starts a Buildbucket build and waits for it.

use cilog_core::{Json, Record};

use crate::BuildState;

/// A message of a job that runs a build. After a transient error the job can still pass.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci.pest")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Buildbucket<'a> {
    /// The tag that names the commit is taken off the request.
    #[non_exhaustive]
    BuildsetPopped {
        #[cilog(rule = "quoted")]
        tag: &'a str,
    },
    /// The commit is taken out of the request's properties and tags.
    #[non_exhaustive]
    CommitPopped,
    /// The commit is worked out from the tags.
    #[non_exhaustive]
    CommitReconstructed,
    /// The job prepares for notifications from the Buildbucket at `url`.
    #[non_exhaustive]
    PreparingTopic {
        #[cilog(rule = "quoted")]
        url: &'a str,
    },
    /// Notifications will come through this PubSub topic.
    #[non_exhaustive]
    TopicReady {
        #[cilog(rule = "quoted")]
        topic: &'a str,
    },
    /// Of `count` triggers, only the latest `kept` reach the build.
    #[non_exhaustive]
    TriggersCapped { count: u32, kept: u32 },
    /// The commit that the triggers name, where the properties name another.
    #[non_exhaustive]
    CommitFromTriggers { proto: Proto<'a> },
    /// The commit that the properties name, where the triggers name another.
    #[non_exhaustive]
    CommitFromProperties { proto: Proto<'a> },
    /// A harmless remark on the request.
    #[non_exhaustive]
    Notice {
        #[cilog(rule = "notice_text")]
        message: &'a str,
    },
    /// The request for a build: its builder, commit, properties and triggers.
    #[non_exhaustive]
    BuildRequest { proto: Proto<'a> },
    /// The new build.
    #[non_exhaustive]
    BuildScheduled { proto: Proto<'a> },
    /// The answer of Buildbucket's first API, in logs from before March 2021.
    #[non_exhaustive]
    BuildResponse { proto: Proto<'a> },
    /// The build's page, which has its steps and their output.
    #[non_exhaustive]
    TaskUrl { url: &'a str },
    /// Buildbucket reports that the build has changed.
    #[non_exhaustive]
    Notified,
    /// The state of a build under way. Its result is in [`BuildEnded`](Self::BuildEnded).
    #[non_exhaustive]
    BuildStatus {
        #[cilog(rule = "build_state")]
        status: BuildState,
    },
    /// The finished build. Only its JSON's `status` tells a failure from one of the infrastructure.
    #[non_exhaustive]
    BuildEnded { proto: Proto<'a> },
    /// The Scheduler does not know the build's status, and fails the invocation.
    #[non_exhaustive]
    UnexpectedStatus {
        #[cilog(rule = "unknown_state")]
        status: &'a str,
    },
    /// The PubSub topic could not be prepared.
    #[non_exhaustive]
    TopicError { reason: &'a str },
    /// The build could not be scheduled.
    #[non_exhaustive]
    ScheduleError { reason: &'a str },
    /// The build's state could not be read.
    #[non_exhaustive]
    BuildFetchError { reason: &'a str },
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
