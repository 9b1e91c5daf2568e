//! A small format for the tests.

use std::time::Duration;

use cilog_core::{Format, Job, Outcome, Record, Summarize, Timestamp};

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar = "toy.pest")]
pub(crate) struct Line<'a> {
    pub(crate) time: Timestamp,
    pub(crate) message: Message<'a>,
}

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar = "toy.pest")]
pub(crate) enum Message<'a> {
    Started { name: &'a str },
    Finished { name: &'a str, took: Duration, code: Option<i32> },
    Text(&'a str),
}

#[derive(Format)]
#[cilog(name = "toy", grammar = "toy.pest", record = Line, detect = "marker", summary = Events)]
pub(crate) struct Toy;

#[derive(Default)]
struct Events;

impl Summarize<Line<'_>> for Events {
    fn record(&mut self, line: &Line<'_>, job: &mut Job<'_>) {
        match line.message {
            Message::Started { name } => _ = job.start_inner_step(name),
            Message::Finished { name, code, .. } => {
                let step = job.find_open_step(name);
                if let Some(code @ 1..) = code {
                    job.fail_step(step, Outcome::Failure);
                    job.exit_code(code);
                }
                job.end_step(step);
            }
            Message::Text(text) => job.output(text),
        }
    }
}
