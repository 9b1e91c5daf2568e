//! Summaries of mock's three logs.

use cilog_copr::{CoprLive, MockBuild, MockRoot, MockState};
use cilog_core::{Format, Outcome, Registry, Summary};

const BUILD: &str = include_str!("../../../../examples/logs/mock-build.log");
const ROOT: &str = include_str!("../../../../examples/logs/mock-root.log");
const STATE: &str = include_str!("../../../../examples/logs/mock-state.log");

fn summary(log: &str) -> Summary {
    let registry = Registry::new().with::<CoprLive>().with::<MockBuild>().with::<MockRoot>();
    registry.with::<MockState>().summarize(log.as_bytes()).remove(0)
}

#[test]
fn the_examples_are_detected_and_parse() {
    assert_eq!(
        [BUILD, ROOT, STATE].map(|log| summary(log).format),
        ["mock-build", "mock-root", "mock-state"]
    );
    assert!(MockRoot::entries(ROOT).all(|it| it.record.is_some()));
    assert!(MockState::entries(STATE).all(|it| it.record.is_some()));
}

#[test]
fn a_packaging_error_blames_files() {
    let job = summary(BUILD);
    assert_eq!((job.outcome, job.exit_code), (Outcome::Failure, Some(1)));
    assert_eq!(job.failed_step.unwrap(), "%files widget-1.0-1.fc42.x86_64");
}

#[test]
fn only_the_binary_build_can_pass() {
    let outcome = |mode, code| {
        let command =
            format!("Executing command: ['/usr/bin/rpmbuild {mode} w.spec'] with env {{}}");
        summary(&format!("{command}\nChild return code was: {code}\n")).outcome
    };
    assert_eq!(outcome("-bs", 0), Outcome::Unknown);
    assert_eq!(outcome("-br", 11), Outcome::Unknown);
    assert_eq!(outcome("-bb", 11), Outcome::Failure);
    assert_eq!(outcome("-bb", 0), Outcome::Success);
}

#[test]
fn only_the_package_manager_fails_a_root_log() {
    assert_eq!(summary(ROOT).failed_step.unwrap(), "builddep");
    assert_eq!(summary("DEBUG util.py:1:  Child return code was: 6\n").outcome, Outcome::Unknown);
}

#[test]
fn states_are_timed_and_give_no_outcome() {
    let job = summary(STATE);
    assert_eq!((job.outcome, job.steps[0].seconds), (Outcome::Unknown, Some(1.0)));
}

#[test]
fn the_logs_of_dnf_and_of_python_programs_are_not_claimed() {
    for log in
        ["2025-01-02T03:04:05Z INFO Installed: w\n", "2025-01-02 03:04:05,678 - app - INFO - up\n"]
    {
        assert_eq!(summary(log).format, "plain");
    }
}
