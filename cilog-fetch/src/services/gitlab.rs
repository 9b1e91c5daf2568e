//! GitLab CI.

use std::collections::HashMap;
use std::sync::Arc;

use cilog_core::{Outcome, ServiceJob, Timestamp};
use serde::Deserialize;
use url::Url;

use super::{History, RemoteJob, Run, Runs, Service, Tries, Wanted, said};
use crate::client::Client;
use crate::error::{Kind, Result, unless};
use crate::fetcher::Fetcher;
use crate::link::{Link, below, decoded, encoded};

/// A pipeline can start another, and that a third.
const DEEPEST_CHILD: usize = 2;

/// How a job's `failure_reason` begins.
const TIME_LIMITS: [&str; 2] = ["job_execution_", "server_timeout_"];
const SERVICE_FAULTS: [&str; 8] = [
    "runner_system_failure",
    "runner_interrupted",
    "no_matching_runner",
    "stuck_",
    "no_updates_",
    "api_failure",
    "scheduler_failure",
    "data_integrity_failure",
];

enum Target {
    Project,
    Pipeline(u64),
    Job(u64),
    MergeRequest(u64),
}

struct GitLab {
    client: Client,
    /// The site's root, which can have a path.
    root: String,
    host: String,
    /// As `group/project`.
    project: String,
    target: Target,
}

#[derive(Deserialize)]
struct Pipeline {
    id: u64,
    project_id: Option<u64>,
    #[serde(rename = "ref")]
    branch: Option<String>,
    sha: Option<String>,
    status: Option<String>,
    created_at: Option<Timestamp>,
    updated_at: Option<Timestamp>,
}

#[derive(Deserialize)]
struct Job {
    id: u64,
    name: String,
    status: String,
    failure_reason: Option<String>,
    started_at: Option<Timestamp>,
    finished_at: Option<Timestamp>,
    erased_at: Option<Timestamp>,
    pipeline: Option<Pipeline>,
}

#[derive(Deserialize)]
struct Bridge {
    downstream_pipeline: Option<Pipeline>,
}

#[derive(Deserialize)]
struct MergeRequest {
    iid: u64,
}

#[derive(Deserialize)]
struct Project {
    id: Option<u64>,
    path_with_namespace: Option<String>,
    default_branch: Option<String>,
}

pub(super) fn of_page(link: &Link, fetcher: &Fetcher) -> Option<Arc<dyn Service>> {
    let parts = link.parts();
    let dash = parts.iter().position(|part| *part == "-")?;
    let target = match &parts[dash + 1..] {
        ["jobs", id] | ["jobs", id, "raw" | "viewer"] => Target::Job(id.parse().ok()?),
        ["pipelines", id, ..] => Target::Pipeline(id.parse().ok()?),
        ["merge_requests", number, ..] => Target::MergeRequest(number.parse().ok()?),
        ["pipelines" | "jobs"] => Target::Project,
        _ => return None,
    };
    new(link, fetcher, dash, target)
}

/// Only a setting can tell a project's link from any other.
pub(super) fn of_project(link: &Link, fetcher: &Fetcher) -> Option<Arc<dyn Service>> {
    let parts = link.parts();
    if parts.len() < 2
        || parts.contains(&"-")
        || link.is_to_file()
        || !fetcher.settings.is_gitlab(&link.url)
    {
        return None;
    }
    new(link, fetcher, parts.len(), Target::Project)
}

/// `length` counts the parts of the project's own link.
fn new(link: &Link, fetcher: &Fetcher, length: usize, target: Target) -> Option<Arc<dyn Service>> {
    let site =
        fetcher.settings.site("GITLAB_HOST").filter(|site| site.origin() == link.url.origin());
    let root_length = site.map_or(0, |url| Link { url }.parts().len());
    let project =
        decoded(link.parts().get(root_length..length)?.join("/").trim_end_matches(".git"));
    let client = fetcher.client(link, fetcher.settings.gitlab(&link.url));
    let host = link.url.host_str()?.to_owned();
    Some(Arc::new(GitLab { client, root: link.up_to(root_length), host, project, target }))
}

fn outcome(status: &str, failure_reason: Option<&str>) -> Option<Outcome> {
    Some(match (status, failure_reason.unwrap_or_default()) {
        ("success", _) => Outcome::Success,
        ("failed", reason) if TIME_LIMITS.iter().any(|start| reason.starts_with(start)) => {
            Outcome::Timeout
        }
        ("failed", reason) if SERVICE_FAULTS.iter().any(|start| reason.starts_with(start)) => {
            Outcome::Infra
        }
        ("failed", _) => Outcome::Failure,
        ("canceled", _) => Outcome::Cancelled,
        ("skipped" | "manual", _) => Outcome::Skipped,
        _ => return None,
    })
}

impl GitLab {
    /// `rest` begins with a slash, or is empty.
    fn url(&self, project: &str, rest: &str) -> Result<Url> {
        below(&self.root, &format!("api/v4/projects/{}{rest}", encoded(project)))
    }

    fn run(&self, pipeline: Pipeline) -> Run {
        let has_ended = pipeline.status.is_some_and(|status| outcome(&status, None).is_some());
        Run {
            number: pipeline.id,
            folder: vec![self.host.clone(), self.project.clone(), pipeline.id.to_string()],
            branch: pipeline.branch,
            commit: pipeline.sha,
            created: pipeline.created_at,
            ending: has_ended
                .then(|| pipeline.updated_at.map_or(0, Timestamp::unix_nanos).to_string()),
            may_have_passes: true,
            ..Run::default()
        }
    }

    fn runs_at(&self, rest: &str) -> Result<Runs<'_>> {
        let pipelines =
            self.client.items(self.url(&self.project, rest)?, |page: Vec<Pipeline>| page);
        Ok(Box::new(pipelines.map(|pipeline| Ok(self.run(pipeline?)))))
    }

    fn job(&self, project: &str, run: &Run, job: Job) -> Result<RemoteJob> {
        let mut said =
            said("gitlab", job.name, outcome(&job.status, job.failure_reason.as_deref()));
        (said.started, said.ended) = (job.started_at, job.finished_at);
        Ok(RemoteJob {
            has_expired: job.erased_at.is_some(),
            ..self.job_of_id(project, run, job.id, said)?
        })
    }

    fn job_of_id(
        &self,
        project: &str,
        run: &Run,
        id: u64,
        mut said: ServiceJob,
    ) -> Result<RemoteJob> {
        said.set_fact("repository", Some(project));
        let source = format!("{}/{project}/-/jobs/{id}", self.root);
        // The API gives a log only for a token, but a public project's page gives it to anyone.
        let log = match self.client.credential.exists() {
            true => self.url(project, &format!("/jobs/{id}/trace"))?,
            false => below(&source, "raw")?,
        };
        Ok(RemoteJob::new(&self.client, run, id, source, said, vec![log]))
    }

    fn one_job(&self, id: u64) -> Result<RemoteJob> {
        let passed_over: &[Kind] =
            if self.client.credential.exists() { &[] } else { &[Kind::Refused] };
        let mut job: Option<Job> = unless(
            passed_over,
            self.client.json(&self.url(&self.project, &format!("/jobs/{id}"))?),
        )?;
        let pipeline = job.as_mut().and_then(|job| job.pipeline.take());
        let run = pipeline.map_or_else(
            || Run { folder: vec![self.host.clone(), self.project.clone()], ..Run::default() },
            |pipeline| self.run(pipeline),
        );
        match job {
            Some(job) => self.job(&self.project, &run, job),
            None => self.job_of_id(&self.project, &run, id, ServiceJob::new("gitlab")),
        }
    }

    /// With those of the pipelines that it has started.
    fn jobs_in(
        &self,
        project: &str,
        pipeline: u64,
        run: &Run,
        tries: Tries,
        depth: usize,
    ) -> Result<Vec<RemoteJob>> {
        let retried = if tries == Tries::All { "&include_retried=true" } else { "" };
        let url =
            self.url(project, &format!("/pipelines/{pipeline}/jobs?per_page=100{retried}"))?;
        let listed = self.client.items(url, |page: Vec<Job>| page);
        let mut jobs: Vec<_> =
            listed.map(|job| self.job(project, run, job?)).collect::<Result<_>>()?;
        // GitLab lists the newest first.
        jobs.sort_by_key(|job| job.id.parse::<u64>().ok());
        number_attempts(&mut jobs, tries);
        if depth == DEEPEST_CHILD {
            return Ok(jobs);
        }
        let url = self.url(project, &format!("/pipelines/{pipeline}/bridges?per_page=100"))?;
        let bridges = self.client.items(url, |page: Vec<Bridge>| page).collect::<Result<Vec<_>>>();
        let bridges = unless(&[Kind::NotFound, Kind::Refused], bridges)?.unwrap_or_default();
        for child in bridges.into_iter().filter_map(|bridge| bridge.downstream_pipeline) {
            let project = self.path_of(child.project_id)?.unwrap_or_else(|| project.to_owned());
            let id = child.id;
            let run = Run { folder: run.folder.clone(), number: run.number, ..self.run(child) };
            jobs.extend(self.jobs_in(&project, id, &run, tries, depth + 1)?);
        }
        Ok(jobs)
    }

    fn path_of(&self, id: Option<u64>) -> Result<Option<String>> {
        let Some(id) = id else { return Ok(None) };
        let project: Project = self.client.json(&self.url(&id.to_string(), "")?)?;
        Ok(project.path_with_namespace.filter(|_| project.id == Some(id)))
    }

    fn jobs_of_first(&self, mut runs: Runs<'_>) -> Result<Vec<RemoteJob>> {
        runs.next().map_or(Ok(Vec::new()), |run| self.jobs_of(&run?, Tries::Latest))
    }

    fn jobs_of_merge_request(&self, number: u64) -> Result<Vec<RemoteJob>> {
        self.jobs_of_first(self.runs_at(&format!("/merge_requests/{number}/pipelines"))?)
    }

    /// A project may run pipelines only for a branch's merge request, under another ref.
    fn jobs_of_branch(&self, branch: Option<&str>) -> Result<Vec<RemoteJob>> {
        let jobs = self.jobs_of_first(self.runs(&Wanted { branch, ..Wanted::default() })?)?;
        let Some(branch) = branch.filter(|_| jobs.is_empty()) else { return Ok(jobs) };
        let url = self.url(
            &self.project,
            &format!("/merge_requests?state=opened&source_branch={}", encoded(branch)),
        )?;
        let requests: Vec<MergeRequest> =
            unless(&[Kind::NotFound], self.client.json(&url))?.unwrap_or_default();
        requests.first().map_or(Ok(jobs), |request| self.jobs_of_merge_request(request.iid))
    }
}

/// A job that is run again is another job of the same name. Only a list of all shows which try each is.
fn number_attempts(jobs: &mut [RemoteJob], tries: Tries) {
    let mut counts = HashMap::new();
    for said in jobs.iter_mut().filter_map(|job| job.said.as_mut()).filter(|_| tries == Tries::All)
    {
        let count = counts.entry(said.name.clone()).or_insert(0);
        *count += 1;
        said.set_fact("attempts", Some(*count).filter(|count| *count > 1));
    }
}

impl Service for GitLab {
    fn jobs(&self, branch: Option<&str>) -> Result<Vec<RemoteJob>> {
        match self.target {
            Target::Job(id) => Ok(vec![self.one_job(id)?]),
            Target::Pipeline(id) => {
                let pipeline =
                    self.client.json(&self.url(&self.project, &format!("/pipelines/{id}"))?)?;
                self.jobs_of(&self.run(pipeline), Tries::Latest)
            }
            Target::MergeRequest(number) => self.jobs_of_merge_request(number),
            Target::Project if branch.is_some() => self.jobs_of_branch(branch),
            Target::Project => self.jobs_of_branch(self.default_branch()?.as_deref()),
        }
    }

    fn history(&self) -> Option<&dyn History> {
        Some(self)
    }
}

impl History for GitLab {
    fn is_linked(&self) -> bool {
        matches!(self.target, Target::Project)
    }

    fn runs(&self, wanted: &Wanted<'_>) -> Result<Runs<'_>> {
        let of_branch =
            wanted.branch.map(|branch| format!("&ref={}", encoded(branch))).unwrap_or_default();
        let passed = if wanted.only_passed { "&status=success" } else { "" };
        self.runs_at(&format!("/pipelines?per_page=100{of_branch}{passed}"))
    }

    fn jobs_of(&self, run: &Run, tries: Tries) -> Result<Vec<RemoteJob>> {
        self.jobs_in(&self.project, run.number, run, tries, 0)
    }

    fn default_branch(&self) -> Result<Option<String>> {
        Ok(self.client.json::<Project>(&self.url(&self.project, "")?)?.default_branch)
    }
}
