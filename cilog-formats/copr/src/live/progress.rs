//! Turns mock's states and rpmbuild's sections into steps, and knows which one to blame.

use cilog_core::{Job, Outcome, StepId};

use crate::mock::{Stage, Tool, Transition};

/// Mock nests a handful of states. Any more are those of a log that never closes them.
const DEEPEST: usize = 16;

#[derive(Clone, Default)]
pub(super) struct Progress {
    /// The open commands and states, outermost first.
    open: Vec<StepId>,
    /// The open section of rpmbuild. For `%doc` and `%license` it is the `%files` around them.
    section: Option<StepId>,
    /// Where the work was last seen. Mock reports a failure only after closing that step.
    suspect: Option<StepId>,
}

impl Progress {
    /// Whether mock is at work inside the outermost step, or rpmbuild in a section.
    pub(super) fn is_busy(&self) -> bool {
        self.open.len() > 1 || self.section.is_some()
    }

    pub(super) fn start_command(&mut self, name: &str, job: &mut Job<'_>) {
        self.open.clear();
        self.suspect = Some(self.enter(name, job));
    }

    /// Ends all but the outermost `kept` commands and states.
    pub(super) fn unwind(&mut self, kept: usize, job: &mut Job<'_>) {
        job.end_step(self.section.take());
        job.end_step(self.open.get(kept).copied());
        self.open.truncate(kept);
    }

    pub(super) fn fail(&self, outcome: Outcome, job: &mut Job<'_>) {
        job.fail_step(self.suspect, outcome);
    }

    pub(super) fn transition(&mut self, transition: &Transition<'_>, job: &mut Job<'_>) {
        match *transition {
            // A package's own build can print such a line.
            Transition::StateStarted { stage: None, .. } if self.section.is_some() => {
                job.output(job.text())
            }
            Transition::StateStarted { is_bootstrap, stage, state } => {
                let step = self.enter(&step_name(state, is_bootstrap), job);
                if stage != Some(Stage::Cleanup) {
                    self.suspect = Some(step);
                }
            }
            Transition::StateFinished { is_bootstrap, stage, state } => {
                let step = job.find_open_step(&step_name(state, is_bootstrap));
                let Some(depth) = self.open.iter().position(|it| Some(*it) == step) else {
                    return job.output(job.text());
                };
                self.unwind(depth, job);
                if stage.is_none() {
                    self.suspect = self.open.last().copied();
                }
            }
        }
    }

    pub(super) fn tool(&mut self, tool: &Tool<'_>, job: &mut Job<'_>) {
        match *tool {
            Tool::Text(text) => job.output(text),
            Tool::Section { copying: true, section_name } if self.section.is_some() => {
                job.start_step_at(self.open.len() + 1, section_name);
            }
            Tool::Section { section_name, .. } => self.start_section(section_name, job),
            Tool::ProcessingFiles { package } => {
                self.start_section(&format!("%files {package}"), job)
            }
            Tool::InstallingRequirements => {
                self.start_section("install dynamic buildrequires", job)
            }
            Tool::Wrote { stem, is_source: false } => job.list_fact("rpms", stem),
            Tool::BadExit { section_name } => {
                job.fail_step(job.find_open_step(section_name).or(self.suspect), Outcome::Failure);
                job.exit_line(job.text());
            }
            Tool::PackagingError => {
                self.fail(Outcome::Failure, job);
                job.error(job.text());
            }
            Tool::Unresolved => {
                self.suspect = job.current_step();
                job.output(job.text());
            }
            Tool::MockVersion { version } => job.fact("mock_version", version),
            Tool::MockTimeout { limit } => {
                job.fact("timeout_seconds", limit.as_secs());
                self.time_out(job);
            }
            Tool::Wrote { .. } | Tool::Recap => {}
        }
    }

    pub(super) fn time_out(&self, job: &mut Job<'_>) {
        job.verdict(Outcome::Timeout);
        self.fail(Outcome::Timeout, job);
        job.reason(job.text());
    }

    fn enter(&mut self, name: &str, job: &mut Job<'_>) -> StepId {
        self.section = None;
        self.open.truncate(DEEPEST);
        let step = job.start_step_at(self.open.len(), name);
        self.open.push(step);
        step
    }

    fn start_section(&mut self, name: &str, job: &mut Job<'_>) {
        self.section = Some(job.start_step_at(self.open.len(), name));
        self.suspect = self.section;
    }
}

fn step_name(state: &str, is_bootstrap: bool) -> String {
    if is_bootstrap { format!("{state} (bootstrap)") } else { state.to_owned() }
}
