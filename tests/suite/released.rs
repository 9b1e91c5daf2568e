//! Both promises, held against the released commit: the code that its docs show still builds, and
//! what it printed still means the same. These tests need Git's history, `tar` and the network.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{fs, mem};

use cilog_core::{Summary, TestResult};
use serde_json::{Value, json};

use crate::support::{self, Run, root};

const RELEASED: &str = "8ec598b";
/// Summaries and records were first stored by this commit.
const FIRST_RELEASE: &str = "3ccd8a0";

/// A commit's files, with its command built from them.
struct Release {
    tree: PathBuf,
    command: PathBuf,
}

/// The latest first. They are built in turn, since both leave their command in one place.
static RELEASES: LazyLock<[Release; 2]> = LazyLock::new(|| {
    [RELEASED, FIRST_RELEASE].map(|commit| {
        let tree = export(commit, commit);
        cargo(&tree, &["build", "--locked", "--bin", "cilog"]);
        let command = tree.join("released-cilog");
        fs::copy(scratch().join("target/debug/cilog"), &command).unwrap();
        Release { tree, command }
    })
});

impl Release {
    fn run(&self, args: &[&str], stdin: &[u8]) -> Run {
        succeed(Command::new(&self.command).current_dir(&self.tree).args(args), stdin)
    }

    /// Today's command, among the release's files.
    fn run_todays(&self, args: &[&str]) -> Run {
        succeed(support::command().current_dir(&self.tree).args(args), b"")
    }
}

fn scratch() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("released")
}

fn succeed(command: &mut Command, stdin: &[u8]) -> Run {
    let run = support::run(command, stdin);
    assert_eq!(run.status, Some(0), "{command:?}\n{}", run.stderr);
    run
}

/// A fresh copy of a commit.
fn export(commit: &str, name: &str) -> PathBuf {
    let (tree, archive) = (scratch().join(name), scratch().join(format!("{name}.tar")));
    _ = fs::remove_dir_all(&tree);
    fs::create_dir_all(&tree).unwrap();
    let mut git = Command::new("git");
    succeed(git.current_dir(root()).args(["archive", commit, "--output"]).arg(&archive), b"");
    succeed(Command::new("tar").current_dir(&tree).arg("-xf").arg(&archive), b"");
    tree
}

/// In a target folder of its own, where the released command cannot replace today's.
fn cargo(tree: &Path, args: &[&str]) {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(tree).env("CARGO_TARGET_DIR", scratch().join("target"));
    succeed(cargo.args(args).arg("--quiet"), b"");
}

fn edit(file: &Path, change: impl FnOnce(&str) -> String) {
    let before = fs::read_to_string(file).unwrap();
    let after = change(&before);
    assert_ne!(before, after, "{} is not as this test expects", file.display());
    fs::write(file, after).unwrap();
}

/// A folder of this checkout, for a manifest.
fn today(folder: &str) -> String {
    root().join(folder).display().to_string().replace('\\', "/")
}

/// Each block of Rust in the docs is a part of an example, of the guide's crate, of the outside crate or of a crate's README.
#[test]
#[ignore = "builds the released commit"]
fn what_its_docs_show_builds_on_todays_crates() {
    let tree = export(RELEASED, "users");
    let mut libraries = Vec::new();
    for name in ["core", "formats", "input", "load", "report"] {
        libraries.push((name, format!("cilog-{name}")));
    }
    for name in [
        "azure",
        "buildkite",
        "copr",
        "gha",
        "gitlab",
        "jenkins",
        "luci",
        "taskcluster",
        "tools",
        "travis",
    ] {
        libraries.push((name, format!("cilog-formats/{name}")));
    }
    let mut dependencies = String::from("serde_json = '1'\n");
    for (name, folder) in &libraries {
        dependencies += &format!("cilog-{name}.path = '{}'\n", today(folder));
        let readme = fs::read_to_string(tree.join(folder).join("README.md")).unwrap();
        // The core's README quotes the guide's crate, and each other a whole program.
        if let Some((_, rest)) = readme.split_once("```rust\n").filter(|_| *name != "core") {
            let code = rest.split("```").next().unwrap();
            let program = format!(
                "fn main() -> Result<(), Box<dyn std::error::Error>> {{\n{code}\nOk(())\n}}"
            );
            fs::write(tree.join(format!("examples/readme_of_{name}.rs")), program).unwrap();
        }
    }
    let members = ["examples/guide", "tests/outside"];
    for member in members {
        edit(&tree.join(member).join("Cargo.toml"), |manifest| {
            manifest.replace("../..", &today(".")).replace("[workspace]", "")
        });
    }
    edit(&tree.join("Cargo.toml"), |_| {
        format!(
            "[package]\nname = 'user'\nedition = '2024'\nautolib = false\nautobins = false\nautotests = false\n\
             [dependencies]\n{dependencies}[workspace]\nmembers = {members:?}\n"
        )
    });
    fs::copy(root().join("Cargo.lock"), tree.join("Cargo.lock")).unwrap();
    cargo(&tree, &["check", "--workspace", "--all-targets"]);
}

#[test]
#[ignore = "reads the released commit"]
fn every_key_and_kind_that_it_promised_is_promised_today() {
    let read = |tree: &Path| fs::read_to_string(tree.join("tests/promises.txt")).unwrap();
    let (then, now) = (read(&export(RELEASED, "promises")), read(root()));
    let now: BTreeSet<&str> = now.lines().collect();
    let broken: Vec<_> = then.lines().filter(|line| !now.contains(line)).collect();
    assert!(!then.is_empty() && broken.is_empty(), "no longer promised: {broken:#?}");
}

#[test]
#[ignore = "builds the released commit"]
fn its_subcommands_and_flags_remain() {
    let flags = |help: Run| -> BTreeSet<String> {
        let words = help.stdout.lines().flat_map(|line| {
            line.split([' ', ',']).filter(|it| !it.is_empty()).take_while(|it| it.starts_with('-'))
        });
        words.map(str::to_owned).collect()
    };
    let release = &RELEASES[0];
    let help = release.run(&["--help"], b"").stdout;
    let rows = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let rows = rows.take_while(|row| !row.is_empty()).filter(|row| !row.starts_with("   "));
    let subcommands: Vec<_> = rows.filter_map(|row| row.split_whitespace().next()).collect();
    assert!(subcommands.contains(&"summary"), "{help}");
    for subcommand in subcommands.into_iter().filter(|name| *name != "help") {
        let args = [subcommand, "--help"];
        let (then, now) = (flags(release.run(&args, b"")), flags(release.run_todays(&args)));
        assert!(then.contains("--help"), "{then:?}");
        // The help leaves out a flag that the subcommand ignores, but a script may still pass it.
        for flag in then.difference(&now) {
            let refusal = support::cilog(&[subcommand, flag], b"").stderr;
            assert!(
                refusal.contains("a value is required for"),
                "`{subcommand} {flag}`: {refusal}"
            );
        }
    }
}

#[test]
#[ignore = "builds the released commit"]
fn its_summaries_open_whole() {
    // This log has what the others lack: repeats, and a limit that is passed.
    let errors: String =
        (0..600).map(|number| format!("error: oven{number}\nerror: oven0\n")).collect();
    let args = ["summary", "--json", "examples/logs", "cilog-formats/tools/tests/fixtures", "-"];
    let jobs =
        RELEASES.each_ref().map(|release| release.run(&args, errors.as_bytes()).json()).concat();
    assert!(jobs.len() > 200, "only {} jobs", jobs.len());
    for written in jobs {
        let opened: Summary = serde_json::from_value(written.clone())
            .unwrap_or_else(|error| panic!("{error} in {written}"));
        let opened = serde_json::to_value(opened).unwrap();
        assert!(keeps(&written, &opened, Value::eq), "{written}\nopens as\n{opened}");
    }
}

#[test]
#[ignore = "builds the released commit"]
fn its_test_results_open_whole() {
    let results = RELEASES[0].run(&["tests", "cilog-formats/tools/tests/runs/pytest"], b"").json();
    assert!(results.len() > 20, "only {} results", results.len());
    for mut written in results {
        let opened =
            serde_json::to_value(serde_json::from_value::<TestResult>(written.clone()).unwrap())
                .unwrap();
        written.as_object_mut().unwrap().retain(|key, _| key != "source" && key != "part");
        assert!(keeps(&written, &opened, Value::eq), "{written}\nopens as\n{opened}");
    }
}

/// No type reads records back, so their readers are scripts, which need each key where it was.
#[test]
#[ignore = "builds the released commit"]
fn its_records_keep_their_kinds_keys_and_types() {
    for release in &*RELEASES {
        check_records(release);
    }
}

fn check_records(release: &Release) {
    const CATCH_ALLS: [&str; 2] = ["text", "unparsed"];
    let args = ["parse", "examples/logs"];
    let (then, now) = (release.run(&args, b"").json(), release.run_todays(&args).json());
    assert!(then.len() > 100, "only {} records", then.len());
    let place = |record: &Value| format!("{}:{}", record["source"], record["line"]);
    let now: HashMap<_, _> = now.iter().map(|record| (place(record), record)).collect();
    let same_type = |then: &Value, now: &Value| {
        then.is_null() || mem::discriminant(then) == mem::discriminant(now)
    };
    for then in &then {
        let now = now.get(&place(then)).unwrap_or_else(|| panic!("{then} is gone"));
        let is_kept = match then["kind"] == now["kind"] {
            true => keeps(then, now, same_type),
            false => CATCH_ALLS.iter().any(|kind| then["kind"] == *kind),
        };
        assert!(is_kept, "{then}\nis now\n{now}");
    }
}

/// Whether `now` has every key and item of `then`, with values that `agree`. It may have more keys.
fn keeps(then: &Value, now: &Value, agree: fn(&Value, &Value) -> bool) -> bool {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| keeps(then, now, agree)))
        }
        (Value::Array(then), Value::Array(now)) => {
            then.len() == now.len() && then.iter().zip(now).all(|(a, b)| keeps(a, b, agree))
        }
        _ => agree(then, now),
    }
}

#[test]
fn only_a_new_key_keeps_a_value_whole() {
    let then = json!({"steps": [{"name": "test"}], "job": null});
    let kept = |now| keeps(&then, &now, Value::eq);
    assert!(kept(json!({"steps": [{"name": "test", "new": 1}], "job": null})));
    assert!(!kept(json!({"steps": [{"name": "test"}]})));
    assert!(!kept(json!({"steps": [], "job": null})));
    assert!(!kept(json!({"steps": [{"name": 7}], "job": null})));
}
