//! The problems found so far, with repeats folded, in bounded memory.

use std::collections::{BTreeMap, VecDeque};

use super::Weight;
use super::excerpt::Draft;
use crate::limits::{PROBLEMS, REPEATS};

/// Past [`PROBLEMS`], this many of each step and weight are still kept as candidates for a cause.
const LATE: usize = 40;
/// The number of such groups that are kept, from the latest steps.
const LATE_GROUPS: usize = 100;
/// A retry mends what failed on this many lines before it.
const RETRY_REACH: usize = 6;

/// Who says that something is a problem.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Tool,
    /// The CI system marks it as an error, gives it as its reason, or reports an exit.
    Marked,
    Reason,
    Exit,
}

#[derive(Debug, Clone)]
pub(super) struct Found {
    pub(super) problem: Draft,
    pub(super) weight: Weight,
    pub(super) source: Source,
    pub(super) stretch: u32,
    /// The first and last line of its latest occurrence.
    pub(super) latest: (usize, usize),
    /// Whether it is inside another tool's diagnostic.
    pub(super) is_nested: bool,
    /// Whether a retry came after its latest occurrence.
    pub(super) is_mended: bool,
}

#[derive(Debug, Default)]
pub(super) struct Findings {
    /// The first [`PROBLEMS`], in order.
    pub(super) listed: Vec<Found>,
    by_signature: BTreeMap<(u32, u64), usize>,
    /// Warnings, and problems past the limit, by step and weight.
    unlisted: BTreeMap<(u32, Weight), VecDeque<(u64, Found)>>,
    /// The first line that is left out of the list, and how many are.
    pub(super) left_out: Option<(usize, usize)>,
    /// The last words before each echo, exit line and step's end, with the line that they lead up to.
    pub(super) lead_ups: VecDeque<(usize, Box<Draft>)>,
    /// The lines at which a program ended well.
    pub(super) successes: VecDeque<usize>,
    /// The last stretch in which a test failed.
    pub(super) last_with_failed_test: Option<u32>,
}

impl Findings {
    /// Folds a problem into its earlier occurrence in the same step. False if there is none.
    pub(super) fn repeat(
        &mut self,
        (stretch, weight): (u32, Weight),
        signature: u64,
        line: usize,
        lines: (usize, usize),
    ) -> bool {
        let known = match self.by_signature.get(&(stretch, signature)) {
            Some(index) => Some(&mut self.listed[*index]),
            None => self
                .unlisted
                .get_mut(&(stretch, weight))
                .and_then(|late| late.iter_mut().find(|(known, _)| *known == signature))
                .map(|(_, it)| it),
        };
        let Some(known) = known else { return false };
        // Diagnostics that overlap can have one key line.
        let is_later = line > *known.problem.repeats.last().unwrap_or(&known.problem.line);
        if is_later && known.problem.repeats.len() < REPEATS {
            known.problem.repeats.push(line);
        }
        (known.latest, known.is_mended) = (lines, false);
        true
    }

    pub(super) fn add(&mut self, signature: u64, found: Found) {
        if found.problem.test.is_some() {
            self.last_with_failed_test = Some(found.stretch);
        }
        if found.weight != Weight::Warning {
            if self.listed.len() < PROBLEMS {
                self.by_signature.insert((found.stretch, signature), self.listed.len());
                return self.listed.push(found);
            }
            self.left_out.get_or_insert((found.problem.line, 0)).1 += 1;
        }
        if self.unlisted.len() > LATE_GROUPS {
            self.unlisted.pop_first();
        }
        let late = self.unlisted.entry((found.stretch, found.weight)).or_default();
        if late.len() == LATE {
            // What decides a step comes first in it. All else counts for being last.
            if found.weight <= Weight::Recap && found.source != Source::Reason {
                return;
            }
            late.pop_front();
        }
        late.push_back((signature, found));
    }

    pub(super) fn add_lead_up(&mut self, to: usize, problem: Draft) {
        const KEPT: usize = 200;
        if self.lead_ups.len() == KEPT {
            self.lead_ups.remove(KEPT / 2);
        }
        self.lead_ups.push_back((to, Box::new(problem)));
    }

    pub(super) fn add_success(&mut self, line: usize) {
        if self.successes.len() == PROBLEMS {
            self.successes.pop_front();
        }
        self.successes.push_back(line);
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Found> {
        self.listed.iter().chain(self.unlisted.values().flatten().map(|(_, found)| found))
    }

    pub(super) fn is_mended(&self, line: usize) -> bool {
        self.all().any(|it| it.is_mended && (it.latest.0..=it.latest.1).contains(&line))
    }

    /// The problems of the steps from `stretch` on.
    fn since(&mut self, stretch: u32) -> impl Iterator<Item = &mut Found> {
        let listed = self.listed.iter_mut().rev().take_while(move |it| it.stretch >= stretch);
        let late = self.unlisted.range_mut((stretch, Weight::Decisive)..);
        listed.chain(late.flat_map(|(_, late)| late).map(|(_, found)| found))
    }

    fn mend(&mut self, stretch: u32, is_mended: impl Fn(&Found) -> bool) {
        self.since(stretch).filter(|it| is_mended(it)).for_each(|it| it.is_mended = true);
    }

    pub(super) fn pass(&mut self, test: &str, stretch: u32) {
        self.mend(stretch, |found| found.problem.test.as_deref() == Some(test));
    }

    pub(super) fn retry(&mut self, line: usize, stretch: u32) {
        self.mend(stretch, |it| it.latest.1 + RETRY_REACH >= line && it.source != Source::Reason);
    }

    pub(super) fn forgive(&mut self, until: usize) {
        self.mend(0, |found| found.latest.0 <= until);
        self.lead_ups.retain(|(_, words)| words.line > until);
    }
}
