//! What the records of bbagent and the bot mean for a summary.

use cilog_core::{Job, Outcome, Record, Summarize, Value};
use serde::Deserialize;

use super::{Level, Line, Message};
use crate::build::Build;

#[derive(Clone, Default)]
pub(crate) struct Events {
    /// What the program's final status means, once bbagent has given it.
    status: Option<Outcome>,
}

#[derive(Record)]
#[cilog(grammar = "luci-go-endings.pest")]
#[derive(Clone)]
enum Ending {
    TimedOut,
    Cancelled,
    ProgramFailed,
    AgentFailed,
}

#[derive(Clone, Deserialize)]
struct Input {
    build: Build,
}

impl Summarize<Line<'_>> for Events {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        match &line.message {
            Message::Text(_) | Message::SubprocessError { .. } | Message::OriginalError { .. }
                if self.ends(line, job) => {}
            Message::TaskStarting => job.saw_start(),
            Message::Input { json } => {
                job.saw_start();
                job.not_output();
                if let Some(Ok(Input { build })) = json.as_ref().map(|it| it.decode()) {
                    build.describe(job);
                }
                if json.is_none() {
                    // What follows is JSON that was cut off.
                    return;
                }
            }
            Message::FinalStatus { status } => {
                self.status = Some(status.outcome());
                job.verdict(status.outcome());
                job.saw_end();
            }
            Message::Exiting { exit_code } => {
                job.exit_code(*exit_code);
                job.infer(if *exit_code == 0 { Outcome::Success } else { Outcome::Failure });
                job.saw_end();
            }
            Message::OriginalError { .. } => error(line, job),
            _ if line.level == Some(Level::Error) => error(line, job),
            Message::Text(text) => {
                job.output(text);
                if let Some(fields) = &line.fields {
                    job.output(fields.as_str());
                }
            }
            Message::EnsureFile => return,
            _ => {}
        }
        if let Some(text) = &line.later_lines {
            job.output(text);
        }
    }
}

impl Events {
    /// Reports a record that ends the build, and says whether it is one.
    fn ends(&self, line: &Line<'_>, job: &mut Job<'_>) -> bool {
        let outcome = match Ending::from_text(job.text()) {
            Some(Ending::TimedOut) => Outcome::Timeout,
            Some(Ending::Cancelled) => Outcome::Cancelled,
            Some(Ending::ProgramFailed) => {
                match self.status {
                    Some(Outcome::Unknown) => job.infer(Outcome::Infra),
                    // Buildbucket does not believe a success whose task fails.
                    Some(Outcome::Success) => job.verdict(Outcome::Infra),
                    None => job.infer(Outcome::Failure),
                    Some(_) => {}
                }
                job.exit_line(job.text());
                return true;
            }
            Some(Ending::AgentFailed)
                if line.level == Some(Level::Error)
                    && !self.status.is_some_and(Outcome::is_failed) =>
            {
                job.saw_end();
                Outcome::Infra
            }
            _ => return false,
        };
        job.verdict(outcome);
        job.reason(job.text());
        true
    }
}

/// The fields often hold the error itself.
fn error(line: &Line<'_>, job: &mut Job<'_>) {
    match &line.fields {
        Some(fields) => job.error(&format!("{} {}", job.text(), fields.as_str())),
        None => job.error(job.text()),
    }
}
