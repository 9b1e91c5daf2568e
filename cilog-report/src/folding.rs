//! Folds one error in many tests into one entry.

use std::collections::BTreeSet;

use cilog_core::{Problem, Summary};

/// A cause, and how many tests have its error.
pub(crate) struct Folded<'j> {
    pub(crate) cause: &'j Problem,
    pub(crate) tests: usize,
}

/// A job's causes, without those whose error an earlier one has.
pub(crate) fn causes(job: &Summary) -> Vec<Folded<'_>> {
    let mut folded: Vec<Folded<'_>> = Vec::new();
    for cause in &job.causes {
        if !folded.iter().any(|it| is_same_error(it.cause, cause)) {
            let same = job.causes.iter().chain(&job.problems).filter(|it| is_same_error(cause, it));
            folded.push(Folded {
                cause,
                tests: same.map(|it| &it.test).collect::<BTreeSet<_>>().len(),
            });
        }
    }
    folded
}

/// Assertions of one kind begin alike, whatever they check, so those must be in one place too.
fn is_same_error(one: &Problem, other: &Problem) -> bool {
    let is_assertion =
        || ["assert", "expect"].iter().any(|word| one.text.to_lowercase().contains(word));
    let is_in_one_place =
        one.file.is_some() && (&one.file, one.file_line) == (&other.file, other.file_line);
    one.test.is_some()
        && other.test.is_some()
        && one.text.trim() == other.text.trim()
        && (is_in_one_place || !is_assertion())
}
