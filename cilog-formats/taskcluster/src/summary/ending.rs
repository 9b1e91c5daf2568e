//! The worker's errors, and the outcome.
//!
//! generic-worker resolves a task by its first error, and writes that one last. The errors above
//! it are consequences, or harmless.

use cilog_core::{Job, Outcome, Value};

use super::errors::{ContainerTimeout, Error};
use super::steps::Steps;
use crate::{Status, WorkerLevel, WorkerLine, WorkerMessage};

/// What docker-worker reports in place of the container's code when the fault is not the container's.
const NO_EXIT_CODE: i64 = -1;

#[derive(Clone, Default)]
pub(super) struct Ending {
    /// Of generic-worker's latest command. One that is killed has neither.
    status: Option<Status>,
    exit_code: Option<i64>,
    /// The most specific failure so far.
    failure: Option<Outcome>,
    /// The outcome unless a later line says otherwise.
    pending: Option<Pending>,
    abort: Abort,
    /// generic-worker has run all that it will.
    is_closing: bool,
    ends_in_error: bool,
    is_in_schema: bool,
    is_converted: bool,
    has_passed: bool,
    has_output: bool,
    has_upload_outage: bool,
    has_consequences: bool,
}

#[derive(Clone, Copy)]
enum Pending {
    /// A feature of generic-worker did not start, so no command will run.
    Start { outcome: Outcome, is_mount: bool },
    /// docker-worker could not set the container up. Its next lines say why.
    Container(Outcome),
    /// generic-worker's commands passed, and what it did afterwards did not.
    Finish(Outcome),
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Abort {
    #[default]
    None,
    /// The worker has a reason of its own.
    Announced,
    /// It kills the command without a word when the queue takes the task back.
    Silent,
}

impl Ending {
    pub(super) fn worker(&mut self, line: &WorkerLine<'_>, steps: &Steps, job: &mut Job<'_>) {
        use WorkerMessage as M;
        let is_error = line.level == Some(WorkerLevel::Error);
        self.ends_in_error = is_error;
        if self.is_schema(&line.message, is_error) {
            return;
        }
        match &line.message {
            // Later lines of a command's text can look like these.
            M::ExitStatus { .. } | M::Aborting | M::PayloadProblem { .. } if !is_error => {}
            M::PayloadConverted => self.is_converted = true,
            M::CommandStarted { .. } => {
                (self.status, self.exit_code, self.pending) = (None, None, None);
                self.has_output = false;
            }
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
                self.complete(*status, *exit_code, steps, job);
            }
            M::ExitStatus { exit_code } => {
                self.exit_code = Some(*exit_code);
                self.exit(Outcome::Failure, steps, job);
            }
            M::IntermittentFailure { exit_code } => {
                self.exit_code = Some(*exit_code);
                self.exit(Outcome::Infra, steps, job);
            }
            // Only a shutdown aborts a task whose commands have ended.
            M::Aborting if self.has_passed => self.reason(Outcome::Infra, steps, job),
            M::Aborting => self.abort(Abort::Announced, steps, job),
            M::CommandAborted { .. } => self.abort(Abort::Silent, steps, job),
            M::SetupFailed { .. } => {
                self.pending.get_or_insert(Pending::Container(Outcome::Infra));
                job.reason(job.text());
            }
            M::ErrorUpload { .. } | M::ArtifactMissing { .. } if is_error => {
                self.ends_in_error = false;
                self.has_consequences = true;
                job.exit_line(job.text());
            }
            M::UploadFailed { .. } => self.late_error(Some(Error::TaskFault), job),
            message => match stated_reason(message) {
                Some(outcome) => {
                    self.reason(outcome, steps, job);
                    if is_refusal(message) {
                        job.saw_end();
                    }
                }
                None if is_error => self.error(message, steps, job),
                None => {}
            },
        }
    }

    /// A line of the task's own. `is_bare` says that it is not run-task's.
    #[inline]
    pub(super) fn output(&mut self, text: &str, is_bare: bool, steps: &Steps, job: &mut Job<'_>) {
        self.has_output |= !text.is_empty();
        if is_bare && (self.is_converted || self.pending.is_some()) {
            self.bare_output(steps, job);
        }
    }

    pub(super) fn finish(&mut self, steps: &Steps, job: &mut Job<'_>) {
        match self.pending {
            Some(Pending::Start { outcome, is_mount }) => {
                job.verdict(outcome);
                job.fail_step(job.current_step().filter(|_| is_mount), outcome);
            }
            Some(Pending::Container(outcome) | Pending::Finish(outcome)) => {
                job.verdict(outcome);
                self.fail(outcome, steps, job);
            }
            None if self.abort == Abort::Silent => self.fail(Outcome::Cancelled, steps, job),
            None => {}
        }
        let has_not_started = matches!(self.pending, Some(Pending::Start { .. }));
        if self.ends_in_error && (self.is_closing || has_not_started) {
            job.saw_end();
        }
        // A command's 0 is not the task's code while more commands may follow.
        if let Some(code) = self.exit_code.filter(|code| *code != 0 || self.has_passed) {
            job.exit_code(code);
        }
    }

    fn bare_output(&mut self, steps: &Steps, job: &mut Job<'_>) {
        if matches!(self.pending, Some(Pending::Container(_))) {
            self.explain_container(Error::from_text(job.text()));
        } else if let Some(ContainerTimeout { limit }) = ContainerTimeout::from_text(job.text()) {
            job.replace_fact("timeout_seconds", limit);
            self.reason(Outcome::Timeout, steps, job);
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

    /// An error that has no kind of its own.
    fn error(&mut self, message: &WorkerMessage<'_>, steps: &Steps, job: &mut Job<'_>) {
        let error = Error::from_text(job.text());
        self.explain_container(error);
        match error {
            Some(Error::Tolerated) => {
                self.ends_in_error = false;
                job.error(job.text());
            }
            Some(Error::Signal) if !self.has_passed => self.exit(Outcome::Failure, steps, job),
            Some(Error::Killed) if self.abort != Abort::Announced => {
                self.reason(Outcome::Cancelled, steps, job);
            }
            _ if self.is_closing || steps.has_finished() => self.late_error(error, job),
            _ if job.text().is_empty() => {}
            _ if steps.is_starting() && self.pending.is_none() && self.failure.is_none() => {
                let is_mount = matches!(message, WorkerMessage::Mount { .. });
                let is_service = error == Some(Error::ServiceFault) && !is_mount;
                let outcome = if is_service { Outcome::Infra } else { Outcome::Failure };
                self.pending = Some(Pending::Start { outcome, is_mount });
                job.error(job.text());
            }
            _ => job.error(job.text()),
        }
    }

    fn explain_container(&mut self, error: Option<Error>) {
        if let (Some(Pending::Container(outcome)), Some(Error::TaskFault)) =
            (&mut self.pending, error)
        {
            *outcome = Outcome::Failure;
        }
    }

    /// An error after the commands, which settles the task only if none of them has failed.
    fn late_error(&mut self, error: Option<Error>, job: &mut Job<'_>) {
        let is_outage = error == Some(Error::UploadOutage);
        self.has_upload_outage |= is_outage;
        // docker-worker tells only in its last line whether the command failed.
        let is_undecided = !self.is_closing && error != Some(Error::TaskFault);
        if self.failure.is_some() || is_undecided {
            self.has_consequences = true;
            return job.error(job.text());
        }
        let outcome = match (error, self.pending) {
            _ if is_outage => return job.reason(job.text()),
            (Some(Error::ServiceFault), _) => Outcome::Infra,
            (Some(Error::TaskFault), _) => Outcome::Failure,
            _ if self.has_upload_outage => Outcome::Infra,
            (_, Some(_)) => return job.error(job.text()),
            (_, None) => Outcome::Failure,
        };
        match self.pending.replace(Pending::Finish(outcome)) {
            Some(Pending::Finish(known)) if known == outcome => job.error(job.text()),
            _ => job.reason(job.text()),
        }
    }

    /// docker-worker's last line.
    fn complete(&mut self, status: Status, exit_code: i64, steps: &Steps, job: &mut Job<'_>) {
        self.exit_code = Some(exit_code);
        match (status, self.pending.take()) {
            (Status::Success, _) => self.pass(job),
            (_, Some(Pending::Container(outcome))) => self.exit(outcome, steps, job),
            _ if exit_code == NO_EXIT_CODE && self.has_upload_outage && self.failure.is_none() => {
                (self.has_passed, self.has_consequences) = (true, false);
                self.exit(Outcome::Infra, steps, job);
            }
            _ => self.exit(Outcome::Failure, steps, job),
        }
    }

    fn abort(&mut self, abort: Abort, steps: &Steps, job: &mut Job<'_>) {
        if self.abort == Abort::None {
            self.abort = abort;
        }
        self.fail(Outcome::Failure, steps, job);
        job.exit_line(job.text());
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
        } else if steps.is_starting() {
            // The mounts, which may be the open step, are not at fault.
            job.infer(outcome);
        } else {
            steps.fail_command(outcome, job);
        }
    }

    fn exit(&mut self, outcome: Outcome, steps: &Steps, job: &mut Job<'_>) {
        job.verdict(outcome);
        self.fail(outcome, steps, job);
        if self.has_consequences && !self.has_output {
            // With nothing else to explain the failure, a consequence would be taken for its cause.
            job.reason(job.text());
        } else {
            job.exit_line(job.text());
        }
        job.saw_end();
    }

    fn reason(&mut self, outcome: Outcome, steps: &Steps, job: &mut Job<'_>) {
        (self.abort, self.pending) = (Abort::Announced, None);
        job.verdict(outcome);
        self.fail(outcome, steps, job);
        job.reason(job.text());
    }
}

/// The outcome, for a message in which the worker says why the task failed.
fn stated_reason(message: &WorkerMessage<'_>) -> Option<Outcome> {
    use WorkerMessage as M;
    match message {
        M::MaxRunTimeExceeded | M::TaskTimedOut { .. } => Some(Outcome::Timeout),
        M::TaskCancelled => Some(Outcome::Cancelled),
        M::WorkerTerminating | M::TaskAborted { .. } => Some(Outcome::Infra),
        M::MemoryExceeded { .. } | M::CommandError { .. } | M::PayloadInvalid => {
            Some(Outcome::Failure)
        }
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
