//! Turns messages into a job's events.

mod cli;
mod facts;
mod failures;
mod web;

use cilog_core::{Job, Outcome, Record, StepId, Summarize};

use crate::{Line, Message, StepResult};
pub(crate) use cli::CliEvents;
use facts::Facts;
use failures::Failures;
pub(crate) use web::WebEvents;

/// What kind of step is running.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    /// No step has begun, as in a log that has lost its head.
    #[default]
    Unknown,
    SetUp,
    Containers,
    Action,
    Script,
    StopContainers,
    Complete,
}

#[derive(Debug, Default)]
pub(crate) struct Events {
    stage: Stage,
    /// Inside a group that echoes a script or lists settings.
    in_header: bool,
    /// Something better than their headers tells where steps start.
    has_step_names: bool,
    /// The steps that action markers have opened, each with whether the job had failed before it.
    inner_steps: Vec<(StepId, bool)>,
    failures: Failures,
    facts: Facts,
}

impl Summarize<Line<'_>> for Events {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        self.message(&line.message, job);
    }

    fn finish(&mut self, job: &mut Job<'_>) {
        // A job that cannot be set up writes nothing after its error.
        if self.stage == Stage::SetUp {
            self.failures.end_step(job);
        }
    }
}

impl Events {
    /// Reports one message, whatever its prefix was.
    pub(crate) fn message(&mut self, message: &Message<'_>, job: &mut Job<'_>) {
        use Message::*;
        match *message {
            Text(text) => return self.output(text, job),
            Run { command } => {
                self.start_step(&format!("Run {}", command.trim_end()), Stage::Action, job);
                self.in_header = true;
            }
            Shell { .. } if self.in_header => self.stage = Stage::Script,
            Group { title: "Checking docker version" } => self.enter(Stage::Containers, job),
            Group { .. } | DownloadActionPackage { .. } => {
                self.in_header = self.stage == Stage::SetUp
            }
            EndGroup => self.in_header = false,
            PostStep => self.start_step("Post job cleanup", Stage::Action, job),
            InnerStepStarted { ref name, .. } => self.start_inner_step(name, job),
            InnerStepFinished { outcome, conclusion, .. } => {
                self.end_inner_step(outcome, conclusion, job)
            }

            RunnerVersion { .. } if self.stage == Stage::Unknown => {
                job.saw_start();
                self.enter(Stage::SetUp, job);
            }
            PrepareDirectory if self.stage == Stage::Unknown => self.enter(Stage::SetUp, job),
            ServiceLogs { .. } | RemoveContainer { .. } => self.enter(Stage::StopContainers, job),
            EvaluateOutputs | EvaluateEnvironmentUrl | UploadDiagnostics => {
                self.enter(Stage::Complete, job)
            }
            OrphanCleanup => {
                self.enter(Stage::Complete, job);
                job.saw_end();
                job.infer(Outcome::Success);
            }

            ProcessExited { exit_code } => self.failures.script_exited(exit_code, job),
            ProgramFailed { exit_code, .. } | ActionFailed { exit_code, .. } => {
                job.exit_line(untagged(job.text()));
                self.failures.fail(Some(exit_code), job);
            }
            ActionExited { exit_code: 0, .. } => self.failures.step_goes_on(),
            ActionExited { exit_code, .. } => self.failures.fail(Some(exit_code), job),
            StartFailed => {
                job.reason(untagged(job.text()));
                self.failures.fail(None, job);
            }
            ContainerHookFailed => {
                job.exit_line(untagged(job.text()));
                self.failures.fail(None, job);
            }
            StepTimedOut { .. } => self.failures.stop(Outcome::Timeout, job),
            Cancelled => self.failures.stop(Outcome::Cancelled, job),
            RunnerShutdown { .. } => self.failures.stop(Outcome::Infra, job),
            // A script that fails always has an exit line.
            Error { message } if self.stage == Stage::Script => job.error(message),
            Error { message } => self.failures.action_error(message, job),
            Warning { message } | Notice { message } => job.output(message),

            // Any program can print these shapes.
            KeyValue { .. }
            | Shell { .. }
            | Inputs
            | Environment
            | BackgroundResult { .. }
            | ActionCommand { .. }
            | CommitHash { .. }
            | Permission { .. }
            | Digest { .. }
            | Image { .. }
            | ComponentVersion { .. }
            | ComponentCommit { .. }
            | BuildDate { .. }
            | CheckoutRef { .. }
            | ServiceHealth { .. }
            | WorkingDirectory { .. } => self.output(job.text(), job),
            WorkflowCommand { .. } if !self.in_header => job.output(job.text()),
            _ => {}
        }
        self.facts.message(message, self.stage, job);
    }

    #[inline]
    fn output(&mut self, text: &str, job: &mut Job<'_>) {
        if !self.in_header {
            job.output(text);
            if !text.is_empty() {
                self.failures.step_goes_on();
            }
        }
    }

    /// Starts one of the runner's own steps, unless it is running.
    fn enter(&mut self, stage: Stage, job: &mut Job<'_>) {
        let name = match stage {
            Stage::SetUp => "Set up job",
            Stage::Containers => "Initialize containers",
            Stage::StopContainers => "Stop containers",
            _ => "Complete job",
        };
        if self.stage != stage {
            self.inner_steps.clear();
            self.start_step(name, stage, job);
        }
    }

    /// Between action markers, the marker has already started the step under a better name.
    fn start_step(&mut self, name: &str, stage: Stage, job: &mut Job<'_>) {
        if self.has_step_names && self.inner_steps.is_empty() {
            self.failures.end_action(job);
        } else if self.inner_steps.is_empty() {
            self.failures.end_step(job);
            job.start_step(name);
        }
        (self.stage, self.in_header) = (stage, false);
    }

    fn start_inner_step(&mut self, name: &str, job: &mut Job<'_>) {
        // Far deeper than the runner lets actions nest.
        const MAX_DEPTH: usize = 64;
        self.inner_steps.truncate(MAX_DEPTH);
        self.inner_steps.push((job.start_inner_step(name), self.failures.has_failed()));
        self.stage = Stage::Action;
    }

    fn end_inner_step(&mut self, outcome: StepResult, conclusion: StepResult, job: &mut Job<'_>) {
        let (step, has_failed_before) = self.inner_steps.pop().unzip();
        self.failures.step_goes_on();
        match (outcome, conclusion) {
            (_, StepResult::Failure) => self.failures.fail(None, job),
            (StepResult::Failure, _) => {
                self.failures.tolerate(step, has_failed_before == Some(true), job)
            }
            (StepResult::Skipped, _) => job.mark_step(step, Outcome::Skipped),
            (StepResult::Cancelled, _) => job.mark_step(step, Outcome::Cancelled),
            _ => {}
        }
        job.end_step(step);
    }
}

/// Any message that is tagged as an error, whatever its kind.
#[derive(Record)]
#[cilog(grammar = "gha-messages.pest", rule = "error")]
struct Tagged<'a> {
    body: &'a str,
}

/// A problem's text has no prefix of the CI system.
fn untagged(message: &str) -> &str {
    Tagged::parse(message).map_or(message, |tagged| tagged.body)
}
