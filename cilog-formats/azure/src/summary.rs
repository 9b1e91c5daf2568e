//! Turns sections into steps, and infers the outcome from errors.

use cilog_core::{Job, Outcome, Record, StepId, Summarize};

use crate::{Line, Message};

/// What a record without a meaning of its own is, where it stands.
#[derive(Default, Clone, Copy, PartialEq)]
enum Region {
    #[default]
    Output,
    TaskStart,
    Banner,
    Script,
}

#[derive(Default)]
pub(crate) struct Events {
    region: Region,
    /// The outermost open section. It is the job's if others start inside it.
    outer: Option<(StepId, String)>,
    has_tasks: bool,
    has_agent: bool,
    /// Whether an outermost section has ended. In a log without its head, those are the tasks.
    has_whole_task: bool,
    /// Whether the agent is still describing itself.
    is_setup: bool,
    /// The section of the first error, if that had one.
    failed: Option<Option<StepId>>,
}

impl Summarize<Line<'_>> for Events {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        let region = self.region;
        if region != Region::Banner {
            self.region = Region::Output;
        }
        match line.message {
            Message::Starting { name } => self.start(name, job),
            Message::Finishing { name } => self.end(name, job),
            Message::Exited { exit_code } => {
                job.exit_line(untagged(job.text()));
                self.fail(Outcome::Failure, job);
                if self.failed == Some(job.current_step()) {
                    job.exit_code(exit_code);
                }
            }
            Message::Error { message } => {
                job.error(message);
                self.fail(Outcome::Failure, job);
            }
            Message::Cancelled => self.stop(Outcome::Cancelled, job),
            Message::AgentLost => self.stop(Outcome::Infra, job),
            Message::TimedOut { limit } => {
                limit.into_iter().for_each(|it| job.fact("timeout_seconds", it.as_secs()));
                self.stop(Outcome::Timeout, job);
            }
            Message::Warning { message } => job.output(message),
            Message::AgentName { name } => job.fact("agent", name),
            Message::Machine { name } => job.fact("machine", name),
            Message::AgentVersion { version } => {
                job.fact("agent_version", version);
                (self.has_agent, self.is_setup) = (true, true);
            }
            Message::Image { name } if self.is_setup => job.fact("image", name),
            Message::Remote { repository } => job.fact("repository", repository),
            Message::Checkout { commit } => job.fact("commit", commit),
            Message::Rule if region == Region::TaskStart => self.region = Region::Banner,
            Message::Rule if region == Region::Banner => self.region = Region::Output,
            Message::Task { name } if region == Region::Banner => job.list_fact("tasks", name),
            Message::ScriptFollows => self.region = Region::Script,
            Message::Debug { .. } => self.region = region,
            Message::Heading { .. }
            | Message::Group { .. }
            | Message::EndGroup
            | Message::Command { .. }
            | Message::Knob { .. }
            | Message::OutputFollows => {}
            _ if matches!(region, Region::Banner | Region::Script) => {}
            _ => job.output(job.text()),
        }
    }
}

impl Events {
    fn start(&mut self, name: &str, job: &mut Job<'_>) {
        self.region = Region::TaskStart;
        if let Some((_, outer)) = &self.outer {
            job.name(outer);
            job.saw_start();
            job.start_step_at(1, name);
            self.has_tasks = true;
        } else {
            self.outer = Some((job.start_step(name), name.to_owned()));
        }
    }

    fn end(&mut self, name: &str, job: &mut Job<'_>) {
        let step = job.find_open_step(name);
        job.end_step(step);
        (self.region, self.is_setup) = (Region::Output, false);
        let is_outer = self.outer.take_if(|(outer, _)| Some(*outer) == step).is_some();
        let ends_headless_job = step.is_none() && self.outer.is_none() && self.has_whole_task;
        self.has_whole_task |= is_outer;
        if (is_outer && self.has_tasks) || ends_headless_job {
            job.saw_end();
            if self.has_agent || ends_headless_job {
                job.infer(Outcome::Success);
            }
        }
    }

    fn stop(&mut self, outcome: Outcome, job: &mut Job<'_>) {
        job.reason(untagged(job.text()));
        self.fail(outcome, job);
    }

    fn fail(&mut self, outcome: Outcome, job: &mut Job<'_>) {
        let step = job.current_step();
        self.failed.get_or_insert(step);
        job.fail_step(step, outcome);
    }
}

/// Any message that is tagged as an error, whatever its kind.
#[derive(Record)]
#[cilog(grammar = "azure.pest", rule = "error")]
struct Tagged<'a> {
    detail: &'a str,
}

/// A problem's text has no prefix of the CI system.
fn untagged(message: &str) -> &str {
    Tagged::parse(message).map_or(message, |tagged| tagged.detail)
}
