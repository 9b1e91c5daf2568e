//! Hashes of a problem: one for its repeats within a job, and one for the same failure in any run.

use std::sync::LazyLock;

use super::steady::Hash;
use crate::model::{Problem, Step, Weight};
use crate::tools::Finding;

/// A line that has no other words than these says nothing of its own.
const EMPTY_WORDS: &str = "a an the some one or more of in with has have had was were is are there for to by at and not did due \
    error errors fail failed failure failures failing fatal test tests testing build builds command job step task script \
    process run exit exited exiting code status returned result finished completed done aborted aborting killed \
    see above below log logs details occurred found total passed ok non zero stop terminated problem problems";

pub(super) fn identity(finding: &Finding, key_line: &str) -> u64 {
    let mut hash = Hash::new(false);
    hash.add(finding.test.as_deref().unwrap_or_default());
    hash.add_steady(finding.file.as_deref().unwrap_or_default());
    hash.value ^= finding.file_line.unwrap_or(0);
    hash.add_steady(key_line);
    hash.value
}

/// A key line that says nothing is hashed with the lines before it, or else with its step's command.
pub(crate) fn sign(problem: &Problem, steps: &[Step]) -> String {
    let mut hash = Hash::new(true);
    hash.add_steady(problem.test.as_deref().unwrap_or_default());
    hash.add_steady(
        problem
            .file
            .as_deref()
            .and_then(|file| file.rsplit(['/', '\\']).next())
            .unwrap_or_default(),
    );
    hash.add_steady(&problem.text);
    let is_echo = problem.weight == Some(Weight::Echo);
    if problem.test.is_none()
        && problem.file.is_none()
        && (is_echo || !says_something(&problem.text))
    {
        let (before, after) = problem
            .excerpt
            .split_at(problem.line.saturating_sub(problem.first_line).min(problem.excerpt.len()));
        let opens_list = problem.text.ends_with(':');
        let around = after.iter().skip(1).filter(|_| opens_list).chain(before.iter().rev());
        let explaining: Vec<_> = around.filter(|line| says_something(line)).take(2).collect();
        explaining.iter().for_each(|line| hash.add_steady(line));
        if is_echo || explaining.is_empty() {
            hash.add_steady(Step::around(problem.line, steps).map_or("", |step| &step.name));
        }
    }
    format!("{:016x}", hash.value)
}

fn says_something(line: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 2);
    static EMPTY: LazyLock<Vec<&str>> = LazyLock::new(|| EMPTY_WORDS.split(' ').collect());
    words.any(|word| !EMPTY.iter().any(|empty| empty.eq_ignore_ascii_case(word)))
}
