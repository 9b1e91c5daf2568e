//! What annotations mean for a summary.

use cilog_core::{Job, Outcome, StepId, Summarize, Value};

use super::details::{Echo, Section};
use super::{Line, Message};

const BOOTSTRAP: &str = "recipe bootstrap";
/// More steps than this, declared in a row, are a plan and not a chain of parents.
const SEEDS: usize = 32;

#[derive(Clone, Default)]
pub(crate) struct Events {
    /// The selected step's name.
    cursor: String,
    /// The steps that were declared since the last one started.
    seeded: Vec<String>,
    build_step: Option<StepId>,
    /// What the engine said of the selected step, which counts only if that step fails.
    exit_code: Option<i64>,
    stopped: Option<Outcome>,
    has_recipe_steps: bool,
    has_failed: bool,
    halts_on_failure: bool,
    echo: Echo,
    section: Section,
}

impl Summarize<Line<'_>> for Events {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        if line.message == Message::Executing && self.cursor.is_empty() {
            job.saw_start();
            (self.exit_code, self.stopped) = (None, None);
        }
        if let Some(text) = self.echo.release(Some(&line.message)) {
            job.output(&text);
        }
        if self.section.takes(&line.message, job.text()) | self.echo.holds(&line.message) {
            return;
        }
        match line.message {
            Message::Text(_)
            | Message::Setting { .. }
            | Message::Argument { .. }
            | Message::ArgumentsEnd => job.output(job.text()),
            Message::LogLine { key: "execution details", value: Some(text), .. } => {
                if let Some(message) = Message::from_text(text) {
                    self.end_command(&message, text, job);
                }
            }
            Message::Seed { name } if self.seeded.len() < SEEDS => {
                self.seeded.push(name.to_owned())
            }
            Message::Cursor { name } => self.select(name, job),
            Message::BuildStep { name } if name != self.cursor => {
                job.end_step(self.build_step);
                self.select(name, job);
                self.build_step = Some(self.open(job));
            }
            Message::Started if !self.cursor.is_empty() => drop(self.open(job)),
            Message::Closed => self.close(job),
            Message::NestLevel { level } => job.nest_step(job.find_open_step(&self.cursor), level),
            Message::Failure => self.fail(Outcome::Failure, job),
            Message::Exception => self.fail(Outcome::Infra, job),
            Message::StepFailed { exit_code, .. }
            | Message::LogLine { exit_code: Some(exit_code), .. } => {
                job.exit_code(exit_code);
                job.exit_line(job.text());
            }
            Message::LogLine { key, value: Some(text), .. } if key != "run_recipe" => {
                job.output(text)
            }
            Message::Property { key, string, value } => property(key, string.or(value), job),
            Message::HaltOnFailure => self.halts_on_failure = true,
            ref other => self.end_command(other, job.text(), job),
        }
    }

    /// Settles a step's details that come without a stream around them.
    fn finish(&mut self, job: &mut Job<'_>) {
        if let Some(text) = self.echo.release(None) {
            job.output(&text);
        }
        let by_code = self
            .exit_code
            .map(|exit_code| if exit_code == 0 { Outcome::Success } else { Outcome::Failure });
        if let Some(outcome) = self.stopped.or(by_code).filter(|_| self.cursor.is_empty()) {
            job.infer(outcome);
            job.saw_end();
            if let Some(exit_code) = self.exit_code {
                job.exit_code(exit_code);
            }
        }
    }
}

impl Events {
    fn select(&mut self, name: &str, job: &mut Job<'_>) {
        if name != self.cursor {
            name.clone_into(&mut self.cursor);
            (self.exit_code, self.stopped) = (None, None);
        }
        job.resume_step(job.find_open_step(name));
    }

    fn open(&mut self, job: &mut Job<'_>) -> StepId {
        if matches!(self.cursor.as_str(), BOOTSTRAP | "setup_build") {
            job.saw_start();
        }
        // A parent is declared just before its first child, but may be started only after its last.
        let is_newest = self.seeded.pop().is_some_and(|name| name == self.cursor);
        for parent in self.seeded.drain(..).filter(|_| is_newest) {
            if job.find_open_step(&parent).is_none() {
                job.start_parallel_step(0, &parent);
            }
        }
        self.has_recipe_steps |= self.cursor != BOOTSTRAP;
        job.find_open_step(&self.cursor).unwrap_or_else(|| job.start_parallel_step(0, &self.cursor))
    }

    fn close(&mut self, job: &mut Job<'_>) {
        job.end_step(job.find_open_step(&self.cursor));
        match self.cursor.as_str() {
            BOOTSTRAP | "recipe result" if self.has_recipe_steps => {
                if job.current_step().is_none() {
                    job.infer(Outcome::Success);
                }
                job.saw_end();
            }
            "recipe failure reason" | "Uncaught Exception" => {
                job.infer(Outcome::Failure);
                job.saw_end();
            }
            _ => {}
        }
    }

    fn end_command(&mut self, message: &Message<'_>, text: &str, job: &mut Job<'_>) {
        match *message {
            Message::StepTimedOut => self.stop(Outcome::Timeout, text, job),
            Message::StepCancelled => self.stop(Outcome::Cancelled, text, job),
            Message::StepRaised => {
                self.stopped.get_or_insert(Outcome::Infra);
                job.exit_line(text);
            }
            Message::StepExited { exit_code } => {
                self.exit_code = Some(exit_code);
                if exit_code != 0 {
                    job.exit_line(text);
                }
            }
            _ => {}
        }
    }

    fn stop(&mut self, outcome: Outcome, text: &str, job: &mut Job<'_>) {
        // The engine also reports a timeout's consequences, and an exception with either.
        self.stopped = self.stopped.filter(|known| *known != Outcome::Infra).or(Some(outcome));
        job.error(text);
    }

    fn fail(&mut self, outcome: Outcome, job: &mut Job<'_>) {
        let (step, outcome) = (job.find_open_step(&self.cursor), self.stopped.unwrap_or(outcome));
        job.exit_line(job.text());
        if std::mem::replace(&mut self.has_failed, true) {
            return job.mark_step(step, outcome);
        }
        job.fail_step(step, outcome);
        if self.halts_on_failure {
            job.saw_end();
        }
        if let Some(exit_code) = self.exit_code.filter(|exit_code| *exit_code != 0) {
            job.exit_code(exit_code);
        }
    }
}

fn property(key: &str, value: Option<&str>, job: &mut Job<'_>) {
    match (key, value) {
        ("buildername", Some(name)) => job.name(name),
        ("got_revision", Some(commit)) => job.fact("commit", commit),
        ("bot_id" | "slavename", Some(name)) => job.fact("machine", name),
        _ => {}
    }
}
