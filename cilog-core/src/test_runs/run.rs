//! One run of one runner.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::ops::{AddAssign, SubAssign};

use cilog_meaning::TestVerdict;

use super::settled::Settled;
use super::short_names::{self, ShortNamed};
use super::test::{Mention, Test};
use super::totals::Totals;
use crate::event::Tally;
use crate::model::TestStatus;

/// The same in every process, so that results are too.
pub(super) type Hasher = foldhash::quality::FixedState;

pub(super) fn hash(value: impl std::hash::Hash) -> u64 {
    Hasher::default().hash_one(value)
}

/// How much is held of tests that are not settled.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Size {
    pub(super) tests: usize,
    pub(super) bytes: usize,
}

impl Size {
    fn of(test: &Test) -> Self {
        Self { tests: 1, bytes: test.bytes() }
    }
}

impl AddAssign for Size {
    fn add_assign(&mut self, other: Self) {
        self.tests += other.tests;
        self.bytes += other.bytes;
    }
}

impl SubAssign for Size {
    fn sub_assign(&mut self, other: Self) {
        self.tests -= other.tests;
        self.bytes -= other.bytes;
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Run {
    tests: Vec<Test>,
    /// The index of the latest test with each id, by the id's hash.
    by_id: HashMap<u64, usize, Hasher>,
    shorts: Vec<ShortNamed>,
    /// How many tests were first named as failed, and as skipped.
    named_failed: u64,
    named_skipped: u64,
    /// The hash of the test that the latest is a subtest of.
    last_parent: Option<u64>,
    totals: Totals,
    pub(super) size: Size,
}

impl Run {
    pub(super) fn start_package(&mut self, settled: &mut Settled) {
        if self.totals.tally.is_some() {
            self.end(settled);
        }
        self.totals.end_part();
    }

    /// Go names a package only after its tests.
    pub(super) fn end_package(&mut self, name: &str, joins: &str, settled: &mut Settled) {
        let shorts = self.shorts.iter_mut().map(|short| &mut short.test);
        for test in self.tests.iter_mut().chain(shorts) {
            let is_shown = settled.wants_results()
                || test.status() != TestStatus::Passed
                || !test.problem_lines().is_empty();
            if !test.is_in_package && is_shown {
                test.id = [name, joins, &test.id].concat();
            }
        }
        self.end(settled);
        settled.tests.get_or_insert_default();
    }

    pub(super) fn add_tally(&mut self, tally: Tally, settled: &mut Settled) {
        if self.totals.tally.is_some() {
            self.end(settled);
        }
        self.totals.add(tally);
    }

    pub(super) fn add(&mut self, mention: Mention<'_>, settled: &mut Settled) {
        let id = hash(mention.id);
        if self.totals.tally.is_some_and(|tally| !self.is_recap(&mention, id, tally)) {
            self.end(settled);
        }
        if mention.place.follows_its_suite
            && let Some(suite) = self.tests.pop_if(|test| test.status() == TestStatus::Passed)
        {
            self.by_id.remove(&hash(&suite.id));
            self.size -= Size::of(&suite);
        }
        let (view, test_line) = (mention.view, mention.test);
        if test_line.flags.is_short {
            let mut test = Test::new(&mention);
            test.add(mention);
            self.size += Size::of(&test);
            self.shorts.push(ShortNamed::new(view.text(test_line.name), test_line.joins, test));
            return;
        }
        let index = self.index_of(&mention, id);
        self.size -= Size::of(&self.tests[index]);
        self.tests[index].add(mention);
        if let Some(alias) = test_line.alias
            && let Some(other) = self.by_id.get(&hash(view.text(alias))).copied()
            && other != index
        {
            self.size.bytes -= self.tests[other].bytes();
            let other = std::mem::replace(&mut self.tests[other], Test::absorbed());
            self.tests[index].absorb(other);
        }
        self.size += Size::of(&self.tests[index]);
    }

    /// A tally ends a run, but the list of failed and skipped tests that follows it still belongs to that run.
    fn is_recap(&self, mention: &Mention<'_>, id: u64, tally: Tally) -> bool {
        let is_known = self
            .by_id
            .get(&id)
            .is_some_and(|index| self.tests[*index].status() != TestStatus::Passed);
        let has_unsure_tests = self.tests.first().is_some_and(|test| test.program.is_none());
        match mention.test.verdict {
            TestVerdict::Passed => false,
            TestVerdict::Flaky => true,
            _ if is_known || mention.test.flags.is_short => true,
            TestVerdict::Skipped => tally.skipped.is_none_or(|count| self.named_skipped < count),
            _ => tally.failed.is_none_or(|count| self.named_failed < count) || has_unsure_tests,
        }
    }

    /// The index of the test that a line names, which may be a new one.
    fn index_of(&mut self, mention: &Mention<'_>, id: u64) -> usize {
        let new_index = self.tests.len();
        let index = self.by_id.entry(id).or_insert(new_index);
        let is_another = |known: &Test| {
            mention.test.flags.is_distinct || (known.is_distinct && known.has_passed)
        };
        if !self.tests.get(*index).is_none_or(is_another) {
            return *index;
        }
        *index = new_index;
        match mention.test.verdict {
            TestVerdict::Passed => {}
            TestVerdict::Skipped => self.named_skipped += 1,
            _ => self.named_failed += 1,
        }
        let parent = mention.test.package.filter(|_| mention.test.flags.is_subtest);
        let parent = parent.map(|name| hash(mention.view.text(name)));
        if parent.is_some() && parent == self.last_parent {
            self.totals.uncounted += 1;
        }
        self.last_parent = parent;
        let test = Test::new(mention);
        self.size += Size::of(&test);
        self.tests.push(test);
        new_index
    }

    /// Makes room. A recap names mostly failed tests, so those stay open unless they are half of the run.
    pub(super) fn settle_early(&mut self, settled: &mut Settled) {
        let is_failed =
            |test: &Test| matches!(test.status(), TestStatus::Failed | TestStatus::Flaky);
        let mut failed = Size::default();
        for test in self
            .tests
            .iter()
            .filter(|test| is_failed(test))
            .chain(self.shorts.iter().map(|short| &short.test))
        {
            failed += Size::of(test);
        }
        let keeps_failed = failed.tests < self.size.tests / 2 && failed.bytes < self.size.bytes / 2;
        if !keeps_failed {
            short_names::resolve(
                std::mem::take(&mut self.shorts),
                &mut self.tests,
                &mut self.by_id,
            );
        }
        self.size = if keeps_failed { failed } else { Size::default() };
        self.by_id.clear();
        for test in std::mem::take(&mut self.tests) {
            if keeps_failed && is_failed(&test) {
                self.by_id.insert(hash(&test.id), self.tests.len());
                self.tests.push(test);
            } else {
                self.totals.settle(test, settled);
            }
        }
    }

    /// Settles every test, and leaves a new run.
    pub(super) fn end(&mut self, settled: &mut Settled) {
        let Self { mut tests, mut by_id, shorts, mut totals, .. } = std::mem::take(self);
        short_names::resolve(shorts, &mut tests, &mut by_id);
        totals.end_part();
        let tally = totals.stated().unwrap_or_default();

        // A test that tests a runner prints results of its own. They show by being more than the tally counts.
        let count = |is_counted: fn(&Test) -> bool| {
            tests.iter().filter(|test| is_counted(test)).count() as u64
        };
        let proven_failures =
            count(|test| test.status() == TestStatus::Failed && test.is_proven_to_fail());
        let knows_all_failures =
            totals.tally.is_some() && proven_failures >= tally.failed.unwrap_or(0);
        let has_stray_skips =
            count(|test| test.status() == TestStatus::Skipped) > tally.skipped.unwrap_or(0);
        let has_packages = tests.iter().any(|test| test.is_in_package);
        settled.number_failures_first(&tests);
        for mut test in tests {
            if totals.tally.is_some() && tally.failed == Some(0) {
                test.assume_last_try_passed();
            }
            let is_stray = match test.status() {
                TestStatus::Failed if knows_all_failures => !test.is_proven_to_fail(),
                TestStatus::Skipped if has_stray_skips && test.program.is_none() => true,
                _ => test.program.is_none() && has_packages && !test.is_in_package,
            };
            test.program = test.program.or(tally.program);
            if is_stray && test.may_be_expected {
                totals.settle_expected_failure(test, settled);
            } else if !is_stray && test.program.is_some() {
                totals.settle(test, settled);
            }
        }
        totals.add_to(&mut settled.tests);
    }
}
