//! The way in: a link or a branch, with the credentials of the environment.

use std::env;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use cilog_core::Timestamp;

use crate::address::is_private;
use crate::cache::Cache;
use crate::checkout::Checkout;
use crate::client::Client;
use crate::credentials::{Credential, Settings, is_azure, is_https};
use crate::error::{Error, Result};
use crate::jobs::Jobs;
use crate::link::Link;
use crate::services;
use crate::store::{self, Stored};

/// How long a service may send nothing.
const PATIENCE: Duration = Duration::from_secs(30);

const PUBLIC_SERVICES: [&str; 7] = [
    "github.com",
    "gitlab.com",
    "buildkite.com",
    "copr.fedorainfracloud.org",
    "download.copr.fedorainfracloud.org",
    "firefox-ci-tc.services.mozilla.com",
    "community-tc.services.mozilla.com",
];

/// Asks CI services for jobs and their logs. Each credential goes only to its own origin.
#[derive(Debug, Clone)]
pub struct Fetcher {
    pub(crate) settings: Settings,
    patience: Duration,
    is_guarded: bool,
    cache: Option<Arc<Cache>>,
}

impl Fetcher {
    /// With the sites and credentials that the environment has now, and `CILOG_TIMEOUT` in seconds.
    pub fn from_env() -> Self {
        let seconds = env::var("CILOG_TIMEOUT").ok().and_then(|seconds| seconds.parse().ok());
        let patience = seconds
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
            .unwrap_or(PATIENCE);
        Self { settings: Settings::from_env(), patience, is_guarded: false, cache: None }
    }

    /// For links that others choose, as a bot's are. It then takes only those of the public services and of the sites
    /// that the environment names, and is never led from a public address to a private one.
    #[must_use]
    pub fn guarded(self) -> Self {
        Self { is_guarded: true, ..self }
    }

    /// For a program that is asked about one link again and again. It keeps the last 100 finished logs in temporary files.
    #[must_use]
    pub fn caching(self) -> Self {
        Self { cache: Some(Arc::default()), ..self }
    }

    /// The jobs behind a link. For a whole project, those of the latest runs on `branch`, or else on its default branch.
    pub fn jobs(&self, link: &str, branch: Option<&str>) -> Result<Jobs> {
        let jobs = self.jobs_if_any(link, branch)?;
        jobs.ok_or_else(|| match branch {
            Some(branch) => Error::other(format!("there is no run of the branch `{branch}`; push it, or name another with `--branch`")),
            None => Error::other("the service lists no job there; wait for one to start, or see that your token may read jobs"),
        })
    }

    /// The jobs of the latest runs on a branch of the checkout in `folder`, by default on its current one.
    pub fn jobs_of_checkout(&self, folder: &Path, branch: Option<&str>) -> Result<Jobs> {
        let checkout = Checkout::read(folder, branch)?;
        let on_forge = checkout.project(&self.settings);
        if let Some(project) = &on_forge
            && let Some(jobs) = self.jobs_if_any(project, Some(&checkout.branch))?
        {
            return Ok(jobs);
        }
        let on_jenkins = match self.settings.site("JENKINS_URL") {
            Some(site) => services::project_of(checkout.name(), &site, self)?,
            None => None,
        };
        match (on_jenkins, on_forge) {
            (Some(project), _) => self.jobs(&project, Some(&checkout.branch)),
            (None, Some(_)) => Err(Error::other(format!(
                "there is no run of the branch `{}`; push it, or name another with `--branch`",
                checkout.branch
            ))),
            (None, None) => Err(checkout.unknown_service()),
        }
    }

    /// Stores the logs behind a link in `folder`, but for those that are there. For a whole project, those of its runs `since` then.
    ///
    /// With a `job_name`, only the jobs whose name holds it are stored. `progress` is told the counts so far, from any thread.
    pub fn store(
        &self,
        link: &str,
        folder: &Path,
        since: Option<Timestamp>,
        job_name: Option<&str>,
        progress: &(dyn Fn(&Stored) + Sync),
    ) -> Result<Stored> {
        store::store(&*services::of(&self.allowed(link)?, self), folder, since, job_name, progress)
    }

    fn jobs_if_any(&self, link: &str, branch: Option<&str>) -> Result<Option<Jobs>> {
        let service = services::of(&self.allowed(link)?, self);
        let jobs = service.jobs(branch)?;
        Ok((!jobs.is_empty()).then(|| Jobs::new(service, jobs, self.cache.clone())))
    }

    fn allowed(&self, link: &str) -> Result<Link> {
        let link = Link::parse(link)?;
        let is_public_service =
            is_azure(&link.url) || PUBLIC_SERVICES.iter().any(|host| is_https(&link.url, host));
        if self.is_guarded && !is_public_service && !self.is_own_site(&link) {
            return Err(Error::other(
                "only links of the public CI services are read here, and of the sites in GH_HOST, GITLAB_HOST and JENKINS_URL",
            ));
        }
        Ok(link)
    }

    fn is_own_site(&self, link: &Link) -> bool {
        ["GH_HOST", "GITLAB_HOST", "JENKINS_URL"]
            .iter()
            .any(|name| self.settings.names(name, &link.url))
    }

    pub(crate) fn client(&self, link: &Link, credential: Credential) -> Client {
        let is_inside = || {
            let addresses = link.url.socket_addrs(|| None);
            self.is_own_site(link)
                && addresses
                    .is_ok_and(|addresses| addresses.iter().all(|address| is_private(address.ip())))
        };
        Client::new(credential, self.patience, self.is_guarded && !is_inside())
    }
}
