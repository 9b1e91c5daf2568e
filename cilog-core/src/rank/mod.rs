//! Puts a job's problems in order as its causes. It is a pure function of the problems and of how the job ended.
//!
//! 1. [`blame`] says in which step the job failed.
//! 2. The CI system's own reasons come first.
//! 3. The [`RULES`] are tried on that step, then on all up to its end, then on the whole log. The first to find anything counts.
//! 4. Failing that, the exit line is the cause.
//! 5. Each later step that failed gives its causes too.

mod blame;
mod cascade;
mod rules;
mod scope;

use std::collections::BTreeSet;

use self::blame::{Blame, blame};
pub(crate) use self::blame::{Ending, StepLines};
use self::rules::{Need, REACH_OF_ERROR, RULES};
use self::scope::Scope;
use crate::event::Source;
use crate::model::{Basis, Category, Outcome, Weight};
use crate::problems::{Found, Problems};

/// Reports show the first few causes. A later step's first cause comes after at most this many of the blamed step's.
const CAUSES_BEFORE_LATER_STEPS: usize = 3;

pub(crate) struct Ranking<'p> {
    /// The index of the step that failed the job.
    pub(crate) failed_step: Option<usize>,
    /// The best first.
    pub(crate) causes: Vec<Cause<'p>>,
}

pub(crate) struct Cause<'p> {
    pub(crate) found: &'p Found,
    pub(crate) basis: Basis,
}

pub(crate) fn rank<'p>(problems: &'p Problems, ending: &Ending) -> Ranking<'p> {
    let blame = blame(problems, ending);
    if matches!(ending.outcome, Outcome::Success | Outcome::Skipped) {
        return Ranking { failed_step: blame.step, causes: Vec::new() };
    }
    let mut causes = reasons(problems, ending);
    if ending.outcome == Outcome::Infra
        && let Some(found) =
            causes.first().and_then(|reason| shortage_before(problems, reason.found))
    {
        causes.insert(0, Cause { found, basis: Basis::Fatal });
    }
    let need = match ending.outcome {
        Outcome::Failure | Outcome::Infra if causes.is_empty() && !ending.is_elsewhere => {
            Need::Cause
        }
        Outcome::Unknown => Need::Errors,
        _ => Need::DecisiveOnly,
    };
    match ending.steps.last().filter(|_| need == Need::Errors && blame.lines.is_none()) {
        Some(last_step) => causes.extend(causes_so_far(problems, last_step, ending.last_line)),
        None => causes.extend(causes_in_output(problems, &blame, need)),
    }
    if causes.is_empty() && ending.outcome == Outcome::Timeout {
        // The CI system has told of the time limit only with an error, as a script could have caught that.
        let marks =
            problems.all().filter(|found| found.source == Source::Mark && !found.is_cleared);
        causes.extend(
            marks.max_by_key(|mark| mark.line).map(|found| Cause { found, basis: Basis::Reason }),
        );
    }
    if need == Need::Cause {
        add_later_steps(&mut causes, problems, &blame);
    }
    let mut seen = BTreeSet::new();
    causes.retain(|cause| seen.insert(cause.found.identity));
    Ranking { failed_step: blame.step, causes }
}

/// In the log's order, but the one that the outcome rests on is first. A time limit is often told after the cancel that it caused:
///
/// ```text
/// ##[error]The operation was canceled.
/// ##[error]The job has exceeded the maximum execution time of 6h0m0s
/// ```
fn reasons<'p>(problems: &'p Problems, ending: &Ending) -> Vec<Cause<'p>> {
    let mut reasons: Vec<&Found> = problems
        .all()
        .filter(|found| found.source == Source::Reason && !found.is_cleared)
        .collect();
    let first_line = ending.outcome_line.filter(|_| ending.outcome != Outcome::Failure);
    reasons.sort_by_key(|reason| (Some(reason.line) != first_line, reason.line));
    reasons.into_iter().map(|found| Cause { found, basis: Basis::Reason }).collect()
}

/// A service that runs out of disk or memory reports only what failed of that:
///
/// ```text
/// mkdir: /builds/oven: No space left on device      <- the cause
/// ERROR: Job failed (system failure): prepare environment: exit status 1
/// ```
fn shortage_before<'p>(problems: &'p Problems, reason: &Found) -> Option<&'p Found> {
    let is_shortage =
        |found: &&Found| found.finding.category == Some(Category::Resources) && !found.is_cleared;
    let is_near = |found: &&Found| {
        found.line < reason.line && found.latest_end + REACH_OF_ERROR >= reason.line
    };
    problems.all().filter(is_shortage).filter(is_near).min_by_key(|found| found.line)
}

/// An earlier step's errors can explain a step that fails without a word, but its ordinary last line cannot.
///
/// A step with an exit line has reported its own failure, so what later steps print only follows from that:
///
/// ```text
/// ##[error]Process completed with exit code 1.      <- the cause, for want of a better one
/// ##[group]Run upload-report
/// Error: report.xml does not exist
/// ```
fn causes_in_output<'p>(problems: &'p Problems, blame: &Blame, need: Need) -> Vec<Cause<'p>> {
    let mut exit_line = None;
    if let Some(lines) = &blame.lines {
        let step = Scope::new(problems, lines.clone(), blame.stream);
        let up_to_step = || {
            apply_rules(
                &Scope::new(problems, 1..=*lines.end(), blame.stream),
                need.min(Need::Errors),
            )
        };
        if let Some(causes) = apply_rules(&step, need).or_else(up_to_step) {
            return causes;
        }
        exit_line = step.found.iter().copied().find(|found| found.source == Source::Exit);
    }
    if exit_line.is_none()
        && let Some(causes) = apply_rules(&Scope::new(problems, 1..=blame.last_line, 0), need)
    {
        return causes;
    }
    let first_echo = problems
        .all()
        .filter(|found| found.weight() == Weight::Echo && !found.is_cleared)
        .min_by_key(|echo| echo.line);
    let last_resort = exit_line.or(first_echo).filter(|_| need == Need::Cause);
    last_resort.map(|found| Cause { found, basis: Basis::ExitLine }).into_iter().collect()
}

/// In a log without a verdict, the job has survived the errors of all steps but its last, unless they are decisive:
///
/// ```text
/// Running command ./wait-for-database
/// Connection refused      <- no cause
/// Running command make
/// cc -c oven.c
/// ```
fn causes_so_far<'p>(
    problems: &'p Problems,
    last_step: &StepLines,
    last_line: usize,
) -> Vec<Cause<'p>> {
    let anywhere = apply_rules(&Scope::new(problems, 1..=last_line, 0), Need::DecisiveOnly);
    let in_last_step = || {
        apply_rules(&Scope::new(problems, *last_step.lines.start()..=last_line, 0), Need::Errors)
    };
    anywhere.or_else(in_last_step).unwrap_or_default()
}

fn apply_rules<'p>(scope: &Scope<'p>, need: Need) -> Option<Vec<Cause<'p>>> {
    for rule in RULES.iter().filter(|rule| rule.least_need <= need) {
        let found = (rule.find)(scope);
        if !found.is_empty() {
            return Some(
                found.into_iter().map(|found| Cause { found, basis: rule.basis }).collect(),
            );
        }
    }
    None
}

/// Adds the causes of each step that failed after the blamed one. A log does not show whether the first step that failed was allowed to.
fn add_later_steps<'p>(causes: &mut Vec<Cause<'p>>, problems: &'p Problems, blame: &Blame) {
    let mut place = causes.len().min(CAUSES_BEFORE_LATER_STEPS);
    for step in &blame.later_failures {
        if let Some(mut of_step) =
            apply_rules(&Scope::new(problems, step.lines.clone(), step.stream), Need::Cause)
        {
            causes.insert(place, of_step.remove(0));
            causes.append(&mut of_step);
            place += 1;
        }
    }
}
