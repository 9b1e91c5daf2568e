//! The third stage: folds events into problems, with their repeats, in bounded memory.

mod results;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use super::event::{Event, Occurrence, Source};
use super::excerpt::{Draft, Excerpt};
use super::folders::Folders;
use super::steady::Hash;
use super::{distances, signature};
use crate::limits::{Limit, Overflows, PROBLEMS, REPEATS};
use crate::model::Weight;
use crate::test_runs::{Failure, RunEvent, Runs};
use crate::tools::Finding;

/// Past [`PROBLEMS`], this many of each segment and weight are still kept as candidates for a cause.
const LATE: usize = 40;
/// The number of such groups that are kept, from the latest segments.
const LATE_GROUPS: usize = 100;
/// The last words are kept before this many endings: the first and the latest.
const ENDINGS: usize = 200;

#[derive(Debug, Clone)]
pub(super) struct Found {
    pub(super) problem: Draft,
    pub(super) weight: Weight,
    pub(super) source: Source,
    pub(super) segment: u32,
    /// The first line of its first occurrence.
    first_line: usize,
    /// The first and last line of its latest occurrence.
    pub(super) latest: (usize, usize),
    /// Whether it is inside another tool's diagnostic.
    pub(super) is_nested: bool,
    pub(super) cleared: Option<Cleared>,
}

/// What came after a problem's latest occurrence, and shows that the job did not fail of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cleared {
    TestPassed,
    Retried,
    Tolerated,
    /// The CI system tried again, or went on.
    BySystem,
}

#[derive(Debug)]
pub(super) struct LastWords {
    pub(super) words: Box<Draft>,
    /// The line just before the ending.
    pub(super) until: usize,
    /// The last line before that which is no aside.
    pub(super) said: usize,
}

#[derive(Debug, Default)]
pub(super) struct Problems {
    /// The first [`PROBLEMS`], in order.
    listed: Vec<Found>,
    by_identity: BTreeMap<(u32, u64), usize>,
    /// Warnings, and problems past the limit, by segment and weight.
    unlisted: BTreeMap<(u32, Weight), VecDeque<Found>>,
    pub(super) overflows: Overflows,
    /// The last words before each echo, exit line and step's end.
    pub(super) last_words: VecDeque<LastWords>,
    /// The lines at which a program ended well.
    pub(super) successes: VecDeque<usize>,
    segment: u32,
    folders: Arc<Folders>,
    /// Short hashes of the tests with a problem in this segment, so that few passes cost a search.
    troubled_tests: BTreeSet<u16>,
    /// The lines of the latest result or start of a test in this segment, and of the latest problem.
    last_test: Option<usize>,
    last_problem: usize,
    pub(super) runs: Runs,
    /// The failure of the test whose result comes next.
    failure: Option<Failure>,
}

impl Problems {
    /// Says whether the event is a problem that its segment has not had before.
    pub(super) fn take(&mut self, event: Event<'_>) -> bool {
        match event {
            Event::Problem(occurrence) => return self.add(occurrence),
            Event::LastWords { excerpt, until, said } => self.add_last_words(excerpt, until, said),
            Event::Segment(segment) => {
                self.end_runs();
                (self.segment, self.last_test) = (segment, None);
                self.troubled_tests.clear();
                self.folders = Arc::default();
            }
            Event::Folder(change, folder) => {
                Arc::make_mut(&mut self.folders).change(change, folder)
            }
            Event::TestPassed(test) => self.clear_test(&test),
            Event::Run(runner, mut event) => {
                if let RunEvent::Test(named) = &mut event {
                    self.add_result(named);
                }
                self.runs.take(runner, event);
                self.name_tests();
            }
            Event::Retry { line } => self.clear_near(line, Cleared::Retried),
            Event::Tolerated { line } => self.clear_near(line, Cleared::Tolerated),
            Event::Overflow { line, limit } => self.overflows.add(limit, line, 1),
            Event::Success { line } => {
                if self.successes.len() == PROBLEMS {
                    self.successes.pop_front();
                }
                self.successes.push_back(line);
            }
        }
        false
    }

    fn add(&mut self, occurrence: Occurrence<'_>) -> bool {
        let Occurrence { finding, source, lines, is_nested, is_of_test, excerpt } = occurrence;
        let (anywhere, weight, segment) =
            (signature::identity(&finding, excerpt.key_text), finding.weight, self.segment);
        let identity = excerpt.stream.map_or(anywhere, |stream| Hash::of(anywhere, stream));
        self.last_problem = lines.0;
        if is_of_test {
            let details = self
                .runs
                .settled
                .results
                .is_some()
                .then(|| Box::new((excerpt.key_text.to_owned(), excerpt.text.to_owned())));
            let (file, file_line) = (finding.file.clone(), finding.file_line);
            self.failure = Some(Failure {
                first_line: lines.0,
                key_line: excerpt.line,
                weight,
                file,
                file_line,
                details,
            });
        }
        if let Some(known) = self.find(segment, weight, identity) {
            // Diagnostics that overlap can have one key line.
            let is_later =
                excerpt.line > *known.problem.repeats.last().unwrap_or(&known.problem.line);
            if is_later && known.problem.repeats.len() < REPEATS {
                known.problem.repeats.push(excerpt.line);
            }
            (known.latest, known.cleared) = (lines, None);
            return false;
        }
        let mut problem = Draft::new(finding, excerpt, identity);
        problem.folders = problem.file.is_some().then(|| Arc::clone(&self.folders));
        let index = self.listed.len();
        self.keep(Found {
            problem,
            weight,
            source,
            segment,
            first_line: lines.0,
            latest: lines,
            is_nested,
            cleared: None,
        });
        // A recap may repeat it without its stream.
        if index < self.listed.len() {
            self.by_identity.entry((segment, anywhere)).or_insert(index);
        }
        true
    }

    fn find(&mut self, segment: u32, weight: Weight, identity: u64) -> Option<&mut Found> {
        match self.by_identity.get(&(segment, identity)) {
            Some(index) => Some(&mut self.listed[*index]),
            None => self
                .unlisted
                .get_mut(&(segment, weight))?
                .iter_mut()
                .find(|it| it.problem.identity == identity),
        }
    }

    fn keep(&mut self, found: Found) {
        self.troubled_tests.extend(found.problem.test.as_deref().map(results::short_hash));
        if found.weight != Weight::Warning {
            if self.listed.len() < PROBLEMS {
                self.by_identity.insert((found.segment, found.problem.identity), self.listed.len());
                return self.listed.push(found);
            }
            self.overflows.add(Limit::Problems, found.problem.line, 1);
        }
        if self.unlisted.len() > LATE_GROUPS {
            self.unlisted.pop_first();
        }
        let late = self.unlisted.entry((found.segment, found.weight)).or_default();
        if late.len() == LATE {
            // What decides a step comes first in it. All else counts for being last.
            if found.weight <= Weight::Recap && found.source != Source::Reason {
                return;
            }
            late.pop_front();
        }
        late.push_back(found);
    }

    fn add_last_words(&mut self, excerpt: Excerpt<'_>, until: usize, said: usize) {
        if let Some(known) = self.last_words.back_mut().filter(|it| it.words.line == excerpt.line) {
            return known.until = until;
        }
        if self.last_words.len() == ENDINGS {
            self.last_words.remove(ENDINGS / 2);
        }
        let finding = Finding::new(None, Weight::Possible);
        let identity = signature::identity(&finding, excerpt.key_text);
        self.last_words.push_back(LastWords {
            words: Box::new(Draft::new(finding, excerpt, identity)),
            until,
            said,
        });
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Found> {
        self.listed.iter().chain(self.unlisted.values().flatten())
    }

    /// Those from `segment` on, the listed ones latest first.
    fn since(&mut self, segment: u32) -> impl Iterator<Item = &mut Found> {
        let listed = self.listed.iter_mut().rev().take_while(move |it| it.segment >= segment);
        listed.chain(
            self.unlisted.range_mut((segment, Weight::Decisive)..).flat_map(|(_, late)| late),
        )
    }

    fn clear(&mut self, segment: u32, how: Cleared, is_meant: impl Fn(&Found) -> bool) {
        self.since(segment).filter(|it| is_meant(it)).for_each(|it| it.cleared = Some(how));
    }

    fn clear_near(&mut self, line: usize, how: Cleared) {
        self.clear(self.segment, how, |it| {
            it.latest.1 + distances::RETRY >= line && it.source != Source::Reason
        });
    }

    /// Forgets the problems of the first lines.
    pub(super) fn skip_until(&mut self, line: usize) {
        self.listed.retain(|found| found.latest.0 > line);
        for late in self.unlisted.values_mut() {
            late.retain(|found| found.latest.0 > line);
        }
        self.last_words.retain(|last_words| last_words.words.line > line);
    }

    pub(super) fn clear_until(&mut self, line: usize) {
        self.clear(0, Cleared::BySystem, |found| found.latest.0 <= line);
        self.last_words.retain(|it| it.words.line > line);
    }

    /// The problems in order, each with its later occurrences, in other segments too, as its repeats.
    pub(super) fn into_list(mut self) -> Vec<Draft> {
        let mut problems: Vec<Draft> = Vec::new();
        let mut by_identity = BTreeMap::new();
        self.listed.sort_by_key(|found| found.problem.line);
        for Found { problem, .. } in self.listed {
            let index = *by_identity.entry(problem.identity).or_insert(problems.len());
            match problems.get_mut(index) {
                Some(first) => {
                    first.repeats.push(problem.line);
                    first.repeats.extend(&problem.repeats);
                    first.repeats.truncate(REPEATS);
                }
                None => problems.push(problem),
            }
        }
        problems
    }
}
