//! A run's totals: the runner's own tally, which also covers unnamed tests, as the named results correct it.

use super::settled::Settled;
use super::test::Test;
use crate::event::Tally;
use crate::model::{TestStatus, Tests};

#[derive(Debug, Clone, Default)]
pub(super) struct Totals {
    /// The tally of the whole run.
    pub(super) tally: Option<Tally>,
    /// The sum of the tallies of the packages that have ended, and the latest of the current one.
    parts: Option<Tally>,
    part: Option<Tally>,
    /// The counts of the tests that the log names.
    named: Tests,
    /// How much too high the tally's counts are, for tests that it counts twice or under another status.
    excess_passed: u64,
    excess_failed: u64,
    excess_total: u64,
    /// The subtests that its total leaves out.
    pub(super) uncounted: u64,
    /// The flaky tests that a tally without a count of them has among the passed.
    flaky_as_passed: u64,
    /// The expected failures that it has among the passed.
    expected_failures: u64,
}

impl Totals {
    pub(super) fn add(&mut self, tally: Tally) {
        if tally.is_part {
            self.part = Some(tally);
        } else {
            self.tally = Some(tally);
        }
    }

    pub(super) fn end_part(&mut self) {
        let Some(part) = self.part.take() else { return };
        let earlier = self.parts.unwrap_or_default();
        let sum = |one: Option<u64>, other: Option<u64>| {
            one.into_iter().chain(other).reduce(u64::saturating_add)
        };
        self.parts = Some(Tally {
            passed: sum(earlier.passed, part.passed),
            failed: sum(earlier.failed, part.failed),
            skipped: sum(earlier.skipped, part.skipped),
            flaky: sum(earlier.flaky, part.flaky),
            total: sum(earlier.total, part.total),
            ..part
        });
    }

    pub(super) fn stated(&self) -> Option<Tally> {
        self.tally.or(self.parts)
    }

    pub(super) fn settle(&mut self, test: Test, settled: &mut Settled) {
        let status = if self.tally.is_some() { test.status() } else { test.status_in_broken_run() };
        if test.only_holds_tests {
            self.excess_total += 1;
            self.excess_failed += u64::from(status == TestStatus::Failed);
            self.excess_passed += u64::from(status == TestStatus::Passed);
        } else if !test.is_absorbed {
            self.count(&test, status);
            settled.add(test, status);
        }
    }

    pub(super) fn settle_expected_failure(&mut self, test: Test, settled: &mut Settled) {
        self.expected_failures += 1;
        self.count(&test, TestStatus::Skipped);
        settled.add(test, TestStatus::Skipped);
    }

    fn count(&mut self, test: &Test, status: TestStatus) {
        *self.named.count_of(status) += 1;
        let (passes, failures) = (u64::from(test.counted_passes), u64::from(test.counted_failures));
        match status {
            // pytest counts a test whose teardown fails twice: with its own result, and as an error.
            TestStatus::Failed => {
                let has_passed = test.has_passed || (test.has_failed_teardown && !test.has_details);
                self.excess_passed += passes.max(has_passed.into());
                self.excess_failed += failures.saturating_sub(1)
                    + u64::from(test.has_failed_teardown && test.has_details);
            }
            TestStatus::Flaky => {
                self.flaky_as_passed += passes.max(1);
                self.excess_failed += failures;
            }
            TestStatus::Passed | TestStatus::Skipped => return,
        }
        self.excess_total += (passes + failures).saturating_sub(1);
    }

    pub(super) fn add_to(mut self, job: &mut Option<Tests>) {
        let mut run = std::mem::take(&mut self.named);
        match self.stated() {
            Some(tally) => self.start_from(tally, &mut run),
            None if run == Tests::default() => return,
            None => {}
        }
        for status in
            [TestStatus::Passed, TestStatus::Failed, TestStatus::Skipped, TestStatus::Flaky]
        {
            let total = job.get_or_insert_default().count_of(status);
            *total = total.saturating_add(*run.count_of(status));
        }
    }

    fn start_from(&self, tally: Tally, named: &mut Tests) {
        let failed = tally.failed.unwrap_or(0).saturating_sub(self.excess_failed);
        named.failed = named.failed.max(failed);
        named.skipped =
            named.skipped.max(tally.skipped.unwrap_or(0).saturating_add(self.expected_failures));
        named.flaky = named.flaky.max(tally.flaky.unwrap_or(0));
        let less = |count: u64, parts: &[u64]| {
            parts.iter().fold(count, |count, part| count.saturating_sub(*part))
        };
        named.passed = match (tally.passed, tally.total) {
            (Some(passed), _) => {
                let flaky = if tally.flaky.is_some() { 0 } else { self.flaky_as_passed };
                less(passed, &[self.excess_passed, self.expected_failures, flaky])
            }
            (None, Some(total)) => {
                let total = total.saturating_add(self.uncounted);
                less(total, &[self.excess_total, failed, named.skipped, named.flaky])
                    .max(named.passed)
            }
            (None, None) => 0,
        };
    }
}
