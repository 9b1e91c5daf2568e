//! What each record means for the job.

use cilog_core::{Job, Outcome, Summarize};

use crate::{Line, Message};

#[derive(Default)]
pub(crate) struct Events;

impl Summarize<Line<'_>> for Events {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        match line.message {
            Message::Build { number, .. } => {
                job.fact("build_id", number);
                job.saw_start();
            }
            Message::Started { name } => _ = job.start_step(name),
            Message::Ended { name, code, .. } => {
                let step = job.find_open_step(name);
                if let Some(code) = code.filter(|code| *code != 0) {
                    job.fail_step(step, Outcome::Failure);
                    job.exit_code(code);
                }
                job.end_step(step);
            }
            Message::Error { .. } => job.error(job.text()),
            Message::Verdict { ref outcome } => {
                job.verdict(match outcome {
                    crate::Outcome::Passed => Outcome::Success,
                    crate::Outcome::Failed => Outcome::Failure,
                });
                job.saw_end();
            }
            Message::Text(text) => job.output(text),
        }
    }
}
