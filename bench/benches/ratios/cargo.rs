//! Runs Cargo.

use std::env;
use std::path::Path;
use std::process::Command;

/// What a Cargo command prints when it runs in `folder`.
pub(crate) fn run(folder: &Path, args: &[&str]) -> String {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    let output = cargo.current_dir(folder).args(args).output().unwrap();
    assert!(output.status.success(), "{cargo:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
