//! The worker's errors, and the outcome.

use cilog_core::{Job, Outcome};

use super::steps::Steps;
use crate::{Status, WorkerLevel, WorkerLine, WorkerMessage};

#[derive(Default)]
pub(super) struct Ending {
    /// Of generic-worker's latest command. One that is killed has neither.
    status: Option<Status>,
    exit_code: Option<i64>,
    /// The most specific failure so far.
    failure: Option<Outcome>,
    /// generic-worker has run all that it will, so an error is its closing one.
    is_closing: bool,
    has_closed: bool,
    is_in_schema: bool,
    has_passed: bool,
}

impl Ending {
    pub(super) fn worker(&mut self, line: &WorkerLine<'_>, steps: &Steps, job: &mut Job<'_>) {
        use WorkerMessage as M;
        let is_error = line.level == Some(WorkerLevel::Error);
        if self.is_schema(&line.message, is_error) {
            return;
        }
        match &line.message {
            // Later lines of a command's text can look like these.
            M::ExitStatus { .. } | M::Aborting | M::PayloadProblem { .. } if !is_error => {}
            M::CommandStarted { .. } => (self.status, self.exit_code) = (None, None),
            M::CommandExited { exit_code } => self.exit_code = Some(*exit_code),
            M::CommandFinished { status } => {
                self.status = Some(*status);
                if *status == Status::Failure {
                    self.fail(Outcome::Failure, steps, job);
                }
            }
            M::TaskFinished if self.status == Some(Status::Success) && self.failure.is_none() => {
                self.pass(job);
            }
            M::TaskDuration { .. } => self.is_closing = true,
            M::TaskCompleted { status, exit_code, .. } => {
                self.exit_code = Some(*exit_code);
                match status {
                    Status::Success => self.pass(job),
                    Status::Failure => self.exit(Outcome::Failure, steps, job),
                }
            }
            M::ExitStatus { exit_code } => {
                self.exit_code = Some(*exit_code);
                self.exit(Outcome::Failure, steps, job);
            }
            M::IntermittentFailure { exit_code } => {
                self.exit_code = Some(*exit_code);
                self.exit(Outcome::Infra, steps, job);
            }
            M::Aborting | M::CommandAborted { .. } => {
                self.fail(Outcome::Failure, steps, job);
                job.exit_line(job.text());
            }
            message => match stated_reason(message) {
                Some(outcome) => self.reason(outcome, message, steps, job),
                None if is_error && self.is_closing && !self.has_closed => {
                    self.reason(Outcome::Failure, message, steps, job);
                }
                None if is_error => job.error(job.text()),
                None => {}
            },
        }
    }

    pub(super) fn finish(&self, job: &mut Job<'_>) {
        // A command's 0 is not the task's code while more commands may follow.
        if let Some(code) = self.exit_code.filter(|code| *code != 0 || self.has_passed) {
            job.exit_code(code);
        }
    }

    /// generic-worker prints its whole schema as errors before it says what is wrong with a payload.
    fn is_schema(&mut self, message: &WorkerMessage<'_>, is_error: bool) -> bool {
        self.is_in_schema = is_error
            && match message {
                WorkerMessage::Setting { name: "$schema" | "$id", .. } => true,
                WorkerMessage::Setting { .. } | WorkerMessage::Notice(_) => self.is_in_schema,
                _ => false,
            };
        self.is_in_schema
    }

    fn pass(&mut self, job: &mut Job<'_>) {
        self.has_passed = true;
        job.verdict(Outcome::Success);
        job.saw_end();
    }

    fn fail(&mut self, outcome: Outcome, steps: &Steps, job: &mut Job<'_>) {
        let outcome = self.failure.filter(|known| *known != Outcome::Failure).unwrap_or(outcome);
        self.failure = Some(outcome);
        if self.has_passed {
            job.fail_step(job.current_step(), outcome);
        } else {
            steps.fail_command(outcome, job);
        }
    }

    fn exit(&mut self, outcome: Outcome, steps: &Steps, job: &mut Job<'_>) {
        job.verdict(outcome);
        self.fail(outcome, steps, job);
        job.exit_line(job.text());
        self.close(job);
    }

    fn reason(
        &mut self,
        outcome: Outcome,
        message: &WorkerMessage<'_>,
        steps: &Steps,
        job: &mut Job<'_>,
    ) {
        job.verdict(outcome);
        self.fail(outcome, steps, job);
        job.reason(job.text());
        if self.is_closing || is_refusal(message) {
            self.close(job);
        }
    }

    fn close(&mut self, job: &mut Job<'_>) {
        self.has_closed = true;
        job.saw_end();
    }
}

/// The outcome, for a message in which the worker says why the task failed.
fn stated_reason(message: &WorkerMessage<'_>) -> Option<Outcome> {
    use WorkerMessage as M;
    match message {
        M::MaxRunTimeExceeded | M::TaskTimedOut { .. } => Some(Outcome::Timeout),
        M::TaskCancelled => Some(Outcome::Cancelled),
        M::WorkerTerminating | M::TaskAborted { .. } | M::SetupFailed { .. } => {
            Some(Outcome::Infra)
        }
        M::MemoryExceeded { .. }
        | M::UploadFailed { .. }
        | M::CommandError { .. }
        | M::PayloadInvalid => Some(Outcome::Failure),
        _ => is_refusal(message).then_some(Outcome::Failure),
    }
}

/// Whether generic-worker says that it will run no command, which ends the log.
fn is_refusal(message: &WorkerMessage<'_>) -> bool {
    use WorkerMessage as M;
    matches!(
        message,
        M::PayloadProblem { .. } | M::ScopesRequired { .. } | M::MaxRunTimeRefused { .. }
    )
}
