//! By hand: fixed shapes are checked without a branch, and one byte picks each layer.

use std::time::Duration;

use cilog_core::{TimeOfDay, Timestamp, Value};

use super::{BenchTaskcluster, Line, Message, MozharnessMessage, WorkerMessage};
use crate::frames;
use crate::peer::Peer;
use crate::shapes::{exit_code, fits};

pub(super) struct ByHand;

impl Peer<BenchTaskcluster> for ByHand {
    const NAME: &'static str = "the hand-written parser";

    fn read<'a>(text: &'a str, mut visit: impl FnMut(usize, &'a str, Option<Line<'a>>)) {
        frames::lines(text, |number, _, text| visit(number, text, Some(line(text))));
    }
}

#[inline(always)]
fn line(text: &str) -> Line<'_> {
    if let Some(line) = text.strip_prefix("[taskcluster").and_then(worker) {
        return line;
    }
    let (section, time, rest) = match run_task(text) {
        Some((section, time, rest)) => (Some(section), Some(time), rest),
        None => (None, None, text),
    };
    Line::Output { section, time, message: message(rest) }
}

#[inline(always)]
fn run_task(text: &str) -> Option<(&str, Timestamp, &str)> {
    let rest = text.strip_prefix('[')?;
    let (section, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_lowercase).count());
    let (time, rest) = time(rest.strip_prefix(' ').filter(|_| !section.is_empty())?)?;
    Some((section, time, gap(rest.strip_prefix(']')?)?))
}

#[inline(always)]
fn time(text: &str) -> Option<(Timestamp, &str)> {
    let bytes = text.as_bytes();
    if !fits(bytes, b"0000-00-00T00:00:00") && !fits(bytes, b"0000-00-00 00:00:00") {
        return None;
    }
    let zone = after_fraction(&text[19..]);
    let rest = zone.strip_prefix('Z').or_else(|| zone.strip_prefix("+00:00"))?;
    Some((Timestamp::from_text(&text[..text.len() - rest.len()])?, rest))
}

#[inline(always)]
fn after_digits(text: &str) -> Option<&str> {
    let count = text.bytes().take_while(u8::is_ascii_digit).count();
    (count > 0).then(|| &text[count..])
}

#[inline(always)]
fn after_fraction(text: &str) -> &str {
    text.strip_prefix('.').and_then(after_digits).unwrap_or(text)
}

#[inline(always)]
fn gap(text: &str) -> Option<&str> {
    text.strip_prefix(' ').or(text.is_empty().then_some(text))
}

#[inline(always)]
fn message(text: &str) -> Message<'_> {
    let typed = match text.as_bytes().first() {
        Some(b'0'..=b'9') => mozharness(text),
        Some(b'e') => text.strip_prefix("executing ").map(|text| Message::Executing { text }),
        _ => None,
    };
    typed.unwrap_or(Message::Text(text))
}

#[inline(always)]
fn mozharness(text: &str) -> Option<Message<'_>> {
    if !fits(text.as_bytes(), b"00:00:00 ") {
        return None;
    }
    let clock = TimeOfDay::from_text(&text[..8])?;
    let rest = &text[9 + text.bytes().skip(9).take_while(|byte| *byte == b' ').count()..];
    let levels = ["INFO", "WARNING", "ERROR", "DEBUG", "CRITICAL", "FATAL"];
    let (level, rest) = levels.into_iter().find_map(|it| Some((it, rest.strip_prefix(it)?)))?;
    let text = gap(rest.strip_prefix(" -")?)?;
    let message = if let Some(text) = text.strip_prefix("Running command: ") {
        MozharnessMessage::RunningCommand { text }
    } else if let Some(exit_code) = text.strip_prefix("Return code: ").and_then(exit_code) {
        MozharnessMessage::ReturnCode { exit_code }
    } else {
        MozharnessMessage::Text(text)
    };
    Some(Message::Mozharness { clock, level, message })
}

fn worker(rest: &str) -> Option<Line<'_>> {
    let severity = |name| Some((name, rest.strip_prefix(':')?.strip_prefix(name)?));
    let (severity, after) = severity("warn").or_else(|| severity("error")).unzip();
    let rest = after.unwrap_or(rest);
    let (time, after) = rest.strip_prefix(' ').and_then(time).unzip();
    let text = gap(after.unwrap_or(rest).strip_prefix(']')?)?;
    let message = worker_message(text).unwrap_or(WorkerMessage::Text(text));
    Some(Line::Worker { severity, time, message })
}

fn worker_message(text: &str) -> Option<WorkerMessage<'_>> {
    let after = |prefix| text.strip_prefix(prefix);
    Some(match text.as_bytes().first()? {
        b'=' if text == "=== Task Starting ===" => WorkerMessage::TaskStarting,
        b'=' if text == "=== Task Finished ===" => WorkerMessage::TaskFinished,
        b'E' => WorkerMessage::Exited { exit_code: exit_code(after("Exit Code: ")?)? },
        b'e' => WorkerMessage::Exited { exit_code: exit_code(after("exit status ")?)? },
        b'W' => WorkerMessage::WallTime { took: took(after("Wall Time: ")?)? },
        b'T' => match after("Task ID: ") {
            Some(text) => WorkerMessage::TaskIdentified { text },
            None => WorkerMessage::TaskDuration { took: took(after("Task Duration: ")?)? },
        },
        b'S' => completed(after("Successful")?)?,
        b'U' => completed(after("Unsuccessful")?)?,
        _ => return None,
    })
}

fn took(text: &str) -> Option<Duration> {
    let mut rest = text;
    while !rest.is_empty() {
        let unit = after_fraction(after_digits(rest)?);
        rest = unit.strip_prefix("ms").or_else(|| unit.strip_prefix(['s', 'm', 'h']))?;
    }
    Duration::from_text(text)
}

fn completed(text: &str) -> Option<WorkerMessage<'_>> {
    let (code, rest) = text.strip_prefix(" task run with exit code: ")?.split_once(' ')?;
    let seconds = rest.strip_prefix("completed in ")?.strip_suffix(" seconds")?;
    let is_decimal = after_fraction(after_digits(seconds)?).is_empty();
    let seconds = Duration::from_text(seconds).filter(|_| is_decimal)?;
    Some(WorkerMessage::Completed { exit_code: exit_code(code)?, seconds })
}
