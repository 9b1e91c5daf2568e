//! What `--exit-status` makes of the jobs that were read.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use cilog_core::{Outcome, Summary};

/// Is told of each job, from any thread.
#[derive(Default)]
pub(crate) struct Gate {
    has_job: AtomicBool,
    has_failed_job: AtomicBool,
    has_job_without_verdict: AtomicBool,
}

impl Gate {
    pub(crate) fn add(&self, job: &Summary) {
        self.has_job.store(true, Relaxed);
        self.has_failed_job.fetch_or(job.outcome.is_failed(), Relaxed);
        self.has_job_without_verdict.fetch_or(job.outcome == Outcome::Unknown, Relaxed);
    }

    pub(crate) fn status(&self) -> u8 {
        if self.has_failed_job.load(Relaxed) {
            1
        } else if self.has_job_without_verdict.load(Relaxed) || !self.has_job.load(Relaxed) {
            3
        } else {
            0
        }
    }
}
