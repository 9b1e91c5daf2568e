//! Lines to typed records, in memory and on one thread.

use std::hint::black_box;

use cilog_bench::report::{Target, megabytes, row};
use cilog_bench::{Passes, frames, gha, input, pass, settings, taskcluster};
use cilog_core::Format;
use cilog_formats::gha::Gha;
use cilog_formats::taskcluster::Taskcluster;
use pest::Parser;

use crate::timing::{medians, seconds};

mod full_gha {
    include!(concat!(env!("OUT_DIR"), "/gha.rs"));
}

mod full_taskcluster {
    include!(concat!(env!("OUT_DIR"), "/taskcluster.rs"));
}

const PASSES: usize = 7;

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
        (&peers.derive, text),
        (&pass::<F>, text),
        (&peers.pest, tenth),
        (&full_pest, tenth),
        (&peers.regex, text),
        (&peers.winnow, text),
        (&peers.by_hand, text),
    ];
    let [derive, built_in, pest, full_pest, regex, winnow, by_hand] =
        medians(PASSES, rivals, |(read, text)| {
            megabytes(text.len()) / seconds(|| read(black_box(text)))
        });

    let (name, size) = (F::NAME, megabytes(text.len()));
    println!(
        "\nLibrary, {name}: {size:.0} MB of shuffled lines (pest_derive: a tenth), median of {PASSES}"
    );
    let others = Speeds { regex, winnow, by_hand };
    println!(" The benchmark format, {derive:.0} MB/s. All five parsers give equal records.");
    others.rows(derive, pest, "pest_derive on the same grammar");
    println!(
        " The built-in format, {built_in:.0} MB/s. The peers do less: they know a dozen kinds."
    );
    others.rows(built_in, full_pest, "pest_derive on the full grammar, pairs only");
}

/// In megabytes a second.
struct Speeds {
    regex: f64,
    winnow: f64,
    by_hand: f64,
}

impl Speeds {
    fn rows(&self, ours: f64, pest: f64, pest_label: &str) {
        let Self { regex, winnow, by_hand } = *self;
        let against = |peer: &str, theirs: f64, target, detail: String| {
            row(&format!("against {peer}"), ours / theirs, "x", Target::AtLeast(target), &detail);
        };
        against(pest_label, pest, 15.0, format!("{pest:.0} MB/s"));
        let both = format!("regex {regex:.0} MB/s, winnow {winnow:.0} MB/s");
        against("the faster of regex and winnow", regex.max(winnow), 1.5, both);
        against("a hand-written parser on memchr", by_hand, 0.85, format!("{by_hand:.0} MB/s"));
    }
}

fn first_tenth(text: &str) -> &str {
    let middle = text.len() / 10;
    let end = memchr::memchr(b'\n', &text.as_bytes()[middle..]);
    end.map_or(text, |end| &text[..=middle + end])
}

fn pest_on_full_gha(text: &str) -> usize {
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
