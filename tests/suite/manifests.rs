//! What every crate's manifest must keep true.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use walkdir::WalkDir;

use crate::support::{root, run};

fn packages() -> Vec<Value> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root()).args(["metadata", "--no-deps", "--offline", "--format-version=1"]);
    run(&mut cargo, b"").json()[0]["packages"].as_array().unwrap().clone()
}

fn folder_of(file: &Value) -> &Path {
    Path::new(file.as_str().unwrap()).parent().unwrap()
}

fn targets<'p>(package: &'p Value, kind: &'p str) -> impl Iterator<Item = &'p Value> {
    package["targets"].as_array().unwrap().iter().filter(move |target| target["kind"][0] == kind)
}

/// The README of each crate that is published.
pub(crate) fn readmes() -> Vec<PathBuf> {
    let readme = |package: &Value| {
        assert_eq!(package["readme"], "README.md", "{} needs its own README", package["name"]);
        folder_of(&package["manifest_path"]).join("README.md")
    };
    packages().iter().filter(|package| package["publish"].is_null()).map(readme).collect()
}

/// Each binary more is linked with all of the formats again.
#[test]
fn a_crate_has_one_test_binary() {
    for package in packages() {
        let count = targets(&package, "test").count();
        assert!(count <= 1, "make the tests of {} modules of `tests/suite`", package["name"]);
    }
}

#[test]
fn no_unit_test_is_in_a_library_that_runs_none() {
    for package in packages() {
        let untested = targets(&package, "lib").filter(|library| library["test"] == false);
        for file in untested.flat_map(|library| WalkDir::new(folder_of(&library["src_path"]))) {
            let file = file.unwrap().into_path();
            assert!(
                !fs::read_to_string(&file).is_ok_and(|code| code.contains("#[test]")),
                "{} has a test that never runs; take `test = false` out of its Cargo.toml",
                file.display()
            );
        }
    }
}
