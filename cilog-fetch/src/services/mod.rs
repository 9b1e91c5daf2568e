//! One file a service, and what they have in common.

mod azure;
mod buildkite;
mod copr;
mod github;
mod gitlab;
mod jenkins;
mod raw;
mod taskcluster;

use std::io::Read;
use std::sync::Arc;

use cilog_core::{Outcome, ServiceJob, Timestamp};
use url::Url;

pub(crate) use self::jenkins::project_of;
use crate::client::Client;
use crate::error::{Error, Kind, Result, unless};
use crate::fetcher::Fetcher;
use crate::link::{Link, is_packed};

/// What one link leads to.
pub(crate) trait Service: Send + Sync {
    /// The jobs that the link names. For a whole project, those of the latest runs on `branch`, or else on its default branch.
    fn jobs(&self, branch: Option<&str>) -> Result<Vec<RemoteJob>>;

    /// The earlier runs, if cilog can list them.
    fn history(&self) -> Option<&dyn History> {
        None
    }
}

pub(crate) type Runs<'h> = Box<dyn Iterator<Item = Result<Run>> + 'h>;

pub(crate) trait History: Sync {
    /// Whether the link is to the whole project, and not to one run or job.
    fn is_linked(&self) -> bool;
    /// The newest first.
    fn runs(&self, wanted: &Wanted<'_>) -> Result<Runs<'_>>;
    fn jobs_of(&self, run: &Run, tries: Tries) -> Result<Vec<RemoteJob>>;
    fn default_branch(&self) -> Result<Option<String>>;

    /// Whether a run's job is the same job as another run's, whatever their names.
    fn has_one_job_a_run(&self) -> bool {
        false
    }
}

#[derive(Default)]
pub(crate) struct Wanted<'w> {
    pub(crate) branch: Option<&'w str>,
    /// Only the runs of the same workflow as this one.
    pub(crate) like: Option<&'w Run>,
    pub(crate) only_passed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tries {
    Latest,
    /// Also the jobs that were run again.
    All,
}

/// A workflow's run, a pipeline or a build.
#[derive(Debug, Clone, Default)]
pub(crate) struct Run {
    /// A later run has a greater one.
    pub(crate) number: u64,
    /// The names of its folder in a store, from the site's down.
    pub(crate) folder: Vec<String>,
    /// The service's id of its workflow, and that workflow's name.
    pub(crate) workflow: Option<String>,
    pub(crate) name: Option<String>,
    pub(crate) branch: Option<String>,
    pub(crate) commit: Option<String>,
    pub(crate) created: Option<Timestamp>,
    /// Once it has ended, a text that changes if any of its jobs is run again.
    pub(crate) ending: Option<String>,
    /// False only if it is certain that none of its jobs has passed.
    pub(crate) may_have_passes: bool,
}

impl Run {
    /// That of a service whose runs are not listed.
    fn in_folder(link: &Link, names: &[&str]) -> Self {
        let host = link.url.host_str().unwrap_or_default();
        Self {
            folder: [host].iter().chain(names).map(|name| (*name).to_owned()).collect(),
            ..Self::default()
        }
    }
}

#[derive(Clone)]
pub(crate) struct RemoteJob {
    pub(crate) run: Run,
    /// Unique in its run.
    pub(crate) id: String,
    /// A link to it alone, which names its log in results.
    pub(crate) source: String,
    /// Nothing for a raw log.
    pub(crate) said: Option<ServiceJob>,
    /// Where its log may be, in the order to try. Empty for a job that has none.
    pub(crate) logs: Vec<Url>,
    pub(crate) has_expired: bool,
    /// If its link leads into an archive, the path in that.
    pub(crate) member: Option<String>,
    pub(crate) client: Client,
}

impl RemoteJob {
    fn new(
        client: &Client,
        run: &Run,
        id: impl ToString,
        source: String,
        mut said: ServiceJob,
        logs: Vec<Url>,
    ) -> Self {
        said.set_fact("url", Some(&source));
        said.set_fact("workflow", run.name.as_ref());
        said.set_fact("commit", run.commit.as_ref());
        said.set_fact("ref", run.branch.as_ref());
        let logs = if said.outcome == Outcome::Skipped { Vec::new() } else { logs };
        Self {
            run: run.clone(),
            id: id.to_string(),
            source,
            said: Some(said),
            logs,
            has_expired: false,
            member: None,
            client: client.clone(),
        }
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.said.as_ref()?.name.as_deref()
    }

    pub(crate) fn outcome(&self) -> Outcome {
        self.said.as_ref().map_or(Outcome::Unknown, |said| said.outcome)
    }

    pub(crate) fn is_running(&self) -> bool {
        self.said.as_ref().is_some_and(|said| said.is_running)
    }

    /// Whether its log can grow no more. Of a raw link, that is known only if the file is packed.
    pub(crate) fn is_finished(&self) -> bool {
        match &self.said {
            Some(said) => said.outcome != Outcome::Unknown,
            None => is_packed(&self.id),
        }
    }

    /// `None` for a job that has written no log.
    pub(crate) fn download(&self) -> Result<Option<Box<dyn Read + Send>>> {
        if self.has_expired {
            return Err(Error::new(
                Kind::Expired,
                "the log has expired or was erased; run the job again for a new one",
            ));
        }
        let may_lack_log = self.is_running() || self.outcome() == Outcome::Cancelled;
        for (index, url) in self.logs.iter().enumerate() {
            let may_be_missing = may_lack_log || index + 1 < self.logs.len();
            let passed_over: &[Kind] = if may_be_missing { &[Kind::NotFound] } else { &[] };
            if let Some(log) = unless(passed_over, self.client.log(url))? {
                return Ok(Some(log));
            }
        }
        Ok(None)
    }
}

/// A job of this system. Without an outcome, it has not ended.
fn said(system: &str, name: String, outcome: Option<Outcome>) -> ServiceJob {
    let mut job = ServiceJob::new(system);
    (job.name, job.outcome, job.is_running) =
        (Some(name), outcome.unwrap_or_default(), outcome.is_none());
    job
}

/// The service whose shape the link has. The more particular shapes come first.
pub(crate) fn of(link: &Link, fetcher: &Fetcher) -> Arc<dyn Service> {
    type Recognise = fn(&Link, &Fetcher) -> Option<Arc<dyn Service>>;
    const SERVICES: [Recognise; 9] = [
        gitlab::of_page,
        github::of_page,
        azure::of,
        copr::of,
        jenkins::of,
        buildkite::of,
        taskcluster::of,
        github::of_repository,
        gitlab::of_project,
    ];
    let service = SERVICES.iter().find_map(|recognise| recognise(link, fetcher));
    service.unwrap_or_else(|| raw::of(link, fetcher))
}
