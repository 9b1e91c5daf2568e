//! What many runs show, which is also the JSON of `cilog report`.

use cilog_core::{Category, Outcome};
use serde::Serialize;

use super::failures::Failure;
use super::flaky::FlakyTest;
use super::trend::SlowerStep;
use super::{History, Run};
use crate::builds::Build;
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
        runs.iter().for_each(|run| outcomes.add(run.outcome));
        let failed = || runs.iter().filter(|it| it.outcome.is_failed());
        Self {
            jobs: runs.len(),
            failed_jobs: failed().count(),
            machine_failures: failed().filter(|it| it.is_the_machines()).count(),
            failures: failures.finish(),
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
    pub(super) fn is_the_machines(&self) -> bool {
        self.outcome == Outcome::Infra
            || matches!(
                self.category,
                Some(Category::Network | Category::Resources | Category::Infra)
            )
    }
}

fn notes(history: &History) -> Vec<String> {
    let count = |is_meant: fn(&&Run) -> bool| history.runs.iter().filter(is_meant).count();
    let notes = [
        (
            count(|it| it.started.is_none()),
            "job",
            "without dates: those are not in first and last seen, nor in the steps' times",
        ),
        (
            count(|it| it.outcome.is_failed() && !it.has_cause),
            "failed job",
            "without a cause in the log",
        ),
        (
            history.old,
            "failed job",
            "stored by an older version, without categories and tests: those are not in the machine's share, nor in the flaky tests",
        ),
        (
            history.tests.without_commit,
            "job",
            "with failed tests and without a commit: there only a retry shows a flaky test",
        ),
        (history.tests.left_out, "failed test", "past the limit, and left out"),
        (history.steps.left_out, "step", "past the limit, and left out"),
    ];
    let notes = notes.into_iter().filter(|(count, ..)| *count > 0);
    notes.map(|(count, noun, what)| format!("{} {what}.", counted(count, noun))).collect()
}
