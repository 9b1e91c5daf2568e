//! The benchmark's format for Taskcluster, and its peers.

mod by_hand;
mod with_pest;
mod with_regex;
mod with_winnow;

use std::time::Duration;

use cilog_core::{Format, Record, TimeOfDay, Timestamp};

use crate::peer::{Passes, Peer, pass};

#[derive(Format)]
#[cilog(name = "bench-taskcluster", grammar = "bench-taskcluster.pest", record = Line)]
struct BenchTaskcluster;

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar = "bench-taskcluster.pest")]
enum Line<'a> {
    #[cilog(rule = "worker_line")]
    Worker {
        severity: Option<&'a str>,
        time: Option<Timestamp>,
        #[cilog(rule = "worker_message")]
        message: WorkerMessage<'a>,
    },
    #[cilog(rule = "output_line")]
    Output { section: Option<&'a str>, time: Option<Timestamp>, message: Message<'a> },
}

#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "bench-taskcluster.pest")]
enum WorkerMessage<'a> {
    TaskIdentified { text: &'a str },
    TaskStarting,
    TaskFinished,
    Exited { exit_code: i64 },
    WallTime { took: Duration },
    TaskDuration { took: Duration },
    Completed { exit_code: i64, seconds: Duration },
    Text(&'a str),
}

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar = "bench-taskcluster.pest")]
enum Message<'a> {
    Mozharness {
        clock: TimeOfDay,
        level: &'a str,
        #[cilog(rule = "mozharness_message")]
        message: MozharnessMessage<'a>,
    },
    Executing {
        text: &'a str,
    },
    Text(&'a str),
}

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar = "bench-taskcluster.pest")]
enum MozharnessMessage<'a> {
    ReturnCode { exit_code: i64 },
    RunningCommand { text: &'a str },
    Text(&'a str),
}

/// The derive and its peers.
pub const PASSES: Passes = Passes {
    derive: pass::<BenchTaskcluster>,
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
