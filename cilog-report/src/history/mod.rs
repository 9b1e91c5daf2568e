//! Many runs: how each job fares, the failures, the flaky tests, and the steps that became slower.

mod by_job;
mod findings;
mod flaky;
mod html;
mod jobs;
mod markdown;
mod rise;
mod runs;
mod scripts;
mod text;
mod trend;
mod words;

use cilog_core::{Outcome, Summary, Timestamp};

pub use self::findings::Findings;
use self::flaky::TestRuns;
use self::jobs::Jobs;
use self::runs::{Run, SeenRuns};
use self::trend::StepTimes;
use crate::builds::{Build, Builds};
use crate::failures::Failures;

/// Takes any number of runs, in any order, and keeps a few hundred bytes of each. A run is one job's summary.
///
/// ```
/// let mut history = cilog_report::History::default();
/// for job in cilog_core::Registry::new().summarize(b"baked\n") {
///     history.add(job);
/// }
/// assert_eq!(history.finish().runs(), 1);
/// ```
#[derive(Debug, Default)]
pub struct History {
    since: Option<Timestamp>,
    builds: Builds,
    /// The run, while there is only one.
    only: Option<Build>,
    runs: Vec<Run>,
    seen: SeenRuns,
    jobs: Jobs,
    failures: Failures,
    tests: TestRuns,
    steps: StepTimes,
    /// How many failed runs were stored by a version that knew no categories and no tests.
    old_failures: usize,
    repeated_runs: usize,
    /// How many are left out because nothing shows that they began after `since`.
    undated_runs: usize,
}

impl History {
    /// Leaves out the runs that began before then, or that have no date.
    #[must_use]
    pub fn since(self, time: impl Into<Option<Timestamp>>) -> Self {
        Self { since: time.into(), ..self }
    }

    /// Adds a run, unless it is there already. Give one that was stored to [`Registry::sign_again`](cilog_core::Registry::sign_again) first.
    pub fn add(&mut self, job: Summary) {
        for build in self.builds.add(job) {
            self.add_build(build);
        }
    }

    fn add_build(&mut self, build: Build) {
        let job = &build.job;
        if job.started < self.since {
            self.undated_runs += usize::from(job.started.is_none());
            return;
        }
        if !self.seen.add(job) {
            self.repeated_runs += 1;
            return;
        }
        let index = self.runs.len() as u32;
        let run = Run::of(&build, self.jobs.add(job));
        // A matrix that fails fast cancels many jobs for one failure.
        if job.outcome != Outcome::Cancelled {
            self.failures.add(&build, Some(index));
            self.old_failures +=
                usize::from(job.causes.first().is_some_and(|cause| cause.weight.is_none()));
        }
        self.tests.add(job, index);
        self.steps.add(job, index, run.script);
        self.runs.push(run);
        self.only = (self.runs.len() == 1).then_some(build);
    }

    /// What the runs show together.
    pub fn finish(mut self) -> Findings {
        for build in self.builds.finish() {
            self.add_build(build);
        }
        Findings::of(self)
    }
}
