//! By hand: the stamp is checked once, without a branch, and one byte picks the message.

use cilog_core::{Timestamp, Value};

use super::{BenchGha, Line, Message, STAMP, after_stamp};
use crate::frames;
use crate::peer::Peer;
use crate::shapes::{exit_code, fits};

pub(super) struct ByHand;

impl Peer<BenchGha> for ByHand {
    const NAME: &'static str = "the hand-written parser";

    fn read<'a>(text: &'a str, mut visit: impl FnMut(usize, &'a str, Option<Line<'a>>)) {
        frames::records(text, stamp, |number, record, head| {
            visit(number, record, head.and_then(|()| line(record)));
        });
    }
}

#[inline(always)]
fn stamp(line: &str) -> Option<()> {
    let line = line.as_bytes();
    let is_stamped = fits(line, b"0000-00-00T00:00:00.0000000Z");
    (is_stamped && matches!(line.get(STAMP), None | Some(b' '))).then_some(())
}

#[inline(always)]
fn line(record: &str) -> Option<Line<'_>> {
    let time = Timestamp::from_text(&record[..STAMP])?;
    let text = after_stamp(record);
    let typed = match text.as_bytes().first() {
        Some(b'#') => tagged(text),
        Some(b'[') => text.strip_prefix("[command]").map(|text| Message::Command { text }),
        Some(b'D') => text.strip_prefix("Download action repository '").and_then(download),
        Some(b'C') => job_name(text).or_else(|| runner_version(text)),
        Some(b'P') => (text == "Post job cleanup.").then_some(Message::PostStep),
        _ => None,
    };
    Some(Line { time, message: typed.unwrap_or(Message::Text(text)) })
}

fn tagged(text: &str) -> Option<Message<'_>> {
    let rest = text.strip_prefix("##[")?;
    let end = rest.bytes().position(|byte| byte == b']')?;
    let text = &rest[end + 1..];
    Some(match &rest[..end] {
        "group" => Message::Group { text },
        "endgroup" => Message::EndGroup,
        "debug" => Message::Debug { text },
        "command" => Message::Command { text },
        "warning" => Message::Warning { text },
        "notice" => Message::Notice { text },
        "error" => exited(text).unwrap_or(Message::Error { text }),
        _ => return None,
    })
}

fn exited(text: &str) -> Option<Message<'_>> {
    let code = text.strip_prefix("Process completed with exit code ")?.strip_suffix('.')?;
    Some(Message::Exited { exit_code: exit_code(code)? })
}

fn download(text: &str) -> Option<Message<'_>> {
    let (action, rest) = until(b'@', text)?;
    let (reference, rest) = until(b'\'', rest)?;
    let commit = if rest.is_empty() {
        None
    } else {
        let commit = rest.strip_prefix(" (SHA:")?.strip_suffix(')')?;
        let is_hash = commit.len() == 40 && commit.bytes().all(|it| it.is_ascii_hexdigit());
        Some(is_hash.then_some(commit)?)
    };
    Some(Message::DownloadAction { action, reference, commit })
}

fn job_name(text: &str) -> Option<Message<'_>> {
    text.strip_prefix("Complete job name: ").map(|text| Message::JobName { text })
}

fn runner_version(text: &str) -> Option<Message<'_>> {
    let (version, rest) = until(b'\'', text.strip_prefix("Current runner version: '")?)?;
    rest.is_empty().then_some(Message::RunnerVersion { version })
}

/// The text before `end`, if there is any, and the text after it.
fn until(end: u8, text: &str) -> Option<(&str, &str)> {
    let at = memchr::memchr(end, text.as_bytes()).filter(|at| *at > 0)?;
    Some((&text[..at], &text[at + 1..]))
}
