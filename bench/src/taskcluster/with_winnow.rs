//! With `winnow`: a combinator for each layer, and `dispatch!` where a line can be many things.

use std::time::Duration;

use cilog_core::Timestamp;
use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, dispatch, eof, fail, opt, peek, preceded, repeat};
use winnow::prelude::*;
use winnow::token::{any, one_of, rest, take_while};

use super::{BenchTaskcluster, Line, Message, MozharnessMessage, WorkerMessage};
use crate::frames;
use crate::peer::Peer;
use crate::shapes::combinators::{Parsed, clock, converted, date, exit_code};

pub(super) struct Winnow;

impl Peer<BenchTaskcluster> for Winnow {
    const NAME: &'static str = "winnow";

    fn read<'a>(text: &'a str, mut visit: impl FnMut(usize, &'a str, Option<Line<'a>>)) {
        frames::lines(text, |number, _, text| {
            visit(number, text, alt((worker, output)).parse_next(&mut { text }).ok())
        });
    }
}

#[inline]
fn output<'a>(input: &mut &'a str) -> Parsed<Line<'a>> {
    let section = delimited('[', take_while(1.., 'a'..='z'), ' ');
    let prefix = opt((section, time, ']', gap)).parse_next(input)?;
    let (section, time) = prefix.map(|(section, time, ..)| (section, time)).unzip();
    let typed = dispatch! { peek(any);
        '0'..='9' => mozharness,
        'e' => preceded("executing ", rest).map(|text| Message::Executing { text }),
        _ => fail,
    };
    let message = alt((typed, rest.map(Message::Text))).parse_next(input)?;
    Ok(Line::Output { section, time, message })
}

#[inline]
fn mozharness<'a>(input: &mut &'a str) -> Parsed<Message<'a>> {
    let level = alt(("INFO", "WARNING", "ERROR", "DEBUG", "CRITICAL", "FATAL"));
    let message = alt((
        delimited("Return code: ", exit_code, eof)
            .map(|exit_code| MozharnessMessage::ReturnCode { exit_code }),
        preceded("Running command: ", rest).map(|text| MozharnessMessage::RunningCommand { text }),
        rest.map(MozharnessMessage::Text),
    ));
    (converted(clock), delimited(take_while(1.., ' '), level, (" -", gap)), message)
        .map(|(clock, level, message)| Message::Mozharness { clock, level, message })
        .parse_next(input)
}

#[inline]
fn worker<'a>(input: &mut &'a str) -> Parsed<Line<'a>> {
    let severity = preceded("[taskcluster", opt(preceded(':', alt(("warn", "error")))));
    let message = preceded((']', gap), alt((worker_message, rest.map(WorkerMessage::Text))));
    (severity, opt(preceded(' ', time)), message)
        .map(|(severity, time, message)| Line::Worker { severity, time, message })
        .parse_next(input)
}

fn worker_message<'a>(input: &mut &'a str) -> Parsed<WorkerMessage<'a>> {
    alt((
        preceded("Task ID: ", rest).map(|text| WorkerMessage::TaskIdentified { text }),
        ("=== Task Starting ===", eof).value(WorkerMessage::TaskStarting),
        ("=== Task Finished ===", eof).value(WorkerMessage::TaskFinished),
        delimited(alt(("Exit Code: ", "exit status ")), exit_code, eof)
            .map(|exit_code| WorkerMessage::Exited { exit_code }),
        delimited("Wall Time: ", took, eof).map(|took| WorkerMessage::WallTime { took }),
        delimited("Task Duration: ", took, eof).map(|took| WorkerMessage::TaskDuration { took }),
        completed,
    ))
    .parse_next(input)
}

fn completed<'a>(input: &mut &'a str) -> Parsed<WorkerMessage<'a>> {
    let opening = (alt(("Successful", "Unsuccessful")), " task run with exit code: ");
    let seconds = delimited(" completed in ", converted((digit1, fraction)), (" seconds", eof));
    (preceded(opening, exit_code), seconds)
        .map(|(exit_code, seconds)| WorkerMessage::Completed { exit_code, seconds })
        .parse_next(input)
}

#[inline]
fn time(input: &mut &str) -> Parsed<Timestamp> {
    converted((date, one_of(b"T "), clock, fraction, alt(("Z", "+00:00")))).parse_next(input)
}

fn took(input: &mut &str) -> Parsed<Duration> {
    let part = (digit1, fraction, alt(("ms", "s", "m", "h")));
    converted::<_, ()>(repeat(1.., part)).parse_next(input)
}

#[inline]
fn fraction(input: &mut &[u8]) -> Parsed<()> {
    opt((b'.', digit1)).void().parse_next(input)
}

#[inline]
fn gap(input: &mut &str) -> Parsed<()> {
    alt((" ", eof)).void().parse_next(input)
}
