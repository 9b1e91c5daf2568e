//! Turns messages into a job's events.

mod background;
mod cli;
mod errors;
mod facts;
mod failures;
mod header;
mod web;

use cilog_core::{Job, Outcome, Record, StepId, Summarize, Value};

use crate::{Hook, Line, Message, StepResult};
use background::Background;
pub(crate) use cli::CliEvents;
use facts::Facts;
use failures::Failures;
use header::RunGroup;
pub(crate) use web::WebEvents;

/// What kind of step is running.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    /// No step has begun, as in a log that has lost its head.
    #[default]
    Unknown,
    SetUp,
    Containers,
    /// A step has begun, and its header is still to come.
    BeforeHeader,
    Action,
    Script,
    /// The job waits for background steps, or cancels them.
    Waiting,
    StopContainers,
    Complete,
}

/// A run of lines that are read in a way of their own.
#[derive(Debug, Clone, Default)]
enum Block {
    #[default]
    None,
    /// A group of `Set up job`, which describes the machine or the job.
    Description,
    /// A `Run` group that may be a header or a program's own.
    Run(Box<RunGroup>),
    /// The `shell:`, `with:` and `env:` of a header.
    Settings,
    /// A header has ended, and nothing has followed it yet.
    AfterHeader,
    BackgroundResults,
    /// The line below a command of actions/checkout.
    GitAnswer,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Events {
    stage: Stage,
    block: Block,
    /// The name that step debugging has given the step that is about to start.
    next_name: Option<String>,
    /// `Set up job` has written its last line.
    is_set_up: bool,
    /// The next error only explains one that failed nothing.
    excuses_next_error: bool,
    /// Something better than their headers tells where steps start.
    has_step_names: bool,
    /// The steps that action markers have opened, each with whether the job had failed before it.
    inner_steps: Vec<(StepId, bool)>,
    background: Background,
    failures: Failures,
    facts: Facts,
}

impl Summarize<Line<'_>> for Events {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        self.message(&line.message, job);
    }

    fn finish(&mut self, job: &mut Job<'_>) {
        self.accept_cut_header(job);
        self.end_block(job);
        // A job that cannot be set up writes nothing after its error.
        if self.stage == Stage::SetUp && self.failures.has_failed() {
            job.saw_end();
        }
        self.failures.end_step(job);
    }
}

impl Events {
    /// Reports one message, whatever its prefix was.
    pub(crate) fn message(&mut self, message: &Message<'_>, job: &mut Job<'_>) {
        use Message::*;
        if !matches!(self.block, Block::None) && self.block_takes(message, job) {
            return;
        }
        match *message {
            Text(text) => return self.output(text, job),
            Run { command } => self.open_run_group(command, job),
            Group { title: "Checking docker version" } => self.enter(Stage::Containers, job),
            Group { .. } | DownloadActionPackage { .. } if self.stage == Stage::SetUp => {
                self.block = Block::Description
            }
            PullActionImage { name } => {
                self.start_step(&format!("Pull {name}"), Stage::Action, job)
            }
            BuildActionImage { path } => {
                self.start_step(&build_step_name(path), Stage::Action, job)
            }
            JobHook { hook: Hook::Started } => {
                self.start_step("Set up runner", Stage::BeforeHeader, job)
            }
            JobHook { hook: Hook::Completed } => {
                self.failures.start_cleanup();
                self.start_step("Complete runner", Stage::BeforeHeader, job);
            }
            PostStep => {
                self.failures.start_cleanup();
                self.start_step("Post job cleanup", Stage::Action, job);
                self.block = Block::AfterHeader;
            }
            StepCondition { name } => self.next_name = Some(name.to_owned()),
            ConditionResult { holds: false } => self.next_name = None,
            InnerStepStarted { ref name, .. } => self.start_inner_step(name, job),
            InnerStepFinished { outcome, conclusion, .. } => {
                self.end_inner_step(outcome, conclusion, job)
            }
            BackgroundWaiting { .. } => self.start_waiting("Wait for background steps", job),
            BackgroundCancelling { .. } => {
                self.start_waiting("Cancel background steps", job);
                self.background.is_cancelling = true;
            }
            BackgroundFinished => self.block = Block::BackgroundResults,

            RunnerVersion { .. } if self.stage == Stage::Unknown => {
                job.saw_start();
                self.enter(Stage::SetUp, job);
            }
            PrepareDirectory if self.stage == Stage::Unknown => self.enter(Stage::SetUp, job),
            JobName { .. } if self.stage == Stage::SetUp => {
                self.is_set_up = true;
                self.failures.acquit(job);
            }
            // A local composite action fetches the actions that it uses.
            PrepareActions if self.stage != Stage::SetUp => self.start_step_before_header(job),
            ServiceLogs { .. } | RemoveContainer { .. } => self.enter(Stage::StopContainers, job),
            EvaluateOutputs | EvaluateEnvironmentUrl | UploadDiagnostics => {
                self.enter(Stage::Complete, job)
            }
            OrphanCleanup => {
                self.enter(Stage::Complete, job);
                job.saw_end();
                job.infer(Outcome::Success);
            }

            ProcessExited { exit_code } => {
                job.exit_line(untagged(job.text()));
                self.failures.script_exited(exit_code, job);
            }
            ProgramFailed { exit_code, .. } | ActionFailed { exit_code, .. } => {
                self.program_failed(exit_code, untagged(job.text()), job)
            }
            ActionExited { exit_code: 0, .. } => self.failures.acquit(job),
            ActionExited { exit_code, .. } => self.failures.fail(Some(exit_code), job),
            StartFailed => {
                job.reason(untagged(job.text()));
                self.failures.fail(None, job);
            }
            ContainerHookFailed => {
                job.exit_line(untagged(job.text()));
                self.failures.fail(None, job);
            }
            StepTimedOut { background: true, name: Some(name), .. } => {
                self.background_timed_out(name, job)
            }
            StepTimedOut { .. } => self.failures.stop(Outcome::Timeout, untagged(job.text()), job),
            Cancelled => self.failures.stop(Outcome::Cancelled, untagged(job.text()), job),
            RunnerShutdown { .. } => self.failures.stop(Outcome::Infra, untagged(job.text()), job),
            Error { message } => self.error(message, job),
            Warning { message } => self.warning(message, job),
            // A notice repeats what its program has printed, as Playwright's totals.
            Notice { .. } => job.not_output(),
            // Dart's test runner prints a failed test's name only as a group's title.
            Group { title } if self.stage == Stage::Script => job.output(title),

            ActionCommand { .. } if self.facts.in_checkout() => {
                self.output(job.text(), job);
                self.block = Block::GitAnswer;
            }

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
            WorkflowCommand { .. } => job.output(job.text()),
            _ => {}
        }
        self.facts.message(message, self.stage, job);
    }

    #[inline]
    fn output(&mut self, text: &str, job: &mut Job<'_>) {
        job.output(text);
        if !text.is_empty() {
            self.failures.step_goes_on();
        }
    }

    /// Whether the open block has dealt with the message. One that does not belong there ends the block.
    fn block_takes(&mut self, message: &Message<'_>, job: &mut Job<'_>) -> bool {
        match self.block {
            Block::None => false,
            Block::Description if header::is_structure(message) => {
                self.block = Block::None;
                false
            }
            Block::Description => {
                self.facts.message(message, self.stage, job);
                true
            }
            Block::Run(_) => self.run_group_takes(message, job),
            Block::Settings => {
                let is_setting = self.settings_take(message, job);
                if is_setting {
                    job.not_output();
                }
                is_setting
            }
            Block::AfterHeader => self.container_hook_takes(message),
            Block::BackgroundResults => self.background_results_take(job),
            Block::GitAnswer => {
                self.block = Block::None;
                Facts::git_answer(job);
                false
            }
        }
    }

    fn end_block(&mut self, job: &mut Job<'_>) {
        match std::mem::take(&mut self.block) {
            Block::Run(group) => self.reject_header(*group, job),
            Block::BackgroundResults => self.end_background_results(job),
            _ => {}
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

    /// Starts a step of which nothing is known yet, unless an error belongs to the one that is running.
    fn start_step_before_header(&mut self, job: &mut Job<'_>) {
        match self.stage {
            Stage::SetUp if !self.is_set_up => {}
            Stage::BeforeHeader | Stage::Complete => {}
            _ => {
                let name = self.next_name.take();
                let name = name.as_deref().unwrap_or("Unnamed step");
                self.start_step(name, Stage::BeforeHeader, job);
            }
        }
    }

    fn start_step(&mut self, name: &str, stage: Stage, job: &mut Job<'_>) {
        self.failures.end_output(job);
        if self.show_step(name, job) {
            self.failures.end_step(job);
        }
        self.stage = stage;
    }

    /// Puts a step in the summary, unless a marker, a column or an earlier line has. Says whether it did.
    fn show_step(&mut self, name: &str, job: &mut Job<'_>) -> bool {
        self.next_name = None;
        if self.has_step_names || !self.inner_steps.is_empty() {
            return false;
        }
        let has_begun = self.stage == Stage::BeforeHeader && !self.failures.step_has_failed();
        if has_begun {
            job.rename_step(job.current_step(), name);
        } else {
            job.start_step(name);
        }
        !has_begun
    }

    fn start_inner_step(&mut self, name: &str, job: &mut Job<'_>) {
        // Far deeper than the runner lets actions nest.
        const MAX_DEPTH: usize = 64;
        self.inner_steps.truncate(MAX_DEPTH);
        self.failures.end_output(job);
        self.failures.start_inner_step();
        self.inner_steps.push((job.start_inner_step(name), self.failures.has_failed()));
        self.stage = Stage::Action;
    }

    fn end_inner_step(&mut self, outcome: StepResult, conclusion: StepResult, job: &mut Job<'_>) {
        let (step, has_failed_before) = self.inner_steps.pop().unzip();
        if outcome == StepResult::Success {
            self.failures.acquit(job);
        }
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
#[derive(Clone)]
struct Tagged<'a> {
    body: &'a str,
}

/// A problem's text has no prefix of the CI system.
fn untagged(message: &str) -> &str {
    Tagged::from_text(message).map_or(message, |tagged| tagged.body)
}

#[derive(Record)]
#[cilog(grammar = "gha-context.pest")]
#[derive(Clone)]
struct ActionDockerfile<'a> {
    action_repository: &'a str,
    action_version: &'a str,
}

fn build_step_name(dockerfile: &str) -> String {
    match ActionDockerfile::from_text(dockerfile) {
        Some(it) => format!("Build {}@{}", it.action_repository, it.action_version),
        None => format!("Build {dockerfile}"),
    }
}
