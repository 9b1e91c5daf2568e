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

use super::{Run, short};
use crate::steady;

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
    pub(super) runs: Vec<(Option<Timestamp>, Fared)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Fared {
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
            runs.sort_by_key(|it| it.started);
            let (mut at_commit, mut failed_in) =
                (HashMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
            for run in runs.iter() {
                at_commit.entry(run.commit).or_default().push(run);
                run.failures
                    .iter()
                    .for_each(|(test, _)| failed_in.entry(*test).or_default().push(run));
            }
            for (test, mut failed) in failed_in {
                let is_retried = failed.iter().any(|run| run.fared(test, 0) == Fared::Retried);
                let reach = failed.iter().map(|it| it.reach).max().unwrap_or(0);
                failed.sort_by_key(|it| (it.commit, Reverse(it.reach)));
                failed.dedup_by_key(|it| it.commit);
                let has_passed_too = |run: &&TestRun| {
                    run.commit.is_some()
                        && at_commit[&run.commit]
                            .iter()
                            .any(|it| it.fared(test, run.reach) == Fared::Passed)
                };
                if is_retried || failed.iter().any(has_passed_too) {
                    let fared: Vec<_> =
                        runs.iter().map(|run| (run.started, run.fared(test, reach))).collect();
                    let count = |wanted| fared.iter().filter(|(_, it)| *it == wanted).count();
                    all.push(FlakyTest {
                        id: self.ids[test as usize].clone(),
                        job: names[*job as usize].clone(),
                        failed: count(Fared::Failed) + count(Fared::Retried),
                        passed: count(Fared::Passed),
                        retried: count(Fared::Retried),
                        runs: fared[fared.len().saturating_sub(GRID_RUNS)..].to_vec(),
                    });
                }
            }
        }
        all.sort_by_key(|it| Reverse(it.failed));
        all
    }
}

impl TestRun {
    fn fared(&self, test: u32, reach: u64) -> Fared {
        match self.failures.binary_search_by_key(&test, |it| it.0) {
            Ok(index) if self.failures[index].1 => Fared::Retried,
            Ok(_) => Fared::Failed,
            Err(_) if self.is_whole && self.reach >= reach => Fared::Passed,
            Err(_) => Fared::Unknown,
        }
    }
}
