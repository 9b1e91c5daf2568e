//! What many runs show, which is also the JSON of `cilog report`.

use std::cmp::Reverse;
use std::sync::Arc;

use cilog_core::{Category, Outcome};
use serde::Serialize;

use super::flaky::FlakyTest;
use super::trend::SlowerStep;
use super::{History, Run};
use crate::builds::Build;
use crate::failures::Failure;
use crate::wording::{Outcomes, counted};

/// What a [`History`] shows, as text, Markdown, HTML or JSON.
#[derive(Debug, Serialize)]
pub struct Findings {
    jobs: usize,
    pub(super) failed_jobs: usize,
    /// Those of them that failed for the network, the memory or the disk, or the CI service.
    pub(super) machine_failures: usize,
    pub(super) failures: Vec<Failure>,
    pub(super) flaky_tests: Vec<FlakyTest>,
    pub(super) slower_steps: Vec<SlowerStep>,
    /// What the jobs cannot tell.
    pub(super) notes: Vec<String>,
    #[serde(skip)]
    pub(super) outcomes: Outcomes,
    #[serde(skip)]
    pub(super) runs: Vec<Run>,
    #[serde(skip)]
    pub(super) only: Option<Build>,
}

impl Findings {
    pub(super) fn of(history: History) -> Self {
        let notes = notes(&history);
        let History { only, runs, names, failures, tests, steps, .. } = history;
        let mut outcomes = Outcomes::default();
        for run in &runs {
            outcomes.add_ended(run.outcome);
        }
        let failed = || runs.iter().filter(|run| run.outcome.is_failed());
        let mut failures: Vec<Failure> =
            failures.finish().into_iter().map(Arc::unwrap_or_clone).collect();
        failures.sort_by_key(|failure| Reverse((failure.count, failure.last_seen)));
        Self {
            jobs: runs.len(),
            failed_jobs: failed().count(),
            machine_failures: failed().filter(|run| run.failed_for_the_machine()).count(),
            failures,
            flaky_tests: tests.flaky(&names),
            slower_steps: steps.slower(&names),
            notes,
            outcomes,
            runs,
            only,
        }
    }

    /// One line of JSON.
    pub fn json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}

impl Run {
    fn failed_for_the_machine(&self) -> bool {
        self.outcome == Outcome::Infra
            || matches!(
                self.category,
                Some(Category::Network | Category::Resources | Category::Infra)
            )
    }
}

fn notes(history: &History) -> Vec<String> {
    let mut notes = Vec::new();
    let mut note = |count: usize, noun: &str, words: &str| {
        if count > 0 {
            notes.push(format!("{} {words}.", counted(count, noun)));
        }
    };
    let undated = history.runs.iter().filter(|run| run.started.is_none()).count();
    note(
        undated,
        "job",
        "without dates: those are not in first and last seen, nor in the steps' times",
    );
    let unexplained =
        history.runs.iter().filter(|run| run.outcome.is_failed() && !run.has_cause).count();
    note(unexplained, "failed job", "without a cause in the log");
    note(
        history.old_failures,
        "failed job",
        "stored by an older version, without categories and tests: those count neither as failures of the machine nor for flaky tests",
    );
    note(
        history.tests.without_commit,
        "job",
        "with failed tests and without a commit: there only a retry shows a flaky test",
    );
    note(history.tests.left_out, "failed test", "past the limit, and left out");
    note(history.steps.left_out, "step", "past the limit, and left out");
    notes
}
