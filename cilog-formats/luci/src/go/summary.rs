//! What the records of bbagent and the bot mean for a summary.

use cilog_core::{Job, Outcome, Summarize};
use serde::Deserialize;

use super::{Level, Line, Message, Status};
use crate::build::Build;

#[derive(Default)]
pub(crate) struct Events;

#[derive(Deserialize)]
struct Input {
    build: Build,
}

impl Summarize<Line<'_>> for Events {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        match &line.message {
            Message::TaskStarting => job.saw_start(),
            Message::Command { output } => output.iter().for_each(|text| job.output(text)),
            Message::Input { json } => {
                job.saw_start();
                if let Some(Ok(Input { build })) = json.as_ref().map(|it| it.decode()) {
                    build.describe(job);
                }
            }
            Message::FinalStatus { status } => {
                job.verdict(outcome(*status));
                job.saw_end();
            }
            Message::SubprocessError { .. } => job.exit_line(job.text()),
            Message::Exiting { code } => {
                job.exit_code(*code);
                job.infer(if *code == 0 { Outcome::Success } else { Outcome::Failure });
                job.saw_end();
            }
            Message::OriginalError { .. } => job.error(job.text()),
            Message::Text(text) if line.level == Some(Level::Error) => job.error(text),
            Message::Text(text) => job.output(text),
        }
    }
}

fn outcome(status: Status) -> Outcome {
    match status {
        Status::Success => Outcome::Success,
        Status::Failure => Outcome::Failure,
        Status::InfraFailure => Outcome::Infra,
        Status::Canceled => Outcome::Cancelled,
        Status::StatusUnspecified | Status::Scheduled | Status::Started => Outcome::Unknown,
    }
}
