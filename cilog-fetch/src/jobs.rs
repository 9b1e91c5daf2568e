//! The jobs behind a link, as inputs whose logs are downloaded when their turn comes.

use std::fmt;
use std::sync::Arc;

use cilog_core::Outcome;
use cilog_input::Input;

use crate::cache::Cache;
use crate::error::Result;
use crate::green::last_passes;
use crate::services::{RemoteJob, Service};

/// Whose logs are downloaded. The other jobs are known by the service's word alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Logs {
    /// Those that have failed or still run, and an only job in any case.
    OfFailedJobs,
    /// Every job's.
    OfAllJobs,
    /// Every job's, and those of the failed jobs first.
    OfFailedJobsFirst,
}

/// The jobs of a run, or of several.
#[derive(Clone)]
pub struct Jobs {
    service: Arc<dyn Service>,
    jobs: Vec<RemoteJob>,
    cache: Option<Arc<Cache>>,
}

impl Jobs {
    pub(crate) fn new(
        service: Arc<dyn Service>,
        jobs: Vec<RemoteJob>,
        cache: Option<Arc<Cache>>,
    ) -> Self {
        Self { service, jobs, cache }
    }

    /// An input for each job.
    pub fn inputs(&self, logs: Logs) -> Vec<Input> {
        let input = |job: &RemoteJob| {
            let has_passed = matches!(job.outcome(), Outcome::Success | Outcome::Skipped);
            let wants_log = logs != Logs::OfFailedJobs || self.jobs.len() == 1 || !has_passed;
            let (later, cache) = (job.clone(), self.cache.clone());
            let mut input = Input::download(&job.source, move || match cache {
                _ if !wants_log => Ok(None),
                Some(cache) => cache.download(&later),
                None => Ok(later.download()?),
            });
            if let Some(member) = &job.member {
                input = input.only_member(member);
            }
            job.said.clone().into_iter().fold(input, Input::with_service_job)
        };
        let mut jobs: Vec<_> = self.jobs.iter().collect();
        jobs.sort_by_key(|job| logs == Logs::OfFailedJobsFirst && !job.outcome().is_failed());
        jobs.into_iter().map(input).collect()
    }

    /// Only those that have failed, or all if none has.
    #[must_use]
    pub fn failed(mut self) -> Self {
        if self.jobs.iter().any(|job| job.outcome().is_failed()) {
            self.jobs.retain(|job| job.outcome().is_failed());
        }
        self
    }

    /// The two sides of a diff: the inputs of the [last passes](Self::last_passes), and those of the [failed](Self::failed) jobs.
    pub fn green_and_red(self) -> Result<(Vec<Input>, Vec<Input>)> {
        let red = self.failed();
        Ok((red.last_passes()?.inputs(Logs::OfAllJobs), red.inputs(Logs::OfAllJobs)))
    }

    /// For each job, the last run of it that passed: on its branch, or else on the default branch.
    ///
    /// It is an error if there is none for any.
    pub fn last_passes(&self) -> Result<Self> {
        Ok(Self { jobs: last_passes(&*self.service, &self.jobs)?, ..self.clone() })
    }
}

impl fmt::Debug for Jobs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.jobs.iter().map(|job| &job.source)).finish()
    }
}
