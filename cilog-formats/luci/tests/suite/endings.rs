//! The ways in which a build ends, and the facts about what it built.

use cilog_core::{Fact, Outcome, Registry, Summary};
use cilog_luci::{Luci, LuciAnnotations, LuciBb, LuciGo};

fn summary(log: &str) -> Summary {
    let registry = Registry::new().with::<Luci>().with::<LuciAnnotations>().with::<LuciGo>();
    registry.with::<LuciBb>().summarize(log.as_bytes()).remove(0)
}

/// Each record is a level's letter and a message.
fn bbagent(records: &[&str]) -> Summary {
    let frame = |record: &&str| {
        let (level, message) = record.split_at(1);
        format!("[{level}2025-01-02T03:04:05.000000Z 4 0 a.go:1]{message}\n")
    };
    summary(&records.iter().map(frame).collect::<String>())
}

const NO_STATUS: &str = "I Final build status from subprocess: STATUS_UNSPECIFIED";
const FAILURE: &str = "I Final build status from subprocess: FAILURE";
const DIED: &str = "I Subprocess error: waiting for luciexe: signal: killed";
const EXITING: &str = "I Returning exit code from user subprocess: -1";
const UNREPORTED: &str = "E Failed to update Buildbucket due to an outage";
const BUILD: &str = "http://builds.example.com/build/7 FAILURE   'w/ci/linux'\n";

#[test]
fn a_program_that_dies_without_a_status_is_the_services_fault() {
    assert_eq!(bbagent(&[NO_STATUS, DIED, EXITING]).outcome, Outcome::Infra);
    assert_eq!(bbagent(&[FAILURE, DIED, EXITING]).outcome, Outcome::Failure);
}

#[test]
fn a_success_does_not_outlast_the_programs_death() {
    let success = "I Final build status from subprocess: SUCCESS";
    assert_eq!(bbagent(&[success, DIED, EXITING]).outcome, Outcome::Infra);
}

#[test]
fn what_stops_the_program_comes_before_its_death() {
    for (record, outcome) in [
        ("W got SoftDeadline event TimeoutEvent", Outcome::Timeout),
        ("W got SoftDeadline event InterruptEvent", Outcome::Cancelled),
        ("I The build is in the cancel process, cancel time is noon.", Outcome::Cancelled),
    ] {
        let job = bbagent(&[record, NO_STATUS, DIED, EXITING]);
        assert_eq!((job.outcome, job.causes[0].line), (outcome, 1));
    }
    let timed_out = "I Subprocess error: luciexe process timed out";
    assert_eq!(bbagent(&[NO_STATUS, timed_out]).outcome, Outcome::Timeout);
}

#[test]
fn an_error_at_which_bbagent_gives_up_is_the_services_fault() {
    for error in [
        "E could not invoke luciexe: no such file",
        "E Failure in installing user packages: no such package",
        UNREPORTED,
    ] {
        let job = bbagent(&[error]);
        assert_eq!((job.outcome, job.causes[0].line), (Outcome::Infra, 1));
    }
    assert_eq!(bbagent(&[FAILURE, UNREPORTED]).outcome, Outcome::Failure);
}

#[test]
fn bbagents_input_names_the_commit() {
    let input = r#"{"build": {"input": {"gitiles_commit": {"id": "0a1b2c3"}}}}"#;
    let job = bbagent(&[&format!("I Input args:\n{input}")]);
    assert_eq!(job.facts["commit"], Fact::Text("0a1b2c3".into()));
}

#[test]
fn a_builds_details_tell_a_timeout_from_a_lack_of_machines() {
    for (details, outcome) in [
        (r#"{"timeout": {}}"#, Outcome::Timeout),
        (r#"{"timeout": {}, "resourceExhaustion": {}}"#, Outcome::Infra),
    ] {
        let job = summary(&format!(
            "[01:00:00.000] Build:\n{{\"status\": \"INFRA_FAILURE\", \"statusDetails\": {details}}}\n\
             [01:00:00.000] Invocation finished in 20s with status FAILED\n"
        ));
        assert_eq!(job.outcome, outcome);
    }
}

#[test]
fn losing_track_of_a_build_is_the_schedulers_fault() {
    let job = summary(
        "[01:00:00.000] Fatal error when handling timer, aborting invocation - no such build\n\
         [01:00:00.000] Invocation finished in 20s with status FAILED\n",
    );
    assert_eq!((job.outcome, job.causes[0].line), (Outcome::Infra, 1));
}

#[test]
fn a_steps_timeout_outlasts_the_cancel_that_follows() {
    let job = summary(
        "Step had exit code: -15 (a.k.a. 0xFFFFFFF1)\nStep timed out.\nStep was canceled.\n",
    );
    assert_eq!(job.outcome, Outcome::Timeout);
}

#[test]
fn every_spelling_of_a_commit_gives_its_hash_and_ref() {
    for link in ["https://crrev.com/", "https://git.example.com/w/+/"] {
        for hash in ["0a".repeat(20), "0a".repeat(32)] {
            let job = summary(&format!("{BUILD}Commit: {link}{hash} on refs/heads/next\n"));
            assert_eq!(job.facts["commit"], Fact::Text(hash));
            assert_eq!(job.facts["ref"], Fact::Text("refs/heads/next".into()));
        }
    }
}

#[test]
fn a_summarys_prose_stays_in_it() {
    let job = summary(&format!("{BUILD}Summary: no luck\nCreated no files\nBy: the linker\n"));
    assert_eq!((job.problems[0].last_line, job.facts.get("triggered_by")), (4, None));
}
