//! The tests that passed on a retry, or that both failed and passed at one commit in one job.
//!
//! A summary names only its failures. So a test has passed in a run that does not name it, if that run ran as many tests as
//! one in which it failed. With fewer, the test may have been skipped, or the run may have stopped before it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use cilog_core::limits::FAILED_TESTS;
use cilog_core::{Outcome, Summary, TestStatus};
use serde::Serialize;

use super::jobs::JobName;
use super::runs::{Place, Run, commit};
use crate::steady::{self, hash};
use crate::wording::short;

/// Past these, further tests and failures are left out.
const TESTS: usize = 100_000;
const FAILURES: usize = 4_000_000;
/// So many of the costliest tests get a strip of their job's runs, of at most so many cells.
pub(super) const STRIPS: usize = 50;
const CELLS: usize = 60;

#[derive(Debug, Default)]
pub(super) struct TestRuns {
    ids: Vec<String>,
    indexes: HashMap<u64, u32>,
    all: Vec<TestRun>,
    failures: usize,
    pub(super) left_out: usize,
    pub(super) without_commit: usize,
}

#[derive(Debug)]
struct TestRun {
    /// Its index in the history.
    run: u32,
    /// How many tests ran. It is the greatest number in a job whose tests all passed at once, since some runners then print no count.
    ran: u64,
    /// Whether it names all that failed.
    is_whole: bool,
    /// Sorted by test.
    failures: Vec<TestFailure>,
}

#[derive(Debug, Clone, Copy)]
struct TestFailure {
    test: u32,
    was_retried: bool,
    line: usize,
}

#[derive(Debug, Serialize)]
pub(super) struct FlakyTest {
    pub(super) id: String,
    #[serde(flatten)]
    pub(super) name: JobName,
    /// The runs in which it flaked, those with a retry among them.
    pub(super) failed: usize,
    pub(super) passed: usize,
    pub(super) retried: usize,
    /// The runs in which it failed and never passed at that commit, so that it may have been broken.
    pub(super) broken: usize,
    /// All in which it failed or was retried, in the order of time.
    pub(super) runs: Vec<FailedRun>,
    #[serde(skip)]
    pub(super) strip: Strip,
    /// What its strip is made from: its job, its index, and how many tests ran when it flaked.
    #[serde(skip)]
    origin: (u32, u32, u64),
}

#[derive(Debug, Serialize)]
pub(super) struct FailedRun {
    #[serde(flatten)]
    pub(super) place: Place,
    status: TestStatus,
    is_flake: bool,
}

/// All of a job's runs in their order. A cell has the worst result of its runs.
#[derive(Debug, Default)]
pub(super) struct Strip {
    pub(super) cells: Vec<RunResult>,
    pub(super) runs_a_cell: usize,
}

/// The worst comes last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum RunResult {
    Unknown,
    Passed,
    Broken,
    Retried,
    Flaked,
}

impl TestRuns {
    pub(super) fn add(&mut self, job: &Summary, run: u32) {
        let Some(tests) = &job.tests else { return };
        let mut failures = Vec::new();
        for result in &tests.failures {
            let key = hash(steady::test_id(&result.id));
            if self.failures >= FAILURES
                || (self.ids.len() >= TESTS && !self.indexes.contains_key(&key))
            {
                self.left_out += 1;
                continue;
            }
            let test = *self.indexes.entry(key).or_insert_with(|| {
                self.ids.push(short(&result.id));
                self.ids.len() as u32 - 1
            });
            failures.push(TestFailure {
                test,
                was_retried: result.status == TestStatus::Flaky,
                line: result.line,
            });
            self.failures += 1;
        }
        let is_whole = failures.len() < FAILED_TESTS && failures.len() as u64 >= tests.failed;
        failures.sort_by_key(|failure| (failure.test, failure.was_retried));
        failures.dedup_by_key(|failure| failure.test);
        self.without_commit += usize::from(commit(job).is_none() && tests.failed > 0);
        let ran = match (job.outcome, tests.failed, tests.skipped, tests.flaky) {
            (Outcome::Success, 0, 0, 0) => u64::MAX,
            _ => tests.passed.saturating_add(tests.failed).saturating_add(tests.flaky),
        };
        self.all.push(TestRun { run, ran, is_whole, failures });
    }

    /// Those that failed the most runs first. A retry costs less, since its run goes on.
    pub(super) fn flaky(mut self, runs: &[Run], names: &[JobName]) -> Vec<FlakyTest> {
        let run_of = |test_run: &TestRun| &runs[test_run.run as usize];
        self.all.sort_by_key(|test_run| (run_of(test_run).job, run_of(test_run).place.started));
        let of_jobs = self.all.chunk_by(|one, other| run_of(one).job == run_of(other).job);
        let jobs: BTreeMap<u32, JobTests<'_>> =
            of_jobs.map(|all| (run_of(&all[0]).job, JobTests::new(all, runs))).collect();

        let mut flaky = Vec::new();
        for (job, tests) in &jobs {
            let mut failed_in: BTreeMap<u32, Vec<(&TestRun, TestFailure)>> = BTreeMap::new();
            for test_run in tests.all {
                for failure in &test_run.failures {
                    failed_in.entry(failure.test).or_default().push((test_run, *failure));
                }
            }
            for (test, failures) in failed_in {
                flaky.extend(tests.if_flaky(
                    &failures,
                    &self.ids[test as usize],
                    &names[*job as usize],
                ));
            }
        }
        flaky.sort_by_key(|test| {
            Reverse((
                test.failed - test.retried,
                test.retried,
                test.runs.last().map(|run| run.place.started),
            ))
        });
        for test in flaky.iter_mut().take(STRIPS) {
            test.strip = jobs[&test.origin.0].strip(test);
        }
        flaky
    }
}

/// The runs of one job that have tests.
struct JobTests<'r> {
    /// In the order of time.
    all: &'r [TestRun],
    runs: &'r [Run],
    /// Of those that name all their failures: how many tests each ran, sorted, and each commit's, the one that ran most first.
    sorted_counts: Vec<u64>,
    at_commit: HashMap<&'r str, Vec<&'r TestRun>>,
}

impl<'r> JobTests<'r> {
    fn new(all: &'r [TestRun], runs: &'r [Run]) -> Self {
        let mut whole: Vec<&TestRun> = all.iter().filter(|test_run| test_run.is_whole).collect();
        whole.sort_by_key(|test_run| test_run.ran);
        let mut at_commit: HashMap<&str, Vec<&TestRun>> = HashMap::new();
        for test_run in whole.iter().rev() {
            if let Some(commit) = &runs[test_run.run as usize].place.commit {
                at_commit.entry(commit).or_default().push(test_run);
            }
        }
        Self {
            all,
            runs,
            sorted_counts: whole.iter().map(|test_run| test_run.ran).collect(),
            at_commit,
        }
    }

    fn if_flaky(
        &self,
        failures: &[(&TestRun, TestFailure)],
        id: &str,
        name: &JobName,
    ) -> Option<FlakyTest> {
        let test = failures[0].1.test;
        // For each commit, the most tests that ran in a run where this one did not fail for good.
        let mut best_passes: HashMap<&str, Option<u64>> = HashMap::new();
        let mut are_flakes = Vec::new();
        for (test_run, failure) in failures {
            let commit = self.runs[test_run.run as usize].place.commit.as_deref();
            let best_pass = commit.and_then(|commit| {
                *best_passes.entry(commit).or_insert_with(|| self.best_pass(commit, test))
            });
            are_flakes.push(failure.was_retried || best_pass >= Some(test_run.ran));
        }
        let flakes = || {
            failures
                .iter()
                .zip(&are_flakes)
                .filter(|(_, is_flake)| **is_flake)
                .map(|(failure, _)| failure)
        };
        let needed = flakes().map(|(test_run, _)| test_run.ran).min()?;

        let ran_enough =
            self.sorted_counts.len() - self.sorted_counts.partition_point(|ran| *ran < needed);
        let failed_among_those = failures
            .iter()
            .filter(|(test_run, _)| test_run.is_whole && test_run.ran >= needed)
            .count();
        let run = |((test_run, failure), is_flake): (&(&TestRun, TestFailure), &bool)| {
            let mut place = self.runs[test_run.run as usize].place.clone();
            place.line = Some(failure.line);
            let status = if failure.was_retried { TestStatus::Flaky } else { TestStatus::Failed };
            FailedRun { place, status, is_flake: *is_flake }
        };
        Some(FlakyTest {
            id: id.to_owned(),
            name: name.clone(),
            failed: flakes().count(),
            passed: ran_enough - failed_among_those,
            retried: flakes().filter(|(_, failure)| failure.was_retried).count(),
            broken: failures.len() - flakes().count(),
            runs: failures.iter().zip(&are_flakes).map(run).collect(),
            strip: Strip::default(),
            origin: (self.runs[self.all[0].run as usize].job, test, needed),
        })
    }

    fn best_pass(&self, commit: &str, test: u32) -> Option<u64> {
        let has_passed = |test_run: &&&TestRun| {
            test_run.failure_of(test).is_none_or(|failure| failure.was_retried)
        };
        Some(self.at_commit.get(commit)?.iter().find(has_passed)?.ran)
    }

    fn strip(&self, flaky: &FlakyTest) -> Strip {
        let (_, test, needed) = flaky.origin;
        let mut failed_runs = flaky.runs.iter();
        let result =
            |test_run: &TestRun| match test_run.failure_of(test).and_then(|_| failed_runs.next()) {
                Some(run) => run.result(),
                None if test_run.is_whole && test_run.ran >= needed => RunResult::Passed,
                None => RunResult::Unknown,
            };
        let results: Vec<RunResult> = self.all.iter().map(result).collect();
        let runs_a_cell = results.len().div_ceil(CELLS);
        Strip {
            cells: results
                .chunks(runs_a_cell)
                .filter_map(|cell| cell.iter().copied().max())
                .collect(),
            runs_a_cell,
        }
    }
}

impl TestRun {
    fn failure_of(&self, test: u32) -> Option<TestFailure> {
        Some(
            self.failures
                [self.failures.binary_search_by_key(&test, |failure| failure.test).ok()?],
        )
    }
}

impl FlakyTest {
    /// The latest runs in which it flaked, the very latest first.
    pub(super) fn latest_flakes(&self) -> impl Iterator<Item = &Place> {
        self.runs.iter().rev().filter(|run| run.is_flake).map(|run| &run.place)
    }
}

impl FailedRun {
    pub(super) fn result(&self) -> RunResult {
        match self.status {
            TestStatus::Flaky => RunResult::Retried,
            _ if self.is_flake => RunResult::Flaked,
            _ => RunResult::Broken,
        }
    }
}
