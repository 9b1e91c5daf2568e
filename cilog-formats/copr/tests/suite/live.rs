//! Summaries of `builder-live.log`.

use cilog_copr::{CoprLive, MockBuild};
use cilog_core::{Outcome, Registry, Summary};

const EXAMPLE: &str = include_str!("../../../../examples/logs/copr-live.log");
const MOCK: &str = "Running (timeout=60): unbuffer mock w.spec\nStart: run\n";
const FAILED: &str = "ERROR: Exception(w.spec) Config(c) 0 minutes 1 seconds\n\
    Start: clean chroot\nFinish: clean chroot\nCopr build error: Build failed\n";

fn summary(log: &str) -> Summary {
    Registry::new().with::<MockBuild>().with::<CoprLive>().summarize(log.as_bytes()).remove(0)
}

#[test]
fn a_packaging_error_blames_files_and_not_license() {
    let job = summary(EXAMPLE);
    assert_eq!(
        (job.format.as_str(), job.outcome, job.complete),
        ("copr-live", Outcome::Failure, true)
    );
    assert_eq!(job.failed_step.unwrap(), "%files widget-1.0-1.fc42.x86_64");
    assert_eq!(job.job.unwrap(), "widget (fedora-42-x86_64)");
}

#[test]
fn a_missing_dependency_blames_the_install_and_not_the_cleanup() {
    let install = "Start: build setup for w\nNo match for argument: g\nFinish: build setup for w\n";
    assert_eq!(
        summary(&format!("{MOCK}{install}{FAILED}")).failed_step.unwrap(),
        "build setup for w"
    );
}

#[test]
fn a_timeout_outlasts_the_closing_error() {
    let job = summary(&format!("{MOCK} !! Copr timeout => sending INT\n{FAILED}"));
    assert_eq!(job.outcome, Outcome::Timeout);
}

#[test]
fn a_captured_command_is_blamed_whole() {
    let job = summary("Running: mock -r c\nrc: 2\nStart: run\nCopr build error: x\nStart: run\n");
    assert_eq!(
        (job.steps.len(), job.exit_code, job.failed_step.unwrap()),
        (1, Some(2), "mock".into())
    );
}

#[test]
fn only_a_whole_log_passes() {
    let built = format!(
        "Version: 1.6\n{MOCK}INFO: Done(w.src.rpm) Config(c) 0 minutes 1 seconds\nFinish: run\n"
    );
    assert_eq!(summary(&built).outcome, Outcome::Unknown);
    assert_eq!(summary(&built.replace("1.6", "0.38")).outcome, Outcome::Success);
    let whole = format!("{built}Running RPMResults tool\nRPMResults finished\n");
    assert_eq!(summary(&whole).outcome, Outcome::Success);
}

#[test]
fn mock_in_another_system_is_not_claimed() {
    let log = "$ mock w.spec\nStart: run\nMock Version: 6.1\nbuilding\npacking\nuploading\n";
    assert_eq!(summary(log).format, "plain");
}

#[test]
fn only_the_builders_own_traceback_ends_the_build() {
    for (program, error, outcome) in [
        ("copr-rpmbuild", "OSError: disk full", Outcome::Failure),
        ("copr-rpmbuild", "KeyboardInterrupt", Outcome::Cancelled),
        ("widget", "KeyboardInterrupt", Outcome::Unknown),
    ] {
        let job = summary(&format!(
            "Logging PID: 7\nRunning: git clone w\nrc: 0\nTraceback (most recent call last):\n  \
             File \"/usr/bin/{program}\", line 9, in main\n{error}\n"
        ));
        assert_eq!(job.outcome, outcome);
    }
}

#[test]
fn a_network_error_after_a_command_counts_if_nothing_follows() {
    let log = "Logging PID: 7\nRunning: git clone w\nrc: 0\nNetwork error: refused\n";
    assert_eq!(summary(log).outcome, Outcome::Failure);
    assert_eq!(summary(&format!("{log}{MOCK}")).outcome, Outcome::Unknown);
}

#[test]
fn a_package_that_prints_the_builders_error_can_pass() {
    let end = "Running RPMResults tool\nRPMResults finished\n";
    assert_eq!(summary(&format!("{MOCK}Copr build error: x\n{end}")).outcome, Outcome::Success);
}
