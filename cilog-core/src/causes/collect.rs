//! The third stage: folds events into problems, with their repeats, in bounded memory.

use std::collections::{BTreeMap, VecDeque};

use super::event::{Event, Occurrence, Source};
use super::excerpt::{Draft, Excerpt};
use super::{distances, signature};
use crate::limits::{Limit, Overflows, PROBLEMS, REPEATS};
use crate::model::{Problem, Weight};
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

#[derive(Debug, Default)]
pub(super) struct Problems {
    /// The first [`PROBLEMS`], in order.
    listed: Vec<Found>,
    by_signature: BTreeMap<(u32, u64), usize>,
    /// Warnings, and problems past the limit, by segment and weight.
    unlisted: BTreeMap<(u32, Weight), VecDeque<(u64, Found)>>,
    pub(super) overflows: Overflows,
    /// The last words before each echo, exit line and step's end, with the line just before that.
    pub(super) last_words: VecDeque<(usize, Box<Draft>)>,
    /// The lines at which a program ended well.
    pub(super) successes: VecDeque<usize>,
    /// The last segment in which a test failed.
    last_with_failed_test: Option<u32>,
}

impl Problems {
    /// Says whether the event is a problem that its segment has not had before.
    pub(super) fn take(&mut self, event: Event<'_>) -> bool {
        match event {
            Event::Problem(occurrence) => return self.add(occurrence),
            Event::LastWords { excerpt, until } => self.add_last_words(excerpt, until),
            Event::TestPassed { test, segment } if self.last_with_failed_test == Some(segment) => {
                self.clear(segment, Cleared::TestPassed, |it| {
                    it.problem
                        .test
                        .as_ref()
                        .is_some_and(|it| it.replace("::", ".") == test.replace("::", "."))
                });
            }
            Event::TestPassed { .. } => {}
            Event::Retry { line, segment } => self.clear_near(line, segment, Cleared::Retried),
            Event::Tolerated { line, segment } => {
                self.clear_near(line, segment, Cleared::Tolerated)
            }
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
        let Occurrence { finding, source, segment, lines, is_nested, excerpt } = occurrence;
        let (signature, weight) = (signature::of(&finding, excerpt.key_text), finding.weight);
        if let Some(known) = self.find(segment, weight, signature) {
            // Diagnostics that overlap can have one key line.
            let is_later =
                excerpt.line > *known.problem.repeats.last().unwrap_or(&known.problem.line);
            if is_later && known.problem.repeats.len() < REPEATS {
                known.problem.repeats.push(excerpt.line);
            }
            (known.latest, known.cleared) = (lines, None);
            return false;
        }
        let problem = Draft::new(finding, excerpt, signature);
        let found =
            Found { problem, weight, source, segment, latest: lines, is_nested, cleared: None };
        self.keep(signature, found);
        true
    }

    fn find(&mut self, segment: u32, weight: Weight, signature: u64) -> Option<&mut Found> {
        match self.by_signature.get(&(segment, signature)) {
            Some(index) => Some(&mut self.listed[*index]),
            None => {
                let mut late = self.unlisted.get_mut(&(segment, weight))?.iter_mut();
                late.find(|(known, _)| *known == signature).map(|(_, found)| found)
            }
        }
    }

    fn keep(&mut self, signature: u64, found: Found) {
        if found.problem.test.is_some() {
            self.last_with_failed_test = Some(found.segment);
        }
        if found.weight != Weight::Warning {
            if self.listed.len() < PROBLEMS {
                self.by_signature.insert((found.segment, signature), self.listed.len());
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
        late.push_back((signature, found));
    }

    fn add_last_words(&mut self, excerpt: Excerpt<'_>, until: usize) {
        if let Some((known_until, known)) = self.last_words.back_mut()
            && known.line == excerpt.line
        {
            return *known_until = until;
        }
        if self.last_words.len() == ENDINGS {
            self.last_words.remove(ENDINGS / 2);
        }
        let finding = Finding::new(None, Weight::Possible);
        let signature = signature::of(&finding, excerpt.key_text);
        self.last_words.push_back((until, Box::new(Draft::new(finding, excerpt, signature))));
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Found> {
        self.listed.iter().chain(self.unlisted.values().flatten().map(|(_, found)| found))
    }

    /// Clears the problems from `segment` on that `is_meant` picks.
    fn clear(&mut self, segment: u32, how: Cleared, is_meant: impl Fn(&Found) -> bool) {
        let listed = self.listed.iter_mut().rev().take_while(|it| it.segment >= segment);
        let late = self.unlisted.range_mut((segment, Weight::Decisive)..);
        let all = listed.chain(late.flat_map(|(_, late)| late).map(|(_, found)| found));
        all.filter(|it| is_meant(it)).for_each(|it| it.cleared = Some(how));
    }

    fn clear_near(&mut self, line: usize, segment: u32, how: Cleared) {
        self.clear(segment, how, |it| {
            it.latest.1 + distances::RETRY >= line && it.source != Source::Reason
        });
    }

    pub(super) fn clear_until(&mut self, line: usize) {
        self.clear(0, Cleared::BySystem, |found| found.latest.0 <= line);
        self.last_words.retain(|(_, words)| words.line > line);
    }

    /// The problems in order, each with its later occurrences, in other segments too, as its repeats.
    pub(super) fn into_list(mut self) -> Vec<Problem> {
        let mut problems: Vec<Problem> = Vec::new();
        let mut by_signature = BTreeMap::new();
        self.listed.sort_by_key(|found| found.problem.line);
        for Found { problem, .. } in self.listed {
            let index = *by_signature.entry(problem.signature.clone()).or_insert(problems.len());
            match problems.get_mut(index) {
                Some(first) => {
                    first.repeats.push(problem.line);
                    first.repeats.extend(&problem.repeats);
                    first.repeats.truncate(REPEATS);
                }
                None => problems.push(problem.finish(None)),
            }
        }
        problems
    }
}
