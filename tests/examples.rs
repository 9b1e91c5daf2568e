//! The programs in `examples/`, which `cargo test` builds beside the command.

mod support;

use std::path::Path;
use std::process::Command;

use support::{example, root, run};

fn program(name: &str) -> Command {
    let mut command =
        Command::new(Path::new(env!("CARGO_BIN_EXE_cilog")).with_file_name("examples").join(name));
    command.current_dir(root());
    command
}

#[test]
fn records_lists_a_jobs_actions() {
    let printed = run(program("records").arg("examples/logs/gha.log"), b"").stdout;
    assert!(printed.contains(": actions/checkout@v4 is "), "{printed}");
}

#[test]
fn chunks_gives_the_outcome_and_the_cause() {
    let printed = run(&mut program("chunks"), &example("gha")).stdout;
    assert!(printed.starts_with("gha job: failure\nline "), "{printed}");
}
