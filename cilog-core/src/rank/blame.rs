//! The one place that blames a step for a job's failure.

use std::ops::RangeInclusive;

use super::rules::REACH_OF_ERROR;
use crate::limits::CAUSES;
use crate::model::{Outcome, Weight};
use crate::problems::{Found, Problems};

/// What a format has said of how a job ended. A step is known by its index.
pub(crate) struct Ending {
    pub(crate) outcome: Outcome,
    /// The line that the outcome rests on.
    pub(crate) outcome_line: Option<usize>,
    pub(crate) last_line: usize,
    /// Whether the log says that the cause is in another log.
    pub(crate) is_elsewhere: bool,
    pub(crate) steps: Vec<StepLines>,
    /// The first step that is said to have failed the job.
    pub(crate) stated_step: Option<usize>,
    /// Where the job may have failed, for a log that does not say: each a step, if there is one, and a line.
    pub(crate) suspects: Vec<(Option<usize>, usize)>,
}

#[derive(Clone)]
pub(crate) struct StepLines {
    pub(crate) lines: RangeInclusive<usize>,
    /// Where steps run side by side, only the lines of this stream are the step's. Else it is 0.
    pub(crate) stream: u32,
    pub(crate) has_failed: bool,
}

pub(super) struct Blame {
    pub(super) step: Option<usize>,
    /// The lines in which the job failed, if that is known.
    pub(super) lines: Option<RangeInclusive<usize>>,
    /// The stream of that step.
    pub(super) stream: u32,
    /// Where the search of the whole log ends.
    pub(super) last_line: usize,
    /// The steps that failed after the one that is blamed.
    pub(super) later_failures: Vec<StepLines>,
}

pub(super) fn blame(problems: &Problems, ending: &Ending) -> Blame {
    let lines_of = |step: Option<usize>| Some(ending.steps.get(step?)?.lines.clone());
    let mut blame = Blame {
        step: ending.stated_step,
        lines: lines_of(ending.stated_step),
        stream: 0,
        last_line: ending.last_line,
        later_failures: Vec::new(),
    };
    if blame.step.is_none() && ending.outcome.is_failed() && !ending.suspects.is_empty() {
        let first_line = |step: Option<usize>| lines_of(step).map_or(1, |lines| *lines.start());
        let mut own_lines = Vec::new();
        let mut line_before = 0;
        for &(step, line) in &ending.suspects {
            own_lines.push(first_line(step).max(line_before + 1)..=line);
            line_before = line;
        }
        let (step, line) = ending.suspects[guilty_suspect(problems, &own_lines)];
        (blame.step, blame.lines, blame.last_line) = (step, Some(first_line(step)..=line), line);
    }
    if let Some(blamed) = blame.step.and_then(|step| ending.steps.get(step)) {
        let is_beside = |step: &StepLines| {
            blamed.stream != 0 && step.stream != 0 && step.stream != blamed.stream
        };
        let is_later =
            |step: &StepLines| step.lines.start() > blamed.lines.end() || is_beside(step);
        let later = ending.steps.iter().filter(|step| step.has_failed && is_later(step));
        blame.later_failures = later.take(CAUSES).cloned().collect();
        blame.stream = blamed.stream;
    }
    blame
}

/// The last suspect, unless the later ones only tidy up after one in which a tool has failed:
///
/// ```text
/// + make test
/// make: *** [Makefile:3: test] Error 1      <- this step
/// + docker compose down
/// Network oven_default  Removed
/// ERROR: script returned exit code 2
/// ```
fn guilty_suspect(problems: &Problems, suspects: &[RangeInclusive<usize>]) -> usize {
    let last = suspects.len() - 1;
    let has_failed = |index: &usize| {
        let lines = &suspects[*index];
        let is_at_end = |found: &Found| found.latest_end + REACH_OF_ERROR >= *lines.end();
        let mut found = problems
            .all()
            .filter(|found| found.counts_at(*lines.end()) && lines.contains(&found.latest_start));
        found.any(|found| match found.weight() {
            Weight::Decisive | Weight::Recap => true,
            Weight::Echo => is_at_end(found) && found.has_known_program(),
            _ => is_at_end(found) && *index == last,
        })
    };
    (0..=last).rfind(has_failed).unwrap_or(last)
}
