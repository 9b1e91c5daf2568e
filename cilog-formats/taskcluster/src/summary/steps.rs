//! The steps: the worker's phases, run-task's sections in a command, and mozharness's steps in those.

use cilog_core::{Job, Outcome, StepId};

use crate::{Status, WorkerMessage};

/// mozharness scripts have about a dozen steps.
const SCRIPT_STEPS: usize = 256;

#[derive(Default, Clone, Copy, PartialEq)]
enum Phase {
    #[default]
    Setup,
    Starting,
    Mounts,
    Command,
    Finished,
}

#[derive(Clone, Default)]
pub(super) struct Steps {
    phase: Phase,
    command: Command,
}

/// The latest command, and what ran in it.
#[derive(Clone, Default)]
struct Command {
    step: Option<StepId>,
    section_name: String,
    section: Option<StepId>,
    /// The step that holds all of the section `task`.
    task: Option<StepId>,
    /// The first step that says that it failed.
    failed: Option<StepId>,
    script_steps: Vec<StepId>,
}

impl Steps {
    pub(super) fn worker(&mut self, message: &WorkerMessage<'_>, job: &mut Job<'_>) {
        match message {
            WorkerMessage::WorkerSettings { .. } | WorkerMessage::TaskIdentified { .. }
                if self.phase == Phase::Setup && job.current_step().is_none() =>
            {
                job.start_step("setup");
            }
            WorkerMessage::TaskStarting if self.phase == Phase::Setup => {
                job.end_step(job.current_step());
                self.phase = Phase::Starting;
            }
            WorkerMessage::Mount { .. } if matches!(self.phase, Phase::Setup | Phase::Starting) => {
                job.start_step("mounts");
                self.phase = Phase::Mounts;
            }
            WorkerMessage::CommandStarted { index, .. } => {
                self.start_command(&format!("command {index}"), job);
            }
            WorkerMessage::CommandFinished { .. } => job.end_step(self.command.step),
            WorkerMessage::TaskFinished => {
                job.end_step(self.command.step);
                job.start_step("finish");
                self.phase = Phase::Finished;
            }
            _ => {}
        }
    }

    pub(super) fn output(&mut self, section: Option<&str>, job: &mut Job<'_>) {
        match section {
            Some(name) if name != self.command.section_name => self.start_section(name, job),
            None if self.phase == Phase::Starting && !job.text().is_empty() => {
                self.enter_command(job);
            }
            _ => {}
        }
    }

    /// Whether the task has begun, and no command has.
    pub(super) fn is_starting(&self) -> bool {
        matches!(self.phase, Phase::Starting | Phase::Mounts)
    }

    pub(super) fn has_finished(&self) -> bool {
        self.phase == Phase::Finished
    }

    fn start_command(&mut self, name: &str, job: &mut Job<'_>) {
        self.command = Command { step: Some(job.start_step(name)), ..Command::default() };
        self.phase = Phase::Command;
    }

    /// docker-worker does not announce its command, and a log may have lost the line that does.
    fn enter_command(&mut self, job: &mut Job<'_>) {
        if self.command.step.is_none() {
            self.start_command("command", job);
        }
    }

    pub(super) fn start_section(&mut self, name: &str, job: &mut Job<'_>) {
        self.enter_command(job);
        let command = &mut self.command;
        command.section = Some(job.start_step_at(1, name));
        name.clone_into(&mut command.section_name);
        if name == "task" {
            command.task = if command.task.is_none() { command.section } else { command.step };
        }
    }

    pub(super) fn start_script_step(&mut self, name: &str, job: &mut Job<'_>) {
        let step = self.open_script_step(name, job);
        if self.command.script_steps.len() < SCRIPT_STEPS {
            self.command.script_steps.push(step);
        }
    }

    pub(super) fn skip_script_step(&mut self, name: &str, job: &mut Job<'_>) {
        let step = self.open_script_step(name, job);
        job.mark_step(step, Outcome::Skipped);
        job.end_step(step);
    }

    fn open_script_step(&mut self, name: &str, job: &mut Job<'_>) -> StepId {
        self.enter_command(job);
        job.start_step_at(1 + usize::from(self.command.section.is_some()), name)
    }

    pub(super) fn end_named(&mut self, name: &str, status: Status, job: &mut Job<'_>) {
        let step = job.find_open_step(name);
        if status == Status::Failure {
            job.mark_step(step, Outcome::Failure);
            self.command.failed = self.command.failed.or(step);
        }
        job.end_step(step);
    }

    /// Blames the narrowest step that is sure to hold the latest command's failure.
    pub(super) fn fail_command(&self, outcome: Outcome, job: &mut Job<'_>) {
        let Command { step, section, task, failed, script_steps, .. } = &self.command;
        if failed.is_none() {
            // mozharness reports success for a step whose tests failed, so any may be the one.
            for step in script_steps.iter() {
                job.mark_step(*step, Outcome::Unknown);
            }
        }
        // run-task cleans up after a failed `task`, so the last section need not be at fault.
        let blamed = failed.or(*task).or(*section).or(*step).or(job.current_step());
        job.fail_step(blamed, outcome);
    }
}
