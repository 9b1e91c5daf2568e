//! Buildkite.

use std::sync::Arc;

use cilog_core::{Outcome, Timestamp};
use serde::Deserialize;

use super::{RemoteJob, Run, Service, said};
use crate::client::Client;
use crate::credentials::is_https;
use crate::error::Result;
use crate::fetcher::Fetcher;
use crate::link::{Link, below, encoded};

struct Buildkite {
    client: Client,
    run: Run,
    /// The build's page, and the list in the API that it is in.
    page: String,
    builds: String,
    /// The id of a job or of a step.
    chosen: Option<String>,
}

#[derive(Deserialize)]
struct Build {
    commit: Option<String>,
    branch: Option<String>,
    pipeline: Option<Pipeline>,
    jobs: Vec<Job>,
}

#[derive(Deserialize)]
struct Pipeline {
    name: Option<String>,
    repository: Option<String>,
}

#[derive(Deserialize)]
struct Job {
    id: String,
    #[serde(rename = "type")]
    kind: String,
    name: Option<String>,
    command: Option<String>,
    state: Option<String>,
    step: Option<Step>,
    retries_count: Option<u64>,
    started_at: Option<Timestamp>,
    finished_at: Option<Timestamp>,
}

#[derive(Deserialize)]
struct Step {
    id: Option<String>,
}

pub(super) fn of(link: &Link, fetcher: &Fetcher) -> Option<Arc<dyn Service>> {
    let [organization, pipeline, "builds", number, ..] = link.parts()[..] else { return None };
    let run = Run {
        number: number.parse().ok().filter(|_| !link.is_to_file())?,
        ..Run::in_folder(link, &[organization, pipeline, number])
    };
    let root = if is_https(&link.url, "buildkite.com") {
        "https://api.buildkite.com".to_owned()
    } else {
        link.up_to(0)
    };
    // A line of a job's log is `#JOB/12-34`.
    let in_fragment = link
        .url
        .fragment()
        .and_then(|fragment| fragment.split('/').next())
        .filter(|id| id.len() > 1);
    Some(Arc::new(Buildkite {
        client: fetcher.client(link, fetcher.settings.buildkite(&root.parse().ok()?)),
        run,
        page: link.up_to(4),
        builds: format!("{root}/v2/organizations/{organization}/pipelines/{pipeline}/builds"),
        chosen: link.query("jid").or(in_fragment.map(str::to_owned)).or(link.query("sid")),
    }))
}

fn outcome(state: &str) -> Option<Outcome> {
    Some(match state {
        "passed" => Outcome::Success,
        "failed" => Outcome::Failure,
        "canceled" => Outcome::Cancelled,
        "timed_out" => Outcome::Timeout,
        "expired" => Outcome::Infra,
        "skipped" | "broken" | "not_run" | "waiting_failed" | "blocked_failed"
        | "unblocked_failed" => Outcome::Skipped,
        "finished" => Outcome::Unknown,
        _ => return None,
    })
}

impl Service for Buildkite {
    fn jobs(&self, _: Option<&str>) -> Result<Vec<RemoteJob>> {
        let retried = if self.chosen.is_some() { "?include_retried_jobs=true" } else { "" };
        let build: Build =
            self.client.json(&below(&self.builds, &format!("{}{retried}", self.run.number))?)?;
        let (name, repository) =
            build.pipeline.map(|pipeline| (pipeline.name, pipeline.repository)).unwrap_or_default();
        let run = Run { name, branch: build.branch, commit: build.commit, ..self.run.clone() };
        let is_chosen = |job: &Job| {
            let step = job.step.as_ref().and_then(|step| step.id.as_ref());
            self.chosen.as_ref().is_none_or(|id| *id == job.id || Some(id) == step)
        };
        let mut jobs = Vec::new();
        for job in build.jobs.into_iter().filter(|job| job.kind == "script" && is_chosen(job)) {
            let name = job.name.filter(|name| !name.is_empty()).or(job.command).unwrap_or_default();
            let mut said =
                said("buildkite", name, outcome(job.state.as_deref().unwrap_or_default()));
            (said.started, said.ended) = (job.started_at, job.finished_at);
            said.set_fact("repository", repository.as_ref());
            said.set_fact("attempts", job.retries_count.map(|count| count.saturating_add(1)));
            let id = encoded(&job.id);
            let log = below(&self.builds, &format!("{}/jobs/{id}/log.txt", run.number))?;
            jobs.push(RemoteJob::new(
                &self.client,
                &run,
                &id,
                format!("{}#{id}", self.page),
                said,
                vec![log],
            ));
        }
        Ok(jobs)
    }
}
