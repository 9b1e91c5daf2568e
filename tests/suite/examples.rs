//! The programs in `examples/`, which `cargo test` builds beside the command.

use crate::support::{example, example_program, run};

#[test]
fn records_lists_a_jobs_actions() {
    let printed = run(example_program("records").arg("examples/logs/gha.log"), b"").stdout;
    assert!(printed.contains(": actions/checkout@v4 is "), "{printed}");
}

#[test]
fn chunks_gives_the_outcome_and_the_cause() {
    let printed = run(&mut example_program("chunks"), &example("gha")).stdout;
    assert!(printed.starts_with("gha job: failure\nline "), "{printed}");
}
