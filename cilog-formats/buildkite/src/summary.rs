//! Turns groups into steps, and the agent's first error into the outcome.

use cilog_core::{Job, Outcome, Record, StepId, Summarize, Suspect, Value};

use crate::{Line, Message};

/// A script may open this many groups on its way out, after the one that failed.
const TIDYING_GROUPS: usize = 3;

#[derive(Record)]
#[cilog(grammar = "buildkite.pest")]
enum CheckoutCommand<'a> {
    Enter { folder: &'a str },
    Clone { url: &'a str },
    CheckOut { commit: &'a str },
}

#[derive(Record)]
#[cilog(grammar = "buildkite.pest")]
struct ExitInReason {
    exit_code: i64,
}

#[derive(Record)]
#[cilog(grammar = "buildkite.pest")]
struct Retrying;

#[derive(Default, Clone, Copy, PartialEq)]
enum Phase {
    #[default]
    Other,
    Checkout,
    Command,
}

#[derive(Default)]
pub(crate) struct Events {
    phase: Phase,
    /// The agent's current step, and the ends of the latest groups in it.
    step: Option<StepId>,
    groups: Vec<Suspect>,
    /// An error on the last line. It is the agent's if this line expands the group.
    doubtful: Option<Option<i64>>,
    has_failed: bool,
}

impl Summarize<Line<'_>> for Events {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        let (text, doubtful) = (job.text(), self.doubtful.take());
        match line.message {
            Message::Hook { owner, event } => {
                let phase = match event {
                    "command" => Phase::Command,
                    "checkout" => Phase::Checkout,
                    _ => Phase::Other,
                };
                self.start(&format!("Running {owner} {event} hook"), phase, job);
            }
            Message::Phase { title } => {
                let phase = match title {
                    "Preparing working directory" => Phase::Checkout,
                    _ if title.starts_with("Running ") => Phase::Command,
                    _ => Phase::Other,
                };
                self.start(title, phase, job);
            }
            Message::Group { title, .. } => {
                self.end_group(job);
                job.start_step_at(usize::from(self.step.is_some()), title);
            }
            Message::Expand => {
                if let Some(code) = doubtful {
                    self.fail(code, job);
                }
            }
            Message::Cancelled => {
                job.reason(text);
                job.verdict(Outcome::Cancelled);
                self.fail(None, job);
            }
            Message::Command { command } if self.phase == Phase::Checkout => {
                match CheckoutCommand::from_text(command) {
                    Some(CheckoutCommand::Enter { folder }) => {
                        job.replace_fact("workspace", folder)
                    }
                    Some(CheckoutCommand::Clone { url }) => job.fact("repository", url),
                    Some(CheckoutCommand::CheckOut { commit }) => job.fact("commit", commit),
                    None => {}
                }
            }
            Message::Exited { exit_code } | Message::HookExited { exit_code } => {
                job.exit_line(text);
                self.fail(Some(exit_code), job);
            }
            Message::Interrupted => {
                job.error(text);
                self.fail(None, job);
            }
            Message::CommandError { .. } if self.has_failed => {}
            Message::Error { message } | Message::CommandError { message } => {
                let code = ExitInReason::from_text(message).map(|it| it.exit_code);
                if code.is_some() {
                    job.exit_line(text)
                } else {
                    job.error(text)
                }
                match self.phase {
                    Phase::Checkout => self.fail(code, job),
                    _ => self.doubtful = Some(code),
                }
            }
            Message::Warning { message }
                if !self.has_failed && Retrying::from_text(message).is_some() =>
            {
                job.forgive()
            }
            _ => job.output(text),
        }
    }

    fn finish(&mut self, job: &mut Job<'_>) {
        if !self.has_failed {
            job.mark_step(self.step, Outcome::Unknown);
            job.mark_step(job.current_step(), Outcome::Unknown);
        }
    }
}

impl Events {
    /// The agent reports a failure before it goes on.
    fn start(&mut self, title: &str, phase: Phase, job: &mut Job<'_>) {
        if !self.has_failed {
            job.forgive();
        }
        match self.phase {
            Phase::Command => job.saw_end(),
            _ if phase == Phase::Checkout || self.step.is_none() && phase == Phase::Other => {
                job.saw_start()
            }
            _ => {}
        }
        (self.phase, self.step) = (phase, Some(job.start_step(title)));
        self.groups.clear();
    }

    fn end_group(&mut self, job: &mut Job<'_>) {
        self.groups.drain(..usize::from(self.groups.len() > TIDYING_GROUPS));
        self.groups.push(job.suspect(job.current_step()));
    }

    fn fail(&mut self, exit_code: Option<i64>, job: &mut Job<'_>) {
        if !std::mem::replace(&mut self.has_failed, true) {
            self.end_group(job);
            job.blame(self.groups.drain(..));
            if let Some(code) = exit_code {
                job.exit_code(code);
            }
            job.verdict(Outcome::Failure);
            job.saw_end();
        }
    }
}
