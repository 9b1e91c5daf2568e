//! Reads a copy of the web page as the messages that the page was made from.

use std::time::Duration;

use cilog_core::{Job, Outcome, Summarize};

use super::{Events, Stage};
use crate::{Message, PageResult, Stop, WebLine};

/// The page's heading is among a copy's first records, if it is there at all.
const HEADING_RECORDS: usize = 40;

#[derive(Debug, Clone, Default)]
pub(crate) struct WebEvents {
    events: Events,
    records: usize,
    /// The record before this one, which above the heading is the job's name.
    above: Option<String>,
    /// The duration of the step that this record may start.
    took: Option<Duration>,
}

impl Summarize<WebLine<'_>> for WebEvents {
    fn record(&mut self, line: &WebLine<'_>, job: &mut Job<'_>) {
        let (step, took, above) = (job.current_step(), self.took.take(), self.above.take());
        let is_at_top = step.is_none() && self.records < HEADING_RECORDS;
        self.records += 1;
        match *line {
            WebLine::JobResult { result, took } if is_at_top => heading(above, result, took, job),
            WebLine::StepTook { took } => self.took = Some(took),
            WebLine::StepHeader { uses: Some(action), below, .. } => {
                self.start_step(action, Stage::Action, below, job)
            }
            WebLine::StepHeader { script: Some(script), has_settings, below, .. }
                if has_settings || took.is_some() || is_at_top =>
            {
                self.start_step(script, Stage::Script, below, job)
            }
            WebLine::Exited { exit_code } => {
                job.exit_line(job.text());
                self.events.failures.script_exited(Some(exit_code), job);
            }
            WebLine::Stopped { stop } => {
                self.events.failures.stop(outcome_of(stop), job.text(), job)
            }
            WebLine::Error { message } => self.events.message(&Message::Error { message }, job),
            WebLine::Warning { message } => self.events.warning(message, job),
            WebLine::Untagged { ref message } => {
                self.above = is_at_top.then(|| job.text().trim().to_owned());
                self.events.message(message, job);
            }
            _ => self.events.output(job.text(), job),
        }
        if let Some(took) = took.filter(|_| job.current_step() != step) {
            job.time_step(job.current_step(), None, took);
        }
    }

    fn finish(&mut self, job: &mut Job<'_>) {
        self.events.finish(job);
    }
}

impl WebEvents {
    fn start_step(&mut self, command: &str, stage: Stage, below: Option<&str>, job: &mut Job<'_>) {
        self.events.end_block(job);
        self.events.start_step(&format!("Run {}", command.trim_end()), stage, job);
        job.not_output();
        if let Some(text) = below {
            self.events.output(text, job);
        }
    }
}

fn heading(name: Option<String>, result: PageResult, took: Duration, job: &mut Job<'_>) {
    if let Some(name) = name.filter(|name| !name.is_empty()) {
        job.name(name);
    }
    job.fact("stated_seconds", took.as_secs());
    job.verdict(match result {
        PageResult::Succeeded => Outcome::Success,
        PageResult::Failed => Outcome::Failure,
        PageResult::Cancelled => Outcome::Cancelled,
    });
}

fn outcome_of(stop: Stop) -> Outcome {
    match stop {
        Stop::Cancel => Outcome::Cancelled,
        Stop::Timeout => Outcome::Timeout,
        Stop::Shutdown => Outcome::Infra,
    }
}
