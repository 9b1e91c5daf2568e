//! What a rule of the ranking looks at.

use std::ops::RangeInclusive;

use crate::event::Source;
use crate::model::Weight;
use crate::problems::{Found, LastWords, Problems};

/// More would skip real output between two failures; fewer would take a build driver's chatter for the last words.
const MOST_LINES_BETWEEN_ECHOES: usize = 8;

/// Some lines of a job: a step, or all up to a line.
pub(super) struct Scope<'p> {
    /// The problems that can be causes, in order.
    pub(super) found: Vec<&'p Found>,
    /// What the job printed last, before the echoes that it ends in.
    pub(super) last_words: Option<&'p Found>,
    /// Where the job stopped: the last line up to those words that is no aside.
    pub(super) end: usize,
    /// The last line before that at which a program ended well, or 0.
    pub(super) last_success: usize,
}

impl<'p> Scope<'p> {
    pub(super) fn new(problems: &'p Problems, lines: RangeInclusive<usize>, stream: u32) -> Self {
        let can_be_cause =
            |found: &&Found| found.counts_at(*lines.end()) && found.source != Source::Reason;
        let mut found: Vec<&Found> = problems
            .all()
            .filter(can_be_cause)
            .filter(|found| lines.contains(&found.line) && found.may_be_in(stream))
            .collect();
        found.sort_by_key(|found| found.line);
        let closing = closing_words(problems, &up_to_last_exit(&found, &lines), stream);
        let end = closing.map_or(*lines.end(), |closing| closing.last_message.max(*lines.start()));
        let last_success =
            problems.successes.iter().copied().rfind(|line| *line <= end).unwrap_or(0);
        Self { found, last_words: closing.map(|closing| &closing.words), end, last_success }
    }

    /// Without those inside another tool's diagnostic.
    pub(super) fn of_weight(&self, weight: Weight) -> impl Iterator<Item = &'p Found> {
        self.found.iter().copied().filter(move |found| found.weight() == weight && !found.is_nested)
    }

    /// Whether a program ended well after this error. No success makes up for a failed test.
    pub(super) fn has_outlived(&self, error: &Found) -> bool {
        error.test().is_none() && error.latest_end < self.last_success
    }
}

/// What follows the CI system's last word of a failure does not explain it:
///
/// ```text
/// 3 files are larger than the limit      <- the last words
/// Done. Your build exited with 1.
/// Does anyone know why?
/// ```
fn up_to_last_exit(found: &[&Found], lines: &RangeInclusive<usize>) -> RangeInclusive<usize> {
    let exits = found.iter().filter(|found| found.source == Source::Exit);
    let last_exit = exits.map(|exit| exit.latest_start).max();
    *lines.start()..=last_exit.map_or(*lines.end(), |line| line.min(*lines.end()))
}

/// Echoes with only asides or a few lines between them belong together, so the words that count are those before the first:
///
/// ```text
/// no database at localhost:5432      <- these
/// FAIL  example.com/oven  0.01s
/// ok    example.com/shelf 0.02s      <- not these
/// FAIL
/// ```
fn closing_words<'p>(
    problems: &'p Problems,
    lines: &RangeInclusive<usize>,
    stream: u32,
) -> Option<&'p LastWords> {
    let mut latest_first = problems
        .last_words
        .iter()
        .rev()
        .filter(|last| lines.contains(&last.words.line) && last.words.may_be_in(stream));
    let mut closing = latest_first.next()?;
    for earlier in latest_first {
        if closing.last_message > earlier.until
            && closing.words.line > earlier.until + MOST_LINES_BETWEEN_ECHOES
        {
            break;
        }
        closing = earlier;
    }
    Some(closing)
}
