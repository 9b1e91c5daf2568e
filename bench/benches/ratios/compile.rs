//! `cargo check` of the largest format's crate, beside `pest_derive` on the same grammars.

use std::fs;
use std::path::Path;

use cilog_bench::input::root;
use cilog_bench::report::{Target, row};
use cilog_grammar::Source;

use crate::cargo;
use crate::timing::{rounds, seconds};

const ROUNDS: usize = 3;

pub(crate) fn run() {
    let registry = cilog_formats::registry();
    let mut systems: Vec<_> = registry.formats().map(|format| format.system()).collect();
    systems.retain(|system| root().join("cilog-formats").join(system).is_dir());
    systems.dedup();
    let lines =
        |sources: &[Source]| sources.iter().map(|it| it.text().lines().count()).sum::<usize>();
    let crates = systems.into_iter().map(|system| (system, grammars(system)));
    let (system, sources) = crates.max_by_key(|(_, sources)| lines(sources)).unwrap();

    // It stays, so that a later run need not build the dependencies again.
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("compile");
    write_workspace(&folder, system, &sources);
    let cargo = |action, package: &str| {
        cargo::run(&folder, &[action, "--offline", "--target-dir", "target", "--package", package]);
    };
    let format = format!("cilog-{system}");
    let rivals = [(&*format, "ours"), ("stock", "stock")];
    for (_, checked) in &rivals {
        cargo("check", checked);
    }
    let [ours, stock] = rounds(ROUNDS, rivals, |(cleaned, checked)| {
        cargo("clean", cleaned);
        seconds(|| cargo("check", checked))
    });

    println!("\nCompile: cargo check from clean, with the dependencies built, median of {ROUNDS}");
    row(&format, ours.median(), "s", Target::None, "parsers, records and summaries");
    let detail = format!("parsers alone: {} grammars, {} lines", sources.len(), lines(&sources));
    row("pest_derive on the same grammars", stock.median(), "s", Target::None, &detail);
    row("time against pest_derive", ours.over(&stock), "x", Target::None, "");
}

/// Those of a crate's grammars that no other includes, each joined to its includes.
fn grammars(system: &str) -> Vec<Source> {
    let folder = root().join("grammars").join(system);
    let files = fs::read_dir(&folder).unwrap();
    let names: Vec<_> = files.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    let read = |name: &String| Source::read(&folder, &folder, name).unwrap();
    let sources: Vec<_> = names.iter().map(read).collect();
    let is_top = |name: &&String| {
        sources.iter().filter(|it| it.paths().iter().any(|path| path.ends_with(name))).count() == 1
    };
    names.iter().filter(is_top).map(read).collect()
}

/// `ours` is an empty crate that depends on the format's, as a user's would.
fn write_workspace(folder: &Path, system: &str, sources: &[Source]) {
    let parser = |(index, source): (usize, &Source)| {
        let derive =
            format!("#[derive(pest_derive::Parser)] #[grammar_inline = {:?}]", source.text());
        format!("pub mod grammar{index} {{ {derive} pub struct Stock; }}\n")
    };
    let format = root().join("cilog-formats").join(system);
    let members = [
        ("ours", format!("cilog-{system} = {{ path = {format:?} }}"), String::new()),
        (
            "stock",
            "pest = '2'\npest_derive = '2'".into(),
            sources.iter().enumerate().map(parser).collect(),
        ),
    ];
    for (name, dependencies, code) in members {
        fs::create_dir_all(folder.join(name).join("src")).unwrap();
        let package = format!("[package]\nname = '{name}'\nedition = '2024'");
        let manifest = format!("{package}\n[dependencies]\n{dependencies}\n");
        fs::write(folder.join(name).join("Cargo.toml"), manifest).unwrap();
        fs::write(folder.join(name).join("src/lib.rs"), code).unwrap();
    }
    let manifest = "[workspace]\nmembers = ['ours', 'stock']\nresolver = '3'\n";
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
}
