//! The programs in `examples/`, which `cargo test` builds beside the command.

use crate::support::{example, example_program, pack, run};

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

#[test]
fn markdown_reads_a_runs_zip() {
    let (log, file) = (example("gha"), tempfile::NamedTempFile::new().unwrap());
    let zip =
        pack::zip(&[("0_build.txt", &log), ("build/1_Set up job.txt", &log), ("1_lint.txt", &log)]);
    std::fs::write(&file, zip).unwrap();
    let printed = run(example_program("markdown").arg(file.path()), b"").stdout;
    assert!(printed.starts_with("### 2 jobs: 2 failed\n"), "{printed}");
}
