//! A wrapper's prefix changes nothing that is found, even where two wrappers' lines are interleaved.

use std::collections::BTreeSet;
use std::fs;

use cilog_core::{Problem, Summary};

use crate::{logs_in, name_of, registry};

/// The prefixes of two streams of each wrapper that has streams.
const STREAMS: [[&str; 2]; 11] = [
    ["#9 2.104 ", "#12 31.07 "],
    ["oven-1  | ", "till-1  | "],
    ["@bakery/oven:build: ", "@bakery/till:build: "],
    ["@bakery/oven: ", "till: "],
    ["packages/oven test: ", "packages/till test: "],
    ["[oven]: ", "[till]: "],
    ["[0] ", "[1] "],
    ["     [exec] ", "    [apply] "],
    ["oven> ", "till> "],
    ["[CI/oven]   | ", "[CI/till]   | "],
    ["#9 2.104 oven:build: ", "#9 2.104 till:build: "],
];
const STAMPS: [&str; 4] =
    ["2025-01-02T03:04:05.678Z ", "[2025-01-02 03:04:05] ", "Jan 02 03:04:05 ", "03:04:05 "];

/// Prefixes that ordinary lines can have need a few lines to show.
const OPENING: &str = "starting\nstarted\n\n";

fn fixtures() -> Vec<(String, String)> {
    let logs = [logs_in("fixtures"), logs_in("runs")].concat();
    // A line that is drawn over would lose its prefix.
    let read = |log| {
        OPENING.to_owned() + &String::from_utf8_lossy(&fs::read(log).unwrap()).replace('\r', "\n")
    };
    logs.iter().map(|log| (name_of(log), read(log))).collect()
}

/// What is found, with the lines numbered as in the fixture.
fn found(job: &Summary, number: impl Fn(usize) -> Option<usize>) -> BTreeSet<String> {
    let describe = |it: &Problem| {
        // Without a tool, a category is a guess that only the job's causes get.
        let category = it.tool.as_ref().and(it.category);
        let what =
            (it.text.trim(), &it.tool, &it.test, &it.file, it.file_line, category, it.weight);
        Some(format!("{} {what:?}", number(it.line)?))
    };
    job.problems.iter().filter_map(describe).collect()
}

fn totals(job: &Summary) -> Option<[u64; 4]> {
    job.tests.as_ref().map(|it| [it.passed, it.failed, it.skipped, it.flaky])
}

#[test]
fn each_fixture_gives_the_same_in_each_wrapper() {
    let (registry, mut wrong) = (registry(), Vec::new());
    for (name, log) in fixtures() {
        let bare = registry.summarize(log.as_bytes()).remove(0);
        for prefix in STREAMS.iter().map(|[first, _]| first).chain(&STAMPS) {
            let wrapped: String = log.lines().map(|line| format!("{prefix}{line}\n")).collect();
            let job = registry.summarize(wrapped.as_bytes()).remove(0);
            let (wanted, seen) = (found(&bare, Some), found(&job, Some));
            if wanted != seen || totals(&bare) != totals(&job) {
                wrong.push(format!(
                    "{name} behind `{prefix}`: {:?}",
                    wanted.symmetric_difference(&seen).next()
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_fixture_gives_the_same_where_another_cuts_through_it() {
    let (registry, fixtures, mut wrong) = (registry(), fixtures(), Vec::new());
    for (index, (name, log)) in fixtures.iter().enumerate() {
        let [ours, theirs] = STREAMS[index % STREAMS.len()];
        let (other_name, other) = &fixtures[(index + fixtures.len() / 2) % fixtures.len()];
        let others = other.lines().chain(std::iter::repeat("waiting"));
        let mixed: String = log
            .lines()
            .zip(others)
            .map(|(line, other)| format!("{ours}{line}\n{theirs}{other}\n"))
            .collect();
        let wanted = found(&registry.summarize(log.as_bytes())[0], Some);
        let seen = found(&registry.summarize(mixed.as_bytes())[0], |line| {
            (line % 2 == 1).then_some(line.div_ceil(2))
        });
        if wanted != seen {
            wrong.push(format!(
                "{name} behind `{ours}`, with {other_name}: {:?}",
                wanted.symmetric_difference(&seen).next()
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
