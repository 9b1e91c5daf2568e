//! The tests that passed on a retry, or that both failed and passed at one commit in one job.
//!
//! Many runners name only their failures. So a test has passed in a run that does not name it, if that run got as far as one
//! in which it failed.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use cilog_core::limits::FAILED_TESTS;
use cilog_core::{Outcome, Summary, TestStatus, Timestamp};
use serde::Serialize;

use super::Run;
use crate::steady;
use crate::wording::short;

/// Past these, further tests and failures are left out.
const TESTS: usize = 100_000;
const FAILURES: usize = 4_000_000;
/// A grid shows this many of a job's last runs.
const GRID_RUNS: usize = 60;

#[derive(Debug, Default)]
pub(super) struct TestRuns {
    ids: Vec<String>,
    indexes: HashMap<u64, u32>,
    by_job: BTreeMap<u32, Vec<TestRun>>,
    failures: usize,
    pub(super) left_out: usize,
    pub(super) without_commit: usize,
}

#[derive(Debug)]
struct TestRun {
    started: Option<Timestamp>,
    commit: Option<u64>,
    /// How many tests ran; all, in a job that passed.
    reach: u64,
    /// Whether it names all that failed.
    is_whole: bool,
    /// Sorted, each with whether it passed on a retry.
    failures: Vec<(u32, bool)>,
}

#[derive(Debug, Serialize)]
pub(super) struct FlakyTest {
    pub(super) id: String,
    pub(super) job: Option<String>,
    /// Each run counts once, and one with a retry as failed.
    pub(super) failed: usize,
    pub(super) passed: usize,
    pub(super) retried: usize,
    #[serde(skip)]
    pub(super) runs: Vec<(Option<Timestamp>, RunResult)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum RunResult {
    Passed,
    Retried,
    Failed,
    Unknown,
}

fn hash(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
}

impl TestRuns {
    pub(super) fn add(&mut self, job: &Summary, run: &Run) {
        let Some(tests) = &job.tests else { return };
        let mut failures = Vec::new();
        for test in &tests.failures {
            let key = hash(&steady::test_id(&test.id));
            if self.failures >= FAILURES
                || (self.ids.len() >= TESTS && !self.indexes.contains_key(&key))
            {
                self.left_out += 1;
                continue;
            }
            let index = self.indexes.entry(key).or_insert_with(|| {
                self.ids.push(short(&test.id));
                self.ids.len() as u32 - 1
            });
            failures.push((*index, test.status == TestStatus::Flaky));
            self.failures += 1;
        }
        let is_whole = failures.len() < FAILED_TESTS && failures.len() as u64 >= tests.failed;
        failures.sort_unstable();
        let commit = job.fact("commit").map(hash);
        self.without_commit += usize::from(commit.is_none() && tests.failed > 0);
        let has_passed = job.outcome == Outcome::Success && tests.failed == 0;
        let reach = if has_passed {
            u64::MAX
        } else {
            tests.passed.saturating_add(tests.failed).saturating_add(tests.flaky)
        };
        self.by_job.entry(run.job).or_default().push(TestRun {
            started: run.started,
            commit,
            reach,
            is_whole,
            failures,
        });
    }

    /// Those that failed most often first.
    pub(super) fn flaky(mut self, names: &[Option<String>]) -> Vec<FlakyTest> {
        let mut all = Vec::new();
        for (job, runs) in &mut self.by_job {
            runs.sort_by_key(|run| run.started);
            let mut at_commit: HashMap<Option<u64>, Vec<&TestRun>> = HashMap::new();
            let mut failed_in: BTreeMap<u32, Vec<&TestRun>> = BTreeMap::new();
            for run in runs.iter() {
                at_commit.entry(run.commit).or_default().push(run);
                for (test, _) in &run.failures {
                    failed_in.entry(*test).or_default().push(run);
                }
            }
            for (test, failed_runs) in failed_in {
                let reach = failed_runs.iter().map(|run| run.reach).max().unwrap_or(0);
                if !is_flaky(test, failed_runs, &at_commit) {
                    continue;
                }
                let results: Vec<_> =
                    runs.iter().map(|run| (run.started, run.result_of(test, reach))).collect();
                let count = |wanted| results.iter().filter(|(_, result)| *result == wanted).count();
                all.push(FlakyTest {
                    id: self.ids[test as usize].clone(),
                    job: names[*job as usize].clone(),
                    failed: count(RunResult::Failed) + count(RunResult::Retried),
                    passed: count(RunResult::Passed),
                    retried: count(RunResult::Retried),
                    runs: results[results.len().saturating_sub(GRID_RUNS)..].to_vec(),
                });
            }
        }
        all.sort_by_key(|test| Reverse(test.failed));
        all
    }
}

fn is_flaky(
    test: u32,
    mut failed_runs: Vec<&TestRun>,
    at_commit: &HashMap<Option<u64>, Vec<&TestRun>>,
) -> bool {
    if failed_runs.iter().any(|run| run.result_of(test, 0) == RunResult::Retried) {
        return true;
    }
    // Of each commit, the failed run that got furthest is the one to match.
    failed_runs.sort_by_key(|run| (run.commit, Reverse(run.reach)));
    failed_runs.dedup_by_key(|run| run.commit);
    failed_runs.iter().filter(|failed| failed.commit.is_some()).any(|failed| {
        at_commit[&failed.commit]
            .iter()
            .any(|other| other.result_of(test, failed.reach) == RunResult::Passed)
    })
}

impl TestRun {
    fn result_of(&self, test: u32, reach: u64) -> RunResult {
        match self.failures.binary_search_by_key(&test, |(failed, _)| *failed) {
            Ok(index) if self.failures[index].1 => RunResult::Retried,
            Ok(_) => RunResult::Failed,
            Err(_) if self.is_whole && self.reach >= reach => RunResult::Passed,
            Err(_) => RunResult::Unknown,
        }
    }
}
