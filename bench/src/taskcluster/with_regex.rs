//! With `regex`: anchored searches without captures, which only rare lines pay for.

use std::sync::LazyLock;

use cilog_core::{TimeOfDay, Timestamp, Value};
use regex::{Captures, Regex};

use super::{BenchTaskcluster, Line, Message, MozharnessMessage, WorkerMessage};
use crate::frames;
use crate::peer::Peer;

const TIME: &str =
    r"[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9]{2}:[0-9]{2}:[0-9]{2}(?:\.[0-9]+)?(?:Z|\+00:00)";
const MOZHARNESS: &str =
    r"^[0-9]{2}:[0-9]{2}:[0-9]{2} +(?:INFO|WARNING|ERROR|DEBUG|CRITICAL|FATAL) -(?: |$)";
const WORKER_MESSAGE: &str = concat!(
    r"^(?:(?:Exit Code: |exit status )(-?[0-9]+)",
    r"|(?:Wall Time|Task Duration): ((?:[0-9]+(?:\.[0-9]+)?(?:ms|s|m|h))+)",
    r"|(?:Successful|Unsuccessful) task run with exit code: (-?[0-9]+)",
    r" completed in ([0-9]+(?:\.[0-9]+)?) seconds)$",
);

static REGEXES: LazyLock<Regexes> = LazyLock::new(|| Regexes {
    worker: Regex::new(&format!(r"^\[taskcluster(?::(warn|error))?(?: ({TIME}))?\](?: |$)"))
        .unwrap(),
    worker_message: Regex::new(WORKER_MESSAGE).unwrap(),
    run_task: Regex::new(&format!(r"^\[[a-z]+ {TIME}\](?: |$)")).unwrap(),
    mozharness: Regex::new(MOZHARNESS).unwrap(),
    exit_code: Regex::new(r"^-?[0-9]+$").unwrap(),
});

pub(super) struct Regexes {
    worker: Regex,
    worker_message: Regex,
    run_task: Regex,
    mozharness: Regex,
    exit_code: Regex,
}

impl Peer<BenchTaskcluster> for Regexes {
    const NAME: &'static str = "regex";

    fn read<'a>(text: &'a str, mut visit: impl FnMut(usize, &'a str, Option<Line<'a>>)) {
        let regexes = &*REGEXES;
        frames::lines(text, |number, _, text| visit(number, text, Some(regexes.line(text))));
    }
}

impl Regexes {
    #[inline]
    fn line<'a>(&self, text: &'a str) -> Line<'a> {
        if text.starts_with("[taskcluster")
            && let Some(line) = self.worker(text)
        {
            return line;
        }
        let (section, time, rest) = match self.run_task(text) {
            Some((section, time, rest)) => (Some(section), Some(time), rest),
            None => (None, None, text),
        };
        let message = match rest.strip_prefix("executing ") {
            Some(text) => Message::Executing { text },
            None => self.mozharness(rest).unwrap_or(Message::Text(rest)),
        };
        Line::Output { section, time, message }
    }

    #[inline]
    fn run_task<'a>(&self, text: &'a str) -> Option<(&'a str, Timestamp, &'a str)> {
        let (prefix, rest) = text.split_at(self.run_task.find(text)?.end());
        let inside = prefix[1..].trim_ascii_end().strip_suffix(']')?;
        let blank = inside.bytes().position(|byte| byte == b' ')?;
        Some((&inside[..blank], Timestamp::from_text(&inside[blank + 1..])?, rest))
    }

    #[inline]
    fn mozharness<'a>(&self, text: &'a str) -> Option<Message<'a>> {
        let (prefix, text) = text.split_at(self.mozharness.find(text)?.end());
        let level = prefix[8..].trim_ascii().strip_suffix(" -")?;
        let message = if let Some(text) = text.strip_prefix("Running command: ") {
            MozharnessMessage::RunningCommand { text }
        } else if let Some(code) = text.strip_prefix("Return code: ")
            && self.exit_code.is_match(code)
            && let Ok(exit_code) = code.parse()
        {
            MozharnessMessage::ReturnCode { exit_code }
        } else {
            MozharnessMessage::Text(text)
        };
        Some(Message::Mozharness { clock: TimeOfDay::from_text(&prefix[..8])?, level, message })
    }

    fn worker<'a>(&self, text: &'a str) -> Option<Line<'a>> {
        let groups = self.worker.captures(text)?;
        let text = &text[groups.get(0)?.end()..];
        let message = self.worker_message(text).unwrap_or(WorkerMessage::Text(text));
        Some(Line::Worker { severity: group(&groups, 1), time: group(&groups, 2), message })
    }

    fn worker_message<'a>(&self, text: &'a str) -> Option<WorkerMessage<'a>> {
        match text {
            "=== Task Starting ===" => return Some(WorkerMessage::TaskStarting),
            "=== Task Finished ===" => return Some(WorkerMessage::TaskFinished),
            _ => {}
        }
        if let Some(text) = text.strip_prefix("Task ID: ") {
            return Some(WorkerMessage::TaskIdentified { text });
        }
        let groups = &self.worker_message.captures(text)?;
        Some(match text.as_bytes()[0] {
            b'E' | b'e' => WorkerMessage::Exited { exit_code: group(groups, 1)? },
            b'W' => WorkerMessage::WallTime { took: group(groups, 2)? },
            b'T' => WorkerMessage::TaskDuration { took: group(groups, 2)? },
            _ => WorkerMessage::Completed {
                exit_code: group(groups, 3)?,
                seconds: group(groups, 4)?,
            },
        })
    }
}

fn group<'a, T: Value<'a>>(groups: &Captures<'a>, index: usize) -> Option<T> {
    T::from_text(groups.get(index)?.as_str())
}
