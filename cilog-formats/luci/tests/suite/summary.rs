//! Summaries of small logs.

use cilog_core::{Outcome, Registry, Summary};
use cilog_luci::{Luci, LuciAnnotations, LuciGo};

fn summary(log: &str) -> Summary {
    let registry = Registry::new().with::<Luci>().with::<LuciAnnotations>().with::<LuciGo>();
    registry.summarize(log.as_bytes()).remove(0)
}

#[test]
fn json_dates_an_infra_failure_across_midnight() {
    let job = summary(
        "[23:59:50.000] Invocation initiated\n[00:00:10.000] Build:\n\
         {\"status\": \"INFRA_FAILURE\", \"endTime\": \"2025-03-02T00:00:09Z\"}\n\
         [00:00:10.000] Invocation finished in 20s with status FAILED\n",
    );
    assert_eq!((job.outcome, job.seconds, job.complete), (Outcome::Infra, Some(20.0), true));
    assert_eq!(job.started, Some("2025-03-01T23:59:50Z".parse().unwrap()));
}

#[test]
fn giving_up_ends_a_log_without_a_finished_line() {
    let job = summary(
        "[01:00:00.000] Invocation initiated\n[01:09:00.000] Too many attempts, giving up\n",
    );
    assert_eq!((job.outcome, job.complete), (Outcome::Infra, true));
}

#[test]
fn a_parent_that_starts_late_holds_its_failed_child() {
    let job = summary(
        "@@@SEED_STEP a@@@\n@@@SEED_STEP@a.b@@@\n@@@STEP_CURSOR@a.b@@@\n\
         @@@STEP_STARTED@@@\n@@@STEP_NEST_LEVEL@1@@@\nstep returned non-zero exit code: 2\n\
         @@@STEP_FAILURE@@@\n@@@STEP_CLOSED@@@\n@@@STEP_CURSOR a@@@\n@@@STEP_STARTED@@@\n@@@STEP_CLOSED@@@\n",
    );
    let steps: Vec<_> = job.steps.iter().map(|it| (it.depth, it.outcome)).collect();
    assert_eq!(steps, [(0, Outcome::Failure), (1, Outcome::Failure)]);
    assert_eq!((job.failed_step.as_deref(), job.exit_code), (Some("a.b"), Some(2)));
}

#[test]
fn a_stream_cut_between_steps_is_no_pass() {
    let job =
        summary("@@@SEED_STEP a@@@\n@@@STEP_CURSOR a@@@\n@@@STEP_STARTED@@@\n@@@STEP_CLOSED@@@\n");
    assert_eq!((job.outcome, job.steps.len()), (Outcome::Unknown, 1));
}

#[test]
fn only_a_final_status_that_is_set_is_a_verdict() {
    for (status, outcome) in
        [("STATUS_UNSPECIFIED", Outcome::Unknown), ("CANCELED", Outcome::Cancelled)]
    {
        let job = summary(&format!(
            "[I2025-01-02T03:04:05.000000Z 4 0 a.go:1] Input args:\n{{\"build\": {{\"status\": \"SUCCESS\"}}}}\n\
             [I2025-01-02T03:04:06.000000Z 4 0 a.go:2] Final build status from subprocess: {status}\n"
        ));
        assert_eq!((job.format.as_str(), job.outcome), ("luci-go", outcome));
    }
}

#[test]
fn a_step_is_timed_from_its_start() {
    let job = summary(
        "@@@CURRENT_TIMESTAMP@1700000000@@@\n@@@SEED_STEP a@@@\n@@@STEP_CURSOR a@@@\n\
         @@@CURRENT_TIMESTAMP@1700000002@@@\n@@@STEP_STARTED@@@\n\
         @@@CURRENT_TIMESTAMP@1700000005@@@\n@@@STEP_CLOSED@@@\n",
    );
    assert_eq!(job.steps[0].seconds, Some(3.0));
}

#[test]
fn a_silence_begins_in_the_step_that_its_stamp_times() {
    let job = summary(
        "@@@SEED_STEP@sync@@@\n@@@STEP_CURSOR@sync@@@\n@@@CURRENT_TIMESTAMP@100@@@\n@@@STEP_STARTED@@@\n\
        waiting\n@@@CURRENT_TIMESTAMP@700@@@\n@@@STEP_CLOSED@@@\n",
    );
    let silence = job.longest_silence.unwrap();
    assert_eq!((silence.line, silence.seconds), (job.steps[0].first_line, 600.0));
}
