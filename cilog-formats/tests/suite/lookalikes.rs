//! Logs that one format could take from another.

#![cfg(all(feature = "azure", feature = "gha", feature = "gitlab", feature = "travis"))]

fn format(log: &str) -> &'static str {
    cilog_formats::registry()
        .detect(log.replace('@', "2025-01-02T03:04:05.0000000Z ").as_bytes())
        .name()
}

#[test]
fn the_shared_stamp_and_tags_alone_are_githubs() {
    assert_eq!(format("@building\n@##[group]Tests\n@##[error]1 failed\n"), "gha");
}

#[test]
fn a_section_is_azures_unless_github_named_it() {
    assert_eq!(format("@##[section]Starting: Build\n@building\n"), "azure");
    assert_eq!(format("@##[section]Starting: Request a runner to run this job\n"), "gha");
}

#[test]
fn a_numbered_stream_is_gitlabs() {
    assert_eq!(format("2025-01-02T03:04:05.000000Z 01O building\n"), "gitlab");
}

#[test]
fn a_terminal_session_is_no_ci_log() {
    assert_eq!(format("$ make\nERROR: no rule\n"), "plain");
    assert_eq!(format("$ make\nversion: 2\n"), "plain");
}

#[test]
fn a_prefix_that_other_programs_write_claims_no_log() {
    let lines = [
        "2025-01-02 03:04:05,678 - shop.cart - INFO - started",
        "[09:14:02.118] started",
        "[123 ms] started",
        "[main 2025-01-02T03:04:05.678Z] started",
    ];
    for line in lines {
        assert_eq!(
            cilog_formats::registry().detect(format!("{line}\n").repeat(3).as_bytes()).name(),
            "plain",
            "{line}"
        );
    }
}
