//! Decides what an error annotation fails, by its text and the kind of step that it is in.

use cilog_core::{Job, Outcome, Record, Value};

use super::{Events, Stage};

/// The texts that mean more, or less, than an ordinary error. The grammar explains each.
#[derive(Record)]
#[cilog(grammar = "gha-errors.pest")]
#[derive(Clone)]
enum ErrorText {
    Harmless,
    RelayedWarning,
    UnreadableStepTimeout,
    TemplateFault,
    StepNotStarted,
    ContainersUnsupported,
    ScriptExited,
    DockerFailed { exit_code: i64 },
    StepBroken,
    ActionUnavailable,
    JobTimedOut,
    JobCancelled,
    RunnerLost,
}

#[derive(Record)]
#[cilog(grammar = "gha-errors.pest")]
#[derive(Clone)]
struct UnreadableStepName;

impl Events {
    pub(super) fn error(&mut self, text: &str, job: &mut Job<'_>) {
        use ErrorText::*;
        if std::mem::take(&mut self.excuses_next_error) {
            return job.error(text);
        }
        let Some(meaning) = ErrorText::from_text(text) else {
            return self.ordinary_error(text, job);
        };
        match meaning {
            Harmless | RelayedWarning => job.error(text),
            UnreadableStepTimeout => {
                self.start_step_before_header(job);
                job.error(text);
                self.failures.acquit(job);
                self.excuses_next_error = true;
            }
            TemplateFault => {
                self.start_step_before_header(job);
                self.ordinary_error(text, job);
            }
            StepNotStarted => {
                self.start_step_before_header(job);
                self.fatal_error(text, job);
            }
            ContainersUnsupported => {
                self.enter(Stage::Containers, job);
                self.fatal_error(text, job);
            }
            StepBroken => self.fatal_error(text, job),
            ScriptExited => {
                job.exit_line(text);
                self.failures.script_exited(None, job);
            }
            DockerFailed { exit_code } => self.program_failed(exit_code, text, job),
            ActionUnavailable if matches!(self.stage, Stage::SetUp | Stage::BeforeHeader) => {
                self.failures.stop(Outcome::Infra, text, job)
            }
            ActionUnavailable => self.ordinary_error(text, job),
            JobTimedOut => self.service_ended_job(Outcome::Timeout, text, job),
            RunnerLost => self.service_ended_job(Outcome::Infra, text, job),
            JobCancelled => self.failures.stop(Outcome::Cancelled, text, job),
        }
    }

    pub(super) fn warning(&mut self, text: &str, job: &mut Job<'_>) {
        job.output(text);
        let is_preparing = matches!(self.stage, Stage::SetUp | Stage::BeforeHeader);
        if is_preparing && UnreadableStepName::from_text(text).is_some() {
            self.failures.acquit(job);
        }
    }

    /// An error that only passes on the exit code of a program.
    pub(super) fn program_failed(&mut self, exit_code: i64, text: &str, job: &mut Job<'_>) {
        job.exit_line(text);
        if self.stage != Stage::Script {
            self.failures.presume_failure(Some(exit_code), job);
        }
    }

    pub(super) fn fatal_error(&mut self, text: &str, job: &mut Job<'_>) {
        job.error(text);
        self.failures.fail(None, job);
    }

    fn ordinary_error(&mut self, text: &str, job: &mut Job<'_>) {
        job.error(text);
        match self.stage {
            // A script that fails always has an exit line, and a background step has its result.
            Stage::Script | Stage::Waiting => {}
            Stage::Unknown => self.failures.fail_if_last_output(),
            _ => self.failures.presume_failure(None, job),
        }
    }

    /// The runner only sees a cancel, so the service's word replaces the runner's.
    fn service_ended_job(&mut self, outcome: Outcome, text: &str, job: &mut Job<'_>) {
        self.failures.stop(outcome, text, job);
        if self.failures.is_cancelled() {
            job.verdict(outcome);
        }
    }
}
