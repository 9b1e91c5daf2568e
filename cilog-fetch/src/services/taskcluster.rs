//! Taskcluster.

use std::sync::Arc;

use cilog_core::{Outcome, Timestamp};
use serde::Deserialize;
use url::Url;

use super::{RemoteJob, Run, Service, said};
use crate::client::Client;
use crate::credentials::Credential;
use crate::error::Result;
use crate::fetcher::Fetcher;
use crate::link::{Link, below, encoded};

/// The length of a task's or a group's id.
const ID_LENGTH: usize = 22;

enum Target {
    Task { id: String, run: Option<usize> },
    Group(String),
}

struct Taskcluster {
    client: Client,
    run: Run,
    root: String,
    target: Target,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Group {
    tasks: Vec<Entry>,
    continuation_token: Option<String>,
}

#[derive(Deserialize)]
struct Entry {
    status: Status,
    task: Option<Task>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Status {
    task_id: String,
    runs: Vec<TaskRun>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TaskRun {
    state: String,
    reason_resolved: Option<String>,
    started: Option<Timestamp>,
    resolved: Option<Timestamp>,
}

#[derive(Deserialize)]
struct Task {
    metadata: Metadata,
}

#[derive(Deserialize)]
struct Metadata {
    name: String,
}

pub(super) fn of(link: &Link, fetcher: &Fetcher) -> Option<Arc<dyn Service>> {
    let (id, target) = match link.parts()[..] {
        ["tasks", "groups", id] => (id, Target::Group(id.to_owned())),
        ["tasks", id, "runs", run, ..] => {
            (id, Target::Task { id: id.to_owned(), run: run.parse().ok() })
        }
        ["tasks", id] | ["tasks", id, "logs" | "definition", ..] => {
            (id, Target::Task { id: id.to_owned(), run: None })
        }
        _ => return None,
    };
    if id.len() != ID_LENGTH {
        return None;
    }
    let client = fetcher.client(link, Credential::none());
    Some(Arc::new(Taskcluster {
        client,
        run: Run::in_folder(link, &[id]),
        root: link.up_to(0),
        target,
    }))
}

fn outcome(run: &TaskRun) -> Option<Outcome> {
    Some(match (run.state.as_str(), run.reason_resolved.as_deref()) {
        ("completed", _) => Outcome::Success,
        ("failed", _) | ("exception", Some("malformed-payload")) => Outcome::Failure,
        ("exception", Some("canceled" | "superseded")) => Outcome::Cancelled,
        ("exception", Some("deadline-exceeded")) => Outcome::Timeout,
        ("exception", _) => Outcome::Infra,
        _ => return None,
    })
}

impl Taskcluster {
    fn url(&self, rest: &str) -> Result<Url> {
        below(&self.root, &format!("api/queue/v1/{rest}"))
    }

    /// That of the run with this index, or else of the latest.
    fn job(&self, Entry { status, task }: Entry, index: Option<usize>) -> Result<RemoteJob> {
        let (id, index) =
            (encoded(&status.task_id), index.unwrap_or(status.runs.len().saturating_sub(1)));
        let run = status.runs.get(index);
        let mut said = said(
            "taskcluster",
            task.map_or(status.task_id, |task| task.metadata.name),
            run.and_then(outcome),
        );
        (said.started, said.ended) = run.map(|run| (run.started, run.resolved)).unwrap_or_default();
        said.set_fact("attempts", Some(index + 1));
        // While a task runs, `live.log` is a stream that ends only with it.
        let has_log = said.started.is_some() && !said.is_running;
        let log =
            |file: &&str| self.url(&format!("task/{id}/runs/{index}/artifacts/public/logs/{file}"));
        let logs = ["live_backing.log", "live.log"]
            .iter()
            .filter(|_| has_log)
            .map(log)
            .collect::<Result<_>>()?;
        let source = format!("{}/tasks/{id}/runs/{index}", self.root);
        Ok(RemoteJob::new(&self.client, &self.run, format!("{id}.{index}"), source, said, logs))
    }

    fn jobs_of_group(&self, id: &str) -> Result<Vec<RemoteJob>> {
        let (mut jobs, mut query) = (Vec::new(), String::new());
        loop {
            let page: Group =
                self.client.json(&self.url(&format!("task-group/{id}/list{query}"))?)?;
            for entry in page.tasks {
                jobs.push(self.job(entry, None)?);
            }
            let next = page
                .continuation_token
                .map(|token| format!("?continuationToken={}", encoded(&token)));
            match next.filter(|next| *next != query) {
                Some(next) => query = next,
                None => return Ok(jobs),
            }
        }
    }
}

impl Service for Taskcluster {
    fn jobs(&self, _: Option<&str>) -> Result<Vec<RemoteJob>> {
        match &self.target {
            Target::Group(id) => self.jobs_of_group(id),
            Target::Task { id, run } => {
                let mut entry: Entry =
                    self.client.json(&self.url(&format!("task/{id}/status"))?)?;
                entry.task = Some(self.client.json(&self.url(&format!("task/{id}"))?)?);
                Ok(vec![self.job(entry, *run)?])
            }
        }
    }
}
