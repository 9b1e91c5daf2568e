//! With `regex`: one anchored search a line, without captures, which only rare messages pay for.

use std::sync::LazyLock;

use cilog_core::{Timestamp, Value};
use regex::Regex;

use super::{BenchGha, Line, Message, STAMP, after_stamp};
use crate::frames;
use crate::peer::Peer;

const HEAD: &str = concat!(
    r"^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}\.[0-9]{7}Z(?:$| (?:",
    r"##\[(?:error|warning|notice|debug|group|endgroup|command)\]|\[command\]",
    r"|Download action repository '|Current runner version: '|Complete job name: ",
    r"|Post job cleanup\.)?)",
);

static REGEXES: LazyLock<Regexes> = LazyLock::new(|| Regexes {
    head: Regex::new(HEAD).unwrap(),
    exited: Regex::new(r"^Process completed with exit code (-?[0-9]+)\.$").unwrap(),
    download: Regex::new(r"^([^@]+)@([^']+)'(?: \(SHA:([0-9a-fA-F]{40})\))?$").unwrap(),
    version: Regex::new(r"^([^']+)'$").unwrap(),
});

pub(super) struct Regexes {
    head: Regex,
    exited: Regex,
    download: Regex,
    version: Regex,
}

impl Peer<BenchGha> for Regexes {
    const NAME: &'static str = "regex";

    fn read<'a>(text: &'a str, mut visit: impl FnMut(usize, &'a str, Option<Line<'a>>)) {
        let regexes = &*REGEXES;
        frames::records(
            text,
            |line| regexes.head.find(line).map(|head| head.end()),
            |number, record, end| {
                visit(number, record, end.and_then(|it| regexes.line(record, it)))
            },
        );
    }
}

impl Regexes {
    #[inline]
    fn line<'a>(&self, record: &'a str, head_end: usize) -> Option<Line<'a>> {
        let time = Timestamp::from_text(&record[..STAMP])?;
        let (head, text) = record.split_at(head_end);
        let typed = self.message(after_stamp(head), text);
        Some(Line { time, message: typed.unwrap_or(Message::Text(after_stamp(record))) })
    }

    #[inline]
    fn message<'a>(&self, opening: &str, text: &'a str) -> Option<Message<'a>> {
        Some(match opening {
            "##[error]" => self.exited(text).unwrap_or(Message::Error { text }),
            "##[warning]" => Message::Warning { text },
            "##[notice]" => Message::Notice { text },
            "##[debug]" => Message::Debug { text },
            "##[group]" => Message::Group { text },
            "##[endgroup]" => Message::EndGroup,
            "##[command]" | "[command]" => Message::Command { text },
            "Download action repository '" => self.download(text)?,
            "Current runner version: '" => {
                Message::RunnerVersion { version: self.version.captures(text)?.get(1)?.as_str() }
            }
            "Complete job name: " => Message::JobName { text },
            "Post job cleanup." if text.is_empty() => Message::PostStep,
            _ => return None,
        })
    }

    fn exited<'a>(&self, text: &str) -> Option<Message<'a>> {
        Some(Message::Exited { exit_code: self.exited.captures(text)?[1].parse().ok()? })
    }

    fn download<'a>(&self, text: &'a str) -> Option<Message<'a>> {
        let groups = self.download.captures(text)?;
        let group = |index| groups.get(index).map(|it| it.as_str());
        Some(Message::DownloadAction { action: group(1)?, reference: group(2)?, commit: group(3) })
    }
}
