//! The benchmark's format for GitHub Actions, and its peers.

mod by_hand;
mod with_pest;
mod with_regex;
mod with_winnow;

use cilog_core::{Format, Record, Timestamp};

use crate::peer::{Passes, Peer, pass};

/// The bytes of a stamp.
const STAMP: usize = 28;

#[derive(Format)]
#[cilog(name = "bench-gha", grammar = "bench-gha.pest", record = Line, starts = "record_start")]
struct BenchGha;

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar = "bench-gha.pest")]
struct Line<'a> {
    time: Timestamp,
    message: Message<'a>,
}

#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "bench-gha.pest")]
enum Message<'a> {
    Exited {
        exit_code: i64,
    },
    Error {
        text: &'a str,
    },
    Warning {
        text: &'a str,
    },
    Notice {
        text: &'a str,
    },
    Debug {
        text: &'a str,
    },
    Group {
        text: &'a str,
    },
    EndGroup,
    Command {
        text: &'a str,
    },
    DownloadAction {
        action: &'a str,
        #[cilog(rule = "quoted")]
        reference: &'a str,
        commit: Option<&'a str>,
    },
    RunnerVersion {
        #[cilog(rule = "quoted")]
        version: &'a str,
    },
    JobName {
        text: &'a str,
    },
    PostStep,
    Text(&'a str),
}

/// What follows a record's stamp and the blank after it.
#[inline(always)]
fn after_stamp(record: &str) -> &str {
    let rest = &record[STAMP..];
    rest.strip_prefix(' ').unwrap_or(rest)
}

/// The derive and its peers.
pub const PASSES: Passes = Passes {
    derive: pass::<BenchGha>,
    pest: with_pest::Pest::pass,
    regex: with_regex::Regexes::pass,
    winnow: with_winnow::Winnow::pass,
    by_hand: by_hand::ByHand::pass,
    check,
};

fn check(text: &str) {
    with_pest::Pest::check(text);
    with_regex::Regexes::check(text);
    with_winnow::Winnow::check(text);
    by_hand::ByHand::check(text);
}
