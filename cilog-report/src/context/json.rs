//! The context for a program.

use cilog_core::{Outcome, Problem, Tests};
use serde::Serialize;

use super::Context;
use super::explanation::Explanation;
use super::sharing::Piece;
use crate::builds::Build;
use crate::wording::short;

/// A cause or a failed test has a few hundred bytes of JSON. A job gets one more of each for so many bytes of the budget.
const BYTES_AN_ITEM: usize = 1500;
/// And one more failed test for so many pieces, so that a job with few pieces is small.
const PIECES_A_TEST: usize = 4;
const MOST_REPEATS: usize = 5;

#[derive(Serialize)]
struct Answer<'c> {
    jobs: Vec<ShownJob<'c>>,
    /// How many jobs were read, and how many that did not pass have no room.
    jobs_read: usize,
    jobs_left_out: usize,
}

#[derive(Serialize)]
struct ShownJob<'c> {
    #[serde(flatten)]
    job: Job,
    /// How many jobs have these causes, this one among them.
    count: usize,
    lines: Vec<Line<'c>>,
}

#[derive(Serialize)]
struct Line<'c> {
    line: usize,
    text: &'c str,
}

/// The keys of a summary that an answer has.
#[derive(Debug, Clone, Serialize)]
pub(super) struct Job {
    source: String,
    part: usize,
    job: Option<String>,
    outcome: Outcome,
    failed_step: Option<String>,
    causes: Vec<Problem>,
    tests: Option<Tests>,
}

impl Job {
    /// The excerpts are emptied, since the lines are given apart.
    pub(super) fn of(build: &Build, bytes: usize) -> Self {
        let (job, log, most) = (&build.job, build.cause_log(), bytes / BYTES_AN_ITEM + 1);
        let mut causes: Vec<Problem> = job.causes.iter().take(most).cloned().collect();
        for cause in &mut causes {
            (cause.text, cause.excerpt) = (short(&cause.text), Vec::new());
            cause.repeats.truncate(MOST_REPEATS);
        }
        let mut tests = job.tests.clone();
        if let Some(tests) = &mut tests {
            tests.failures.truncate(most);
        }
        Self {
            source: log.source.clone(),
            part: log.part,
            job: job.job.as_deref().map(short),
            outcome: job.outcome,
            failed_step: job.failed_step.as_deref().map(short),
            causes,
            tests,
        }
    }
}

impl Context {
    pub(super) fn json(&self, counts: &[usize]) -> String {
        let (shown, jobs_left_out) = self.shown(counts);
        let jobs =
            shown.into_iter().map(|(explanation, count)| shown_job(explanation, count)).collect();
        let answer = Answer { jobs, jobs_read: self.outcomes.jobs(), jobs_left_out };
        serde_json::to_string(&answer).unwrap_or_default() + "\n"
    }
}

/// A cause is given once its key line is.
fn shown_job(explanation: &Explanation, count: usize) -> ShownJob<'_> {
    let mut lines = Vec::new();
    for piece in &explanation.pieces[..count] {
        if let Piece::Line { number, text, .. } = piece {
            lines.push(Line { line: *number, text });
        }
    }
    lines.sort_by_key(|line| line.line);
    let mut job = explanation.job.clone();
    job.causes.retain(|cause| lines.binary_search_by_key(&cause.line, |line| line.line).is_ok());
    if let Some(tests) = &mut job.tests {
        tests.failures.truncate(count / PIECES_A_TEST);
    }
    ShownJob { job, count: explanation.jobs, lines }
}
