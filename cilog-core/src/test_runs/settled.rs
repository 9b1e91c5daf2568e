//! The tests whose runs have ended.

use super::test::Test;
use crate::limits::{FAILED_TESTS, Limit, Overflows};
use crate::model::{TestResult, TestStatus, Tests};
use crate::secrets::{Secrets, TestIds};

#[derive(Debug, Clone, Default)]
pub(crate) struct Settled {
    pub(super) tests: Option<Tests>,
    /// Every result that has not been taken yet, if they are wanted.
    results: Option<Vec<TestResult>>,
    /// What the problems are still to be told.
    pub(crate) failed_tests: Vec<FailedTest>,
    pub(super) overflows: Overflows,
    secrets: Secrets,
    test_ids: TestIds,
}

/// What became of the test that a problem is the failure of.
#[derive(Debug, Clone)]
pub(crate) struct FailedTest {
    /// The problem's first line.
    pub(crate) line: usize,
    /// The test's full id, which the problem's own lines may not have.
    pub(crate) id: String,
    /// False if it passed on a retry.
    pub(crate) has_failed: bool,
}

impl Settled {
    pub(crate) fn new(secrets: Secrets, wants_results: bool) -> Self {
        Self { secrets, results: wants_results.then(Vec::new), ..Self::default() }
    }

    pub(super) fn wants_results(&self) -> bool {
        self.results.is_some()
    }

    pub(crate) fn take_results(&mut self) -> Vec<TestResult> {
        self.results.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// How many tests there are so far, and how many of them failed.
    pub(super) fn counts(&self) -> (u64, u64) {
        self.tests.as_ref().map_or((0, 0), |tests| {
            let all = [tests.passed, tests.skipped, tests.flaky]
                .into_iter()
                .fold(tests.failed, u64::saturating_add);
            (all, tests.failed)
        })
    }

    /// A summary masks only the ids of failures. So that those get the same numbers among all results, they get them first.
    pub(super) fn number_failures_first(&mut self, tests: &[Test]) {
        if self.wants_results() {
            for test in tests
                .iter()
                .filter(|test| matches!(test.status(), TestStatus::Failed | TestStatus::Flaky))
            {
                self.test_ids.mask(&mut test.id.clone(), &self.secrets);
            }
        }
    }

    /// The totals are not counted here, but by each run as a whole.
    pub(super) fn add(&mut self, test: Test, status: TestStatus) {
        for line in test.problem_lines() {
            let has_failed = status == TestStatus::Failed;
            self.failed_tests.push(FailedTest { line: *line, id: test.id.clone(), has_failed });
        }
        let failures = &mut self.tests.get_or_insert_default().failures;
        let is_failure = matches!(status, TestStatus::Failed | TestStatus::Flaky);
        if !is_failure && self.results.is_none() {
            return;
        }
        let mut result = test.into_result(status);
        self.secrets.mask_test(&mut result, &mut self.test_ids);
        if is_failure && failures.len() < FAILED_TESTS {
            failures.push(TestResult { details: Default::default(), ..result.clone() });
        } else if is_failure {
            self.overflows.add(Limit::FailedTests, result.line, 1);
        }
        if let Some(results) = &mut self.results {
            results.push(result);
        }
    }

    /// The job's totals, and the numbers that its masked ids were given.
    pub(crate) fn finish(mut self, overflows: &mut Overflows) -> (Option<Tests>, TestIds) {
        overflows.add_all(&self.overflows.0);
        if let Some(tests) = &mut self.tests {
            tests.failures.sort_by_key(|test| test.line);
        }
        (self.tests, self.test_ids)
    }
}
