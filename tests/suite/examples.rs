//! The programs in `examples/`, which `cargo test` builds beside the command.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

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

#[test]
fn the_bot_tells_of_an_error_before_the_log_has_more() {
    let log = String::from_utf8(example("gha")).unwrap();
    let (head, tail) = log.split_at(log.find("##[error]").unwrap());
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(head.as_bytes()).unwrap();
    let mut bot = example_program("bot").arg(file.path()).stdout(Stdio::piped()).spawn().unwrap();
    let mut told = BufReader::new(bot.stdout.take().unwrap()).lines().map(Result::unwrap);

    assert_eq!(told.next().unwrap(), "step: Set up job");
    assert!(told.any(|message| message.starts_with("first error, line 67: ")));
    file.write_all(tail.as_bytes()).unwrap();
    assert_eq!(told.last().unwrap(), "the job ended: failure");
    assert!(bot.wait().unwrap().success());
}

#[test]
fn the_first_parser_prints_what_the_readme_says() {
    let printed = run(&mut example_program("first_parser"), b"").stdout;
    let readme = std::fs::read_to_string(crate::support::root().join("README.md")).unwrap();
    assert!(readme.contains(&format!("prints `{}`", printed.trim())), "{printed}");
}
