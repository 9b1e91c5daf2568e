//! With `winnow`: the stamp is checked once, and `dispatch!` picks the message.

use cilog_core::{Timestamp, Value};
use winnow::ascii::alpha1;
use winnow::combinator::{alt, delimited, dispatch, empty, eof, fail, opt, peek, preceded};
use winnow::prelude::*;
use winnow::stream::AsChar;
use winnow::token::{any, rest, take_until, take_while};

use super::{BenchGha, Line, Message, STAMP, after_stamp};
use crate::frames;
use crate::peer::Peer;
use crate::shapes::combinators::{Parsed, clock, date, digits, exit_code};

pub(super) struct Winnow;

impl Peer<BenchGha> for Winnow {
    const NAME: &'static str = "winnow";

    fn read<'a>(text: &'a str, mut visit: impl FnMut(usize, &'a str, Option<Line<'a>>)) {
        frames::records(
            text,
            |line| stamp(&mut line.as_bytes()).ok(),
            |number, record, head| visit(number, record, head.and_then(|()| line(record))),
        );
    }
}

#[inline]
fn stamp(input: &mut &[u8]) -> Parsed<()> {
    let separator = alt((b' '.void(), eof.void()));
    (date, b'T', clock, b'.', digits::<7>, b'Z', separator).void().parse_next(input)
}

#[inline]
fn line(record: &str) -> Option<Line<'_>> {
    let time = Timestamp::from_text(&record[..STAMP])?;
    let message = alt((typed, rest.map(Message::Text))).parse_next(&mut after_stamp(record));
    Some(Line { time, message: message.ok()? })
}

#[inline]
fn typed<'a>(input: &mut &'a str) -> Parsed<Message<'a>> {
    dispatch! { peek(any);
        '#' => tagged,
        '[' => preceded("[command]", rest).map(|text| Message::Command { text }),
        'D' => download,
        'C' => alt((
            preceded("Complete job name: ", rest).map(|text| Message::JobName { text }),
            delimited("Current runner version: '", take_until(1.., '\''), ('\'', eof))
                .map(|version| Message::RunnerVersion { version }),
        )),
        'P' => ("Post job cleanup.", eof).value(Message::PostStep),
        _ => fail,
    }
    .parse_next(input)
}

fn tagged<'a>(input: &mut &'a str) -> Parsed<Message<'a>> {
    dispatch! { delimited("##[", alpha1, ']');
        "group" => rest.map(|text| Message::Group { text }),
        "endgroup" => empty.value(Message::EndGroup),
        "debug" => rest.map(|text| Message::Debug { text }),
        "command" => rest.map(|text| Message::Command { text }),
        "warning" => rest.map(|text| Message::Warning { text }),
        "notice" => rest.map(|text| Message::Notice { text }),
        "error" => alt((
            delimited("Process completed with exit code ", exit_code, ('.', eof))
                .map(|exit_code| Message::Exited { exit_code }),
            rest.map(|text| Message::Error { text }),
        )),
        _ => fail,
    }
    .parse_next(input)
}

fn download<'a>(input: &mut &'a str) -> Parsed<Message<'a>> {
    let action = preceded("Download action repository '", take_until(1.., '@'));
    let reference = delimited('@', take_until(1.., '\''), '\'');
    let commit = opt(delimited(" (SHA:", take_while(40, AsChar::is_hex_digit), ')'));
    (action, reference, commit, eof)
        .map(|(action, reference, commit, _)| Message::DownloadAction { action, reference, commit })
        .parse_next(input)
}
