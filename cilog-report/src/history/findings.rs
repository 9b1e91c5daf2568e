//! What many runs show, which is also the JSON of `cilog report`.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::Serialize;

use super::History;
use super::by_job::{self, FailureRow, JobRow};
use super::flaky::FlakyTest;
use super::jobs::JobName;
use super::runs::{Run, complete_commits};
use super::trend::SlowerStep;
use crate::builds::Build;
use crate::failures::Failure;
use crate::wording::{Outcomes, counted, is_failure};

/// What a [`History`] shows, as text, Markdown, HTML or JSON.
#[derive(Debug, Serialize)]
pub struct Findings {
    #[serde(rename = "jobs")]
    run_count: usize,
    #[serde(rename = "failed_jobs")]
    pub(super) failed_runs: usize,
    /// Those of them that failed for the network, the memory or the disk, or the CI service.
    pub(super) machine_failures: usize,
    pub(super) by_job: Vec<JobRow>,
    pub(super) failures: Vec<FailureRow>,
    pub(super) flaky_tests: Vec<FlakyTest>,
    pub(super) slower_steps: Vec<SlowerStep>,
    /// What the runs cannot tell.
    pub(super) notes: Vec<String>,
    #[serde(skip)]
    pub(super) outcomes: Outcomes,
    #[serde(skip)]
    pub(super) runs: Vec<Run>,
    #[serde(skip)]
    pub(super) only: Option<Build>,
}

impl Findings {
    pub(super) fn of(mut history: History) -> Self {
        let names = std::mem::take(&mut history.jobs).finish(&mut history.runs);
        complete_commits(&mut history.runs);
        let notes = notes(&history, &names);
        let History { only, runs, failures, tests, steps, .. } = history;
        let mut outcomes = Outcomes::default();
        for run in &runs {
            outcomes.add_ended(run.outcome);
        }
        let failed = || runs.iter().filter(|run| is_failure(run.outcome));
        let mut failures: Vec<Failure> =
            failures.finish().into_iter().map(Arc::unwrap_or_clone).collect();
        failures.sort_by_key(|failure| Reverse((failure.count, failure.last_seen)));
        let (by_job, failures) = by_job::tables(&names, &runs, failures);
        Self {
            run_count: runs.len(),
            failed_runs: failed().count(),
            machine_failures: failed().filter(|run| run.failed_for_the_machine()).count(),
            by_job,
            failures,
            flaky_tests: tests.flaky(&runs, &names),
            slower_steps: steps.slower(&runs, &names),
            notes,
            outcomes,
            runs,
            only,
        }
    }

    /// How many runs they rest on.
    pub fn runs(&self) -> usize {
        self.run_count
    }

    /// One line of JSON.
    pub fn json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}

fn notes(history: &History, names: &[JobName]) -> Vec<String> {
    let runs =
        |is_meant: &dyn Fn(&Run) -> bool| history.runs.iter().filter(|run| is_meant(run)).count();
    let notes = [
        (
            runs(&|run| names[run.job as usize].known_by.is_some()),
            "run",
            "did not fully name a job, so cilog told the jobs apart by the commands that they ran",
        ),
        (history.repeated_runs, "run", "came twice, and counted once"),
        (history.undated_runs, "run", "had no date to compare, and did not count"),
        (
            runs(&|run| run.place.started.is_none()),
            "run",
            "had no date, and did not count for anything over time",
        ),
        (
            runs(&|run| is_failure(run.outcome) && run.place.line.is_none()),
            "failed run",
            "showed no cause in the log",
        ),
        (
            history.old_failures,
            "failed run",
            "came from an older version of cilog, which stored no categories and no tests",
        ),
        (
            history.tests.without_commit,
            "run",
            "had failed tests and no commit, so only a retry could show a flaky test there",
        ),
        (history.tests.left_out, "failed test", "came past the limit, and did not count"),
        (history.steps.left_out, "step", "came past the limit, and did not count"),
    ];
    let notes = notes.into_iter().filter(|(count, ..)| *count > 0);
    notes.map(|(count, noun, words)| format!("{} {words}.", counted(count, noun))).collect()
}
