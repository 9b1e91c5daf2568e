//! Keeps track of which step failed the job, for the meanings that fail a step or take a failure back.

use crate::job::{Job, StepId, Suspect};
use crate::model::Outcome;

/// A script may open this many steps on its way out, after the one that failed.
const TIDYING_STEPS: usize = 3;

#[derive(Clone, Default)]
pub(super) struct Failures {
    /// Where the job failed first: in a step, or outside any.
    first: Option<Option<StepId>>,
    /// The ends of the latest steps inside the current outermost one.
    recent: Vec<Suspect>,
}

impl Failures {
    /// Only the step that failed first gives the job an exit code.
    pub(super) fn fail(
        &mut self,
        step: Option<StepId>,
        outcome: Outcome,
        exit_code: Option<i64>,
        job: &mut Job<'_>,
    ) {
        if *self.first.get_or_insert(step) == step
            && job.state.exit_code.is_none()
            && let Some(code) = exit_code
        {
            job.exit_code(code);
        }
        // A step that is stopped goes on to report plain failures. A time limit reaches it as a cancel.
        let outcome = match (job.outcome_of(step), outcome) {
            (Some(known @ (Outcome::Timeout | Outcome::Infra)), _) => known,
            (Some(Outcome::Cancelled), Outcome::Failure) => Outcome::Cancelled,
            _ => outcome,
        };
        job.mark_step(job.cut_short_by(step), outcome);
        job.fail_step(step, outcome);
    }

    /// Leaves it to the ranking which of the latest steps has failed.
    pub(super) fn fail_recent(&mut self, outcome: Outcome, job: &mut Job<'_>) {
        if self.first.is_none() {
            self.first = Some(job.innermost_step());
            self.end_recent_step(job);
            job.blame(self.recent.drain(..));
        }
        job.infer(outcome);
    }

    /// Is called before a step of this level starts.
    pub(super) fn start_step(&mut self, level: Option<u32>, job: &mut Job<'_>) {
        if level == Some(1) { self.recent.clear() } else { self.end_recent_step(job) }
    }

    fn end_recent_step(&mut self, job: &mut Job<'_>) {
        if self.recent.len() > TIDYING_STEPS {
            self.recent.remove(0);
        }
        self.recent.push(job.suspect(job.innermost_step()));
    }

    pub(super) fn forgive_all(&mut self, job: &mut Job<'_>) {
        self.first = None;
        job.forgive();
    }

    /// A failure in an earlier step still stands.
    pub(super) fn forgive_step(&mut self, step: Option<StepId>, job: &mut Job<'_>) {
        if self.first.is_none_or(|first| first == step) {
            self.forgive_all(job);
        } else {
            job.forgive_lines_of(step);
        }
    }

    /// If the step has run before, that was an attempt which failed.
    pub(super) fn forgive_earlier_attempt(&mut self, step: Option<StepId>, job: &mut Job<'_>) {
        if let Some(attempt) = job.earlier_attempt(step) {
            self.first = None;
            job.mark_step(attempt, Outcome::Failure);
            job.forgive_before(step);
        }
    }
}
