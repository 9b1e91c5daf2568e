//! `--grammar`, the loadable examples, and the built-in tools as loaded grammars.

use std::fs;

use cilog_core::Registry;
use cilog_load::Grammars;
use serde_json::json;
use walkdir::WalkDir;

use crate::support::{self, cilog, root};

#[test]
fn the_built_in_tools_give_the_same_summaries_when_they_are_loaded() {
    let list = fs::read_to_string(root().join("cilog-formats/tools/src/lib.rs")).unwrap();
    let files = list.split('"').filter(|it| it.ends_with(".pest"));
    let grammars = Grammars::read(files.map(|file| root().join("grammars/tools").join(file)));
    let loaded = grammars.unwrap().add_to(Registry::new());
    let compiled = cilog_formats::tools::add_to(Registry::new());
    let mut problems = 0;
    for file in WalkDir::new(root().join("cilog-formats/tools/tests/fixtures")) {
        let path = file.unwrap().into_path();
        if path.extension().is_some_and(|it| it == "log") {
            let log = fs::read(&path).unwrap();
            let jobs = loaded.summarize(&log);
            assert_eq!(jobs, compiled.summarize(&log), "{}", path.display());
            problems += jobs[0].problems.len();
        }
    }
    assert!(problems > 100);
}

fn summary(name: &str) -> serde_json::Value {
    let log = format!("examples/grammars/{name}.log");
    cilog(&["summary", "--json", "--grammar", "examples/grammars", &log], b"").json().remove(0)
}

#[test]
fn the_teamcity_example_gives_steps_times_and_the_cause() {
    let job = summary("teamcity");
    let found = ["format", "job", "outcome", "exit_code", "failed_step"].map(|key| &job[key]);
    assert_eq!(
        json!(found),
        json!(["teamcity", "Bakery / Test", "failure", 2, "Compile (Command Line)"])
    );
    assert_eq!((&job["causes"][0]["file"], &job["seconds"]), (&json!("oven.c"), &json!(19.0)));
}

#[test]
fn a_system_that_is_one_grammar_reads_alike_loaded_and_compiled() {
    let mut compared = 0;
    for grammar in fs::read_dir(root().join("grammars/systems")).unwrap() {
        let grammar = grammar.unwrap().path();
        let name = grammar.file_stem().unwrap().to_str().unwrap();
        for command in [&["summary", "--json"][..], &["parse"]] {
            let compiled = cilog(command, &support::example(name));
            let loaded = cilog(
                &[command, &["--grammar", grammar.to_str().unwrap()]].concat(),
                &support::example(name),
            );
            assert!(loaded.stderr.contains("replaces the built-in format"), "{}", loaded.stderr);
            assert_eq!(
                (&loaded.stdout, &compiled.json()[0]["format"]),
                (&compiled.stdout, &json!(name))
            );
            compared += 1;
        }
    }
    assert_eq!(compared, 16);
}

#[test]
fn the_environment_lists_grammars_for_every_command() {
    for command in [&["parse"][..], &["detect"], &["summary"], &["trace", "--to", "chrome"]] {
        let mut cilog = support::command();
        cilog.env("CILOG_GRAMMARS", "examples/grammars/teamcity.pest");
        let run = support::run(cilog.args(command).arg("examples/grammars/teamcity.log"), b"");
        assert!(run.stderr.is_empty() && !run.stdout.is_empty(), "{command:?}: {}", run.stderr);
    }
}

#[test]
fn a_broken_grammar_stops_the_command_before_any_log() {
    let run =
        cilog(&["summary", "--grammar", "examples/guide/grammars/draft.pest", "missing.log"], b"");
    assert_eq!((run.status, &*run.stdout, run.stderr.lines().count()), (Some(2), "", 1));
    assert!(run.stderr.contains("draft.pest:1: "), "{}", run.stderr);
}

#[test]
fn loading_refuses_a_dead_rule_and_trying_names_it_and_goes_on() {
    let grammar = "tests/compile-fail/grammars/dead.pest";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dead.pest").display().to_string();
    fs::write(&path, fs::read_to_string(root().join(grammar)).unwrap() + "// format: dead\n")
        .unwrap();
    let loaded = cilog(&["parse", "--format", "dead", "--grammar", &path], b"> done\n");
    let tried = cilog(&["try", &path], b"> done\n");
    assert_eq!((loaded.status, tried.status), (Some(2), Some(0)));
    assert!(
        loaded.stderr.contains("dead.pest:2: rule `step` can never match"),
        "{}",
        loaded.stderr
    );
    assert!(loaded.stderr.lines().all(|line| tried.stderr.contains(line)), "{}", tried.stderr);
}

#[test]
fn a_value_that_does_not_convert_is_noted_once() {
    let log = fs::read_to_string(root().join("examples/guide/kiln.log"))
        .unwrap()
        .replace("03-04", "02-31");
    let run = cilog(&["summary", "--grammar", "examples/guide/grammars/kiln.pest"], log.as_bytes());
    assert_eq!((run.status, run.stderr.lines().count()), (Some(0), 1), "{}", run.stderr);
    assert!(
        run.stderr.contains("kiln.pest:") && run.stderr.contains("rule `time`"),
        "{}",
        run.stderr
    );
}
