//! The typed values of a job log, and the odd shapes that its lines take.

use std::time::Duration;

use cilog_core::{Format, Record};
use cilog_gha::{Gha, Line, Message, StepResult};
use serde_json::{Value, json};

const STAMP: &str = "2025-01-02T03:04:05.6789012Z";
const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";

/// The entries of `log` as JSON, with each `@@` in it a timestamp.
fn entries(log: &str) -> Vec<Value> {
    let log = log.replace("@@", STAMP);
    let text = Gha::clean(log.as_bytes());
    Gha::entries(&text).map(|entry| serde_json::to_value(entry).unwrap()).collect()
}

fn column(log: &str, key: &str) -> Value {
    entries(log).iter().map(|entry| entry[key].clone()).collect()
}

#[track_caller]
fn check(message: &str, kind: &str, fields: Value) {
    let entry = &entries(&format!("@@ {message}"))[0];
    assert_eq!((&entry["kind"], &entry["fields"]), (&json!(kind), &fields));
    assert_eq!(entry["text"], message);
}

#[test]
fn time_keeps_all_seven_decimals() {
    assert_eq!(column("@@ hi", "time"), json!(["2025-01-02T03:04:05.678901200Z"]));
}

#[test]
fn other_stamps_and_impossible_dates_are_refused() {
    assert!(Line::parse("2025-01-02T03:04:05.678Z hi").is_err());
    assert!(Line::parse("2025-13-02T03:04:05.6789012Z hi").is_err());
    assert!(Line::parse("2025-01-02T03:04:05.6789012Zhi").is_err());
}

#[test]
fn unstamped_lines_continue_a_record() {
    let log = "@@ ##[error]one\n\n##[group]two\n@@ three";
    assert_eq!(column(log, "line"), json!([1, 4]));
    assert_eq!(entries(log)[0]["fields"]["message"], "one\n\n##[group]two");
}

#[test]
fn empty_message_needs_no_space() {
    assert_eq!(column("@@\n@@ \n@@\nmore\n@@", "text"), json!(["", "", "\nmore", ""]));
}

#[test]
fn boms_crlf_and_colour_are_not_content() {
    let log = "\u{feff}@@ with:\r\n\u{feff}@@ \x1b[36;1mmake\x1b[0m\r\n@@ a\0b";
    assert_eq!(column(log, "text"), json!(["with:", "make", "ab"]));
}

#[test]
fn blanks_and_a_fence_may_follow_a_message() {
    assert_eq!(
        column("@@ Cleaning up orphan processes \n\n```", "kind"),
        json!(["orphan_cleanup"])
    );
}

#[test]
fn exit_code_may_be_negative_or_masked() {
    for (code, value) in
        [("101", json!(101)), ("-1073741819", json!(-1073741819)), ("***0***", json!(null))]
    {
        let message = format!("##[error]Process completed with exit code {code}.");
        check(&message, "process_exited", json!({"exit_code": value}));
    }
}

#[test]
fn exit_code_that_overflows_is_a_plain_error() {
    let message = "Process completed with exit code 99999999999999999999.";
    check(&format!("##[error]{message}"), "error", json!({"message": message}));
}

#[test]
fn an_exit_code_of_windows_may_be_unsigned() {
    let text = "##[error]Process completed with exit code 3221225477.";
    check(text, "process_exited", json!({"exit_code": 3_221_225_477_u32}));
}

#[test]
fn timeouts_give_what_they_state() {
    let named = json!({"background": false, "name": "It's slow", "limit": 900.0});
    check(
        "##[error]The action 'It's slow' has timed out after 15 minutes.",
        "step_timed_out",
        named,
    );
    let bare = json!({"background": false, "name": null, "limit": null});
    check("##[error]The action has timed out.", "step_timed_out", bare);
}

#[test]
fn other_endings() {
    let fields = json!({"command": "make", "exit_code": 2});
    check("##[error]The process 'make' failed with exit code 2", "program_failed", fields);
    check("##[error]A task was canceled.", "cancelled", json!({}));
    check(
        "##[error]Operating system is shutting down for computer 'b7'",
        "runner_shutdown",
        json!({"host": "b7"}),
    );
}

#[test]
fn only_run_groups_head_a_step() {
    check("##[group]Run make all", "run", json!({"command": "make all"}));
    check("##[group]Runner Image", "group", json!({"title": "Runner Image"}));
    check("##[group]", "group", json!({"title": ""}));
}

#[test]
fn runner_and_action_commands_differ() {
    check("##[command]docker ps", "runner_command", json!({"command": "docker ps"}));
    check("[command]git gc", "action_command", json!({"command": "git gc"}));
}

#[test]
fn lookalikes_are_text() {
    for text in [
        "##[other]x",
        "##[\\end-action id=a]",
        "echo ::error::x",
        "::vec::Vec",
        "shell: bash",
        "with: care",
    ] {
        assert_eq!(Message::parse(text).unwrap(), Message::Text(text));
    }
}

#[test]
fn only_action_markers_are_decoded() {
    let fields = json!({"name": "a;b] 5% %3B", "id": "x.y"});
    check("##[start-action display=a%3Bb%5D 5% %253B;id=x.y]", "inner_step_started", fields);
    check("##[warning]a%0Ab", "warning", json!({"message": "a%0Ab"}));
}

#[test]
fn inner_step_has_two_results_and_a_duration() {
    let text = "##[end-action id=x;outcome=failure;conclusion=success;duration_ms=1250]";
    let Ok(Message::InnerStepFinished { outcome, conclusion, took, .. }) = Message::parse(text)
    else {
        panic!("not an inner step's end");
    };
    assert_eq!(
        (outcome, conclusion, took),
        (StepResult::Failure, StepResult::Success, Duration::from_millis(1250))
    );
    let fields = json!({"id": "x", "outcome": "failure", "conclusion": "success", "took": 1.25});
    check(text, "inner_step_finished", fields);
}

#[test]
fn action_commit_may_be_absent_or_masked() {
    for (tail, commit) in [
        (format!(" (SHA:{COMMIT})"), Some(COMMIT)),
        (" (SHA:0a***2)".into(), None),
        ("".into(), None),
    ] {
        let fields = json!({"name": "a/b", "reference": "v2", "commit": commit});
        check(&format!("Download action repository 'a/b@v2'{tail}"), "download_action", fields);
    }
}

#[test]
fn checkout_gives_repository_and_commit() {
    check("Syncing repository: a/b", "checkout", json!({"repository": "a/b"}));
    check(COMMIT, "commit_hash", json!({"commit": COMMIT}));
    check(&format!("'{COMMIT}'"), "commit_hash", json!({"commit": COMMIT}));
    check(&format!("Commit: {COMMIT}"), "component_commit", json!({"commit": COMMIT}));
    check(&"ab".repeat(32), "text", json!({}));
}

#[test]
fn artifact_size_exceeds_32_bits() {
    let fields = json!({"name": "a (b)", "id": "7", "bytes": 5_000_000_000_u64, "sha256": null});
    check("- a (b) (ID: 7, Size: 5000000000)", "artifact_listed", fields);
}

#[test]
fn input_may_be_empty_or_span_lines() {
    check("  TAG:", "key_value", json!({"name": "TAG", "value": ""}));
    check("  paths: a\nb", "key_value", json!({"name": "paths", "value": "a\nb"}));
}

#[test]
fn set_up_facts() {
    check("Runner name: 'it's mine'", "runner_name", json!({"name": "it's mine"}));
    check(
        "Requested labels: linux, arm64",
        "requested_labels",
        json!({"labels": ["linux", "arm64"]}),
    );
    let starting = json!({"name": "db", "healthy": false, "wait": 4.0});
    check(
        "db service is starting, waiting 4 seconds before checking again.",
        "service_health",
        starting,
    );
    check("Removed matchers: 'a', 'b'", "matchers_removed", json!({"names": ["a", "b"]}));
    check("Issues: write", "permission", json!({"scope": "Issues", "access": "write"}));
}

#[test]
fn example_log_parses_and_fails() {
    let log = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../examples/logs/gha.log"
    ))
    .unwrap();
    let messages: Vec<_> = Gha::entries(&log).map(|entry| entry.record.unwrap().message).collect();
    assert!(
        messages
            .iter()
            .any(|message| matches!(message, Message::ProcessExited { exit_code: Some(101), .. }))
    );
    assert!(matches!(messages.last(), Some(Message::OrphanCleanup { .. })));
}

#[test]
#[ignore = "reads ../shared"]
fn sample_has_292_records_and_none_unparsed() {
    let bytes =
        std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/samples/gha.log"))
            .unwrap();
    let text = Gha::clean(&bytes);
    let parsed: Vec<_> = Gha::entries(&text).map(|entry| entry.record.is_some()).collect();
    assert_eq!(parsed, [true; 292]);
}
