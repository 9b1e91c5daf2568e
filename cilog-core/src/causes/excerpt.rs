//! Picks the lines that show a problem.

use std::ops::{Deref, DerefMut, RangeInclusive};
use std::sync::Arc;

use super::folders::Folders;
use crate::limits::{EXCERPT_LINES, kept};
use crate::model::{Basis, Outcome, Problem, Unstored, Weight};
use crate::tools::{Finding, Window};

impl Window {
    /// Around the `key` line, as much of a diagnostic's `lines` as fits. One that says little gets its neighbours too.
    pub(super) fn lines_to_show(
        &self,
        lines: RangeInclusive<usize>,
        key: usize,
        weight: Weight,
    ) -> RangeInclusive<usize> {
        let (mut first, mut last) = lines.into_inner();
        if last - first >= EXCERPT_LINES {
            // What follows a key line is often the mismatch itself.
            const AFTER_KEY: usize = 9;
            first = first.max((key + AFTER_KEY).min(last).saturating_sub(EXCERPT_LINES - 1));
            return self.trimmed(first..=first + EXCERPT_LINES - 1, key);
        }
        let (before, after) = match weight {
            Weight::Decisive if last > first => (0, 0),
            Weight::Decisive => (1, 3),
            Weight::Recap => (2, 8),
            Weight::Likely | Weight::Possible | Weight::Warning => (5, 8),
            Weight::Echo => (3, 0),
        };
        for round in 0..before.max(after) {
            if round < after && last - first + 1 < EXCERPT_LINES && self.is_joined(last) {
                last += 1;
            }
            if round < before
                && last - first + 1 < EXCERPT_LINES
                && first > 0
                && self.is_joined(first - 1)
            {
                first -= 1;
            }
        }
        self.trimmed(first..=last, key)
    }

    /// The lines that show a job's last words.
    pub(super) fn lines_up_to(&self, key: usize) -> RangeInclusive<usize> {
        let last = (key..key + 2)
            .take_while(|index| self.is_joined(*index))
            .last()
            .map_or(key, |index| index + 1);
        let first = (0..key)
            .rev()
            .take(EXCERPT_LINES - 1 - (last - key))
            .take_while(|index| self.is_joined(*index))
            .last()
            .unwrap_or(key);
        self.trimmed(first..=last, key)
    }

    /// Whether a line and the next are one run of the job's output.
    pub(super) fn is_joined(&self, index: usize) -> bool {
        self.lines.get(index + 1).is_some_and(|next| self.lines[index].is_followed_by(next))
    }

    fn trimmed(&self, lines: RangeInclusive<usize>, key: usize) -> RangeInclusive<usize> {
        let has_text = |index: &usize| *index == key || !self.is_blank(*index);
        lines.clone().find(has_text).unwrap_or(key)..=lines.rev().find(has_text).unwrap_or(key)
    }
}

/// Some lines around a key line.
#[derive(Debug, Clone, Copy)]
pub(super) struct Excerpt<'w> {
    pub(super) line: usize,
    pub(super) key_text: &'w str,
    pub(super) first_line: usize,
    pub(super) last_line: usize,
    pub(super) text: &'w str,
    pub(super) stream: Option<&'w str>,
}

/// A problem whose excerpt is still one text. Most are dropped before a summary shows them.
#[derive(Debug, Clone)]
pub(super) struct Draft {
    problem: Problem,
    pub(super) excerpt: String,
    pub(super) outcome: Option<Outcome>,
    /// Equal for the repeats of a problem within a job.
    pub(super) identity: u64,
    pub(super) has_bare_file: bool,
    /// Where programs were working when it was printed.
    pub(super) folders: Option<Arc<Folders>>,
}

impl Draft {
    pub(super) fn new(finding: Finding, excerpt: Excerpt<'_>, identity: u64) -> Self {
        let problem = Problem {
            line: excerpt.line,
            text: kept(excerpt.key_text),
            first_line: excerpt.first_line,
            last_line: excerpt.last_line,
            excerpt: Vec::new(),
            tool: finding.tool.map(str::to_owned),
            test: finding.test,
            file: finding.file,
            file_line: finding.file_line,
            column: finding.column,
            code: finding.code,
            category: finding.category,
            weight: Some(finding.weight),
            signature: String::new(),
            path: None,
            stream: excerpt.stream.map(kept),
            repeats: Vec::new(),
            basis: Unstored(None),
        };
        Self {
            problem,
            excerpt: excerpt.text.to_owned(),
            outcome: finding.outcome,
            identity,
            has_bare_file: finding.has_bare_file,
            folders: None,
        }
    }

    pub(super) fn finish(self, basis: Option<Basis>) -> Problem {
        let lines = self.excerpt.split_terminator('\n').take(EXCERPT_LINES);
        let excerpt = lines.map(|line| kept(line.trim_end())).collect();
        Problem { excerpt, basis: Unstored(basis), ..self.problem }
    }
}

impl Deref for Draft {
    type Target = Problem;

    fn deref(&self) -> &Problem {
        &self.problem
    }
}

impl DerefMut for Draft {
    fn deref_mut(&mut self) -> &mut Problem {
        &mut self.problem
    }
}
