//! Summaries of small made-up logs.

use cilog_core::{Outcome, Registry, Summary};
use cilog_gitlab::Gitlab;

const START: &str = "Running with gitlab-runner 17.0.0 (0a1b2c3d)\n";
const SCRIPT: &str = "<10:step_script|Executing\n$ make\nout\n>15:step_script|";
const CLEANUP: &str = "<15:cleanup_file_variables|Cleaning\n>16:cleanup_file_variables|";
const EXIT_2: &str = "ERROR: Job failed: exit code 2\n";

/// `<` begins a start marker, `>` begins an end marker, and `|` ends either.
fn summary(parts: &[&str]) -> Summary {
    let log = parts.concat().replace('<', "section_start:").replace('>', "section_end:");
    Registry::new().with::<Gitlab>().summarize(log.replace('|', "\r\x1b[0K").as_bytes()).remove(0)
}

fn blame(job: &Summary) -> (Outcome, Option<&str>, Option<i64>) {
    (job.outcome, job.failed_step.as_deref(), job.exit_code)
}

fn times(job: &Summary) -> Vec<Option<f64>> {
    job.steps.iter().map(|step| step.seconds).collect()
}

#[test]
fn the_script_is_blamed_and_not_the_last_section() {
    let after = "<15:after_script|Running\n>15:after_script|";
    let job = summary(&[START, SCRIPT, after, CLEANUP, EXIT_2]);
    assert_eq!(blame(&job), (Outcome::Failure, Some("step_script"), Some(2)));
    assert_eq!((times(&job), job.complete), (vec![Some(5.0), Some(0.0), Some(1.0)], true));
}

#[test]
fn a_stage_before_or_after_a_script_that_did_not_fail_is_blamed() {
    for (before, stage) in [("", "get_sources"), (SCRIPT, "upload_artifacts_on_success")] {
        let job = summary(&[before, &format!("<15:{stage}|\n>15:{stage}|"), CLEANUP, EXIT_2]);
        assert_eq!(job.failed_step.as_deref(), Some(stage));
    }
}

#[test]
fn returns_that_became_line_ends_change_nothing() {
    let job = summary(&[&[SCRIPT, CLEANUP, EXIT_2].concat().replace('|', "\n")]);
    assert_eq!((blame(&job).1, times(&job)), (Some("step_script"), vec![Some(5.0), Some(1.0)]));
}

#[test]
fn stamps_time_the_steps_and_a_verdict_may_continue_a_line() {
    let job = summary(&[
        "2025-01-02T03:04:05.000000Z 00O <10:step_script|\n",
        "2025-01-02T03:04:06.500000Z 00O >11:step_script|\n",
        "2025-01-02T03:04:06.500000Z 00O+ERROR: Job failed: exit status 3\n",
    ]);
    assert_eq!((job.exit_code, times(&job)), (Some(3), vec![Some(1.5)]));
}

#[test]
fn the_jobs_own_sections_nest_and_one_left_open_has_failed() {
    let own = "<1:a[collapsed=true]|A\nno line end>2:a|<2:b|B\n";
    let job = summary(&["<1:step_script|\n", own, ">4:step_script|", EXIT_2]);
    let steps: Vec<_> = job.steps.iter().map(|it| (it.depth, it.outcome)).collect();
    assert_eq!(steps, [(0, Outcome::Failure), (1, Outcome::Success), (1, Outcome::Failure)]);
    assert_eq!(times(&job), [Some(3.0), Some(1.0), Some(2.0)]);
}

#[test]
fn an_error_of_the_runner_does_not_fail_the_job() {
    let job = summary(&[SCRIPT, "ERROR: No files to upload\n", CLEANUP, "Job succeeded\n"]);
    assert_eq!((job.outcome, job.problems.len()), (Outcome::Success, 1));
}

#[test]
fn a_script_cannot_state_a_pass() {
    assert_eq!(summary(&["<1:step_script|Executing\nJob succeeded\n"]).outcome, Outcome::Unknown);
}

#[test]
fn the_runners_reason_is_the_first_cause() {
    for (ending, outcome) in [
        (": execution took longer than 1h0m0s seconds", Outcome::Timeout),
        (": canceled", Outcome::Cancelled),
        (" (system failure): no space left", Outcome::Infra),
        (": failed to pull image", Outcome::Failure),
    ] {
        let job = summary(&[SCRIPT, "ERROR: Job failed", ending]);
        assert_eq!((job.outcome, job.causes[0].line), (outcome, 4));
    }
}

#[test]
fn a_log_over_its_limit_is_not_complete() {
    let limit = "Job's log exceeded limit of 4096 bytes.\n";
    assert!(!summary(&[START, SCRIPT, limit, EXIT_2]).complete);
}

#[test]
fn a_script_cannot_state_a_failure_unless_the_log_ends_there() {
    let script = "<10:step_script|Executing\n$ make\nERROR: Job failed: canceled\n";
    let passed = summary(&[START, script, ">15:step_script|", CLEANUP, "Job succeeded\n"]);
    assert_eq!(blame(&passed), (Outcome::Success, None, None));
    assert_eq!(passed.steps[0].outcome, Outcome::Success);
    let failed = summary(&[START, script, ">15:step_script|", CLEANUP, EXIT_2]);
    assert_eq!(blame(&failed), (Outcome::Failure, Some("step_script"), Some(2)));
    let cancelled = summary(&[START, script]);
    assert_eq!((cancelled.outcome, cancelled.causes[0].line), (Outcome::Cancelled, 4));
}

#[test]
fn each_way_to_end_a_job_has_its_outcome() {
    for (reason, outcome) in [
        ("script timeout: context deadline exceeded", Outcome::Timeout),
        ("prepare timeout: exceeded timeout of 1m0s", Outcome::Timeout),
        ("get sources timeout: exceeded timeout of 1m0s", Outcome::Timeout),
        ("step \"a\": script timeout: context deadline exceeded", Outcome::Timeout),
        ("context deadline exceeded", Outcome::Timeout),
        ("context canceled", Outcome::Cancelled),
        ("prepare environment: canceled. Check the profile", Outcome::Cancelled),
        ("aborted: interrupt", Outcome::Infra),
        ("failed to pull image \"a\": dial tcp: i/o timeout", Outcome::Infra),
        ("failed to pull image \"a\": manifest unknown", Outcome::Failure),
    ] {
        let job = summary(&[SCRIPT, "ERROR: Job failed: ", reason]);
        assert_eq!((job.outcome, job.causes[0].line), (outcome, 4), "{reason}");
    }
}

#[test]
fn every_spelling_of_an_exit_code_leaves_the_cause_to_the_output() {
    for (reason, code) in [
        ("exit status 0xc0000005", 3_221_225_477),
        ("exit code -1073741819", -1_073_741_819),
        ("Process exited with status 3", 3),
        ("run exit (exit code: 4)", 4),
        ("step \"a\": exec: executing script:exit code 5", 5),
        ("step script: exit status 6", 6),
    ] {
        let job = summary(&[SCRIPT, "ERROR: Job failed: ", reason]);
        assert_eq!((job.exit_code, job.causes[0].line), (Some(code), 3), "{reason}");
    }
}

#[test]
fn a_reason_that_holds_an_exit_code_is_still_the_cause() {
    for (reason, code) in [
        (": prepare environment: exit status 1. Check the profile", 1),
        (" (system failure): Error in container a: exit code: 137, reason: 'OOMKilled'", 137),
    ] {
        let job = summary(&[SCRIPT, "ERROR: Job failed", reason]);
        assert_eq!((job.exit_code, job.causes[0].line), (Some(code), 4), "{reason}");
    }
}

#[test]
fn a_log_that_ends_at_the_runners_warning_has_its_outcome() {
    for (warning, outcome) in [
        ("script canceled externally (UI, API)", Outcome::Cancelled),
        ("step_script could not run to completion because the timeout was hit", Outcome::Timeout),
    ] {
        let job = summary(&[SCRIPT, "WARNING: ", warning]);
        assert_eq!(blame(&job), (outcome, Some("step_script"), None));
    }
}

#[test]
fn after_script_is_blamed_only_for_using_up_the_jobs_time() {
    let after = "<15:after_script|Running after_script\n>99:after_script|\
                 WARNING: after_script could not run to completion because the timeout was hit\n";
    let late = summary(&[SCRIPT, after, "ERROR: Job failed: execution took longer than 1m0s"]);
    assert_eq!(blame(&late), (Outcome::Timeout, Some("after_script"), None));
    let failed = summary(&[SCRIPT, after, EXIT_2]);
    assert_eq!(blame(&failed), (Outcome::Failure, Some("step_script"), Some(2)));
}

#[test]
fn an_attempt_that_is_repeated_gives_no_cause() {
    let prepare = "<1:prepare_executor|\nERROR: Preparation failed: busy\nWill be retried in 3s ...\n>2:prepare_executor|";
    let fetch = "<2:get_sources|\nERROR: early EOF\n>3:get_sources|<3:clear_worktree|\n>3:clear_worktree|<3:get_sources|\n>4:get_sources|";
    for attempts in [prepare, fetch] {
        let job = summary(&[attempts, "<4:step_script|\n$ false\n>5:step_script|", EXIT_2]);
        let causes: Vec<_> = job.causes.iter().map(|it| &it.text).collect();
        assert!(causes.iter().all(|it| !it.contains("busy") && !it.contains("EOF")), "{causes:?}");
    }
    let job = summary(&[fetch, "Job succeeded\n"]);
    let steps: Vec<_> = job.steps.iter().map(|it| (it.depth, it.outcome)).collect();
    assert_eq!(steps, [(0, Outcome::Failure), (0, Outcome::Success), (0, Outcome::Success)]);
}

#[test]
fn output_in_the_place_of_a_title_is_kept() {
    for start in ["<1:step_script|", "<1:step_script|\n", "<1:step_script|Executing\n<1:own|"] {
        let job = summary(&[start, "the oven is cold\n>2:step_script|", EXIT_2]);
        assert_eq!(job.causes[0].text, "the oven is cold", "{start}");
    }
}

#[test]
fn a_scripts_own_section_may_have_the_name_of_a_stage() {
    let own = "<1:restore_cache|\n>2:restore_cache|Job succeeded\n";
    assert_eq!(summary(&["<1:step_script|\n", own]).outcome, Outcome::Unknown);
    let job = summary(&["<1:step_script|\n", own, ">3:step_script|", EXIT_2]);
    assert_eq!(blame(&job), (Outcome::Failure, Some("step_script"), Some(2)));
}
