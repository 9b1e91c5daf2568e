//! Grammars that are loaded at run time.

use std::fs;
use std::hint::black_box;

use cilog_bench::report::{Target, megabytes, row};
use cilog_bench::{input, settings};
use cilog_core::{AnyFormat, Registry};
use cilog_formats::gha::Gha;
use cilog_load::Grammars;

use crate::library::{first_tenth, pest_on_full_gha};
use crate::timing::{ROUNDS, rounds, seconds};

pub(crate) fn run() {
    println!("\nLoaded grammars, median of {ROUNDS}");
    format();
    tool();
}

fn format() {
    let folder = input::root().join("grammars/gha");
    let source = cilog_grammar::Source::read(&folder, &folder, "gha.pest").unwrap();
    let grammar = format!("// format: loaded\n// starts: record_start\n{}", source.text());
    let registry = Grammars::from_text("gha.pest", &grammar).unwrap().add_to(Registry::new());
    let format = registry.format("loaded").unwrap();
    let text = input::shuffled::<Gha>(settings::scaled(100));
    let text = first_tenth(&text);
    assert_eq!(parsed(format, text), pest_on_full_gha(text));
    let rivals: [&dyn Fn() -> usize; 2] = [&|| parsed(format, text), &|| pest_on_full_gha(text)];
    let [loaded, pest] =
        rounds(ROUNDS, rivals, |read| megabytes(text.len()) / seconds(|| _ = read()));
    let detail = format!("{:.0} MB/s against {:.0}", loaded.median(), pest.median());
    row(
        "the grammar of gha, against pest_derive on it",
        loaded.over(&pest),
        "x",
        Target::AtLeast(2.0),
        &detail,
    );
}

fn parsed(format: &AnyFormat, text: &str) -> usize {
    let (mut count, mut reader) = (0, format.reader());
    let mut visit = |entry: &cilog_core::AnyEntry<'_>| {
        count += usize::from(black_box(entry).kind != "unparsed")
    };
    for chunk in text.as_bytes().chunks(1 << 16) {
        reader.push(chunk).for_each(&mut visit);
    }
    reader.finish().for_each(&mut visit);
    count
}

fn tool() {
    let grammar = fs::read_to_string(input::root().join("bench/team.pest")).unwrap();
    let without = cilog_formats::registry();
    let with = Grammars::from_text("team.pest", &grammar).unwrap().add_to(without.clone());
    let logs = input::logs("gha");
    let [with, without] = rounds(ROUNDS, [with, without], |registry| {
        seconds(|| {
            for log in logs.iter() {
                black_box(registry.summarize(log));
            }
        })
    });
    row(
        "time of summaries with a tool of 20 rules",
        with.over(&without),
        "x",
        Target::AtMost(1.1),
        "",
    );
}
