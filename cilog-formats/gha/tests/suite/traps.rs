//! Logs that are easy to misread.

use cilog_core::{Format, Outcome, Registry, Summary};
use cilog_gha::{Gha, Message};

const START: &str = "Current runner version: '2.300.1'";
const END: &str = "Cleaning up orphan processes";
const EXIT: &str = "##[error]Process completed with exit code 2.";
const ACTION: &str = "##[group]Run example/lint@v1|##[endgroup]";
const SCRIPT: &str = "##[group]Run make|make|shell: /bin/sh -e {0}|##[endgroup]";

/// Each `|` separates two records.
fn log(parts: &[&str]) -> String {
    let stamp = |message| format!("2025-01-02T03:04:05.0000000Z {message}\n");
    parts.iter().flat_map(|part| part.split('|')).map(stamp).collect()
}

fn summarize(log: &str) -> Summary {
    Registry::new().with::<Gha>().summarize(log.as_bytes()).remove(0)
}

fn summary(parts: &[&str]) -> Summary {
    summarize(&log(parts))
}

fn assert_make_failed(job: &Summary) {
    assert_eq!(
        (job.outcome, job.failed_step.as_deref(), job.exit_code),
        (Outcome::Failure, Some("Run make"), Some(2))
    );
}

#[test]
fn line_ends_may_be_mixed_and_the_last_one_missing() {
    let log = log(&[START, SCRIPT, "a~b", EXIT]).replace('\n', "\r\n").replace('~', "\n");
    assert_make_failed(&summarize(log.trim_end()));
}

#[test]
fn a_nul_or_a_huge_line_hides_nothing() {
    assert_make_failed(&summary(&[START, SCRIPT, "a\0b", &"x".repeat(200_000), EXIT, END]));
}

#[test]
fn an_earlier_steps_error_is_a_decoy() {
    assert_make_failed(&summary(&[START, ACTION, "##[error]warning: old|done", SCRIPT, EXIT, END]));
}

#[test]
fn a_debug_exit_code_of_zero_undoes_no_failure() {
    let debug = "##[debug]Node Action run completed with exit code 0";
    assert_make_failed(&summary(&[START, SCRIPT, EXIT, ACTION, debug, END]));
}

#[test]
fn service_logs_and_a_warning_may_follow_the_failure() {
    let service = "Print service container logs: db|FATAL: no such role";
    assert_make_failed(&summary(&[
        START,
        SCRIPT,
        EXIT,
        "Post job cleanup.",
        service,
        END,
        "##[warning]old",
    ]));
}

#[test]
fn a_silent_failure_has_only_its_exit_line() {
    let job = summary(&[START, SCRIPT, EXIT, END]);
    assert_eq!(job.problems.iter().map(|it| it.line).collect::<Vec<_>>(), [6]);
}

#[test]
fn an_echoed_or_prefixed_command_is_no_error() {
    let script = "##[group]Run make|echo '::error::a'|::set-output name=a::b|shell: /bin/sh -e {0}|##[endgroup]";
    let job = summary(&[START, script, "web: ::error::b", END]);
    assert_eq!((job.outcome, job.problems.len()), (Outcome::Success, 0));
}

#[test]
fn a_group_that_debugging_doubles_is_one_step() {
    assert_eq!(summary(&[START, "::group::Run make", SCRIPT]).steps.len(), 2);
}

#[test]
fn groups_need_not_balance() {
    let job =
        summary(&[START, ACTION, "##[endgroup]|##[group]a|##[group]b", SCRIPT, "##[group]c", EXIT]);
    assert_make_failed(&job);
    assert_eq!(job.steps.len(), 3);
}

#[test]
fn a_run_group_between_action_markers_is_no_step_of_the_job() {
    let end = "##[end-action id=a;outcome=success;conclusion=success;duration_ms=1]";
    let job = summary(&[START, ACTION, "##[start-action display=Probe;id=a]", SCRIPT, end]);
    assert_eq!(job.steps.iter().map(|it| it.depth).collect::<Vec<_>>(), [0, 0, 1]);
}

#[test]
fn header_phrases_may_recur_inside_a_step() {
    assert_make_failed(&summary(&[START, SCRIPT, START, "Prepare workflow directory", EXIT, END]));
}

#[test]
fn the_runners_version_may_come_late_or_never() {
    assert!(summary(&["##[debug]Starting: Set up job", START, SCRIPT, END]).complete);
    assert_make_failed(&summary(&[SCRIPT, EXIT]));
    let fragment = summary(&["ok|ok"]);
    assert_eq!((fragment.outcome, fragment.complete), (Outcome::Unknown, false));
}

#[test]
fn colour_inside_a_diagnostic_goes_and_masks_stay() {
    let log = log(&["\x1b[31merror\x1b[0m: /home/***/a\tb"]);
    let clean = Gha::clean(log.as_bytes());
    let line = Gha::entries(&clean).next().unwrap().record.unwrap();
    assert_eq!(line.message, Message::Text("error: /home/***/a\tb"));
}
