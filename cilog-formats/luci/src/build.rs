//! The parts of Buildbucket's JSON that a summary uses.

use cilog_core::{Job, Outcome, Timestamp, Value};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::BuildState;

/// A build, or the request for one.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[derive(Clone)]
pub(crate) struct Build {
    id: Option<String>,
    request_id: Option<String>,
    builder: Option<Builder>,
    status: String,
    status_details: StatusDetails,
    create_time: String,
    start_time: String,
    end_time: String,
    #[serde(flatten)]
    request: Input,
    input: Input,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[derive(Clone)]
struct StatusDetails {
    timeout: Option<IgnoredAny>,
    resource_exhaustion: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
#[derive(Clone)]
struct Builder {
    project: String,
    bucket: String,
    builder: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[derive(Clone)]
struct Input {
    // bbagent keeps the names of the protocol's definition.
    #[serde(alias = "gitiles_commit")]
    gitiles_commit: Option<Commit>,
    properties: Properties,
}

#[derive(Clone, Deserialize)]
struct Commit {
    host: Option<String>,
    project: Option<String>,
    id: Option<String>,
    r#ref: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
#[derive(Clone)]
struct Properties {
    #[serde(rename = "$recipe_engine/scheduler")]
    scheduler: Scheduler,
}

#[derive(Default, Deserialize)]
#[serde(default)]
#[derive(Clone)]
struct Scheduler {
    triggers: Vec<Trigger>,
}

#[derive(Clone, Deserialize)]
struct Trigger {
    id: Option<String>,
    gitiles: Option<Revision>,
}

#[derive(Clone, Deserialize)]
struct Revision {
    revision: Option<String>,
}

impl Build {
    /// Names the job, and says what it builds.
    pub(crate) fn describe(&self, job: &mut Job<'_>) {
        if let Some(Builder { project, bucket, builder }) = &self.builder {
            job.name(format_args!("{project}/{bucket}/{builder}"));
        }
        if let Some(id) = &self.id {
            job.replace_fact("build_id", id);
        }
        if let Some(id) = &self.request_id {
            job.fact("invocation", id);
        }
        self.request.describe(job);
        self.input.describe(job);
    }

    /// When the build was created, started and ended.
    pub(crate) fn times(&self) -> [Option<Timestamp>; 3] {
        [&self.create_time, &self.start_time, &self.end_time].map(|it| Timestamp::from_text(it))
    }

    pub(crate) fn outcome(&self) -> Outcome {
        let outcome =
            BuildState::from_text(&self.status).map_or(Outcome::Unknown, BuildState::outcome);
        // With both details, the build expired while it waited for a machine.
        let StatusDetails { timeout, resource_exhaustion } = &self.status_details;
        let has_timed_out = timeout.is_some() && resource_exhaustion.is_none();
        if has_timed_out && outcome.is_failed() { Outcome::Timeout } else { outcome }
    }
}

impl Input {
    fn describe(&self, job: &mut Job<'_>) {
        if let Some(commit) = &self.gitiles_commit {
            if let (Some(host), Some(project)) = (&commit.host, &commit.project) {
                job.fact("repository", format_args!("{host}/{project}"));
            }
            if let Some(id) = &commit.id {
                job.fact("commit", id);
            }
            if let Some(name) = &commit.r#ref {
                job.fact("ref", name);
            }
        }
        for Trigger { id, gitiles } in &self.properties.scheduler.triggers {
            let revision = gitiles.as_ref().and_then(|it| it.revision.as_ref());
            if let Some(trigger) = revision.or(id.as_ref()) {
                job.list_fact("triggers", trigger);
            }
        }
    }
}
