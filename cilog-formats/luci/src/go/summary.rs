//! What the records of bbagent and the bot mean for a summary.

use cilog_core::{Job, Outcome, Summarize};
use serde::Deserialize;

use super::{Level, Line, Message};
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
            Message::Input { json } => {
                job.saw_start();
                if let Some(Ok(Input { build })) = json.as_ref().map(|it| it.decode()) {
                    build.describe(job);
                }
                if json.is_none() {
                    // What follows is JSON that was cut off.
                    return;
                }
            }
            Message::FinalStatus { status } => {
                job.verdict(status.outcome());
                job.saw_end();
            }
            Message::SubprocessError { .. } => job.exit_line(job.text()),
            Message::Exiting { exit_code } => {
                job.exit_code(*exit_code);
                job.infer(if *exit_code == 0 { Outcome::Success } else { Outcome::Failure });
                job.saw_end();
            }
            Message::OriginalError { .. } => error(line, job),
            _ if line.level == Some(Level::Error) => error(line, job),
            Message::Text(text) => {
                job.output(text);
                line.fields.iter().for_each(|it| job.output(it.as_str()));
            }
            Message::EnsureFile => return,
            _ => {}
        }
        line.later_lines.iter().for_each(|text| job.output(text));
    }
}

/// The fields often hold the error itself.
fn error(line: &Line<'_>, job: &mut Job<'_>) {
    match &line.fields {
        Some(fields) => job.error(&format!("{} {}", job.text(), fields.as_str())),
        None => job.error(job.text()),
    }
}
