//! A crate outside the workspace adds a format, and gets the whole command.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::json;

use crate::support::{root, run};

const LOG: &[u8] = b"2025-01-02T03:04:05Z Finished build in 1m3s (exit 2)\n";

/// Copies `tests/outside`, with the workspace's lock file so that nothing new is downloaded.
fn copy_crate(to: &Path) {
    let from = root().join("tests/outside");
    for file in ["src/main.rs", "grammars/toy.pest"] {
        fs::create_dir_all(to.join(file).parent().unwrap()).unwrap();
        fs::copy(from.join(file), to.join(file)).unwrap();
    }
    let manifest = fs::read_to_string(from.join("Cargo.toml")).unwrap();
    let here = root().display().to_string().replace('\\', "/");
    // With the workspace's profile, the dependencies that it has built are not built again.
    let workspace = fs::read_to_string(root().join("Cargo.toml")).unwrap();
    let profile = &workspace[workspace.find("[profile.").unwrap()..];
    fs::write(to.join("Cargo.toml"), manifest.replace("../..", &here) + profile).unwrap();
    fs::copy(root().join("Cargo.lock"), to.join("Cargo.lock")).unwrap();
}

#[test]
#[ignore = "builds the command again"]
fn the_extended_command_detects_the_format_and_follows_edits_to_its_grammar() {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let folder = scratch.join("outside");
    copy_crate(&folder);
    let parse = || {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(&folder).env("CARGO_TARGET_DIR", scratch.parent().unwrap());
        let run = run(cargo.args(["run", "--quiet", "--offline", "--", "parse"]), LOG);
        assert_eq!(run.status, Some(0), "{}", run.stderr);
        assert!(!run.stderr.contains("warning"), "{}", run.stderr);
        run.json().remove(0)
    };
    let wanted = json!({
        "source": "-", "part": 0, "format": "toy", "line": 1, "time": "2025-01-02T03:04:05.000000000Z", "kind": "finished",
        "text": "Finished build in 1m3s (exit 2)", "fields": {"name": "build", "took": 63.0, "code": 2},
    });
    assert_eq!(parse(), wanted);

    let grammar = folder.join("grammars/toy.pest");
    fs::write(&grammar, fs::read_to_string(&grammar).unwrap().replace("Finished", "Ended"))
        .unwrap();
    assert_eq!(parse()["kind"], "text");
}
