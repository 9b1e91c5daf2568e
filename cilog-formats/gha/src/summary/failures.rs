//! Decides which failed step fails the job, since the log does not show `continue-on-error`.

use cilog_core::{Job, Outcome, StepId};

/// With this many passing steps between two failures, the job had gone on with its work.
const STEPS_THAT_SHOW_TOLERANCE: usize = 3;

#[derive(Debug, Clone, Default)]
pub(super) struct Failures {
    blamed: Option<Blamed>,
    /// The last output so far is an error, in a step that may be a script or an action.
    ends_in_error: bool,
    step: StepState,
    /// Why the whole job was stopped: a cancel, or a fault of the service.
    stopped_by: Option<Outcome>,
    /// Only steps that run whatever has failed are left.
    in_cleanup: bool,
}

#[derive(Debug, Clone)]
struct Blamed {
    step: Option<StepId>,
    steps_passed_since: usize,
}

/// How the running step has fared.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum StepState {
    #[default]
    Passing,
    /// It has written an error, which is all that a failing action does.
    PresumedFailed,
    Failed,
    /// The runner has ended it.
    Stopped,
}

impl Failures {
    pub(super) fn has_failed(&self) -> bool {
        self.blamed.is_some()
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.stopped_by == Some(Outcome::Cancelled)
    }

    pub(super) fn step_has_failed(&self) -> bool {
        self.step != StepState::Passing
    }

    pub(super) fn fail_if_last_output(&mut self) {
        self.ends_in_error = true;
    }

    #[inline]
    pub(super) fn step_goes_on(&mut self) {
        self.ends_in_error = false;
    }

    pub(super) fn end_output(&mut self, job: &mut Job<'_>) {
        if self.ends_in_error {
            self.fail(None, job);
        }
    }

    pub(super) fn end_step(&mut self, job: &mut Job<'_>) {
        self.end_output(job);
        let has_passed = std::mem::take(&mut self.step) == StepState::Passing;
        if let Some(blamed) = &mut self.blamed {
            blamed.steps_passed_since += usize::from(has_passed);
        }
    }

    pub(super) fn start_inner_step(&mut self) {
        self.step = StepState::Passing;
    }

    pub(super) fn start_cleanup(&mut self) {
        self.in_cleanup = true;
    }

    pub(super) fn script_exited(&mut self, exit_code: Option<i64>, job: &mut Job<'_>) {
        self.tolerate_if_work_went_on(job);
        self.fail(exit_code, job);
    }

    pub(super) fn fail(&mut self, exit_code: Option<i64>, job: &mut Job<'_>) {
        self.fail_as(StepState::Failed, exit_code, job);
    }

    /// Fails the step, unless [`Self::acquit`] follows before its end.
    pub(super) fn presume_failure(&mut self, exit_code: Option<i64>, job: &mut Job<'_>) {
        self.fail_as(StepState::PresumedFailed, exit_code, job);
    }

    fn fail_as(&mut self, state: StepState, exit_code: Option<i64>, job: &mut Job<'_>) {
        let step = job.current_step();
        (self.ends_in_error, self.step) = (false, self.step.max(state));
        let is_blamed = self.blame(step);
        if let Some(code) = exit_code.filter(|_| is_blamed) {
            job.exit_code(code);
        }
        match self.step {
            StepState::Stopped => {}
            _ if is_blamed => job.fail_step(step, Outcome::Failure),
            _ => job.mark_step(step, Outcome::Failure),
        }
    }

    /// The log shows that the step's errors have not failed it.
    pub(super) fn acquit(&mut self, job: &mut Job<'_>) {
        self.ends_in_error = false;
        if self.step == StepState::PresumedFailed {
            let step = job.current_step();
            self.step = StepState::Passing;
            job.mark_step(step, Outcome::Success);
            self.tolerate_step(step, job);
        }
    }

    /// The runner ends the step. Only its first word counts: a shutdown goes on to say "canceled".
    pub(super) fn stop(&mut self, outcome: Outcome, text: &str, job: &mut Job<'_>) {
        if outcome != Outcome::Cancelled {
            self.tolerate_if_work_went_on(job);
        }
        self.ends_in_error = false;
        if std::mem::replace(&mut self.step, StepState::Stopped) == StepState::Stopped {
            return job.exit_line(text);
        }
        self.stop_step(job.current_step(), outcome, text, job);
    }

    /// The same for any step. After another's failure only a cancel changes the job's result.
    pub(super) fn stop_step(
        &mut self,
        step: Option<StepId>,
        outcome: Outcome,
        text: &str,
        job: &mut Job<'_>,
    ) {
        let settles_job = self.blame(step) || outcome == Outcome::Cancelled;
        if settles_job && self.stopped_by.is_none() {
            job.reason(text);
            job.fail_step(step, outcome);
        } else {
            job.exit_line(text);
            job.mark_step(step, outcome);
        }
        if outcome != Outcome::Timeout {
            self.stopped_by.get_or_insert(outcome);
        }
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
            self.start_afresh();
        }
    }

    /// Takes back the job's failure, if it was this step's.
    pub(super) fn tolerate_step(&mut self, step: Option<StepId>, job: &mut Job<'_>) {
        if self.blamed.as_ref().is_some_and(|it| it.step == step) && self.stopped_by.is_none() {
            job.forgive();
            self.blamed = None;
        }
    }

    fn tolerate_if_work_went_on(&mut self, job: &mut Job<'_>) {
        let went_on = |it: &Blamed| it.steps_passed_since >= STEPS_THAT_SHOW_TOLERANCE;
        if self.blamed.as_ref().is_some_and(went_on)
            && self.stopped_by.is_none()
            && !self.in_cleanup
        {
            job.forgive_before(job.current_step());
            self.start_afresh();
        }
    }

    fn start_afresh(&mut self) {
        *self = Self { in_cleanup: self.in_cleanup, ..Self::default() };
    }

    /// Blames the step unless another has failed first, and says whether it has the blame.
    fn blame(&mut self, step: Option<StepId>) -> bool {
        self.blamed.get_or_insert(Blamed { step, steps_passed_since: 0 }).step == step
    }
}
