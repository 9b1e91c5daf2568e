//! Both promises, held against the released commit: code that was written for it still builds, and
//! what it printed still means the same. These tests need Git's history, `tar` and the network.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{fs, mem};

use cilog_core::Summary;
use serde_json::{Value, json};

use crate::support::{self, Run, root};

const RELEASED: &str = "3ccd8a0";
const SYSTEMS: [&str; 8] =
    ["azure", "copr", "gha", "gitlab", "luci", "taskcluster", "tools", "travis"];

/// The release's files, with its command built from them.
static RELEASE: LazyLock<PathBuf> = LazyLock::new(|| {
    let tree = export("command");
    cargo(&tree, &["build", "--locked", "--bin", "cilog"]);
    tree
});

fn scratch() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("released")
}

fn succeed(command: &mut Command, stdin: &[u8]) -> Run {
    let run = support::run(command, stdin);
    assert_eq!(run.status, Some(0), "{command:?}\n{}", run.stderr);
    run
}

/// A fresh copy of the released commit.
fn export(name: &str) -> PathBuf {
    let (tree, archive) = (scratch().join(name), scratch().join(format!("{name}.tar")));
    _ = fs::remove_dir_all(&tree);
    fs::create_dir_all(&tree).unwrap();
    let mut git = Command::new("git");
    succeed(git.current_dir(root()).args(["archive", RELEASED, "--output"]).arg(&archive), b"");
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

fn check_with_todays_lock_file(tree: &Path) {
    fs::copy(root().join("Cargo.lock"), tree.join("Cargo.lock")).unwrap();
    cargo(tree, &["check", "--workspace", "--all-targets"]);
}

#[test]
#[ignore = "builds the released commit"]
fn its_formats_and_tools_build_on_todays_core_and_derive() {
    let tree = export("formats");
    for replaced in ["cilog-core", "cilog-derive"] {
        fs::remove_dir_all(tree.join(replaced)).unwrap();
    }
    edit(&tree.join("Cargo.toml"), |manifest| {
        let shared = manifest.find("[workspace.package]").unwrap();
        let shared = &manifest[shared..manifest.find("[package]").unwrap()];
        let shared = shared.replace("\"cilog-core\"", &format!("\"{}\"", today("cilog-core")));
        format!("[workspace]\nmembers = ['cilog-formats']\nresolver = '3'\n{shared}")
    });
    check_with_todays_lock_file(&tree);
}

/// The libraries' tests are here as the largest users of the API. They are not run, since results may improve.
#[test]
#[ignore = "builds the released commit"]
fn its_examples_and_tests_build_on_todays_crates() {
    let tree = export("users");
    let mut libraries = vec![
        ("core".to_owned(), "cilog-core".to_owned()),
        ("formats".to_owned(), "cilog-formats".to_owned()),
    ];
    libraries.extend(SYSTEMS.map(|name| (name.to_owned(), format!("cilog-formats/{name}"))));
    let mut dependencies = String::from("allocation-counter = '0.8'\nfastrand = '2'\n");
    dependencies += "serde = { version = '1', features = ['derive'] }\nserde_json = '1'\n";
    for (name, folder) in &libraries {
        dependencies += &format!("cilog-{name}.path = '{}'\n", today(folder));
    }
    // A package of that folder's tests and examples alone, whose libraries are today's.
    let user = |name: &str| {
        format!(
            "[package]\nname = 'user-of-{name}'\nedition = '2024'\nautolib = false\nautobins = false\n\
             [dependencies]\n{dependencies}"
        )
    };

    // It calls the hidden API, which is not promised.
    fs::remove_file(tree.join("cilog-core/tests/time.rs")).unwrap();

    let mut members = vec!["examples/guide", "tests/outside"];
    for member in &members {
        edit(&tree.join(member).join("Cargo.toml"), |manifest| {
            manifest.replace("../..", &today(".")).replace("[workspace]", "")
        });
    }
    for (name, folder) in &libraries {
        edit(&tree.join(folder).join("Cargo.toml"), |_| user(name));
        members.push(folder);
    }
    edit(&tree.join("Cargo.toml"), |_| {
        let examples = user("examples").replacen("[package]", "[package]\nautotests = false", 1);
        format!("{examples}[workspace]\nmembers = {members:?}\n")
    });
    check_with_todays_lock_file(&tree);
}

#[test]
#[ignore = "reads the released commit"]
fn every_key_and_kind_that_it_promised_is_promised_today() {
    let read = |tree: &Path| fs::read_to_string(tree.join("tests/promises.txt")).unwrap();
    let (then, now) = (read(&export("promises")), read(root()));
    let now: BTreeSet<&str> = now.lines().collect();
    let broken: Vec<_> = then.lines().filter(|line| !now.contains(line)).collect();
    assert!(!then.is_empty() && broken.is_empty(), "no longer promised: {broken:#?}");
}

fn released(args: &[&str], stdin: &[u8]) -> Run {
    let mut command = Command::new(scratch().join("target/debug/cilog"));
    succeed(command.current_dir(&*RELEASE).args(args), stdin)
}

/// Today's command, among the release's files.
fn current(args: &[&str]) -> Run {
    succeed(support::command().current_dir(&*RELEASE).args(args), b"")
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
    let help = released(&["--help"], b"").stdout;
    let rows = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let rows = rows.take_while(|row| !row.is_empty()).filter(|row| !row.starts_with("   "));
    let subcommands: Vec<_> = rows.filter_map(|row| row.split_whitespace().next()).collect();
    assert!(subcommands.contains(&"summary"), "{help}");
    for subcommand in subcommands.into_iter().filter(|name| *name != "help") {
        let args = [subcommand, "--help"];
        let (then, now) = (flags(released(&args, b"")), flags(current(&args)));
        assert!(then.contains("--help"), "{then:?}");
        assert!(then.is_subset(&now), "`{subcommand}` had {then:?}, and has {now:?}");
    }
}

#[test]
#[ignore = "builds the released commit"]
fn its_summaries_open_whole() {
    // This log has what the others lack: repeats, and a limit that is passed.
    let errors: String =
        (0..600).map(|number| format!("error: oven{number}\nerror: oven0\n")).collect();
    let args = ["summary", "--json", "examples/logs", "cilog-formats/tools/tests/fixtures", "-"];
    let jobs = released(&args, errors.as_bytes()).json();
    assert!(jobs.len() > 100, "only {} jobs", jobs.len());
    for written in jobs {
        let opened: Summary = serde_json::from_value(written.clone())
            .unwrap_or_else(|error| panic!("{error} in {written}"));
        let opened = serde_json::to_value(opened).unwrap();
        assert!(keeps(&written, &opened, Value::eq), "{written}\nopens as\n{opened}");
    }
}

/// No type reads records back, so their readers are scripts, which need each key where it was.
#[test]
#[ignore = "builds the released commit"]
fn its_records_keep_their_kinds_keys_and_types() {
    const CATCH_ALLS: [&str; 2] = ["text", "unparsed"];
    let args = ["parse", "examples/logs"];
    let (then, now) = (released(&args, b"").json(), current(&args).json());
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
