//! Azure Pipelines.

use std::sync::Arc;

use cilog_core::{Outcome, Timestamp};
use serde::Deserialize;
use url::Url;

use super::{RemoteJob, Run, Service, said};
use crate::client::Client;
use crate::error::Result;
use crate::fetcher::Fetcher;
use crate::link::{Link, below, decoded, encoded};

struct Azure {
    client: Client,
    run: Run,
    /// The link of the project.
    project: String,
    job: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Build {
    definition: Option<Named>,
    repository: Option<Named>,
    source_branch: Option<String>,
    source_version: Option<String>,
}

#[derive(Deserialize)]
struct Named {
    id: Option<serde_json::Value>,
    name: Option<String>,
}

#[derive(Deserialize)]
struct Timeline {
    records: Vec<Record>,
}

/// A stage, a job or a task.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Record {
    id: String,
    parent_id: Option<String>,
    #[serde(rename = "type")]
    kind: String,
    name: String,
    order: Option<u64>,
    attempt: Option<u64>,
    result: Option<String>,
    start_time: Option<Timestamp>,
    finish_time: Option<Timestamp>,
    log: Option<Log>,
}

#[derive(Deserialize)]
struct Log {
    id: u64,
}

pub(super) fn of(link: &Link, fetcher: &Fetcher) -> Option<Arc<dyn Service>> {
    let parts = link.parts();
    let length = parts.iter().position(|part| *part == "_build")?;
    let number = link.query("buildId")?;
    let run = Run {
        number: number.parse().ok()?,
        ..Run::in_folder(link, &[&decoded(&parts[..length].join("/")), &number])
    };
    let client = fetcher.client(link, fetcher.settings.azure(&link.url));
    Some(Arc::new(Azure {
        client,
        run,
        project: link.up_to(length),
        job: link.query("j").or(link.query("jobId")),
    }))
}

fn outcome(record: &Record) -> Option<Outcome> {
    Some(match record.result.as_deref()? {
        "succeeded" | "succeededWithIssues" => Outcome::Success,
        "failed" => Outcome::Failure,
        "canceled" => Outcome::Cancelled,
        "abandoned" => Outcome::Infra,
        "skipped" => Outcome::Skipped,
        _ => Outcome::Unknown,
    })
}

impl Azure {
    fn url(&self, rest: &str) -> Result<Url> {
        below(
            &self.project,
            &format!("_apis/build/builds/{}{rest}?api-version=7.1", self.run.number),
        )
    }
}

impl Service for Azure {
    fn jobs(&self, _: Option<&str>) -> Result<Vec<RemoteJob>> {
        let build: Build = self.client.json(&self.url("")?)?;
        let name = build.definition.and_then(|definition| definition.name);
        let run = Run {
            name,
            branch: build.source_branch,
            commit: build.source_version,
            ..self.run.clone()
        };
        // A repository on GitHub has only an id, which is its name there.
        let repository =
            build.repository.and_then(|named| named.name.or(Some(named.id?.as_str()?.to_owned())));
        let mut records = self.client.json::<Timeline>(&self.url("/timeline")?)?.records;
        records
            .sort_by_key(|record| (record.start_time.is_none(), record.start_time, record.order));

        let is_chosen = |record: &&Record| {
            record.kind == "Job" && self.job.as_ref().is_none_or(|id| *id == record.id)
        };
        let mut jobs = Vec::new();
        for job in records.iter().filter(is_chosen) {
            let mut said = said("azure", job.name.clone(), outcome(job));
            (said.started, said.ended) = (job.start_time, job.finish_time);
            for task in records.iter().filter(|task| task.parent_id.as_ref() == Some(&job.id)) {
                said.add_step(
                    task.name.clone(),
                    outcome(task).unwrap_or_default(),
                    task.start_time,
                );
            }
            said.set_fact("repository", repository.as_ref());
            said.set_fact("attempts", job.attempt);
            let source = format!(
                "{}/_build/results?buildId={}&j={}",
                self.project,
                run.number,
                encoded(&job.id)
            );
            let logs = job
                .log
                .iter()
                .map(|log| self.url(&format!("/logs/{}", log.id)))
                .collect::<Result<_>>()?;
            jobs.push(RemoteJob::new(&self.client, &run, &job.id, source, said, logs));
        }
        Ok(jobs)
    }
}
