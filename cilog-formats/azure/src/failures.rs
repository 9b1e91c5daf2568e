//! Infers the outcome, the failed task and the exit code from errors.

use cilog_core::{Job, Outcome, Record, StepId, Value};

/// Any message that is tagged as an error, whatever its kind.
#[derive(Record)]
#[cilog(grammar = "azure.pest", rule = "error")]
struct Tagged<'a> {
    detail: &'a str,
}

/// A problem's text has no prefix of the CI system.
fn untagged(message: &str) -> &str {
    Tagged::from_text(message).map_or(message, |tagged| tagged.detail)
}

#[derive(Record)]
#[cilog(grammar = "azure.pest")]
struct ExitInError {
    #[cilog(with = cilog_core::units::decimal_or_hex)]
    exit_code: i64,
}

/// A task's section, the job's between tasks, or none in a log without its head.
type Task = Option<StepId>;

#[derive(Default)]
pub(crate) struct Failures {
    /// Where the first error was.
    first: Option<Task>,
    has_exit_code: bool,
    /// What stopped the job or that task, which no retry undoes.
    stop: Option<Outcome>,
    /// The task that is being retried, until it fails again.
    retried: Task,
}

impl Failures {
    pub(crate) fn exited(&mut self, task: Task, exit_code: i64, job: &mut Job<'_>) {
        job.exit_line(untagged(job.text()));
        self.fail(task, Outcome::Failure, job);
        self.exit_code(task, exit_code, job);
    }

    pub(crate) fn error(&mut self, task: Task, message: &str, job: &mut Job<'_>) {
        job.error(message);
        self.fail(task, Outcome::Failure, job);
        if !self.has_exit_code
            && let Some(ExitInError { exit_code }) = ExitInError::from_text(message)
            && exit_code != 0
        {
            self.exit_code(task, exit_code, job);
        }
    }

    /// A task's own time limit only fails that task, so it yields to an earlier one's failure.
    pub(crate) fn task_timed_out(&mut self, task: Task, job: &mut Job<'_>) {
        if self.is_first(task) {
            self.stop(task, Outcome::Timeout, job);
        } else {
            job.error(untagged(job.text()));
            job.mark_step(task, Outcome::Timeout);
        }
    }

    /// A cancel is also how the job's time limit and a shutdown reach a task, so those replace it.
    pub(crate) fn stop(&mut self, task: Task, outcome: Outcome, job: &mut Job<'_>) {
        job.reason(untagged(job.text()));
        if self.stop == Some(Outcome::Cancelled) && outcome != Outcome::Cancelled {
            self.stop = Some(outcome);
            job.verdict(outcome);
        }
        self.stop.get_or_insert(outcome);
        self.fail(task, outcome, job);
    }

    pub(crate) fn fail(&mut self, task: Task, outcome: Outcome, job: &mut Job<'_>) {
        self.first.get_or_insert(task);
        self.retried = None;
        let stop = self.stop.filter(|_| self.is_first(task));
        job.fail_step(task, stop.unwrap_or(outcome));
    }

    pub(crate) fn retry(&mut self, task: Task, job: &mut Job<'_>) {
        if self.stop.is_some() {
            return;
        }
        if self.is_first(task) {
            *self = Self::default();
            job.forgive();
        }
        self.retried = task;
        job.mark_step(task, Outcome::Unknown);
    }

    pub(crate) fn finish(&mut self, task: Task, job: &mut Job<'_>) {
        job.mark_step(self.retried.take_if(|it| Some(*it) == task), Outcome::Success);
    }

    fn is_first(&self, task: Task) -> bool {
        self.first.is_none_or(|first| first == task)
    }

    fn exit_code(&mut self, task: Task, exit_code: i64, job: &mut Job<'_>) {
        if self.is_first(task) {
            self.has_exit_code = true;
            job.exit_code(exit_code);
        }
    }
}
