//! Turns sections into steps, and tells the tasks' output from what the agent says.

use cilog_core::{Job, Outcome, Record, StepId, Summarize, Value};

use crate::failures::Failures;
use crate::{Line, Message};

#[derive(Record)]
#[cilog(grammar = "azure.pest")]
struct BannerField;

#[derive(Record)]
#[cilog(grammar = "azure.pest")]
struct TaskRetry;

#[derive(Record)]
#[cilog(grammar = "azure.pest")]
struct FailedResult;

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
    /// The open section inside that. Any further in are a script's own.
    inner: Option<StepId>,
    has_tasks: bool,
    has_agent: bool,
    /// Whether an outermost section has ended. In a log without its head, those are the tasks.
    has_whole_task: bool,
    /// Whether the agent is still describing itself.
    is_setup: bool,
    /// Whether the task's program has started, after which no script is echoed.
    has_output: bool,
    repositories: usize,
    failures: Failures,
}

impl Summarize<Line<'_>> for Events {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        let region = std::mem::take(&mut self.region);
        match line.message {
            Message::Starting { name } => self.start(name, job),
            Message::Finishing { name } => self.end(name, job),
            Message::Exited { exit_code } => self.failures.exited(self.task(), exit_code, job),
            Message::Error { message } => self.failures.error(self.task(), message, job),
            Message::Cancelled => self.failures.stop(self.task(), Outcome::Cancelled, job),
            Message::AgentLost => self.failures.stop(self.task(), Outcome::Infra, job),
            Message::TimedOut { limit: None } => self.failures.task_timed_out(self.task(), job),
            Message::TimedOut { limit: Some(limit) } => {
                job.fact("timeout_seconds", limit.as_secs());
                self.failures.stop(self.task(), Outcome::Timeout, job);
            }
            Message::Warning { message } if TaskRetry::from_text(message).is_some() => {
                self.has_output = false;
                self.failures.retry(self.task(), job);
            }
            Message::Warning { message } => job.output(message),
            Message::AgentName { name } => job.fact("agent", name),
            Message::Machine { name } => job.fact("machine", name),
            Message::AgentVersion { version } => {
                job.fact("agent_version", version);
                (self.has_agent, self.is_setup) = (true, true);
            }
            Message::Image { name } if self.is_setup => job.fact("image", name),
            Message::Remote { repository } => {
                job.fact("repository", repository);
                self.repositories += 1;
            }
            Message::Checkout { commit } if self.repositories < 2 => job.fact("commit", commit),
            Message::Rule if region == Region::TaskStart => self.region = Region::Banner,
            Message::Rule if region == Region::Banner => {}
            Message::Task { name } if region == Region::Banner => {
                job.list_fact("tasks", name);
                self.region = region;
            }
            Message::ScriptFollows if !self.has_output => self.region = Region::Script,
            Message::Debug { message } => {
                self.region = region;
                if FailedResult::from_text(message).is_some() {
                    self.failures.fail(self.task(), Outcome::Failure, job);
                }
            }
            Message::Command { .. } | Message::OutputFollows => self.has_output = true,
            Message::Heading { .. }
            | Message::Group { .. }
            | Message::EndGroup
            | Message::Checkout { .. }
            | Message::Knob { .. } => {}
            _ if region == Region::Script => {}
            _ if region == Region::Banner && BannerField::from_text(job.text()).is_some() => {
                self.region = region;
            }
            _ => job.output(job.text()),
        }
    }
}

impl Events {
    fn task(&self) -> Option<StepId> {
        self.inner.or(self.outer.as_ref().map(|(step, _)| *step))
    }

    fn start(&mut self, name: &str, job: &mut Job<'_>) {
        if self.inner.is_some() {
            job.start_inner_step(name);
            return;
        }
        (self.region, self.has_output) = (Region::TaskStart, false);
        if let Some((_, outer)) = &self.outer {
            job.name(outer);
            job.saw_start();
            self.inner = Some(job.start_step_at(1, name));
            self.has_tasks = true;
        } else {
            self.outer = Some((job.start_step(name), name.to_owned()));
        }
    }

    fn end(&mut self, name: &str, job: &mut Job<'_>) {
        let step = job.find_open_step(name);
        job.end_step(step);
        self.failures.finish(step, job);
        self.is_setup = false;
        let is_outer = self.outer.take_if(|(outer, _)| Some(*outer) == step).is_some();
        self.inner.take_if(|inner| is_outer || Some(*inner) == step);
        let ends_headless_job = step.is_none() && self.outer.is_none() && self.has_whole_task;
        self.has_whole_task |= is_outer;
        if (is_outer && self.has_tasks) || ends_headless_job {
            job.saw_end();
            if self.has_agent || ends_headless_job {
                job.infer(Outcome::Success);
            }
        }
    }
}
