//! What is kept of many jobs: a row each, and their failures by signature.

use std::collections::{BTreeMap, HashMap};

use cilog_core::{Outcome, Problem, Summary};

use super::wording;

/// A failure names this many of its jobs.
const EXAMPLES: usize = 3;

#[derive(Default)]
pub(crate) struct Digest {
    /// The job, while there is only one.
    pub(super) only: Option<Summary>,
    pub(super) rows: Vec<JobRow>,
    failures: Vec<Failure>,
    by_signature: HashMap<String, usize>,
}

pub(super) struct JobRow {
    pub(super) title: String,
    pub(super) source: String,
    pub(super) outcome: Outcome,
    pub(super) seconds: Option<f64>,
    pub(super) failed_step: Option<String>,
    /// Where to look for a cause that is not in the log.
    pub(super) see: Option<String>,
}

/// The jobs that have one first cause.
pub(super) struct Failure {
    pub(super) cause: Problem,
    pub(super) count: usize,
    /// Of the first few, the name and `source:line`.
    pub(super) places: Vec<String>,
}

impl Digest {
    pub(crate) fn add(&mut self, job: Summary) {
        if let Some(cause) = job.causes.first() {
            let index =
                *self.by_signature.entry(cause.signature.clone()).or_insert(self.failures.len());
            if index == self.failures.len() {
                self.failures.push(Failure { cause: cause.clone(), count: 0, places: Vec::new() });
            }
            let failure = &mut self.failures[index];
            failure.count += 1;
            failure.places.extend((failure.count <= EXAMPLES).then(|| {
                let place = format!("{}:{}", job.source, cause.line);
                job.job.as_ref().map_or(place.clone(), |name| format!("{name}, {place}"))
            }));
        }
        self.rows.push(JobRow {
            title: wording::title(&job).to_owned(),
            source: job.source.clone(),
            outcome: job.outcome,
            seconds: job.seconds,
            failed_step: job.failed_step.clone(),
            see: job.see.first().filter(|_| job.outcome.is_failed()).cloned(),
        });
        self.only = (self.rows.len() == 1).then_some(job);
    }

    /// The most frequent first.
    pub(super) fn failures(&self) -> Vec<&Failure> {
        let mut failures: Vec<_> = self.failures.iter().collect();
        failures.sort_by_key(|failure| std::cmp::Reverse(failure.count));
        failures
    }

    /// `5 jobs: 2 failed, 3 passed`
    pub(super) fn totals(&self) -> String {
        let mut counts = BTreeMap::new();
        self.rows.iter().for_each(|row| {
            *counts.entry(wording::verdict(row.outcome).to_lowercase()).or_insert(0) += 1
        });
        let counts: Vec<_> =
            counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        format!("{}: {}", wording::counted(self.rows.len(), "job"), counts.join(", "))
    }
}
