//! Picks the lines that show a problem.

use std::ops::RangeInclusive;

use super::Block;
use crate::limits::EXCERPT_LINES;
use crate::model::Weight;

/// Of a long diagnostic, so many lines after the key line are shown. They often have the mismatch itself.
const LINES_AFTER_KEY: usize = 9;
/// So many lines after a job's last words are shown.
const LINES_AFTER_LAST_WORDS: usize = 2;

impl Block {
    /// Around the `key` line, as much of a diagnostic's `lines` as fits. One that says little gets its neighbours too.
    pub(crate) fn excerpt_of(
        &self,
        lines: RangeInclusive<usize>,
        key: usize,
        weight: Weight,
    ) -> RangeInclusive<usize> {
        let (mut first, mut last) = lines.into_inner();
        if last - first >= EXCERPT_LINES {
            let wanted_last = (key + LINES_AFTER_KEY).min(last);
            first = first.max(wanted_last.saturating_sub(EXCERPT_LINES - 1));
            return self.without_blank_ends(first, first + EXCERPT_LINES - 1, key);
        }
        let (lines_before, lines_after) = match weight {
            Weight::Decisive if last > first => (0, 0),
            Weight::Decisive => (1, 3),
            Weight::Recap => (2, 8),
            Weight::Echo => (3, 0),
            _ => (5, 8),
        };
        let has_room = |first: usize, last: usize| last - first + 1 < EXCERPT_LINES;
        for round in 0..lines_before.max(lines_after) {
            if round < lines_after && has_room(first, last) && self.goes_on_after(last) {
                last += 1;
            }
            if round < lines_before && has_room(first, last) && self.goes_on_before(first) {
                first -= 1;
            }
        }
        self.without_blank_ends(first, last, key)
    }

    /// The lines that show a job's last words, which are the line `key`.
    pub(crate) fn excerpt_up_to(&self, key: usize) -> RangeInclusive<usize> {
        let (mut first, mut last) = (key, key);
        while last < key + LINES_AFTER_LAST_WORDS && self.goes_on_after(last) {
            last += 1;
        }
        while last - first + 1 < EXCERPT_LINES && self.goes_on_before(first) {
            first -= 1;
        }
        self.without_blank_ends(first, last, key)
    }

    fn goes_on_after(&self, index: usize) -> bool {
        self.lines.get(index + 1).is_some_and(|next| self.lines[index].is_followed_by(next))
    }

    fn goes_on_before(&self, index: usize) -> bool {
        index > 0 && self.goes_on_after(index - 1)
    }

    fn without_blank_ends(
        &self,
        mut first: usize,
        mut last: usize,
        key: usize,
    ) -> RangeInclusive<usize> {
        while first < key && self.line(first).is_empty() {
            first += 1;
        }
        while last > key && self.line(last).is_empty() {
            last -= 1;
        }
        first..=last
    }
}
