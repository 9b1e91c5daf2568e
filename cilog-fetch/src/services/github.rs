//! GitHub Actions, also on an Enterprise Server.

use std::collections::HashSet;
use std::sync::Arc;

use cilog_core::{Outcome, Timestamp};
use serde::Deserialize;
use url::Url;

use super::{History, RemoteJob, Run, Runs, Service, Tries, Wanted, said};
use crate::client::Client;
use crate::error::{Error, Result};
use crate::fetcher::Fetcher;
use crate::link::{Link, below, encoded};

enum Target {
    Repository { workflow: Option<String> },
    Run { id: u64, attempt: Option<u64> },
    Job(u64),
    PullRequest(u64),
}

struct GitHub {
    client: Client,
    /// The repository's page, and its place in the API.
    page: String,
    api: String,
    host: String,
    repository: String,
    target: Target,
}

#[derive(Deserialize)]
struct WorkflowRuns {
    workflow_runs: Vec<WorkflowRun>,
}

#[derive(Deserialize)]
struct WorkflowRun {
    id: u64,
    name: Option<String>,
    workflow_id: Option<u64>,
    head_branch: Option<String>,
    head_sha: Option<String>,
    run_attempt: Option<u64>,
    status: Option<String>,
    created_at: Option<Timestamp>,
}

#[derive(Deserialize)]
struct JobList {
    jobs: Vec<Job>,
}

#[derive(Deserialize)]
struct Job {
    id: u64,
    run_id: u64,
    run_attempt: Option<u64>,
    name: String,
    workflow_name: Option<String>,
    conclusion: Option<String>,
    started_at: Option<Timestamp>,
    completed_at: Option<Timestamp>,
    #[serde(default)]
    steps: Vec<Step>,
}

#[derive(Deserialize)]
struct Step {
    name: String,
    conclusion: Option<String>,
    started_at: Option<Timestamp>,
}

#[derive(Deserialize)]
struct PullRequest {
    head: Head,
}

#[derive(Deserialize)]
struct Head {
    sha: String,
}

#[derive(Deserialize)]
struct Repository {
    default_branch: Option<String>,
}

pub(super) fn of_page(link: &Link, fetcher: &Fetcher) -> Option<Arc<dyn Service>> {
    let number = |text: &str| text.parse().ok();
    let target = match link.parts().get(2..)? {
        ["actions", "runs", _, "job" | "jobs", job, ..] | ["runs", job] => {
            Target::Job(number(job)?)
        }
        ["actions", "runs", id, "attempts", attempt, ..] => {
            Target::Run { id: number(id)?, attempt: number(attempt) }
        }
        ["actions", "runs", id, ..] => Target::Run { id: number(id)?, attempt: None },
        ["pull", pull, ..] if !link.is_to_file() => match link.query("check_run_id") {
            Some(job) => Target::Job(number(&job)?),
            None => Target::PullRequest(number(pull)?),
        },
        ["actions", "workflows", file] => Target::Repository { workflow: Some((*file).to_owned()) },
        ["actions"] => Target::Repository { workflow: None },
        _ => return None,
    };
    new(link, fetcher, target)
}

/// Only a setting can tell a repository's link from any other.
pub(super) fn of_repository(link: &Link, fetcher: &Fetcher) -> Option<Arc<dyn Service>> {
    if link.parts().len() != 2 || link.is_to_file() || !fetcher.settings.is_github(&link.url) {
        return None;
    }
    new(link, fetcher, Target::Repository { workflow: None })
}

fn new(link: &Link, fetcher: &Fetcher, target: Target) -> Option<Arc<dyn Service>> {
    let repository = link.parts()[..2].join("/").trim_end_matches(".git").to_owned();
    let (site, host) = (link.up_to(0), link.url.host_str()?.to_owned());
    let root = match host == "github.com" || host.ends_with(".ghe.com") {
        true => format!("https://api.{host}"),
        false => format!("{site}/api/v3"),
    };
    let credential = fetcher.settings.github(&link.url, &root.parse().ok()?);
    let (page, api) = (format!("{site}/{repository}"), format!("{root}/repos/{repository}"));
    Some(Arc::new(GitHub {
        client: fetcher.client(link, credential),
        page,
        api,
        host,
        repository,
        target,
    }))
}

/// A job or a step without a conclusion has not ended.
fn outcome(conclusion: Option<&str>) -> Option<Outcome> {
    Some(match conclusion? {
        "success" => Outcome::Success,
        "failure" | "startup_failure" => Outcome::Failure,
        "cancelled" => Outcome::Cancelled,
        "timed_out" => Outcome::Timeout,
        "skipped" => Outcome::Skipped,
        _ => Outcome::Unknown,
    })
}

impl GitHub {
    fn url(&self, rest: &str) -> Result<Url> {
        below(&self.api, rest)
    }

    fn run(&self, run: WorkflowRun) -> Run {
        let folder = [&self.host, &self.repository, &run.id.to_string()].map(String::clone).into();
        let has_ended = run.status.as_deref() == Some("completed");
        Run {
            number: run.id,
            folder,
            workflow: run.workflow_id.map(|id| id.to_string()),
            name: run.name,
            branch: run.head_branch,
            commit: run.head_sha,
            created: run.created_at,
            ending: has_ended.then(|| run.run_attempt.unwrap_or(1).to_string()),
            may_have_passes: true,
        }
    }

    fn run_of_id(&self, id: u64) -> Result<Run> {
        Ok(self.run(self.client.json(&self.url(&format!("actions/runs/{id}"))?)?))
    }

    fn job(&self, run: &Run, job: Job) -> Result<RemoteJob> {
        let mut said = said("gha", job.name, outcome(job.conclusion.as_deref()));
        (said.started, said.ended) = (job.started_at, job.completed_at);
        for step in job.steps {
            said.add_step(
                step.name,
                outcome(step.conclusion.as_deref()).unwrap_or_default(),
                step.started_at,
            );
        }
        said.set_fact("repository", Some(&self.repository));
        said.set_fact("attempts", job.run_attempt);
        // With `run-name`, each run of a workflow has another name.
        let run = Run { name: job.workflow_name.or(run.name.clone()), ..run.clone() };
        let source = format!("{}/actions/runs/{}/job/{}", self.page, job.run_id, job.id);
        let log = self.url(&format!("actions/jobs/{}/logs", job.id))?;
        Ok(RemoteJob::new(&self.client, &run, job.id, source, said, vec![log]))
    }

    fn jobs_at(&self, run: &Run, rest: &str) -> Result<Vec<RemoteJob>> {
        let url = self.url(&format!("actions/runs/{}/{rest}", run.number))?;
        self.client.items(url, |list: JobList| list.jobs).map(|job| self.job(run, job?)).collect()
    }

    fn runs_at(&self, workflow: Option<&str>, filter: &str) -> Result<Runs<'_>> {
        let of_workflow =
            workflow.map(|workflow| format!("workflows/{workflow}/")).unwrap_or_default();
        let url = self.url(&format!("actions/{of_workflow}runs?per_page=100{filter}"))?;
        Ok(Box::new(
            self.client
                .items(url, |page: WorkflowRuns| page.workflow_runs)
                .map(|run| Ok(self.run(run?))),
        ))
    }

    /// Those of each workflow's latest run, on the commit of the newest.
    fn jobs_of_latest(&self, runs: Runs<'_>) -> Result<Vec<RemoteJob>> {
        const ONE_PAGE: usize = 100;
        let runs: Vec<Run> = runs.take(ONE_PAGE).collect::<Result<_>>()?;
        let (mut jobs, mut workflows) = (Vec::new(), HashSet::new());
        for run in runs.iter().filter(|run| run.commit == runs[0].commit) {
            if workflows.insert((&run.workflow, run.workflow.is_none().then_some(&run.name))) {
                jobs.extend(self.jobs_of(run, Tries::Latest)?);
            }
        }
        Ok(jobs)
    }
}

impl Service for GitHub {
    fn jobs(&self, branch: Option<&str>) -> Result<Vec<RemoteJob>> {
        match &self.target {
            Target::Job(id) => {
                let job: Job = self.client.json(&self.url(&format!("actions/jobs/{id}"))?)?;
                Ok(vec![self.job(&self.run_of_id(job.run_id)?, job)?])
            }
            Target::Run { id, attempt } => {
                let run = self.run_of_id(*id)?;
                let jobs = match attempt {
                    Some(attempt) => {
                        self.jobs_at(&run, &format!("attempts/{attempt}/jobs?per_page=100"))?
                    }
                    None => self.jobs_of(&run, Tries::Latest)?,
                };
                if jobs.is_empty() && run.ending.is_some() {
                    return Err(Error::other(
                        "the run ended without a job, as when its workflow file is not valid; its page says why",
                    ));
                }
                Ok(jobs)
            }
            Target::PullRequest(number) => {
                let pull: PullRequest = self.client.json(&self.url(&format!("pulls/{number}"))?)?;
                self.jobs_of_latest(
                    self.runs_at(None, &format!("&head_sha={}", encoded(&pull.head.sha)))?,
                )
            }
            Target::Repository { .. } => {
                let default = if branch.is_none() { self.default_branch()? } else { None };
                self.jobs_of_latest(
                    self.runs(&Wanted {
                        branch: branch.or(default.as_deref()),
                        ..Wanted::default()
                    })?,
                )
            }
        }
    }

    fn history(&self) -> Option<&dyn History> {
        Some(self)
    }
}

impl History for GitHub {
    fn is_linked(&self) -> bool {
        matches!(self.target, Target::Repository { .. })
    }

    /// It asks for no dates, since a list that is filtered ends after 1,000 runs.
    fn runs(&self, wanted: &Wanted<'_>) -> Result<Runs<'_>> {
        let mut filter =
            wanted.branch.map(|branch| format!("&branch={}", encoded(branch))).unwrap_or_default();
        if wanted.only_passed {
            filter += "&status=success";
        }
        let linked = if let Target::Repository { workflow } = &self.target {
            workflow.as_deref()
        } else {
            None
        };
        self.runs_at(wanted.like.and_then(|run| run.workflow.as_deref()).or(linked), &filter)
    }

    fn jobs_of(&self, run: &Run, tries: Tries) -> Result<Vec<RemoteJob>> {
        self.jobs_at(
            run,
            if tries == Tries::All { "jobs?per_page=100&filter=all" } else { "jobs?per_page=100" },
        )
    }

    fn default_branch(&self) -> Result<Option<String>> {
        let url = self.api.parse().map_err(|_| Error::other("this is no valid link"))?;
        Ok(self.client.json::<Repository>(&url)?.default_branch)
    }
}
