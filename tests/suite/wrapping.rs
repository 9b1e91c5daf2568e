//! `cilog run`, and a `summary` that is interrupted.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::support::{self, cilog, command};

fn wrapped(script: &str) -> Command {
    let mut command = command();
    command.args(["run", "--", "sh", "-c", script]);
    command
}

fn spawned(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn each_streams_bytes_pass_unchanged_and_the_summary_follows_on_standard_error() {
    let script =
        r"printf '\037\213\0\377 a\r\nno end'; echo 'oven.c:3:1: error: too cold' >&2; exit 3";
    let output = wrapped(script).output().unwrap();
    assert_eq!(
        (output.status.code(), &*output.stdout),
        (Some(3), &b"\x1f\x8b\0\xff a\r\nno end"[..])
    );
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(
        errors.starts_with("oven.c:3:1: error: too cold\n")
            && errors.contains("| oven.c:3:1: error: too cold"),
        "{errors}"
    );
}

#[test]
fn a_prompt_without_a_line_end_comes_at_once_and_the_command_reads_standard_input() {
    let mut child =
        spawned(&mut wrapped("printf 'name? '; read name; printf \"no $name\"; exit 1"));
    let mut prompt = [0; 6];
    child.stdout.as_mut().unwrap().read_exact(&mut prompt).unwrap();
    child.stdin.take().unwrap().write_all(b"flour\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((&prompt, &*output.stdout), (b"name? ", &b"no flour"[..]));
    assert!(String::from_utf8_lossy(&output.stderr).contains("> 1 | name? no flour"));
}

#[test]
fn a_signal_reaches_the_command_and_a_killed_one_gives_the_shells_status() {
    let mut child = spawned(&mut wrapped(
        "trap 'echo cleaned; exit 7' TERM; echo ready; while :; do sleep 0.05; done",
    ));
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.next().unwrap().unwrap(), "ready");
    signal(&child, "TERM");
    assert_eq!(lines.next().unwrap().unwrap(), "cleaned");
    assert_eq!(child.wait().unwrap().code(), Some(7));

    let killed = support::run(&mut wrapped("echo baking; kill -KILL $$"), b"");
    assert!(
        killed.status == Some(137) && killed.stderr.contains("exit code 137"),
        "{}",
        killed.stderr
    );
}

#[test]
fn a_signal_ends_it_even_if_nobody_takes_the_output() {
    let mut child = spawned(&mut wrapped("exec yes"));
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    while child.try_wait().unwrap().is_none() {
        signal(&child, "TERM");
        std::thread::sleep(std::time::Duration::from_millis(200));
    }
    assert_eq!(child.wait().unwrap().code(), Some(128 + 15));
}

#[test]
fn the_status_is_the_commands_whatever_goes_wrong_in_cilog() {
    for flags in [
        ["--grammar", "missing.pest"],
        ["--format", "none"],
        ["--junit", "README.md/x"],
        ["--json", "README.md/x"],
    ] {
        for code in [0, 5] {
            let run = cilog(
                &[&["run"], &flags[..], &["--", "sh", "-c", &format!("echo ran; exit {code}")]]
                    .concat(),
                b"",
            );
            assert_eq!((run.status, &*run.stdout), (Some(code), "ran\n"));
            assert!(run.stderr.contains(flags[1]), "{}", run.stderr);
        }
    }
    assert_eq!(cilog(&["run", "--", "no-such-program"], b"").status, Some(127));
    assert_eq!(cilog(&["run", "--", "./README.md"], b"").status, Some(126));
}

#[test]
fn neither_a_reader_that_has_gone_nor_a_process_that_stays_keeps_it_waiting() {
    let mut endless = spawned(&mut wrapped("exec yes"));
    drop(endless.stdout.take());
    assert_eq!(endless.wait_with_output().unwrap().status.code(), Some(128 + 13));

    // `cat` stays until the test closes its input.
    let mut child = spawned(&mut wrapped("exec 3<&0; cat <&3 & echo started"));
    let _input = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn in_a_github_job_it_takes_the_environment_and_writes_every_report() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("oven.c"), "").unwrap();
    let script = "echo https://baker:hunter2hunter2@example.com; sleep 0.3; echo 'oven.c:3:1: error: too cold'; exit 2";
    let mut command = command();
    command.current_dir(&folder).env("GITHUB_WORKSPACE", folder.path()).envs([
        ("GITHUB_ACTIONS", "true"),
        ("GITHUB_JOB", "bake"),
        ("GITHUB_WORKFLOW", "CI"),
        ("GITHUB_SHA", "0123abc"),
        ("GITHUB_STEP_SUMMARY", "step.md"),
    ]);
    let run = support::run(
        command.args([
            "run",
            "--json",
            "out/job.json",
            "--junit",
            "out/tests.xml",
            "sh",
            "-c",
            script,
        ]),
        b"",
    );
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let job: Value = read("out/job.json").parse().unwrap();
    assert_eq!(
        [&job["job"], &job["facts"]["workflow"], &job["facts"]["commit"], &job["outcome"]],
        ["bake", "CI", "0123abc", "failure"]
    );
    assert!(
        job["started"].is_string()
            && job["seconds"].as_f64().unwrap() >= 0.3
            && job["longest_silence"].is_object()
    );
    assert!(run.stderr.contains("\n::error file=oven.c,line=3"), "{}", run.stderr);
    for report in [read("step.md"), read("out/tests.xml"), read("out/job.json"), run.stderr] {
        assert!(report.contains("too cold") && !report.contains("hunter2"), "{report}");
    }
}

#[test]
fn an_interrupted_summary_prints_what_it_has() {
    let mut child = spawned(command().arg("summary"));
    let mut input = child.stdin.take().unwrap();
    // This is more than a pipe holds, so cilog is reading by the time that it is written.
    input
        .write_all(
            ("oven.c:3:1: error: too cold\n".to_owned() + &"waiting\n".repeat(200_000)).as_bytes(),
        )
        .unwrap();
    signal(&child, "INT");
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stdout).contains("too cold"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted"));
}

#[test]
fn a_secret_of_the_users_own_shape_in_the_command_is_not_in_the_junit_report() {
    let report = tempfile::NamedTempFile::new().unwrap();
    let flags = [
        "run",
        "--grammar",
        "examples/guide/grammars/keys.pest",
        "--junit",
        report.path().to_str().unwrap(),
    ];
    cilog(&[&flags[..], &["--", "true", "oven-0a1b2c3d"]].concat(), b"");
    let xml = fs::read_to_string(&report).unwrap();
    assert!(xml.contains("true ***") && !xml.contains("0a1b2c3d"), "{xml}");
}
