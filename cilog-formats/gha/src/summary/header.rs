//! Tells a step's header from a group that a program has titled `Run ...`.
//!
//! Only the lines below the title can: a script's header echoes it and names the shell, and an action's has
//! nothing but settings.

use cilog_core::{Job, Record, StepId, Value};

use super::{Block, Events, Stage};
use crate::Message;

/// A summary keeps fewer.
const SCRIPT_LINES: usize = 200;

#[derive(Debug, Clone)]
pub(super) struct RunGroup {
    command: String,
    contents: Contents,
    /// The echoed lines that run something.
    script: Vec<String>,
    /// The step that this group has started.
    step: Option<StepId>,
    stage_before: Stage,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Contents {
    Empty,
    /// Lines that began by repeating the title.
    Echo,
    Output,
}

#[derive(Record)]
#[cilog(grammar = "gha-context.pest")]
#[derive(Clone)]
enum RunTarget {
    ActionTarget,
    HookTarget,
}

#[derive(Record)]
#[cilog(grammar = "gha-context.pest")]
#[derive(Clone)]
struct Setting;

#[derive(Record)]
#[cilog(grammar = "gha-context.pest")]
#[derive(Clone)]
struct Scaffolding;

#[derive(Record)]
#[cilog(grammar = "gha-errors.pest")]
#[derive(Clone)]
struct ShellMissing;

impl Events {
    /// The step starts at once, since a step can only start at the current line.
    pub(super) fn open_run_group(&mut self, command: &str, job: &mut Job<'_>) {
        self.failures.end_output(job);
        let is_new = self.show_step(&format!("Run {}", command.trim_end()), job);
        self.block = Block::Run(Box::new(RunGroup {
            command: command.trim().to_owned(),
            contents: Contents::Empty,
            script: Vec::new(),
            step: job.current_step().filter(|_| is_new),
            stage_before: self.stage,
        }));
        // Whatever is printed from here on is no longer about setting up.
        if !matches!(self.stage, Stage::Script | Stage::Action) {
            self.stage = Stage::Action;
        }
    }

    pub(super) fn run_group_takes(&mut self, message: &Message<'_>, job: &mut Job<'_>) -> bool {
        let Block::Run(group) = &mut self.block else { return false };
        let is_empty = group.contents == Contents::Empty;
        match *message {
            Message::Shell { .. } => self.accept_header(Stage::Script, Block::Settings, job),
            Message::Inputs | Message::Environment if is_empty => {
                let stage = group.stage_without_shell();
                self.accept_header(stage, Block::Settings, job);
            }
            Message::EndGroup if is_empty => {
                let stage = group.stage_without_shell();
                self.accept_header(stage, Block::AfterHeader, job);
            }
            Message::Error { message }
                if group.contents == Contents::Echo
                    && ShellMissing::from_text(message).is_some() =>
            {
                self.accept_header(Stage::Script, Block::None, job);
                self.fatal_error(message, job);
            }
            _ if is_structure(message) => {
                self.end_block(job);
                return false;
            }
            _ => return group.takes_as_echo(job),
        }
        true
    }

    fn accept_header(&mut self, stage: Stage, next: Block, job: &mut Job<'_>) {
        job.not_output();
        if let Block::Run(group) = std::mem::replace(&mut self.block, next) {
            for line in &group.script {
                job.add_command(job.current_step(), line);
            }
            if group.step.is_some() {
                self.failures.end_step(job);
            }
        }
        self.stage = stage;
    }

    /// Nothing in a group that the log ends in has shown it to be a program's own.
    pub(super) fn accept_cut_header(&mut self, job: &mut Job<'_>) {
        if matches!(&self.block, Block::Run(group) if group.contents != Contents::Output) {
            self.accept_header(Stage::Script, Block::None, job);
        }
    }

    pub(super) fn reject_header(&mut self, group: RunGroup, job: &mut Job<'_>) {
        if !matches!(group.stage_before, Stage::Script | Stage::Action) {
            // No program is known to be running, so this is a header that has lost some lines.
            if group.step.is_some() {
                self.failures.end_step(job);
            }
            self.stage = group.stage_without_shell();
        } else {
            job.take_back_step(group.step);
        }
    }

    pub(super) fn settings_take(&mut self, message: &Message<'_>, job: &mut Job<'_>) -> bool {
        use Message::*;
        match message {
            Shell { .. } | Inputs | Environment | KeyValue { .. } => true,
            EndGroup => {
                self.block = Block::AfterHeader;
                true
            }
            _ if is_structure(message) => {
                self.block = Block::None;
                false
            }
            _ => Setting::from_text(job.text()).is_some(),
        }
    }

    /// A container hook runs a step on the runner's behalf, and writes a header right below the step's own.
    pub(super) fn container_hook_takes(&mut self, message: &Message<'_>) -> bool {
        let is_hook = match *message {
            Message::Debug { .. } => return true,
            Message::Run { command } => {
                matches!(RunTarget::from_text(command), Some(RunTarget::HookTarget))
            }
            _ => false,
        };
        self.block = if is_hook { Block::Settings } else { Block::None };
        is_hook
    }
}

impl RunGroup {
    fn stage_without_shell(&self) -> Stage {
        match RunTarget::from_text(&self.command) {
            Some(RunTarget::ActionTarget) => Stage::Action,
            _ => Stage::Script,
        }
    }

    fn takes_as_echo(&mut self, job: &mut Job<'_>) -> bool {
        let line = job.text();
        if self.contents == Contents::Empty && !line.trim().is_empty() {
            let repeats_title = line.trim() == self.command;
            self.contents = if repeats_title { Contents::Echo } else { Contents::Output };
        }
        if self.contents == Contents::Echo {
            job.maybe_output(line);
            let has_room = self.script.len() < SCRIPT_LINES;
            self.script.extend(
                (has_room && Scaffolding::from_text(line).is_none()).then(|| line.to_owned()),
            );
        }
        self.contents != Contents::Output
    }
}

/// Whether the message opens, closes or fails something, and so cannot be inside a header or a description.
pub(super) fn is_structure(message: &Message<'_>) -> bool {
    use Message::*;
    matches!(
        message,
        Run { .. }
            | Group { .. }
            | EndGroup
            | DownloadActionPackage { .. }
            | PullActionImage { .. }
            | BuildActionImage { .. }
            | JobName { .. }
            | JobHook { .. }
            | PrepareActions
            | PostStep
            | InnerStepStarted { .. }
            | InnerStepFinished { .. }
            | BackgroundWaiting { .. }
            | BackgroundCancelling { .. }
            | BackgroundFinished
            | ServiceLogs { .. }
            | RemoveContainer { .. }
            | EvaluateOutputs
            | EvaluateEnvironmentUrl
            | UploadDiagnostics
            | OrphanCleanup
            | ProcessExited { .. }
            | ProgramFailed { .. }
            | ActionFailed { .. }
            | ActionExited { .. }
            | StartFailed
            | ContainerHookFailed
            | StepTimedOut { .. }
            | Cancelled
            | RunnerShutdown { .. }
            | Error { .. }
            | Warning { .. }
    )
}
