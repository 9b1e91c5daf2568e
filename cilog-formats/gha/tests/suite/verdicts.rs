//! Which errors fail a job, and which step gets the blame.

use cilog_core::Outcome::{self, Cancelled, Failure, Infra, Success, Timeout};
use cilog_core::{Registry, Summary};
use cilog_gha::{Gha, GhaWeb};

const SETTING_UP: &str = "Current runner version: '2.300.1'|Prepare all required actions";
const START: &str = "Current runner version: '2.300.1'|Complete job name: unit";
const END: &str = "Cleaning up orphan processes";
const POST: &str = "Post job cleanup.";
const EXIT: &str = "##[error]Process completed with exit code 2.";
const CANCEL: &str = "##[error]The operation was canceled.";
const ACTION: &str = "##[group]Run example/lint@v1|with:|  level: 3|##[endgroup]";
const MAKE: &str = "##[group]Run make|make|shell: /bin/sh -e {0}|##[endgroup]";
const REPORT: &str = "##[group]Run report|report|shell: /bin/sh -e {0}|##[endgroup]";
const FAULT: &str = "##[error]ci.yml (Line: 4, Col: 9): Unexpected value 'soon'";
const INVALID: &str = "##[error]The template is not valid. ci.yml (Line: 4, Col: 9): Bad value";
const WAIT: &str = "Waiting for all background step(s) to complete: Serve";
const WAITED: &str = "Finished waiting for all background step(s).";
const COMPILER: &str = "cog.c:3:1: error: unknown type name 'tooth'";

/// Each `|` separates two records.
fn summary(parts: &[&str]) -> Summary {
    let stamp = |message| format!("2025-01-02T03:04:05.0000000Z {message}\n");
    let log: String = parts.iter().flat_map(|part| part.split('|')).map(stamp).collect();
    Registry::new().with::<Gha>().summarize(log.as_bytes()).remove(0)
}

#[track_caller]
fn check(parts: &[&str], outcome: Outcome, step: &str) -> Summary {
    let job = summary(parts);
    assert_eq!((job.outcome, job.failed_step.as_deref()), (outcome, Some(step)), "{parts:?}");
    job
}

#[track_caller]
fn check_passes(parts: &[&str]) -> Summary {
    let job = summary(parts);
    assert_eq!(job.outcome, Success, "{parts:?}");
    job
}

fn steps(job: &Summary) -> Vec<(&str, Outcome)> {
    job.steps.iter().map(|step| (step.name.as_str(), step.outcome)).collect()
}

fn error(text: &str) -> String {
    format!("##[error]{text}")
}

#[test]
fn an_action_fails_at_its_error_whatever_follows() {
    for rest in [END, "tidying up|Post job cleanup.", REPORT, "cut off"] {
        let job = check(&[START, ACTION, "##[error]bad", rest], Failure, "Run example/lint@v1");
        assert_eq!((job.outcome_line, job.causes[0].line), (Some(7), 7));
    }
}

#[test]
fn an_action_that_is_known_to_have_passed_fails_nothing() {
    let passed = "##[debug]Node Action run completed with exit code 0";
    let program = "##[error]The process 'probe' failed with exit code 1";
    assert_eq!(check_passes(&[START, ACTION, program, passed, END]).exit_code, None);
    let end = "##[end-action id=a;outcome=success;conclusion=success;duration_ms=1]";
    check_passes(&[START, ACTION, "##[start-action display=A;id=a]|##[error]bad", end, END]);
}

#[test]
fn some_errors_leave_the_result_alone() {
    for text in [
        "[notice] Version 9 is out",
        "  WARNING: not on PATH",
        "$GITHUB_STEP_SUMMARY upload aborted, too big",
        "Failed to create step summary using 'GITHUB_STEP_SUMMARY': busy",
        "Can't store NODE_OPTIONS output parameter using '$GITHUB_ENV' command.",
        "Can't update NODE_OPTIONS environment variable using ::set-env:: command.",
    ] {
        check_passes(&[START, ACTION, &error(text), END]);
    }
}

#[test]
fn a_script_may_annotate_a_programs_failure_and_pass() {
    check_passes(&[START, MAKE, "##[error]The process 'probe' failed with exit code 1", END]);
}

#[test]
fn the_runner_fails_a_script_without_an_exit_line() {
    for text in [
        "Unable to process file command 'env' successfully.|##[error]Invalid format 'x'",
        "Unable to process command '::add-path::/x' successfully.|more output",
        "Invalid shell option. Name a shell",
        "Access to the path '/srv/1.sh' is denied.",
        "Process completed with exit code -10***41819.",
        "Process completed with exit code 0xC0000005.",
    ] {
        check(&[START, MAKE, &error(text), END], Failure, "Run make");
    }
}

#[test]
fn a_missing_shell_fails_the_step_inside_its_header() {
    let header = "##[group]Run dir|dir|##[error]fish: command not found";
    check(&[START, MAKE, header, END], Failure, "Run dir");
}

#[test]
fn a_step_that_fails_before_its_header_is_a_new_one() {
    let missing = "##[error]Can't find 'action.yml', 'action.yaml' or 'Dockerfile' under '/x'.";
    let unloadable = format!("{FAULT}|##[error]Failed to load /x/action.yml");
    let unfetched = "Prepare all required actions|##[error]No such repository";
    for failure in [missing, INVALID, &unloadable, unfetched] {
        for before in [ACTION, MAKE] {
            let job = check(&[START, before, failure, REPORT, END], Failure, "Unnamed step");
            let outcomes: Vec<_> = job.steps.iter().map(|step| step.outcome).collect();
            assert_eq!(outcomes, [Success, Success, Failure, Success, Success]);
        }
    }
    check(&[START, INVALID, END], Failure, "Unnamed step");
    let condition = "##[debug]Evaluating condition for step: 'Ship'";
    check(&[START, MAKE, condition, INVALID, END], Failure, "Ship");
}

#[test]
fn a_bad_timeout_or_name_does_not_stop_its_step() {
    let timeout = "##[error]An error occurred when attempting to determine the step timeout.";
    let name = "##[warning]Encountered an error when evaluating display name x";
    for errors in
        [[timeout, INVALID].join("|"), [FAULT, timeout, INVALID].join("|"), [FAULT, name].join("|")]
    {
        assert_eq!(check_passes(&[START, ACTION, &errors, MAKE, END]).steps.len(), 4);
    }
}

#[test]
fn the_jobs_outputs_and_url_fail_its_last_step() {
    for failure in [
        "Evaluate and set job outputs|##[error]Fail to evaluate job outputs",
        "Evaluate and set environment url|##[error]Failed to evaluate environment url",
    ] {
        check(&[START, MAKE, failure, INVALID, END], Failure, "Complete job");
    }
}

#[test]
fn a_job_that_cannot_be_set_up_is_complete() {
    for (failure, outcome) in [
        ("##[error]Unable to resolve action `example/gone@v1`", Failure),
        (INVALID, Failure),
        (CANCEL, Cancelled),
        ("##[error]Failed to download archive 'https://example.com/a' after 3 attempts.", Infra),
    ] {
        assert!(check(&[SETTING_UP, failure], outcome, "Set up job").complete);
    }
    assert!(!summary(&[SETTING_UP]).complete);
}

#[test]
fn images_and_containers_have_their_own_steps() {
    let build =
        "##[group]Build container for action use: '/w/_actions/example/lint/v1/Dockerfile'.";
    let failed = "##[endgroup]|##[error]Docker build failed with exit code 17";
    let job = check(&[START, build, COMPILER, failed, END], Failure, "Build example/lint@v1");
    assert_eq!((job.exit_code, job.causes[0].line, job.steps[0].outcome), (Some(17), 4, Success));
    let pull =
        "##[group]Pull down action image 'lint:3'|##[error]Docker pull failed with exit code 1";
    check(&[START, pull, END], Failure, "Pull lint:3");
    for failure in [
        "##[error]Container operations are only supported on Linux runners",
        "##[group]Checking docker version|##[error]One or more containers failed to start.|db: bye",
    ] {
        check(&[START, failure, END], Failure, "Initialize containers");
    }
}

#[test]
fn a_job_hook_is_a_step_and_a_container_hook_is_not() {
    let announced = "A job completed hook has been configured here";
    let hook = "##[group]Run '/srv/hook.sh'|shell: /bin/sh {0}|##[endgroup]";
    let missing = "##[error]File doesn't exist";
    check(&[START, MAKE, announced, missing, END], Failure, "Complete runner");
    check(&[START, MAKE, announced, hook, EXIT, END], Failure, "Run '/srv/hook.sh'");
    check(&[START, MAKE, hook, EXIT, END], Failure, "Run make");
    check(&[START, MAKE, EXIT, POST, POST, POST, announced, hook, EXIT, END], Failure, "Run make");
}

#[test]
fn only_a_cancel_changes_an_earlier_failure() {
    for (later, outcome) in [
        ("##[error]The action 'Report' has timed out after 1 minutes.", Failure),
        (
            "##[error]The runner has received a shutdown signal.|##[error]A task was canceled.",
            Failure,
        ),
        (CANCEL, Cancelled),
    ] {
        check(&[START, MAKE, EXIT, REPORT, later, END], outcome, "Run make");
    }
}

#[test]
fn the_services_annotation_explains_a_cancel() {
    let limit = "##[error]The job has exceeded the maximum execution time of 1h0m0s";
    check(&[START, MAKE, CANCEL, limit], Timeout, "Run make");
    check(&[START, MAKE, limit, CANCEL], Timeout, "Run make");
    let lost = "##[error]The self-hosted runner: r1 lost communication with the server.";
    check(&[START, MAKE, lost], Infra, "Run make");
}

#[test]
fn a_background_steps_result_decides() {
    let log = [START, ACTION, MAKE, "##[error]no port", WAIT, WAITED, "  Serve: docs: Failed", END];
    assert_eq!(check(&log, Failure, "Serve: docs").causes[0].text, "no port");
    check_passes(&[START, MAKE, WAIT, EXIT, WAITED, "  Serve: Succeeded", END]);
    check(&[START, MAKE, EXIT, WAIT, WAITED, "  Serve: Succeeded", END], Failure, "Run make");
    check_passes(&[START, MAKE, "  Serve: Failed", END]);
}

#[test]
fn a_background_step_is_cancelled_by_the_workflow_or_with_the_job() {
    let cancel = "Cancelling background step(s): Serve|Finished cancelling background step(s).";
    check_passes(&[START, MAKE, cancel, "  Serve: Canceled", END]);
    check(&[START, MAKE, cancel, "  Serve: Failed", END], Failure, "Serve");
    assert_eq!(summary(&[START, MAKE, WAIT, WAITED, "  Serve: Canceled", END]).outcome, Cancelled);
}

#[test]
fn a_background_timeout_is_not_the_current_steps() {
    let late = "##[error]The background step 'Serve' has timed out after 1 minutes.";
    let job = check(&[START, MAKE, late, WAIT, WAITED, "  Serve: Failed", END], Timeout, "Serve");
    assert_eq!(steps(&job)[1], ("Run make", Success));
    check_passes(&[START, MAKE, late, WAIT, WAITED, "  Serve: Succeeded", END]);
}

#[test]
fn a_programs_own_run_group_is_output() {
    for opening in ["##[group]Run tests", "##[group]Run ./check", "##[group]Run cc|cc"] {
        for closing in ["", "##[endgroup]"] {
            let job =
                check(&[START, MAKE, opening, COMPILER, closing, EXIT, END], Failure, "Run make");
            assert_eq!((job.causes[0].text.as_str(), job.steps.len()), (COMPILER, 3));
        }
    }
    let group = "##[group]Run tests|ok|##[endgroup]|##[error]bad";
    check_passes(&[START, MAKE, group, END]);
    check(&[START, ACTION, group, END], Failure, "Run example/lint@v1");
}

#[test]
fn a_headers_echo_and_settings_are_no_output() {
    let header = format!("##[group]Run cat||cat|{COMPILER}|shell: sh {{0}}|env:|  A B: error: x");
    assert_eq!(check_passes(&[START, MAKE, &header, "##[endgroup]", END]).problems.len(), 0);
}

#[test]
fn a_commit_may_be_a_sha256() {
    let commit = "5e".repeat(32);
    let checkout =
        "Syncing repository: example/cog|Switched to and reset branch 'main'|[command]git log -1";
    let facts = serde_json::to_value(summary(&[START, ACTION, checkout, &commit]).facts).unwrap();
    assert_eq!((facts["commit"].as_str(), facts["ref"].as_str()), (Some(&*commit), Some("main")));
}

#[test]
fn a_web_copy_has_the_runners_errors_too() {
    for text in ["Unable to process file command 'env'", "Process completed with exit code ***."] {
        let copy = format!("Run make\n  make\n  shell: sh {{0}}\nError: {text}\n{END}\n");
        let job = Registry::new().with::<GhaWeb>().summarize(copy.as_bytes()).remove(0);
        assert_eq!((job.outcome, job.failed_step.as_deref()), (Failure, Some("Run make")));
    }
}
