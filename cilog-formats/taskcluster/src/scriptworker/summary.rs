//! What scriptworker's records mean for the job.

use cilog_core::{Job, Outcome, Summarize};

use super::{Level, Line, Logged, Message};

#[derive(Default)]
pub(crate) struct Events {
    has_ended: bool,
}

impl Summarize<Line<'_>> for Events {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        match line {
            Line::Logged(logged) => self.logged(logged, job),
            Line::Exited { exit_code } => {
                self.end(outcome_of(*exit_code), job);
                job.exit_code(*exit_code);
                if *exit_code != 0 {
                    job.exit_line(job.text());
                }
            }
            Line::Signalled { .. } => {
                self.end(Outcome::Failure, job);
                job.reason(job.text());
            }
            Line::Text(text) => job.output(text),
        }
    }

    fn finish(&mut self, job: &mut Job<'_>) {
        if self.has_ended {
            job.saw_end();
        }
    }
}

impl Events {
    fn logged(&mut self, logged: &Logged<'_>, job: &mut Job<'_>) {
        self.go_on(job);
        match logged.message {
            Message::TaskVerified { .. } => job.saw_start(),
            Message::Text(text) => {
                job.output(text);
                if matches!(logged.level, Level::Error | Level::Critical) {
                    job.error(text);
                }
            }
        }
    }

    fn end(&mut self, outcome: Outcome, job: &mut Job<'_>) {
        self.go_on(job);
        self.has_ended = true;
        job.verdict(outcome);
    }

    /// The worker's line is the last, so one like it that came earlier was the script's.
    fn go_on(&mut self, job: &mut Job<'_>) {
        if std::mem::take(&mut self.has_ended) {
            job.forgive();
        }
    }
}

fn outcome_of(exit_code: i64) -> Outcome {
    match exit_code {
        0 => Outcome::Success,
        2 | 4 | 5 | 7 | 241 | 245 => Outcome::Infra,
        6 => Outcome::Cancelled,
        _ => Outcome::Failure,
    }
}
