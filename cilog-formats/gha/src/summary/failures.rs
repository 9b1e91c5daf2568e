//! Decides which failed step fails the job, since the log does not show `continue-on-error`.

use cilog_core::{Job, Outcome, StepId};

use super::untagged;

/// With this many passing steps between two failures, the job had gone on with its work.
const STEPS_THAT_SHOW_TOLERANCE: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Failures {
    blamed: Option<Blamed>,
    /// An action's last output so far is an error, which is how actions fail.
    ends_in_error: bool,
    step_has_failed: bool,
    is_stopped: bool,
}

#[derive(Debug)]
struct Blamed {
    step: Option<StepId>,
    steps_passed_since: usize,
}

impl Failures {
    pub(super) fn action_error(&mut self, message: &str, job: &mut Job<'_>) {
        job.error(message);
        self.ends_in_error = true;
    }

    #[inline]
    pub(super) fn step_goes_on(&mut self) {
        self.ends_in_error = false;
    }

    pub(super) fn end_action(&mut self, job: &mut Job<'_>) {
        if self.ends_in_error {
            self.fail(None, job);
        }
    }

    pub(super) fn end_step(&mut self, job: &mut Job<'_>) {
        self.end_action(job);
        let has_failed = std::mem::take(&mut self.step_has_failed);
        if let Some(blamed) = &mut self.blamed {
            blamed.steps_passed_since += usize::from(!has_failed);
        }
    }

    pub(super) fn script_exited(&mut self, exit_code: Option<i64>, job: &mut Job<'_>) {
        let went_on = |it: &Blamed| it.steps_passed_since >= STEPS_THAT_SHOW_TOLERANCE;
        if self.blamed.as_ref().is_some_and(went_on) && !self.is_stopped {
            job.forgive_before(job.current_step());
            *self = Self::default();
        }
        job.exit_line(untagged(job.text()));
        self.fail(exit_code, job);
    }

    pub(super) fn fail(&mut self, exit_code: Option<i64>, job: &mut Job<'_>) {
        let step = job.current_step();
        (self.ends_in_error, self.step_has_failed) = (false, true);
        let blamed = self.blamed.get_or_insert(Blamed { step, steps_passed_since: 0 });
        let is_blamed = blamed.step == step;
        if let Some(code) = exit_code.filter(|_| is_blamed) {
            job.exit_code(code);
        }
        match (is_blamed, self.is_stopped) {
            (true, true) => {}
            (true, false) => job.fail_step(step, Outcome::Failure),
            (false, _) => job.mark_step(step, Outcome::Failure),
        }
    }

    /// The runner ends the step. Only its first word counts: a shutdown goes on to say "canceled".
    pub(super) fn stop(&mut self, outcome: Outcome, job: &mut Job<'_>) {
        let step = job.current_step();
        (self.ends_in_error, self.step_has_failed) = (false, true);
        if std::mem::replace(&mut self.is_stopped, true) {
            return job.exit_line(untagged(job.text()));
        }
        self.blamed.get_or_insert(Blamed { step, steps_passed_since: 0 });
        job.reason(untagged(job.text()));
        job.fail_step(step, outcome);
    }

    /// An action marker says that the step failed and may.
    pub(super) fn tolerate(
        &mut self,
        step: Option<StepId>,
        has_failed_before: bool,
        job: &mut Job<'_>,
    ) {
        job.mark_step(step, Outcome::Failure);
        if !has_failed_before {
            job.forgive();
            *self = Self::default();
        }
    }

    pub(super) fn has_failed(&self) -> bool {
        self.blamed.is_some()
    }
}
