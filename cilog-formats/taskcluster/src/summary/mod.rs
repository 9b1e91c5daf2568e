//! What a task's records mean for the job.

mod checkout;
mod ending;
mod errors;
mod facts;
mod steps;

use cilog_core::{Job, Summarize};

use crate::{Level, Line, Message, MozharnessMessage, OutputLine, Status};
use checkout::Checkout;
use ending::Ending;
use facts::Facts;
use steps::Steps;

#[derive(Clone, Default)]
pub(crate) struct Events {
    steps: Steps,
    ending: Ending,
    facts: Facts,
    checkout: Checkout,
    is_dated: bool,
}

impl Summarize<Line<'_>> for Events {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        match line {
            Line::Output(line) => self.output(line, job),
            Line::Worker(line) => {
                self.is_dated |= line.time.is_some();
                if let Some(text) = line.unterminated {
                    job.output(text);
                }
                self.facts.worker(line, job);
                self.steps.worker(&line.message, job);
                self.ending.worker(line, &self.steps, job);
            }
        }
    }

    fn finish(&mut self, job: &mut Job<'_>) {
        self.ending.finish(&self.steps, job);
        self.facts.finish(job);
    }
}

impl Events {
    fn output(&mut self, line: &OutputLine<'_>, job: &mut Job<'_>) {
        if line.time.is_some() {
            self.is_dated = true;
        } else {
            self.read_inner_clock(&line.message, job);
        }
        self.steps.output(line.section, job);
        match &line.message {
            Message::Text(text) => {
                job.output(text);
                self.ending.output(text, line.section.is_none(), &self.steps, job);
            }
            Message::Mozharness { level, message, .. } => {
                self.mozharness(*level, message, job);
                self.ending.output(job.text(), false, &self.steps, job);
            }
            Message::BuildbotStepStarted { name, .. } => self.steps.start_section(name, job),
            Message::BuildbotStepFinished { name, result, .. } => {
                let status = if *result == 0 { Status::Success } else { Status::Failure };
                self.steps.end_named(name, status, job);
            }
            Message::Invoked { .. } | Message::PerfherderData { .. } => {}
            Message::Executing { .. } => self.checkout.output(&line.message, job),
            message => {
                self.checkout.output(message, job);
                self.facts.output(message);
                job.output(job.text());
            }
        }
    }

    /// For a line without run-task's stamp.
    fn read_inner_clock(&mut self, message: &Message<'_>, job: &mut Job<'_>) {
        use MozharnessMessage::{StepFinished, StepSkipped, StepStarted};
        match message {
            Message::BuildbotStepStarted { at, .. }
            | Message::BuildbotStepFinished { at, .. }
            | Message::Mozharness {
                message:
                    StepStarted { at: Some(at), .. }
                    | StepSkipped { at: Some(at), .. }
                    | StepFinished { at: Some(at), .. },
                ..
            } => {
                self.is_dated = true;
                job.at(*at);
            }
            Message::Mozharness { clock, .. } if self.is_dated => job.at_time_of_day(*clock),
            _ => {}
        }
    }

    fn mozharness(&mut self, level: Level, message: &MozharnessMessage<'_>, job: &mut Job<'_>) {
        let mut text = job.text();
        match message {
            MozharnessMessage::Text(output) => {
                text = output;
                job.output(output);
            }
            MozharnessMessage::StepStarted { name, .. } => self.steps.start_script_step(name, job),
            MozharnessMessage::StepSkipped { name, .. } => self.steps.skip_script_step(name, job),
            MozharnessMessage::StepFinished { name, status, .. } => {
                self.steps.end_named(name, *status, job);
            }
            _ => {}
        }
        if matches!(level, Level::Error | Level::Critical | Level::Fatal) {
            match message {
                MozharnessMessage::ReturnCode { .. } | MozharnessMessage::Exiting { .. } => {
                    job.exit_line(text);
                }
                _ => job.error(text),
            }
        }
    }
}
