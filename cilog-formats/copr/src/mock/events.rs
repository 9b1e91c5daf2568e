//! What the records of mock's three logs mean for a summary.

use cilog_core::{Job, Outcome, StepId, Summarize};

use super::progress::Progress;
use super::{Child, Stage, Tool, Transition, build, root, state};

/// The return code with which rpmbuild asks for more build requirements.
const MORE_REQUIREMENTS: i64 = 11;

#[derive(Default)]
pub(crate) struct BuildEvents {
    progress: Progress,
    phase: Phase,
    makes_binaries: bool,
}

#[derive(Default, PartialEq)]
enum Phase {
    #[default]
    Running,
    Between,
    Passed,
    Failed,
}

impl Summarize<build::Line<'_>> for BuildEvents {
    fn record(&mut self, line: &build::Line<'_>, job: &mut Job<'_>) {
        use build::Message;
        match &line.message {
            Message::Entered => self.begin(job),
            Message::Child(Child::Executing { makes_binaries, rpmbuild_mode, .. }) => {
                self.begin(job);
                self.makes_binaries = *makes_binaries;
                // Of joined logs, the one before has the line with mock's version.
                if *rpmbuild_mode == Some("-bs") {
                    job.saw_start();
                }
                let name = rpmbuild_mode.map_or("command".into(), |it| format!("rpmbuild {it}"));
                self.progress.start_command(&name, job);
            }
            Message::Child(Child::Returned { exit_code }) => self.returned(*exit_code, job),
            Message::Exception if self.phase == Phase::Failed => job.verdict(Outcome::Failure),
            Message::Exception => job.output(job.text()),
            Message::Tool(tool) => self.tool(tool, job),
        }
    }

    fn finish(&mut self, job: &mut Job<'_>) {
        match self.phase {
            Phase::Passed => {
                job.infer(Outcome::Success);
                job.saw_end();
            }
            Phase::Failed => job.saw_end(),
            Phase::Between => job.see("root.log"),
            Phase::Running => {}
        }
    }
}

impl BuildEvents {
    /// Runs are appended to the log, and the last one counts.
    fn begin(&mut self, job: &mut Job<'_>) {
        if std::mem::take(&mut self.phase) == Phase::Failed {
            job.forgive();
        }
    }

    fn returned(&mut self, code: i64, job: &mut Job<'_>) {
        self.phase = match code {
            0 if self.makes_binaries => Phase::Passed,
            0 | MORE_REQUIREMENTS if !self.makes_binaries => Phase::Between,
            _ => Phase::Failed,
        };
        if self.phase == Phase::Failed {
            self.progress.fail(Outcome::Failure, job);
            job.exit_code(code);
            job.exit_line(job.text());
        } else {
            job.forgive();
        }
        self.progress.unwind(0, job);
    }

    fn tool(&mut self, tool: &Tool<'_>, job: &mut Job<'_>) {
        match tool {
            // Mock's own traceback is never the cause, and the install is told in root.log.
            Tool::Text(_) if self.phase == Phase::Failed => return,
            Tool::InstallingRequirements => return,
            Tool::MockVersion { .. } if !self.makes_binaries => job.saw_start(),
            Tool::MockTimeout { .. } => self.phase = Phase::Failed,
            Tool::Wrote { is_source: false, .. } => self.makes_binaries = true,
            _ => {}
        }
        self.progress.tool(tool, job);
    }
}

#[derive(Default)]
pub(crate) struct RootEvents {
    /// The running package manager. Other commands fail as a matter of routine.
    installer: Option<StepId>,
    is_unresolved: bool,
}

impl Summarize<root::Line<'_>> for RootEvents {
    fn record(&mut self, line: &root::Line<'_>, job: &mut Job<'_>) {
        use root::Message;
        match line.message {
            Message::Child(Child::Executing { installer_action, .. }) => {
                self.is_unresolved = false;
                self.installer = installer_action.map(|action| {
                    // Mock only goes on to another install to retry, or past a failure that it allows.
                    job.forgive();
                    job.start_step(action)
                });
            }
            Message::Child(Child::Returned { exit_code }) => self.returned(exit_code, job),
            Message::Tool(Tool::MockVersion { version }) => {
                job.saw_start();
                job.fact("mock_version", version);
            }
            Message::Tool(ref tool) => {
                self.is_unresolved |= *tool == Tool::Unresolved;
                job.output(job.text());
            }
            Message::Environment => {}
        }
    }

    fn finish(&mut self, job: &mut Job<'_>) {
        job.see("build.log");
    }
}

impl RootEvents {
    fn returned(&mut self, code: i64, job: &mut Job<'_>) {
        let Self { installer, is_unresolved } = std::mem::take(self);
        if code != 0 && (installer.is_some() || is_unresolved) {
            job.fail_step(installer, Outcome::Failure);
            job.exit_code(code);
            job.exit_line(job.text());
        }
        job.end_step(installer);
    }
}

#[derive(Default)]
pub(crate) struct StateEvents {
    progress: Progress,
    has_ended: bool,
}

impl Summarize<state::Line<'_>> for StateEvents {
    fn record(&mut self, line: &state::Line<'_>, job: &mut Job<'_>) {
        self.has_ended = false;
        match &line.message {
            state::Message::MockVersion { version } => {
                job.saw_start();
                job.fact("mock_version", version);
            }
            state::Message::Transition(transition) => {
                self.has_ended =
                    matches!(transition, Transition::StateFinished { stage: Some(Stage::Run), .. });
                self.progress.transition(transition, job);
            }
        }
    }

    fn finish(&mut self, job: &mut Job<'_>) {
        job.see("build.log");
        job.see("root.log");
        if self.has_ended {
            job.saw_end();
        }
    }
}
