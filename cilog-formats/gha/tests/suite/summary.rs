//! Summaries of small made-up logs.

use cilog_core::{Outcome, Registry, Summary};
use cilog_gha::Gha;

const START: &str = "Current runner version: '2.300.1'";
const END: &str = "Cleaning up orphan processes";
const EXIT_2: &str = "##[error]Process completed with exit code 2.";
const EXIT_3: &str = "##[error]Process completed with exit code 3.";
const ACTION: &str = "##[group]Run example/lint@v1|##[endgroup]";
const SCRIPT: &str = "##[group]Run make|make|shell: /bin/sh -e {0}|##[endgroup]";

/// Each `|` separates two records.
fn summary(parts: &[&str]) -> Summary {
    let stamp = |message| format!("2025-01-02T03:04:05.0000000Z {message}\n");
    let log: String = parts.iter().flat_map(|part| part.split('|')).map(stamp).collect();
    Registry::new().with::<Gha>().summarize(log.as_bytes()).remove(0)
}

#[test]
fn only_a_log_that_reaches_cleanup_passes() {
    let (whole, cut) = (summary(&[START, SCRIPT, END]), summary(&[START, SCRIPT]));
    assert_eq!(
        (whole.outcome, whole.outcome_stated, whole.complete),
        (Outcome::Success, false, true)
    );
    assert_eq!((cut.outcome, cut.complete), (Outcome::Unknown, false));
}

#[test]
fn a_fence_below_the_log_changes_nothing() {
    assert!(summary(&[START, SCRIPT, &format!("{END}\n```")]).complete);
    assert_eq!(summary(&[SCRIPT, &format!("{EXIT_2}\n```")]).exit_code, Some(2));
}

#[test]
fn an_error_in_a_script_that_passes_is_no_failure() {
    assert_eq!(summary(&[START, SCRIPT, "##[error]noise", END]).outcome, Outcome::Success);
}

#[test]
fn a_failing_report_step_does_not_take_the_blame() {
    assert_eq!(summary(&[START, SCRIPT, EXIT_2, ACTION, SCRIPT, EXIT_3, END]).exit_code, Some(2));
}

#[test]
fn a_failure_after_which_work_goes_on_is_tolerated() {
    let job = summary(&[START, SCRIPT, EXIT_2, ACTION, ACTION, ACTION, SCRIPT, EXIT_3, END]);
    assert_eq!(job.exit_code, Some(3));
}

#[test]
fn an_action_marker_says_whether_a_failure_counts() {
    let job = |conclusion| {
        let end =
            format!("##[end-action id=a;outcome=failure;conclusion={conclusion};duration_ms=1]");
        summary(&[START, ACTION, "##[start-action display=Probe;id=a]", SCRIPT, EXIT_2, &end, END])
    };
    assert_eq!(job("success").outcome, Outcome::Success);
    assert_eq!(job("failure").failed_step.as_deref(), Some("Probe"));
}

#[test]
fn a_cancel_a_timeout_and_a_shutdown_differ() {
    let outcome =
        |ending| summary(&[START, SCRIPT, ending, "##[error]A task was canceled.", END]).outcome;
    assert_eq!(outcome("working"), Outcome::Cancelled);
    assert_eq!(outcome("##[error]The action has timed out."), Outcome::Timeout);
    assert_eq!(outcome("##[error]The runner has received a shutdown signal."), Outcome::Infra);
}

#[test]
fn a_shell_that_cannot_start_fails_without_a_code() {
    let job =
        summary(&[START, SCRIPT, "##[error]An error occurred trying to start process 'sh'", END]);
    assert_eq!((job.outcome, job.exit_code), (Outcome::Failure, None));
}

#[test]
fn an_action_passes_on_its_programs_exit_code() {
    for program in ["The process 'make'", "Command \"make all\""] {
        let error = format!("##[error]{program} failed with exit code 4");
        assert_eq!(summary(&[START, ACTION, &error, END]).exit_code, Some(4));
    }
}

#[test]
fn a_problems_text_has_no_tag() {
    let log = b"2025-01-02T03:04:05.0000000Z ##[error]Process completed with exit code 2.\n";
    let job = cilog_core::Registry::new().with::<cilog_gha::Gha>().summarize(log).remove(0);
    assert_eq!(job.problems[0].text, "Process completed with exit code 2.");
}

#[test]
fn a_shell_that_cannot_start_is_the_runners_reason() {
    let log = "2025-01-02T03:04:05.0000000Z ##[error]An error occurred trying to start process 'sh' with working directory '/x'. No such file or directory";
    let job =
        cilog_core::Registry::new().with::<cilog_gha::Gha>().summarize(log.as_bytes()).remove(0);
    assert!(job.causes[0].text.starts_with("An error occurred trying to start process"));
}
