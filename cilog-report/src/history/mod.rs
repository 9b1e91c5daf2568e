//! Many runs: their failures, their flaky tests, and the steps that became slower.

mod findings;
mod flaky;
mod html;
mod markdown;
mod plots;
mod text;
mod trend;
mod words;

use std::collections::HashMap;

use cilog_core::{Category, Outcome, Summary, Timestamp};

pub use self::findings::Findings;
use self::flaky::TestRuns;
use self::trend::StepTimes;
use crate::builds::{Build, Builds};
use crate::failures::{self, Failures};
use crate::wording::short;

/// Takes any number of jobs, in any order, and keeps a few hundred bytes of each.
///
/// ```
/// let mut history = cilog_report::History::default();
/// for job in cilog_core::Registry::new().summarize(b"baked\n") {
///     history.add(job);
/// }
/// assert!(history.finish().json().starts_with(r#"{"jobs":1,"#));
/// ```
#[derive(Debug, Default)]
pub struct History {
    builds: Builds,
    /// The job, while there is only one.
    only: Option<Build>,
    runs: Vec<Run>,
    /// The jobs' names, and the index of each by its repository and its name, or else its format.
    names: Vec<Option<String>>,
    name_indexes: HashMap<(Option<String>, String), u32>,
    failures: Failures,
    tests: TestRuns,
    steps: StepTimes,
    /// How many failed jobs were stored by a version that knew no categories and no tests.
    old_failures: usize,
    since: Option<Timestamp>,
}

/// One run of a job.
#[derive(Debug)]
struct Run {
    job: u32,
    started: Option<Timestamp>,
    outcome: Outcome,
    category: Option<Category>,
    has_cause: bool,
}

impl History {
    /// Leaves out the runs that began before then, or that have no date.
    #[must_use]
    pub fn since(self, time: impl Into<Option<Timestamp>>) -> Self {
        Self { since: time.into(), ..self }
    }

    /// Adds a job. Give one that was stored to [`Registry::sign_again`](cilog_core::Registry::sign_again) first.
    pub fn add(&mut self, job: Summary) {
        for build in self.builds.add(job) {
            self.add_build(build);
        }
    }

    fn add_build(&mut self, build: Build) {
        let (job, cause) = (&build.job, build.job.causes.first());
        if job.started < self.since {
            return;
        }
        let identity =
            (job.fact("repository").map(short), short(job.job.as_ref().unwrap_or(&job.format)));
        let index = *self.name_indexes.entry(identity).or_insert_with(|| {
            self.names.push(job.job.as_deref().map(short));
            self.names.len() as u32 - 1
        });
        let run = Run {
            job: index,
            started: job.started,
            outcome: job.outcome,
            category: failures::category(job),
            has_cause: cause.is_some(),
        };
        if cause.is_some_and(|cause| cause.weight.is_none()) {
            self.old_failures += 1;
        }
        self.failures.add(&build);
        self.tests.add(job, &run);
        self.steps.add(job, &run);
        self.runs.push(run);
        self.only = (self.runs.len() == 1).then_some(build);
    }

    /// What the jobs show together.
    pub fn finish(mut self) -> Findings {
        for build in self.builds.finish() {
            self.add_build(build);
        }
        Findings::of(self)
    }
}
