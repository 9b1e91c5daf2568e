//! A small format for the tests.

use std::time::Duration;

use cilog_core::{Format, Record, Timestamp};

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
#[cilog(name = "toy", grammar = "toy.pest", record = Line, detect = "marker")]
pub(crate) struct Toy;
