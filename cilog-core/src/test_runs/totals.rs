//! A run's totals: the runner's own tally, which also covers unnamed tests, as the named results correct it.

use super::test::Test;
use crate::model::{TestStatus, Tests};
use crate::tools::Tally;

#[derive(Debug, Default)]
pub(super) struct Totals {
    /// The tally of the whole run.
    pub(super) tally: Option<Tally>,
    /// The sum of the tallies of the packages that have ended, and the latest of the current one.
    parts: Option<Tally>,
    part: Option<Tally>,
    named: Tests,
    /// How much too high the tally's counts are, for tests that it counts twice or under another status.
    excess_passed: u64,
    excess_failed: u64,
    excess_total: u64,
    /// The subtests that its total leaves out.
    pub(super) uncounted: u64,
    /// The flaky tests that a tally without a count of them has among the passed.
    flaky_as_passed: u64,
}

impl Totals {
    pub(super) fn add(&mut self, tally: Tally) {
        *if tally.is_part { &mut self.part } else { &mut self.tally } = Some(tally);
    }

    pub(super) fn end_part(&mut self) {
        let Some(part) = self.part.take() else { return };
        let known = self.parts.unwrap_or_default();
        let sum = |of: fn(&Tally) -> Option<u64>| {
            of(&known).into_iter().chain(of(&part)).reduce(u64::saturating_add)
        };
        self.parts = Some(Tally {
            passed: sum(|it| it.passed),
            failed: sum(|it| it.failed),
            skipped: sum(|it| it.skipped),
            flaky: sum(|it| it.flaky),
            total: sum(|it| it.total),
            ..part
        });
    }

    pub(super) fn stated(&self) -> Option<Tally> {
        self.tally.or(self.parts)
    }

    pub(super) fn count(&mut self, test: &Test, status: TestStatus) {
        *self.named.count_of(status) += 1;
        let (passes, failures) = (u64::from(test.counted.0), u64::from(test.counted.1));
        match status {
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
        named.skipped = named.skipped.max(tally.skipped.unwrap_or(0));
        named.flaky = named.flaky.max(tally.flaky.unwrap_or(0));
        let less = |count: u64, parts: &[u64]| {
            parts.iter().fold(count, |count, part| count.saturating_sub(*part))
        };
        named.passed = match (tally.passed, tally.total) {
            (Some(passed), _) if tally.flaky.is_some() => less(passed, &[self.excess_passed]),
            (Some(passed), _) => less(passed, &[self.excess_passed, self.flaky_as_passed]),
            (None, Some(total)) => less(
                total.saturating_add(self.uncounted),
                &[self.excess_total, failed, named.skipped, named.flaky],
            )
            .max(named.passed),
            (None, None) => 0,
        };
    }
}
