//! Finds the test that a short name means. pytest heads the details of `tests/test_oven.py::Oven::test_heats` with `Oven.test_heats`.

use std::collections::{HashMap, VecDeque};

use super::run::{Hasher, hash};
use super::test::Test;
use crate::model::TestStatus;

/// What was said under a name that may be only the end of an id.
#[derive(Debug, Clone)]
pub(super) struct ShortNamed {
    /// The hash of the name's words.
    words: u64,
    /// What stands between the parts of its id.
    joins: &'static str,
    pub(super) test: Test,
}

impl ShortNamed {
    pub(super) fn new(name: &str, joins: &'static str, test: Test) -> Self {
        Self { words: endings(name).last().unwrap_or(0), joins, test }
    }
}

/// Runners join these in several ways: `oven.py::Oven::heats`, `Oven.heats`, `Oven > heats`.
pub(crate) fn words_of_id(id: &str) -> impl DoubleEndedIterator<Item = &str> {
    id.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}

/// For each of an id's endings, from the shortest, a hash of its words.
fn endings(id: &str) -> impl Iterator<Item = u64> {
    words_of_id(id).rev().scan(0, |ending, word| {
        *ending = hash((*ending, word));
        Some(*ending)
    })
}

/// Gives each short name to the first test whose id ends so and that has no details yet. One without such a test is a new test.
pub(super) fn resolve(
    shorts: Vec<ShortNamed>,
    tests: &mut Vec<Test>,
    by_id: &mut HashMap<u64, usize, Hasher>,
) {
    if shorts.is_empty() {
        return;
    }
    let mut owners = owners(&shorts, tests);
    for ShortNamed { words, joins, test: short } in shorts {
        let owners = owners.entry(words).or_default();
        // A failure's details are never those of a test that passed.
        let fits = |index: &usize| {
            short.status() != TestStatus::Failed || tests[*index].status() != TestStatus::Passed
        };
        if short.has_details && owners.get(1).is_some_and(fits) && tests[owners[0]].has_details {
            owners.pop_front();
        }
        let with_same_id = by_id.get(&hash(&short.id)).copied().filter(fits);
        // Playwright adds the step that failed to a test's name: `oven › bakes › open the door`.
        let around_step = || {
            let mut cuts = short
                .id
                .rmatch_indices(joins)
                .filter(|_| joins.len() > 1 && joins.starts_with(' '));
            cuts.find_map(|(cut, _)| by_id.get(&hash(&short.id[..cut])).copied().filter(fits))
        };
        match with_same_id.or(owners.front().copied().filter(fits)).or_else(around_step) {
            Some(index) => tests[index].absorb(short),
            None => {
                by_id.insert(hash(&short.id), tests.len());
                tests.push(short);
            }
        }
    }
}

/// For each short name, the indexes of the tests whose ids end so. Those that passed come last.
fn owners(shorts: &[ShortNamed], tests: &[Test]) -> HashMap<u64, VecDeque<usize>, Hasher> {
    let mut owners: HashMap<_, VecDeque<_>, _> =
        shorts.iter().map(|short| (short.words, VecDeque::new())).collect();
    let (passed, mut candidates): (Vec<usize>, Vec<usize>) =
        (0..tests.len()).partition(|index| tests[*index].status() == TestStatus::Passed);
    if shorts.iter().any(|short| short.test.status() != TestStatus::Failed) {
        candidates.extend(passed);
    }
    for index in candidates {
        let id = &tests[index].id;
        let without_parameters = id.split_once(['[', '(', '{']).map_or("", |(name, _)| name);
        for ending in endings(id).chain(endings(without_parameters)) {
            if let Some(owners) = owners.get_mut(&ending) {
                owners.push_back(index);
            }
        }
    }
    owners
}
