//! One run of one runner.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::BuildHasher;

use super::test::{Named, Test};
use super::totals::Totals;
use super::{RunEvent, Settled};
use crate::meaning::Verdict;
use crate::model::TestStatus;
use crate::tools::Tally;

/// A run remembers this many tests that were settled early, so that a recap does not count them again.
const REMEMBERED: usize = 900_000;

/// The same on every run, so that results are too.
type Hasher = foldhash::quality::FixedState;

fn hash(value: impl std::hash::Hash) -> u64 {
    Hasher::default().hash_one(value)
}

#[derive(Debug, Default)]
pub(super) struct Run {
    tests: Vec<Test>,
    by_id: HashMap<u64, usize, Hasher>,
    /// What was said under names that may be only the ends of ids, each with the hash of its words.
    shorts: Vec<(u64, Test)>,
    /// The hashes of the ids that were settled early, with a last bit for those that failed.
    early: HashSet<u64, Hasher>,
    /// How many tests were first named as passed, failed and skipped.
    heard: [u64; 3],
    /// The hash of the test that the latest is a subtest of.
    last_parent: Option<u64>,
    totals: Totals,
    pub(super) bytes: usize,
}

/// For each of an id's endings, from the shortest, a hash of its words. Runners join these in several ways.
fn endings(id: &str) -> impl Iterator<Item = u64> {
    let words =
        id.rsplit(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    words.scan(0, |ending, word| {
        *ending = hash((*ending, word));
        Some(*ending)
    })
}

fn kind(verdict: Verdict) -> usize {
    match verdict {
        Verdict::Passed => 0,
        Verdict::Skipped => 2,
        _ => 1,
    }
}

impl Run {
    /// A tally ends a run, but the recap that follows it still belongs to it.
    pub(super) fn is_over_at(&self, event: &RunEvent<'_>) -> bool {
        match (event, &self.totals.tally) {
            (RunEvent::Start, _) => true,
            (_, None) | (RunEvent::PackageEnd { .. }, _) => false,
            (RunEvent::Package | RunEvent::Tally(_), _) => true,
            (RunEvent::Test(Named { mention, id, .. }), Some(tally)) => {
                let known =
                    self.by_id.get(&hash(&id.text)).map(|index| self.tests[*index].status(true));
                let is_unheard =
                    |count: Option<u64>| self.heard[kind(mention.verdict)] < count.unwrap_or(0);
                match mention.verdict {
                    Verdict::Passed => true,
                    Verdict::Flaky => false,
                    _ if mention.manner.is_short
                        || known.is_some_and(|it| it != TestStatus::Passed) =>
                    {
                        false
                    }
                    Verdict::Skipped => tally.skipped.is_some() && !is_unheard(tally.skipped),
                    _ => {
                        tally.failed.is_some()
                            && !is_unheard(tally.failed)
                            && !self.has_unsure_tests()
                    }
                }
            }
        }
    }

    fn has_unsure_tests(&self) -> bool {
        self.tests.first().is_some_and(|test| test.tool.is_none())
    }

    pub(super) fn start_package(&mut self) {
        self.totals.end_part();
    }

    pub(super) fn add_tally(&mut self, tally: Tally) {
        self.totals.add(tally);
    }

    pub(super) fn add(&mut self, mut named: Named<'_>) {
        if named.id.follows_its_suite
            && let Some(suite) = self.tests.pop_if(|it| it.status(true) == TestStatus::Passed)
        {
            self.by_id.remove(&hash(&suite.id));
        }
        let (verdict, id) = (named.mention.verdict, hash(&named.id.text));
        if named.mention.manner.is_short {
            let (words, mut test) = (endings(&named.mention.name).last(), Test::new(&mut named));
            test.add(named);
            self.bytes += test.bytes();
            return self.shorts.push((words.unwrap_or(0), test));
        }
        let is_same = |test: &Test| {
            !(named.mention.manner.is_distinct || test.is_distinct && test.has_passed)
        };
        let index = match self.by_id.get(&id).filter(|index| is_same(&self.tests[**index])) {
            Some(index) => *index,
            None if !named.mention.manner.is_distinct && self.is_settled(id, verdict) => return,
            None => {
                self.heard[kind(verdict)] += 1;
                let parent =
                    named.mention.package.filter(|_| named.mention.manner.is_subtest).map(hash);
                self.totals.uncounted += u64::from(parent.is_some() && parent == self.last_parent);
                self.last_parent = parent;
                self.by_id.insert(id, self.tests.len());
                self.tests.push(Test::new(&mut named));
                self.bytes += self.tests[self.tests.len() - 1].bytes();
                self.tests.len() - 1
            }
        };
        let test = &mut self.tests[index];
        self.bytes -= test.bytes();
        test.add(named);
        self.bytes += test.bytes();
    }

    fn is_settled(&self, id: u64, verdict: Verdict) -> bool {
        !self.early.is_empty()
            && (self.early.contains(&(id | 1))
                || (kind(verdict) != 1 && self.early.contains(&(id & !1))))
    }

    pub(super) fn put_in_package(&mut self, name: &str, joins: &str) {
        let all = self.tests.iter_mut().chain(self.shorts.iter_mut().map(|(_, test)| test));
        all.filter(|test| !test.is_in_package)
            .for_each(|test| test.id = [name, joins, &test.id].concat());
    }

    /// Settles the tests that passed, and if that is not enough the others too.
    pub(super) fn make_room(&mut self, settled: &mut Settled) {
        let is_failed =
            |test: &Test| matches!(test.status(false), TestStatus::Failed | TestStatus::Flaky);
        let failed = self
            .tests
            .iter()
            .filter(|it| is_failed(it))
            .chain(self.shorts.iter().map(|(_, test)| test));
        let keeps_failed = failed.map(Test::bytes).sum::<usize>() < self.bytes / 2;
        if !keeps_failed {
            self.resolve_shorts();
        }
        self.by_id.clear();
        self.bytes = self.shorts.iter().map(|(_, test)| test.bytes()).sum();
        for test in std::mem::take(&mut self.tests) {
            let id = hash(&test.id);
            if keeps_failed && is_failed(&test) {
                self.bytes += test.bytes();
                self.by_id.insert(id, self.tests.len());
                self.tests.push(test);
            } else {
                self.early.extend(
                    (self.early.len() < REMEMBERED)
                        .then_some(id & !1 | u64::from(is_failed(&test))),
                );
                self.settle(test, settled);
            }
        }
    }

    /// Gives each short name to the first test whose id ends so and has none yet. A failed test comes before a passed one.
    fn resolve_shorts(&mut self) {
        let mut owners: HashMap<u64, VecDeque<usize>, Hasher> =
            self.shorts.iter().map(|(words, _)| (*words, VecDeque::new())).collect();
        let takes_passed =
            self.shorts.iter().any(|(_, test)| test.status(true) != TestStatus::Failed);
        for is_passed in [false]
            .into_iter()
            .chain(takes_passed.then_some(true))
            .filter(|_| !self.shorts.is_empty())
        {
            for (index, test) in self
                .tests
                .iter()
                .enumerate()
                .filter(|(_, it)| (it.status(true) == TestStatus::Passed) == is_passed)
            {
                let unparameterized =
                    test.id.split_once(['[', '(', '{']).map_or("", |(name, _)| name);
                endings(&test.id).chain(endings(unparameterized)).for_each(|ending| {
                    owners.get_mut(&ending).into_iter().for_each(|it| it.push_back(index))
                });
            }
        }
        for (words, short) in std::mem::take(&mut self.shorts) {
            let owners = owners.entry(words).or_default();
            let is_failed = short.status(true) == TestStatus::Failed;
            let fits =
                |index: &usize| !is_failed || self.tests[*index].status(true) != TestStatus::Passed;
            if short.has_details
                && owners.get(1).is_some_and(fits)
                && self.tests[owners[0]].has_details
            {
                owners.pop_front();
            }
            let same_id = || self.by_id.get(&hash(&short.id)).copied().filter(fits);
            match same_id().or(owners.front().copied().filter(fits)) {
                Some(index) => self.tests[index].absorb(short),
                None => {
                    self.by_id.insert(hash(&short.id), self.tests.len());
                    self.tests.push(short);
                }
            }
        }
    }

    pub(super) fn end(mut self, settled: &mut Settled) {
        self.resolve_shorts();
        self.totals.end_part();
        let tally = self.totals.stated();
        let count = |is_meant: &dyn Fn(&Test) -> bool, status| {
            self.tests.iter().filter(|it| it.status(true) == status && is_meant(it)).count() as u64
        };
        let is_proven =
            |test: &Test| test.has_details || test.has_failed_teardown || test.mentions > 1;
        // What is named beyond the tally's count is some test's own output.
        let failed = tally.map(|it| it.failed.unwrap_or(0));
        let has_all_failed =
            failed.is_some_and(|failed| count(&is_proven, TestStatus::Failed) >= failed);
        let has_stray_skips =
            count(&|_| true, TestStatus::Skipped) > tally.and_then(|it| it.skipped).unwrap_or(0);
        let has_packages = self.tests.iter().any(|test| test.is_in_package);
        for mut test in std::mem::take(&mut self.tests) {
            let is_stray = match test.status(true) {
                TestStatus::Failed if has_all_failed && self.totals.tally.is_some() => {
                    !is_proven(&test)
                }
                TestStatus::Skipped if has_stray_skips && test.tool.is_none() => true,
                _ => test.tool.is_none() && has_packages && !test.is_in_package,
            };
            test.tool = test.tool.or(tally.and_then(|it| it.tool));
            if !is_stray && test.tool.is_some() {
                self.settle(test, settled);
            }
        }
        self.totals.add_to(&mut settled.tests);
    }

    fn settle(&mut self, test: Test, settled: &mut Settled) {
        let status = test.status(self.totals.tally.is_some());
        self.totals.count(&test, status);
        settled.problems.extend(
            test.problems
                .iter()
                .map(|line| (*line, (test.id.clone(), status == TestStatus::Failed))),
        );
        settled.add(test, status);
    }
}
