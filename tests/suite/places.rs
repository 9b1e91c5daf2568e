//! A problem's `path` is the file in the repository, or null.

use std::fs;

use serde_json::{Value, json};

use crate::summary::gha;
use crate::support::{cilog, command, run};

const CHECKOUT: &str = "/home/runner/work/oven/oven";

fn paths(command: &str, output: &str) -> Value {
    let (step, output) = (format!("##[group]Run {command}"), output.replace("ROOT", CHECKOUT));
    let mut lines = vec![&*step, command, "shell: /bin/sh -e {0}", "##[endgroup]"];
    lines.extend(output.lines());
    lines.push("##[error]Process completed with exit code 1.");
    let job = &cilog(&["summary", "--json"], &gha(&lines)).json()[0];
    job["causes"].as_array().unwrap().iter().map(|cause| cause["path"].clone()).collect()
}

#[test]
fn a_path_follows_the_folder_that_make_is_in() {
    let output = "make[1]: Entering directory 'ROOT/lib'\nsrc/a.c:1:1: error: cold\nROOT/lib/b.c:1:1: error: wet\n\
                  make[1]: Leaving directory 'ROOT/lib'\nsrc/c.c:1:1: error: flat";
    assert_eq!(paths("make -k", output), json!(["lib/src/a.c", "lib/b.c", "src/c.c"]));
    assert_eq!(
        paths("make -w", "make: Entering directory 'ROOT'\nsrc/a.c:1:1: error: cold"),
        json!(["src/a.c"])
    );
}

#[test]
fn cargo_names_files_from_its_workspace_which_may_be_a_subfolder() {
    let path = |folder: &str, file: &str| {
        paths(
            "cargo build",
            &format!(
                "   Compiling oven v0.1.0 ({folder})\nerror[E0308]: mismatched types\n --> {file}:3:5"
            ),
        )
    };
    assert_eq!(path("ROOT", "src/lib.rs"), json!(["src/lib.rs"]));
    assert_eq!(path("ROOT/backend", "backend/src/lib.rs"), json!(["backend/src/lib.rs"]));
    assert_eq!(path("ROOT/backend", "src/lib.rs"), json!([null]));
}

#[test]
fn a_command_that_changes_its_folder_gives_no_path() {
    for command in
        ["cd lib && make", "make -j2 -C lib", "cargo build --manifest-path lib/Cargo.toml"]
    {
        assert_eq!(paths(command, "src/a.c:1:1: error: cold"), json!([null]), "{command}");
    }
}

#[test]
fn a_checkout_makes_a_path_relative_and_leaves_out_a_missing_file() {
    let folder = tempfile::tempdir().unwrap();
    let paths = |repository: &str| -> Value {
        let syncing = format!("Syncing repository: {repository}");
        let absolute = format!("{}/a.c:1:1: error: cold", folder.path().display());
        let log = gha(&[
            "##[group]Run actions/checkout@v4",
            "with:",
            "##[endgroup]",
            &syncing,
            &absolute,
            "made/b.c:1:1: error: wet",
        ]);
        let mut cilog = command();
        cilog.args(["summary", "--json"]).env("GITHUB_WORKSPACE", folder.path());
        let job = &run(&mut cilog, &log).json()[0];
        job["causes"].as_array().unwrap().iter().map(|cause| cause["path"].clone()).collect()
    };
    assert_eq!(paths("acme/oven"), json!(["a.c", "made/b.c"]), "nothing is checked out");
    fs::create_dir(folder.path().join(".git")).unwrap();
    fs::write(folder.path().join(".git/config"), "\turl = https://example.com/acme/oven.git\n")
        .unwrap();
    fs::write(folder.path().join("a.c"), "").unwrap();
    assert_eq!(paths("acme/oven"), json!(["a.c", null]));
    assert_eq!(paths("acme/mill"), json!(["a.c", "made/b.c"]));
}

#[test]
fn one_error_in_several_tests_is_one_annotation() {
    let failure =
        |name: &str| format!("--- FAIL: {name} (0.00s)\n    oven_test.go:9: the door is open\n");
    let log = failure("TestRye") + &failure("TestSpelt");
    let printed = cilog(&["summary", "--annotations", "--exit-code", "1"], log.as_bytes()).stdout;
    assert!(
        printed.lines().count() == 1 && printed.contains("TestRye and 1 more test::"),
        "{printed}"
    );
}
