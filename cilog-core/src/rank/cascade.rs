//! Finds the error that set off the last few. The distances here were tuned on real logs.
//!
//! ```text
//! fatal: repository 'oven' not found      <- the cascade's first
//! cp: cannot stat 'oven/recipe'
//! Error: no recipe
//! ```

use super::scope::Scope;
use crate::model::Weight;
use crate::problems::Found;

/// Errors this many lines apart are one cascade. More would reach back to an unrelated error; fewer would blame a consequence.
const MOST_GAP: usize = 16;
/// A cascade is followed back this many lines. More would walk through a job's usual noise to its start.
const MOST_LENGTH: usize = 60;

pub(super) struct Cascade<'p> {
    pub(super) first: &'p Found,
    pub(super) last_line: usize,
}

/// The last run of problems that have this weight. It does not reach back past a success.
pub(super) fn last_cascade<'p>(scope: &Scope<'p>, weight: Weight) -> Option<Cascade<'p>> {
    let mut errors: Vec<&Found> = scope.of_weight(weight).collect();
    errors.sort_by_key(|error| (error.latest_start, error.latest_end));
    let mut first = errors.pop()?;
    let last_line = first.latest_end;
    let mut earliest_line = last_line.saturating_sub(MOST_LENGTH);
    if scope.last_success <= last_line {
        earliest_line = earliest_line.max(scope.last_success);
    }
    while let Some(earlier) = errors.pop()
        && earlier.latest_end >= earliest_line
        && leads_to(earlier, first)
    {
        first = earlier;
    }
    Some(Cascade { first, last_line })
}

/// A program that prints the whole report of an error, and then another, has survived the first:
///
/// ```text
/// Traceback (most recent call last):
/// OSError: no cache
/// Traceback (most recent call last):
/// ValueError: too cold      <- the cause
/// ```
///
/// So has a script that shows its next command, since CI systems stop theirs at the first that fails:
///
/// ```text
/// sh: 1: mvn: not found
/// + docker --version
/// sh: 2: docker: not found      <- the cause
/// ```
fn leads_to(earlier: &Found, later: &Found) -> bool {
    let is_report =
        |found: &Found| found.has_known_program() && found.latest_end > found.latest_start;
    let has_survived = later.weight() != Weight::Warning
        && is_report(earlier)
        && is_report(later)
        && earlier.finding.program == later.finding.program;
    let is_in_later_command = earlier.step == later.step && earlier.command != later.command;
    earlier.latest_end + MOST_GAP >= later.latest_start && !has_survived && !is_in_later_command
}
