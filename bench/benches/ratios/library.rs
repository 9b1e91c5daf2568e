//! Lines to typed records, in memory and on one thread.

use std::hint::black_box;

use cilog_bench::report::{Target, megabytes, row};
use cilog_bench::{Passes, frames, gha, input, pass, settings, taskcluster};
use cilog_core::Format;
use cilog_formats::gha::Gha;
use cilog_formats::taskcluster::Taskcluster;
use pest::Parser;

use crate::timing::{ROUNDS, Series, rounds, seconds};

mod full_gha {
    include!(concat!(env!("OUT_DIR"), "/gha.rs"));
}

mod full_taskcluster {
    include!(concat!(env!("OUT_DIR"), "/taskcluster.rs"));
}

type Pass<'a> = &'a dyn Fn(&str);

pub(crate) fn run() {
    compare::<Gha>(gha::PASSES, pest_on_full_gha);
    compare::<Taskcluster>(taskcluster::PASSES, pest_on_full_taskcluster);
}

/// `full_pest` counts the records that `pest_derive` accepts on the grammar of `F`.
fn compare<F: Format>(peers: Passes, full_pest: fn(&str) -> usize) {
    let text = &*input::shuffled::<F>(settings::scaled(100));
    let tenth = first_tenth(text);
    (peers.check)(text);
    let parsed = F::entries(tenth).filter(|entry| entry.record.is_some()).count();
    assert_eq!(parsed, full_pest(tenth), "pest_derive accepts other records of {}", F::NAME);

    let full_pest = |text: &str| _ = black_box(full_pest(text));
    let rivals: [(Pass, &str); 7] = [
        (&pass::<F>, text),
        (&peers.by_hand, text),
        (&peers.derive, text),
        (&peers.winnow, text),
        (&peers.regex, text),
        (&peers.pest, tenth),
        (&full_pest, tenth),
    ];
    let [built_in, by_hand, derive, winnow, regex, pest, full_pest] =
        rounds(ROUNDS, rivals, |(read, text)| {
            megabytes(text.len()) / seconds(|| read(black_box(text)))
        });

    let (name, size) = (F::NAME, megabytes(text.len()));
    println!(
        "\nLibrary, {name}: {size:.0} MB of shuffled lines (pest_derive: a tenth), median of {ROUNDS}"
    );
    let others = Speeds { regex, winnow, by_hand };
    println!(
        " The benchmark format, {:.0} MB/s. All five parsers give equal records.",
        derive.median()
    );
    others.rows(&derive, &pest, "pest_derive on the same grammar");
    println!(
        " The built-in format, {:.0} MB/s. The peers do less: they know a dozen kinds.",
        built_in.median()
    );
    others.rows(&built_in, &full_pest, "pest_derive on the full grammar, pairs only");
}

/// In megabytes a second.
struct Speeds {
    regex: Series,
    winnow: Series,
    by_hand: Series,
}

impl Speeds {
    fn rows(&self, ours: &Series, pest: &Series, pest_label: &str) {
        let Self { regex, winnow, by_hand } = self;
        let speed = |peer: &Series| format!("{:.0} MB/s", peer.median());
        let against = |peer: &str, ratio: f64, target, detail: String| {
            row(&format!("against {peer}"), ratio, "x", Target::AtLeast(target), &detail);
        };
        against(pest_label, ours.over(pest), 15.0, speed(pest));
        let both = format!("regex {}, winnow {}", speed(regex), speed(winnow));
        against(
            "the faster of regex and winnow",
            ours.over(regex).min(ours.over(winnow)),
            1.5,
            both,
        );
        against("a hand-written parser on memchr", ours.over(by_hand), 0.85, speed(by_hand));
    }
}

pub(crate) fn first_tenth(text: &str) -> &str {
    let middle = text.len() / 10;
    let end = memchr::memchr(b'\n', &text.as_bytes()[middle..]);
    end.map_or(text, |end| &text[..=middle + end])
}

pub(crate) fn pest_on_full_gha(text: &str) -> usize {
    use full_gha::{Rule, Stock};
    let mut accepted = 0;
    frames::records(
        text,
        |line| Stock::parse(Rule::record_start, line).ok().map(drop),
        |_, record, _| accepted += usize::from(black_box(Stock::parse(Rule::line, record)).is_ok()),
    );
    accepted
}

fn pest_on_full_taskcluster(text: &str) -> usize {
    use full_taskcluster::{Rule, Stock};
    let mut accepted = 0;
    frames::lines(text, |_, _, line| {
        accepted += usize::from(black_box(Stock::parse(Rule::line, line)).is_ok());
    });
    accepted
}
