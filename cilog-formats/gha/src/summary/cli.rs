//! Takes the names of jobs and steps from `gh`'s columns.

use cilog_core::{Job, Record, Summarize, Value};

use super::{Events, Stage};
use crate::cli::MessageLines;
use crate::{CliLine, Message};

#[derive(Debug, Clone, Default)]
pub(crate) struct CliEvents {
    events: Events,
    records: usize,
    step: Option<String>,
}

impl Summarize<CliLine<'_>> for CliEvents {
    fn record(&mut self, line: &CliLine<'_>, job: &mut Job<'_>) {
        if line.step != self.step.as_deref() {
            self.change_step(line.step, job);
        }
        match without_columns(job.text()).as_deref().map(Message::parse) {
            Some(Ok(message)) => self.events.message(&message, job),
            _ => self.events.message(&line.message, job),
        }
        // The first line may have junk before the name, and the log's own copy of the name may be masked.
        self.records += 1;
        if self.records <= 2 || matches!(line.message, Message::JobName { .. }) {
            job.name(line.job);
        }
    }

    fn finish(&mut self, job: &mut Job<'_>) {
        self.events.finish(job);
    }
}

impl CliEvents {
    fn change_step(&mut self, step: Option<&str>, job: &mut Job<'_>) {
        self.events.end_block(job);
        self.events.has_step_names = false;
        if let Some(name) = step {
            self.events.inner_steps.clear();
            self.events.start_step(name, Stage::Unknown, job);
            self.events.has_step_names = true;
        }
        self.step = step.map(str::to_owned);
    }
}

/// A message of several lines, as the job's own log has it.
fn without_columns(message: &str) -> Option<String> {
    let lines = MessageLines::from_text(message).filter(|it| !it.later_lines.is_empty())?;
    Some([lines.first_line, &lines.later_lines.join("\n")].join("\n"))
}
