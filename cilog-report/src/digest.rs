//! What is kept of many jobs: short rows, and their failures.

use std::sync::Arc;

use cilog_core::{Outcome, Summary};

use crate::builds::{Build, Builds};
use crate::failures::{Failure, Failures};
use crate::model::{self, timeline};
use crate::wording::{self, Outcomes, short};

/// So many rows are kept of failed jobs, so many of other jobs with a remark, and so many of the rest. No report has room for more.
const MOST_ROWS: usize = 2_000;

/// Takes any number of jobs, and keeps what a report shows: all of an only job, and rows of many.
///
/// The logs of one build, such as Copr's `backend.log` and `builder-live.log`, are one job if they follow each other.
#[derive(Debug, Clone, Default)]
pub struct Digest {
    builds: Builds,
    /// The job, while there is only one.
    only: Option<Build>,
    outcomes: Outcomes,
    failed_tests: usize,
    rows: Vec<JobRow>,
    /// How many rows of each of those three kinds there have been.
    row_counts: [usize; 3],
    remarks: usize,
    failures: Failures,
    pub(crate) shows_all_steps: bool,
}

/// What a digest has to show.
pub(crate) enum Contents {
    Nothing,
    OneJob(Box<Build>),
    ManyJobs(ManyJobs),
}

pub(crate) struct ManyJobs {
    pub(crate) outcomes: Outcomes,
    pub(crate) failed_tests: usize,
    /// The most frequent first.
    pub(crate) failures: Vec<Arc<Failure>>,
    /// Failed jobs first. Of very many, only the first.
    pub(crate) rows: Vec<JobRow>,
    /// How many jobs have a remark.
    pub(crate) remarks: usize,
}

#[derive(Debug, Clone)]
pub(crate) struct JobRow {
    name: Option<String>,
    pub(crate) source: String,
    pub(crate) outcome: Outcome,
    pub(crate) state: &'static str,
    pub(crate) seconds: Option<f64>,
    pub(crate) failed_step: Option<String>,
    pub(crate) test_totals: Option<String>,
    pub(crate) remark: Option<Remark>,
}

/// The one thing that is most worth knowing of a job, beside its outcome.
#[derive(Debug, Clone)]
pub(crate) enum Remark {
    /// Where to look for a cause that is not in the log.
    See(String),
    /// The error mark that puts a pass in doubt.
    Doubt(String),
    FlakyTests(String),
}

impl JobRow {
    fn of(build: &Build) -> Self {
        let job = &build.job;
        Self {
            name: job.job.as_deref().map(short),
            source: build.cause_log().source.clone(),
            outcome: job.outcome,
            state: wording::state(job),
            seconds: job.seconds,
            failed_step: timeline::label_of_failed_step(job).as_deref().map(short),
            test_totals: model::test_totals(job),
            remark: Remark::of(job),
        }
    }

    pub(crate) fn title(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.source)
    }
}

impl Remark {
    fn of(job: &Summary) -> Option<Self> {
        if let Some(place) = job.see.first().filter(|_| job.outcome.is_failed()) {
            return Some(Self::See(short(place)));
        }
        if let Some(mark) = model::doubt(job) {
            return Some(Self::Doubt(short(&format!("line {}: {}", mark.line, mark.text))));
        }
        let flaky: Vec<&str> =
            model::flaky_tests(job).iter().map(|test| test.id.as_str()).collect();
        (!flaky.is_empty()).then(|| Self::FlakyTests(short(&flaky.join(", "))))
    }
}

impl FromIterator<Summary> for Digest {
    fn from_iter<I: IntoIterator<Item = Summary>>(jobs: I) -> Self {
        let mut digest = Self::default();
        for job in jobs {
            digest.add(job);
        }
        digest
    }
}

impl Digest {
    /// Shows every step of an only job, and not just those that failed or took long.
    #[must_use]
    pub fn all_steps(self, shows_all_steps: bool) -> Self {
        Self { shows_all_steps, ..self }
    }

    /// Adds the next job.
    pub fn add(&mut self, job: Summary) {
        for build in self.builds.add(job) {
            self.add_build(build);
        }
    }

    fn add_build(&mut self, build: Build) {
        self.failures.add(&build, None);
        let row = JobRow::of(&build);
        self.outcomes.add(&build.job);
        let failed_tests = build.job.tests.as_ref().map_or(0, |tests| tests.failed);
        self.failed_tests =
            self.failed_tests.saturating_add(failed_tests.try_into().unwrap_or(usize::MAX));
        self.remarks += usize::from(row.remark.is_some());
        let kind = if row.outcome.is_failed() {
            0
        } else if row.remark.is_some() {
            1
        } else {
            2
        };
        self.row_counts[kind] += 1;
        if self.row_counts[kind] <= MOST_ROWS {
            self.rows.push(row);
        }
        self.only = (self.outcomes.jobs() == 1).then_some(build);
    }

    /// With the jobs that are still held back.
    pub(crate) fn contents(&self) -> Contents {
        let mut digest = self.clone();
        for build in digest.builds.finish() {
            digest.add_build(build);
        }
        let Self { only, outcomes, failed_tests, mut rows, remarks, failures, .. } = digest;
        if let Some(build) = only {
            return Contents::OneJob(Box::new(build));
        }
        if rows.is_empty() {
            return Contents::Nothing;
        }
        rows.sort_by_key(|row| (!row.outcome.is_failed(), !wording::is_failure(row.outcome)));
        Contents::ManyJobs(ManyJobs {
            outcomes,
            failed_tests,
            failures: failures.finish(),
            rows,
            remarks,
        })
    }
}
