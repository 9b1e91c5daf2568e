//! The jobs behind a link, as inputs whose logs are downloaded when their turn comes.

use std::fmt;
use std::sync::Arc;

use cilog_core::Outcome;
use cilog_input::Input;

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
}

/// The jobs of a run, or of several.
#[derive(Clone)]
pub struct Jobs {
    service: Arc<dyn Service>,
    jobs: Vec<RemoteJob>,
}

impl Jobs {
    pub(crate) fn new(service: Arc<dyn Service>, jobs: Vec<RemoteJob>) -> Self {
        Self { service, jobs }
    }

    /// An input for each job.
    pub fn inputs(&self, logs: Logs) -> Vec<Input> {
        let input = |job: &RemoteJob| {
            let has_passed = matches!(job.outcome(), Outcome::Success | Outcome::Skipped);
            let wants_log = logs == Logs::OfAllJobs || self.jobs.len() == 1 || !has_passed;
            let later = job.clone();
            let input = Input::download(&job.source, move || {
                if wants_log { Ok(later.download()?) } else { Ok(None) }
            });
            job.said.clone().into_iter().fold(input, Input::with_service_job)
        };
        self.jobs.iter().map(input).collect()
    }

    /// Only those that have failed, or all if none has.
    #[must_use]
    pub fn failed(mut self) -> Self {
        if self.jobs.iter().any(|job| job.outcome().is_failed()) {
            self.jobs.retain(|job| job.outcome().is_failed());
        }
        self
    }

    /// For each job, the last run of it that passed: on its branch, or else on the default branch.
    ///
    /// It is an error if there is none for any.
    pub fn last_passes(&self) -> Result<Self> {
        Ok(Self::new(Arc::clone(&self.service), last_passes(&*self.service, &self.jobs)?))
    }
}

impl fmt::Debug for Jobs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.jobs.iter().map(|job| &job.source)).finish()
    }
}
