//! Summaries of small logs.

use cilog_core::{Outcome, Registry, Summary};
use cilog_taskcluster::{Scriptworker, Taskcluster};

/// `W `, `E ` and `T ` stand for the prefixes of the worker, its errors and run-task.
fn summarize(lines: &[&str]) -> Summary {
    let expand = |line: &&str| match line.split_once(' ') {
        Some(("W", text)) => format!("[taskcluster 2025-01-02T03:04:05.000Z] {text}\n"),
        Some(("E", text)) => format!("[taskcluster:error] {text}\n"),
        Some(("T", text)) => format!("[task 2025-01-02T03:04:05.000Z] {text}\n"),
        _ => format!("{line}\n"),
    };
    let log: String = lines.iter().map(expand).collect();
    Registry::new().with::<Taskcluster>().with::<Scriptworker>().summarize(log.as_bytes()).remove(0)
}

const FIRST_COMMAND: &[&str] = &[
    "W Task ID: Ab3d",
    "W === Task Starting ===",
    "W Executing command 0: true",
    "W Exit Code: 0",
    "W Result: SUCCEEDED",
];
const FINISH: &[&str] = &["W === Task Finished ===", "W Task Duration: 1s"];
const UNSUCCESSFUL: &str = "W Unsuccessful task run with exit code: 1 completed in 2.5 seconds";
const VERIFIED: &str = "2025-01-02 03:04:05,678 - scriptworker.client - DEBUG - Task is verified against this schema: {}";

fn problem_lines(job: &Summary) -> Vec<usize> {
    job.problems.iter().map(|it| it.line).collect()
}

#[test]
fn a_finished_task_passes() {
    let job = summarize(&[FIRST_COMMAND, FINISH, &["", "```"]].concat());
    assert_eq!((job.outcome, job.exit_code, job.complete), (Outcome::Success, Some(0), true));
}

#[test]
fn a_log_cut_after_a_command_is_unknown() {
    let job = summarize(FIRST_COMMAND);
    assert_eq!((job.outcome, job.exit_code, job.complete), (Outcome::Unknown, None, false));
}

#[test]
fn a_killed_command_has_no_exit_code() {
    let killed = ["W Executing command 1: make", "E Aborting task..."];
    let job = summarize(
        &[FIRST_COMMAND, &killed, FINISH, &["E Task aborted - max run time exceeded"]].concat(),
    );
    assert_eq!((job.outcome, job.exit_code, job.complete), (Outcome::Timeout, None, true));
    assert_eq!((job.failed_step.as_deref(), job.causes[0].line), (Some("command 1"), 10));
}

#[test]
fn a_closing_error_fails_a_task_whose_commands_passed() {
    for error in ["E TASK FAILURE during artifact upload: no such file", "E disk is gone"] {
        let job = summarize(&[FIRST_COMMAND, FINISH, &[error]].concat());
        assert_eq!((job.outcome, job.failed_step.as_deref()), (Outcome::Failure, Some("finish")));
    }
}

#[test]
fn a_commands_text_is_no_verdict() {
    let job = summarize(&["W Executing command 0: cat <<END", "W exit status 1"]);
    assert_eq!(job.outcome, Outcome::Unknown);
}

#[test]
fn a_schema_dump_is_no_problem() {
    let job = summarize(&[
        "E   \"$schema\": \"draft\",",
        "E   \"type\": \"object\"",
        "E }",
        "E TASK FAIL since the task payload is invalid. See errors:",
        "E - command: Invalid type",
    ]);
    assert_eq!((job.outcome, problem_lines(&job)), (Outcome::Failure, vec![4, 5]));
}

#[test]
fn an_error_line_is_not_a_failure() {
    let job = summarize(&[
        "E no route",
        "W Successful task run with exit code: 0 completed in 2.5 seconds",
    ]);
    assert_eq!((job.outcome, problem_lines(&job)), (Outcome::Success, vec![1]));
}

#[test]
fn the_workers_reason_outlasts_its_footer() {
    for (error, outcome) in [
        ("E Task timeout after 60 seconds. Force killing container.", Outcome::Timeout),
        ("E Task was canceled by another entity.", Outcome::Cancelled),
        ("E Task has been aborted prematurely. Reason: worker-shutdown", Outcome::Infra),
        ("E Pulling docker image has failed.", Outcome::Infra),
    ] {
        let job = summarize(&[error, UNSUCCESSFUL]);
        assert_eq!((job.outcome, job.causes[0].line), (outcome, 1));
    }
}

#[test]
fn a_mozharness_step_is_blamed_only_if_it_says_failed() {
    for (status, blamed, outcome) in
        [("success", "task", Outcome::Unknown), ("failed", "check", Outcome::Failure)]
    {
        let job = summarize(&[
            "T 03:04:05     INFO - ##### Running check step.",
            "T 03:04:05    ERROR - widget is broken",
            "T 03:04:05    FATAL - Exiting -1",
            &format!("T 03:04:05     INFO - ##### Finished check step ({status})"),
            "[fetches 2025-01-02T03:04:06.000Z] removing /work/fetches",
            UNSUCCESSFUL,
        ]);
        assert_eq!((job.failed_step.as_deref(), job.exit_code), (Some(blamed), Some(1)));
        assert_eq!((job.steps[2].depth, job.steps[2].outcome), (2, outcome));
        assert_eq!(problem_lines(&job), [2, 3, 6]);
    }
}

#[test]
fn a_section_before_the_task_can_fail() {
    let job = summarize(&["[vcs 2025-01-02T03:04:05Z] fatal: no such ref", UNSUCCESSFUL]);
    assert_eq!(job.failed_step.as_deref(), Some("vcs"));
}

#[test]
fn scriptworkers_exit_code_states_the_outcome() {
    for (last, outcome) in [
        ("exit code: 0", Outcome::Success),
        ("exit code: 3", Outcome::Failure),
        ("exit code: 5", Outcome::Infra),
        ("exit code: 6", Outcome::Cancelled),
        ("Automation Error: python exited with signal -11", Outcome::Failure),
    ] {
        let job = summarize(&[VERIFIED, last]);
        assert_eq!(
            (job.format.as_str(), job.outcome, job.complete),
            ("scriptworker", outcome, true)
        );
    }
}

#[test]
fn an_exit_code_amid_a_scripts_output_is_no_verdict() {
    let job = summarize(&[VERIFIED, "exit code: 0", "2025-01-02 03:04:06,000 - app - INFO - next"]);
    assert_eq!((job.outcome, job.exit_code, job.complete), (Outcome::Unknown, None, false));
}

#[test]
fn a_marker_glued_to_output_still_ends_the_task() {
    let glued = ["100%[taskcluster 2025-01-02T03:04:06.000Z] === Task Finished ===", FINISH[1]];
    let job = summarize(&[FIRST_COMMAND, &glued].concat());
    assert_eq!((job.outcome, job.complete), (Outcome::Success, true));
}

#[test]
fn a_printed_logs_verdict_is_not_the_tasks() {
    let job =
        summarize(&[FIRST_COMMAND, &["  [taskcluster:error] exit status 1"], FINISH].concat());
    assert_eq!(job.outcome, Outcome::Success);
}

#[test]
fn the_closing_error_says_why_a_task_stopped() {
    for (error, outcome) in [
        ("E task aborted due to sustained memory usage above 90%", Outcome::Failure),
        ("E graceful termination requested, without time to finish tasks", Outcome::Infra),
        (
            "E task appears to have failed intermittently - exit code 4 found in a list",
            Outcome::Infra,
        ),
    ] {
        assert_eq!(summarize(&[FIRST_COMMAND, FINISH, &[error]].concat()).outcome, outcome);
    }
}

#[test]
fn harmless_failures_inside_a_task_do_not_fail_it() {
    let job = summarize(&[
        "[vcs 2025-01-02T03:04:05Z] fatal: early EOF",
        "T 03:04:05    ERROR - Return code: 1",
        "W Artifact \"public/a\" not found at \"/work/a\"",
        "W Successful task run with exit code: 0 completed in 2.5 seconds",
    ]);
    assert_eq!((job.outcome, job.exit_code), (Outcome::Success, Some(0)));
}

#[test]
fn mozharnesss_clock_wraps_at_midnight() {
    let job = summarize(&[
        "[taskcluster 2025-01-02T23:59:58.000Z] === Task Starting ===",
        "00:00:03     INFO - a",
    ]);
    assert_eq!(job.seconds, Some(5.0));
}

#[test]
fn a_converted_definition_gives_facts_and_no_problems() {
    let lines = ["dependencies:", "- Ab3d", "routes:", "- a", "retry:", "- 4", "  exit_code=$?"]
        .map(|it| format!("[taskcluster:warn 2025-01-02T03:04:05.000Z]   {it}"));
    let job = summarize(&lines.each_ref().map(String::as_str));
    assert!(job.problems.is_empty() && job.exit_code.is_none());
    assert_eq!(
        serde_json::json!(job.facts),
        serde_json::json!({"dependencies": ["Ab3d"], "retry_exit_codes": ["4"]})
    );
}

#[test]
fn a_checkout_gives_its_repositorys_url_and_its_ref() {
    let job = summarize(&[
        "T executing ['git', 'checkout', '-f', '-B', 'next', '0a1b2c3']",
        "T TinderboxPrint:<a href='https://example.com/w/commit/0a1b2c3' title='Built from w commit 0a1b2c3'>",
    ]);
    let expected = serde_json::json!({"repository": "https://example.com/w", "ref": "next", "commit": "0a1b2c3"});
    assert_eq!(serde_json::json!(job.facts), expected);
}
