//! The rules that pick causes. `docs/causes.md` states them for users.
//!
//! To add one, write a function with a few lines of log that go wrong without it, give it a row in [`RULES`], and
//! put those lines in `tests/cases/ranking.toml`.

use std::collections::BTreeSet;

use super::cascade::last_cascade;
use super::scope::Scope;
use crate::model::{Basis, Weight};
use crate::problems::Found;
use crate::test_runs::words_of_id;

/// A likely error this many lines before a job's last words is what the job died of. More would blame errors that
/// the job survived; fewer would miss one that a stack or a usage text follows.
pub(super) const REACH_OF_ERROR: usize = 30;
/// The same, for a warning or a line that only has the words of an error. Ordinary output is full of those.
const REACH_OF_WORDS: usize = 12;

/// How much a job's ending calls for a cause in its output, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    /// The ending has an explanation, such as a timeout. Only what is certainly wrong is added to that.
    DecisiveOnly,
    /// The log has no verdict. Its errors are wanted, but no ordinary line.
    Errors,
    /// The job failed, and nothing else says why.
    Cause,
}

pub(super) struct Rule {
    /// It gives the causes, best first, or none to let the next rule try. The scope is first the failed step, and then wider.
    pub(super) find: for<'p> fn(&Scope<'p>) -> Vec<&'p Found>,
    /// It is tried for this need, and for greater ones.
    pub(super) least_need: Need,
    /// What [`Problem::basis`](crate::Problem::basis) says of its causes. Reports word them by that.
    pub(super) basis: Basis,
}

/// In the order in which they are tried.
pub(super) const RULES: &[Rule] = &[
    Rule { find: decisive_errors, least_need: Need::DecisiveOnly, basis: Basis::Decisive },
    Rule { find: what_the_job_died_of, least_need: Need::Errors, basis: Basis::Fatal },
    Rule { find: last_words, least_need: Need::Cause, basis: Basis::LastWords },
    Rule { find: last_error, least_need: Need::Errors, basis: Basis::LastError },
];

/// Every error that fails a build, however far back. Without it, the cause here would be the last line:
///
/// ```text
/// oven.c:3:5: error: 'heat' undeclared
/// (500 lines of other files that compile)
/// cp: cannot stat 'oven.o'
/// ```
///
/// Those that the job has outlived come last. The tests that only a recap names follow.
fn decisive_errors<'p>(scope: &Scope<'p>) -> Vec<&'p Found> {
    let mut errors: Vec<&Found> = scope.of_weight(Weight::Decisive).collect();
    // `R CMD check`, say, only quotes the output of the tests that have failed.
    if errors.is_empty() {
        errors.extend(scope.found.iter().filter(|found| found.weight() == Weight::Decisive));
    }
    if are_probes(&errors, scope) {
        errors.clear();
    }
    errors.sort_by_key(|error| scope.has_outlived(error));
    let recaps = recaps_without_details(&errors, scope);
    errors.extend(recaps);
    errors
}

/// A script that tries whether something compiles outlives the error. Only a later error at the job's end proves that:
///
/// ```text
/// probe.c:1:10: fatal error: zstd.h: No such file or directory
/// Successfully installed oven-1.0
/// Traceback (most recent call last):      <- the cause
/// ```
fn are_probes(errors: &[&Found], scope: &Scope<'_>) -> bool {
    let is_later_and_fatal = |later: &Found| {
        later.has_known_program()
            && later.latest_start > scope.last_success
            && later.latest_end + REACH_OF_WORDS >= scope.end
    };
    errors.iter().all(|error| scope.has_outlived(error))
        && scope.of_weight(Weight::Likely).any(is_later_and_fatal)
}

/// Without this, `test bakes ... FAILED` would be a second cause beside that test's panic.
fn recaps_without_details<'p>(errors: &[&Found], scope: &Scope<'p>) -> Vec<&'p Found> {
    let mut named = BTreeSet::new();
    let mut recaps = Vec::new();
    for recap in scope.of_weight(Weight::Recap).filter(|recap| recap.has_known_program()) {
        let is_new = match recap.test() {
            None => errors.is_empty(),
            Some(test) => {
                let mut of_step = errors
                    .iter()
                    .filter(|error| error.step == recap.step)
                    .filter_map(|error| error.test());
                !of_step.any(|other| is_same_test(test, other)) && named.insert(test)
            }
        };
        if is_new {
            recaps.push(recap);
        }
    }
    recaps
}

/// A runner may name a test by the end of its id, as `Oven.heats` for `oven.py::Oven::heats`, or its parent by the start.
fn is_same_test(one: &str, other: &str) -> bool {
    let have_words = words_of_id(one).next().is_some() && words_of_id(other).next().is_some();
    let have_same_end = have_words
        && words_of_id(one).rev().zip(words_of_id(other).rev()).all(|(one, other)| one == other);
    one == other
        || have_same_end
        || other.strip_prefix(one).is_some_and(|rest| rest.starts_with(['/', '.']))
}

/// The start of the last cascade of errors, if the job stops soon after it and no program ends well in between:
///
/// ```text
/// curl: (6) Could not resolve host: example.com      <- the cause
/// tar: oven.tgz: Cannot open
/// Done, with problems.
/// ```
///
/// Lines that only have the words of an error are tried next, and then warnings, on which some builds fail.
/// A runner without a grammar prints its `✗ bakes` long before it ends, so those count from anywhere.
fn what_the_job_died_of<'p>(scope: &Scope<'p>) -> Vec<&'p Found> {
    let mut causes: Vec<&Found> = scope.of_weight(Weight::Recap).collect();
    for (weight, reach) in [
        (Weight::Likely, REACH_OF_ERROR),
        (Weight::Possible, REACH_OF_WORDS),
        (Weight::Warning, REACH_OF_WORDS),
    ] {
        if let Some(cascade) = last_cascade(scope, weight)
            && cascade.last_line + reach >= scope.end
            && cascade.last_line >= scope.last_success
        {
            causes.push(cascade.first);
            break;
        }
    }
    causes.sort_by_key(|cause| cause.line);
    causes
}

/// What the job printed last, and then its last error from further back. Without it, the cause here would be the exit line:
///
/// ```text
/// 3 files are larger than the limit
/// ##[error]Process completed with exit code 1.
/// ```
fn last_words<'p>(scope: &Scope<'p>) -> Vec<&'p Found> {
    let Some(words) = scope.last_words else { return Vec::new() };
    let mut causes = vec![words];
    if let Some(cascade) = last_cascade(scope, Weight::Likely)
        && cascade.last_line >= scope.last_success
    {
        causes.push(cascade.first);
    }
    causes
}

/// The last error, wherever it is. A pasted log has no verdict and so no last words, and would else have no cause:
///
/// ```text
/// Error: the oven is cold
/// (100 lines of a report)
/// ```
fn last_error<'p>(scope: &Scope<'p>) -> Vec<&'p Found> {
    last_cascade(scope, Weight::Likely).map(|cascade| cascade.first).into_iter().collect()
}
