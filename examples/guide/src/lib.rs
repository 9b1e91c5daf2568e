//! Reads the logs of Kiln, a made-up CI system.

use std::time::Duration;

use cilog_core::{Format, Record, Timestamp};

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar = "kiln.pest")]
pub struct Line<'a> {
    pub time: Timestamp,
    pub message: Message<'a>,
}

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar = "kiln.pest")]
pub enum Message<'a> {
    Build { number: u32, commit: &'a str },
    Started { name: &'a str },
    Ended { name: &'a str, took: Duration, exit_code: Option<i32> },
    Error { title: &'a str, detail: Vec<&'a str> },
    Verdict { outcome: Outcome },
    Text(&'a str),
}

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar = "kiln.pest")]
pub enum Outcome {
    Passed,
    Failed,
}

#[derive(Format)]
#[cilog(grammar = "kiln.pest", record = Line)]
pub struct Kiln;
