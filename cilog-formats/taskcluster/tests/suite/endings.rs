//! The ways in which a worker resolves a task.

use cilog_core::{Outcome, Registry, Summary};
use cilog_taskcluster::{Scriptworker, Taskcluster};

/// `W ` and `E ` stand for the prefixes of the worker and of its errors.
fn summarize(parts: &[&[&str]]) -> Summary {
    let expand = |line: &&str| match line.split_once(' ') {
        Some(("W", text)) => format!("[taskcluster 2025-01-02T03:04:05.000Z] {text}\n"),
        Some(("E", text)) => format!("[taskcluster:error] {text}\n"),
        _ => format!("{line}\n"),
    };
    let log: String = parts.concat().iter().map(expand).collect();
    Registry::new().with::<Taskcluster>().with::<Scriptworker>().summarize(log.as_bytes()).remove(0)
}

fn cause(job: &Summary) -> &str {
    &job.causes[0].text
}

const START: &[&str] = &["W Task ID: Ab3d", "W === Task Starting ==="];
const MOUNT: &[&str] = &["W [mounts] Creating directory /work/sdk"];
const RUN: &[&str] = &["W Executing command 0: make"];
const OUTPUT: &[&str] = &["error: the gear is stuck"];
const PASSED: &[&str] = &["W Exit Code: 0", "W Result: SUCCEEDED"];
const FAILED: &[&str] = &["W Exit Code: 2", "W Result: FAILED"];
const KILLED: &[&str] = &["W Command ABORTED after 1m0s: process aborted"];
const FINISH: &[&str] = &["W === Task Finished ===", "W Task Duration: 1s"];
const MISSING: &[&str] = &[
    "E Uploading error artifact public/a from file a with message \"gone\", reason \"file-missing-on-worker\" and expiry 2026-01-02T03:04:05.678Z",
    "E TASK FAILURE during artifact upload: file-missing-on-worker: gone",
];
const OUTAGE: &[&str] = &["E Error uploading artifact: connection reset"];
const NO_CODE: &[&str] = &["W Unsuccessful task run with exit code: -1 completed in 2 seconds"];

#[test]
fn a_mount_that_fails_ends_the_task() {
    let errors = ["E [mounts] Could not fetch from url https://example.com/a", "E CALL SUMMARY"];
    let job = summarize(&[START, MOUNT, &errors, &["", "```"]]);
    assert_eq!((job.outcome, job.complete), (Outcome::Failure, true));
    assert_eq!((job.failed_step.as_deref(), job.causes[0].line), (Some("mounts"), 4));
}

#[test]
fn another_feature_that_does_not_start_is_not_blamed_on_the_mounts() {
    for (error, outcome) in [
        ("E [d2g] could not load docker image: exit status 1", Outcome::Infra),
        ("E could not start taskcluster proxy on port 80: in use", Outcome::Infra),
        ("E could not load the v4l2loopback kernel module: exit status 1", Outcome::Infra),
        ("E write /work/command_0.sh: no space left on device", Outcome::Infra),
        ("E [osGroups] Could not add task user to OS group kvm: unknown", Outcome::Failure),
        ("E malformed payload: artifact 'a' expires after task expiry", Outcome::Failure),
        ("E Feature \"chainOfTrust\" requires scopes:", Outcome::Failure),
    ] {
        let job = summarize(&[START, MOUNT, &[error, "E more about it"]]);
        assert_eq!((job.outcome, job.complete), (outcome, true), "{error}");
        assert_eq!((job.causes[0].line, job.failed_step), (4, None), "{error}");
    }
}

#[test]
fn an_error_that_the_worker_gets_past_settles_nothing() {
    let tolerated = ["E [mounts] Could not delete cache sdk at c1: busy"];
    assert_eq!(summarize(&[START, &tolerated]).outcome, Outcome::Unknown);
    assert_eq!(summarize(&[START, &["E odd"], RUN, PASSED, FINISH]).outcome, Outcome::Success);
}

#[test]
fn a_command_killed_without_a_word_was_cancelled() {
    for closing in [&["E task was aborted"][..], &["E <nil>"], &[]] {
        let job = summarize(&[START, RUN, KILLED, FINISH, MISSING, closing]);
        assert_eq!(job.outcome, Outcome::Cancelled);
        assert_eq!(job.failed_step.as_deref(), Some("command 0"));
    }
}

#[test]
fn the_reason_for_an_abort_comes_before_its_consequences() {
    for (closing, outcome) in [
        ("E task aborted - max run time exceeded", Outcome::Timeout),
        ("E task aborted due to sustained memory usage above 90%", Outcome::Failure),
        ("E AWS has issued a spot termination", Outcome::Infra),
    ] {
        let aborting = ["E Aborting task..."];
        let job = summarize(&[START, RUN, &aborting, KILLED, FINISH, OUTAGE, MISSING, &[closing]]);
        assert_eq!((job.outcome, cause(&job)), (outcome, &closing[2..]));
    }
}

#[test]
fn a_failed_command_comes_before_its_consequences() {
    for (closing, outcome, exit_code) in [
        ("E exit status 2", Outcome::Failure, 2),
        ("E exit status 0xc0000005", Outcome::Failure, 0xc000_0005),
        ("E signal: killed", Outcome::Failure, 2),
        (
            "E task appears to have failed intermittently - exit code 2 found in it",
            Outcome::Infra,
            2,
        ),
    ] {
        let job = summarize(&[START, RUN, OUTPUT, FAILED, FINISH, OUTAGE, MISSING, &[closing]]);
        assert_eq!((job.outcome, job.exit_code, job.complete), (outcome, Some(exit_code), true));
        assert_eq!(cause(&job), OUTPUT[0]);
    }
}

#[test]
fn a_silent_commands_cause_is_its_exit_status() {
    let job = summarize(&[START, RUN, FAILED, FINISH, MISSING, &["E exit status 2"]]);
    assert_eq!(cause(&job), "exit status 2");
}

#[test]
fn the_closing_error_settles_a_task_whose_commands_passed() {
    for (earlier, closing, outcome) in [
        (OUTAGE, "E connection reset", Outcome::Infra),
        (MISSING, "E file-missing-on-worker: gone", Outcome::Failure),
        (MISSING, "E [d2g] could not remove docker container: exit status 1", Outcome::Infra),
        (&[], "E TASK EXCEPTION due to response code 500 from Queue", Outcome::Infra),
        (&[], "E there was a conflict uploading artifact public/a", Outcome::Failure),
        (&[], "E Aborting task...", Outcome::Infra),
    ] {
        let job = summarize(&[START, RUN, PASSED, FINISH, earlier, &[closing]]);
        assert_eq!(
            (job.outcome, job.failed_step.as_deref()),
            (outcome, Some("finish")),
            "{closing}"
        );
    }
}

#[test]
fn an_optional_artifact_fails_nothing() {
    for error in [OUTAGE, &MISSING[..1]] {
        assert_eq!(summarize(&[START, RUN, PASSED, FINISH, error]).outcome, Outcome::Success);
    }
}

#[test]
fn the_shell_tells_of_a_converted_tasks_timeout() {
    let converted = ["W Converted task definition (conversion performed by d2g):"];
    let killed = ["bash: line 2:  42 Killed     timeout -s KILL 600 docker run -t widget"];
    let job = summarize(&[START, &converted, RUN, &killed, FAILED, FINISH, &["E exit status 137"]]);
    assert_eq!((job.outcome, job.causes[0].line), (Outcome::Timeout, 5));
}

#[test]
fn docker_worker_tells_its_own_faults_from_the_tasks() {
    let unconfigured = "E Docker configuration could not be created.";
    for (errors, outcome) in [
        (&["E Failure to properly start execution environment."][..], Outcome::Infra),
        (&["E Could not reclaim task. Error: resolved"], Outcome::Cancelled),
        (&[unconfigured, " Error: no such device"], Outcome::Infra),
        (&[unconfigured, " Error: Insufficient scopes to attach cache volumes."], Outcome::Failure),
    ] {
        let job = summarize(&[&START[..1], errors, NO_CODE]);
        assert_eq!((job.outcome, job.causes[0].line), (outcome, 2));
    }
}

#[test]
fn docker_workers_upload_counts_only_if_the_container_passed() {
    let refused = [FINISH[0], "E Error uploading \"public/a\" artifact. socket hang up"];
    let job = summarize(&[START, OUTPUT, &refused, NO_CODE]);
    assert_eq!((job.outcome, job.causes[0].line), (Outcome::Infra, 5));
    let failed = ["W Unsuccessful task run with exit code: 1 completed in 2 seconds"];
    let job = summarize(&[START, OUTPUT, &refused, &failed]);
    assert_eq!((job.outcome, cause(&job)), (Outcome::Failure, OUTPUT[0]));
}

#[test]
fn scriptworker_retries_a_script_that_passes_a_signal_on() {
    let job =
        summarize(&[&["2025-01-02 03:04:05,678 - scriptworker - INFO - go", "exit code: 245"]]);
    assert_eq!(job.outcome, Outcome::Infra);
}
