//! Summaries of small made-up `backend.log`s.

use cilog_copr::Copr;
use cilog_core::{Fact, Outcome, Registry, Summary};

const BUILD: &str = "Starting remote build: copr-rpmbuild --build-id 12 --chroot demo-1-x86_64";
const FAILED: &str = "Worker failed build, took 2.5";

fn summary(messages: &[&str]) -> Summary {
    let stamp = |message| format!("[2025-01-02 03:04:05,000][  INFO][PID:7] {message}\n");
    let log: String = ["Marking build as starting"].iter().chain(messages).map(stamp).collect();
    Registry::new().with::<Copr>().summarize(log.as_bytes()).remove(0)
}

#[test]
fn a_failed_package_points_to_the_builders_log() {
    let error = "Build failed: Backend process error: No success file => build failure";
    let job = summary(&[BUILD, "Downloading results from builder", error, FAILED]);
    assert_eq!((job.outcome, job.exit_code, job.complete), (Outcome::Failure, None, true));
    assert_eq!(job.failed_step.as_deref(), Some("remote build"));
    assert_eq!(job.see, ["builder-live.log"]);
    assert!(job.causes.is_empty());
}

#[test]
fn the_error_tells_what_kind_of_failure_it_is() {
    for (error, outcome) in [
        ("Build was canceled", Outcome::Cancelled),
        ("Backend process error: Build timeouted", Outcome::Timeout),
        ("Backend process error: createrepo failed", Outcome::Infra),
        ("Backend process error: Can't write to build.info: disk full", Outcome::Infra),
        ("Build failed: Rpm sign failed, affected rpms: ['w.rpm']", Outcome::Infra),
        ("Build failed: [Errno 28] No space left on device", Outcome::Infra),
        ("Build failed: Too long package name: www", Outcome::Failure),
    ] {
        let job = summary(&[BUILD, error, FAILED]);
        assert_eq!((job.outcome, job.causes[0].line), (outcome, 3));
    }
}

#[test]
fn a_retry_can_pass() {
    let job =
        summary(&[BUILD, "Retry #1 (on other host)", BUILD, "Worker succeeded build, took 2.5"]);
    assert_eq!((job.outcome, job.outcome_stated), (Outcome::Success, true));
    assert_eq!(job.facts["attempts"], Fact::Text("2".into()));
}

#[test]
fn a_log_without_the_workers_verdict_is_cut_off() {
    let job = summary(&[BUILD, "Checking for cancel request", "Sign done"]);
    assert_eq!((job.outcome, job.complete), (Outcome::Unknown, false));
}

#[test]
fn a_fault_after_a_good_build_blames_its_own_step() {
    for (error, step) in [
        ("Build failed: Pulp uploads of  ['w.rpm'] failed.", "publish"),
        ("Build failed: Backend process error: results.json file not found in resultdir", "finish"),
    ] {
        let job = summary(&[BUILD, "Downloading results from builder", error, FAILED]);
        assert_eq!((job.outcome, job.failed_step.as_deref()), (Outcome::Infra, Some(step)));
    }
}

#[test]
fn a_job_that_ends_without_a_result_is_the_services_fault() {
    let job = summary(&[BUILD, "Switching not-finished job state to 'failed'", FAILED]);
    assert_eq!(job.outcome, Outcome::Infra);
}

#[test]
fn an_early_log_tells_a_timeout_and_a_fault_after_the_build() {
    let expired = "builder.build error building pkg `w`: BuildError: Build timeout expired.";
    assert_eq!(summary(&[expired]).outcome, Outcome::Timeout);
    let unsigned = "failed to sign packages built from `w` with error";
    assert_eq!(summary(&["Success building w", unsigned]).outcome, Outcome::Infra);
}
