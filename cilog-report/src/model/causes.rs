//! A job's causes, as reports name them. One error in many tests is one entry.

use std::collections::BTreeSet;

use cilog_core::{Basis, Outcome, Problem, Summary};

use crate::show::show_command;
use crate::wording::counted;

pub(crate) struct Cause<'j> {
    pub(crate) problem: &'j Problem,
    /// How many tests have its error.
    pub(crate) tests: usize,
}

/// A job's causes, without those whose error an earlier one has.
pub(crate) fn folded(job: &Summary) -> Vec<Cause<'_>> {
    let mut causes: Vec<Cause<'_>> = Vec::new();
    for problem in &job.causes {
        if !causes.iter().any(|earlier| is_same_error(earlier.problem, problem)) {
            let same = job
                .causes
                .iter()
                .chain(&job.problems)
                .filter(|other| is_same_error(problem, other));
            let tests: BTreeSet<_> = same.map(|other| &other.test).collect();
            causes.push(Cause { problem, tests: tests.len() });
        }
    }
    causes
}

/// Any two assertions may read `assert False`, so those must be in one place too.
fn is_same_error(one: &Problem, other: &Problem) -> bool {
    if one.test.is_none() || other.test.is_none() || one.text.trim() != other.text.trim() {
        return false;
    }
    let is_assertion =
        ["assert", "expect"].iter().any(|word| one.text.to_lowercase().contains(word));
    !is_assertion
        || (one.file.is_some() && one.file == other.file && one.file_line == other.file_line)
}

/// What to call the first cause. Without a verdict, the job may have survived it.
pub(crate) fn label(job: &Summary) -> &'static str {
    match job.causes.first().and_then(Problem::basis) {
        _ if job.outcome == Outcome::Unknown => "Possible cause",
        Some(Basis::ExitLine) => "The failure",
        Some(Basis::LastWords) => "Likely cause",
        _ => "Cause",
    }
}

/// A sentence, for a failed job whose log does not say why.
pub(crate) fn lack(job: &Summary) -> Option<&'static str> {
    match job.causes.first().map(Problem::basis) {
        _ if !job.outcome.is_failed() => None,
        None => Some("The log does not hold the cause."),
        Some(Some(Basis::ExitLine)) => {
            Some("The log does not hold the cause: it only says that something failed.")
        }
        _ => None,
    }
}

/// The stream, the tool, the test and the place, as far as they are known.
pub(crate) fn origin(problem: &Problem) -> Vec<String> {
    let mut origin: Vec<String> =
        [&problem.stream, &problem.tool, &problem.test].into_iter().flatten().cloned().collect();
    origin.extend(place(problem));
    origin
}

/// `src/oven.c:12`
fn place(problem: &Problem) -> Option<String> {
    let file = problem.path.as_ref().or(problem.file.as_ref())?;
    Some(problem.file_line.map_or_else(|| file.clone(), |line| format!("{file}:{line}")))
}

/// The place, for a list of one line a cause. It is left out if the text has it.
pub(crate) fn brief_place(problem: &Problem) -> Option<String> {
    let is_in_text = problem.text.contains(problem.file.as_deref()?)
        && problem.file_line.is_none_or(|line| problem.text.contains(&line.to_string()));
    place(problem).filter(|_| !is_in_text).map(|place| with_short_paths(&place))
}

/// The test, for a list of one line a cause. It is left out if the text names it.
pub(crate) fn brief_test(problem: &Problem) -> Option<String> {
    problem.test.as_deref().filter(|test| !problem.text.contains(test)).map(with_short_paths)
}

pub(crate) fn brief_text(problem: &Problem) -> String {
    with_short_paths(&problem.text)
}

/// A long path keeps its last folder and its file.
pub(crate) fn with_short_paths(text: &str) -> String {
    const LONG_FOLDERS: usize = 40;
    let shorten = |word: &str| {
        let path = word.split("::").next().unwrap_or(word);
        match path.rmatch_indices(['/', '\\']).nth(1) {
            Some((slash, _)) if slash > LONG_FOLDERS && !word.contains("://") => {
                format!("…{}", &word[slash..])
            }
            _ => word.to_owned(),
        }
    };
    text.trim().split(' ').map(shorten).collect::<Vec<_>>().join(" ")
}

/// What stands below an excerpt that has not the whole diagnostic.
pub(crate) fn cut_mark(problem: &Problem, source: &str) -> Option<String> {
    let count = Some(problem.lines_cut()).filter(|count| *count > 0)?;
    let command = show_command(source, problem.last_line + 1..=problem.last_line + count);
    let command = command.map(|command| format!(": {command}")).unwrap_or_default();
    Some(format!("[… {}{command}]", counted(count, "more line")))
}
