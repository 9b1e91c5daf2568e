//! The typed values of Taskcluster's lines, and the shapes that mislead.

use std::time::Duration;

use cilog_core::{Format, Record};
use cilog_taskcluster::{
    Level, Line, MemoryMeasure, Message, MountMessage, MozharnessMessage, OutputLine, Status,
    Taskcluster, WorkerLevel, WorkerLine, WorkerMessage,
};

macro_rules! assert_matches {
    ($value:expr, $($pattern:tt)+) => {{
        let value = $value;
        assert!(matches!(&value, $($pattern)+), "{value:?}");
    }};
}

fn worker(text: &str) -> WorkerLine<'_> {
    match Line::parse(text) {
        Ok(Line::Worker(line)) => line,
        other => panic!("not the worker's: {other:?}"),
    }
}

fn output(text: &str) -> OutputLine<'_> {
    match Line::parse(text) {
        Ok(Line::Output(line)) => line,
        other => panic!("not output: {other:?}"),
    }
}

fn says(text: &str) -> WorkerMessage<'_> {
    WorkerMessage::parse(text).unwrap()
}

fn mozharness(text: &str) -> (Level, MozharnessMessage<'_>) {
    match output(text).message {
        Message::Mozharness { level, message, .. } => (level, message),
        other => panic!("not mozharness's: {other:?}"),
    }
}

#[test]
fn both_workers_stamp_the_same_time() {
    let generic = worker("[taskcluster 2025-01-02T03:04:05.678Z] === Task Starting ===");
    let docker = worker("[taskcluster 2025-01-02 03:04:05.678Z] === Task Starting ===");
    assert!(generic.time.is_some());
    assert!(matches!(generic.message, WorkerMessage::TaskStarting { .. }));
    assert_eq!(generic, docker);
}

#[test]
fn run_task_has_four_spellings_of_a_stamp() {
    let expected = output("[vcs 2025-01-02T03:04:05Z] a").time;
    assert!(expected.is_some());
    for ending in [".000000Z", ".000Z", ".000+00:00"] {
        let text = format!("[vcs 2025-01-02T03:04:05{ending}] a");
        assert_eq!((output(&text).section, output(&text).time), (Some("vcs"), expected));
    }
}

#[test]
fn an_impossible_date_leaves_the_line_as_text() {
    for text in ["[task 2025-13-02T03:04:05Z] a", "[taskcluster 2025-13-02T03:04:05Z] a"] {
        assert_eq!(output(text).message, Message::Text(text));
    }
}

#[test]
fn an_empty_message_may_lose_its_space() {
    assert_eq!(output("[task 2025-01-02T03:04:05Z]").message, Message::Text(""));
    assert_eq!(worker("[taskcluster:error]").message, WorkerMessage::Notice(""));
    assert_eq!(mozharness("03:04:05     INFO -").1, MozharnessMessage::Text(""));
}

#[test]
fn a_marker_glued_to_output_is_the_workers() {
    let line = worker("50%\rlinking [2/9][taskcluster:error] Aborting task...");
    assert_eq!(line.unterminated, Some("50%\rlinking [2/9]"));
    assert_eq!(line.level, Some(WorkerLevel::Error));
    assert!(matches!(line.message, WorkerMessage::Aborting { .. }));
}

#[test]
fn a_log_that_the_task_prints_is_output() {
    for prefix in [
        "    ",
        "[task 2025-01-02T03:04:05Z] ",
        "[vcs 2025-01-02T03:04:05Z] ",
        "03:04:05     INFO - ",
    ] {
        let text = format!("{prefix}[taskcluster:error] exit status 1");
        assert_matches!(Line::parse(&text), Ok(Line::Output(_)));
    }
}

#[test]
fn the_workers_words_need_its_prefix() {
    assert_eq!(output("exit status 1").message, Message::Text("exit status 1"));
}

#[test]
fn errors_of_2015_are_marked_after_the_bracket() {
    let line =
        worker("[taskcluster] Error: Task timeout after 90 seconds. Force killing container.");
    assert_eq!((line.level, line.time), (Some(WorkerLevel::Error), None));
    assert_matches!(line.message, WorkerMessage::TaskTimedOut { limit, .. } if limit.as_secs() == 90);
}

#[test]
fn unsuccessful_is_not_successful() {
    assert_matches!(
        says("Unsuccessful task run with exit code: -1 completed in 2.5 seconds"),
        WorkerMessage::TaskCompleted { status: Status::Failure, exit_code: -1, took, .. } if took.as_millis() == 2500
    );
}

#[test]
fn the_result_block_has_any_indent() {
    assert_matches!(
        says("   Exit Code: 3221225477"),
        WorkerMessage::CommandExited { exit_code: 3_221_225_477, .. }
    );
    assert_matches!(says("Kernel Time: 720µs"), WorkerMessage::KernelTime { took, .. } if took.as_micros() == 720);
    assert_matches!(
        says("      Result: SUCCEEDED"),
        WorkerMessage::CommandFinished { status: Status::Success, .. }
    );
}

#[test]
fn memory_is_in_bytes() {
    assert_matches!(
        says("  Peak System Memory Used: 1.50 KiB"),
        WorkerMessage::SystemMemory { measure: MemoryMeasure::PeakUsed, bytes: 1536, .. }
    );
}

#[test]
fn an_uploaded_path_may_hold_spaces() {
    assert_matches!(
        says(
            r#"Uploading artifact public/a b from file C:\tea with milk with content encoding "gzip", mime type "text/plain" and expiry 2026-01-02T03:04:05.678Z"#
        ),
        WorkerMessage::FileUpload {
            name: "public/a b",
            path: r"C:\tea with milk",
            encoding: Some("gzip"),
            ..
        }
    );
}

#[test]
fn a_mount_names_its_origin() {
    assert_matches!(
        says("[mounts] Downloading task Ab-3_d artifact public/sdk.zip to downloads/a1"),
        WorkerMessage::Mount { message: MountMessage::MountDownloading { origin, path: "downloads/a1", .. }, .. }
            if (origin.task_id, origin.artifact, origin.url) == (Some("Ab-3_d"), Some("public/sdk.zip"), None)
    );
}

#[test]
fn a_failed_download_says_when_it_is_retried() {
    assert_matches!(
        says(r#"Error downloading "a.tar" from task ID "Ab3". Error: aborted Next Attempt in: 1500.00 ms."#),
        WorkerMessage::ImageDownloadFailed { reason: "Error: aborted", retry_in, .. }
            if *retry_in == Some(Duration::from_millis(1500))
    );
}

#[test]
fn a_converted_definition_keeps_its_nesting() {
    assert_matches!(
        says("  metadata:"),
        WorkerMessage::DefinitionField { indent: 2, name: "metadata", value: None, .. }
    );
    assert_matches!(
        says("    name: lint"),
        WorkerMessage::DefinitionField { indent: 4, value: Some("lint"), .. }
    );
    assert_matches!(says("    - 72"), WorkerMessage::DefinitionItem { indent: 4, value: "72", .. });
    assert_matches!(says("      exit_code=$?"), WorkerMessage::Notice(_));
}

#[test]
fn glued_fetches_keep_the_later_message() {
    assert_matches!(
        output("Downloading https://example.com/a.zipattempt 1/5").message,
        Message::FetchDownloading {
            url: "https://example.com/a.zip",
            path: None,
            glued: Some("attempt 1/5"),
            ..
        }
    );
}

#[test]
fn a_url_ends_where_the_next_begins() {
    assert_matches!(
        output("Verified size of https://example.com/ahttps://example.com/b resolved").message,
        Message::FetchVerified { url: "https://example.com/a", glued: Some(_), .. }
    );
}

#[test]
fn other_tools_words_are_no_fetches() {
    for text in [
        "Removing libfoo (1.2) ...",
        "Downloading https://example.com/a.whl (2 kB)",
        "attempt 1/3 failed",
    ] {
        assert_eq!(output(text).message, Message::Text(text));
    }
}

#[test]
fn a_checkout_names_its_commit() {
    assert_matches!(
        output("TinderboxPrint:<a href=https://example.com/rev/0a1b2c3 title='Built from widget revision 0a1b2c3'>0a1b2c3</a>").message,
        Message::CheckedOut { repository: "widget", commit: "0a1b2c3", .. }
    );
}

#[test]
fn mozharness_steps_sit_inside_run_task() {
    assert_matches!(
        mozharness(
            "[task 2025-01-02T03:04:05Z] 03:04:05     INFO - [mozharness: 2025-01-02 03:04:05.678901Z] Finished build step (failed)"
        ),
        (
            Level::Info,
            MozharnessMessage::StepFinished {
                at: Some(_),
                name: "build",
                status: Status::Failure,
                ..
            }
        )
    );
}

#[test]
fn test_results_stay_text() {
    assert_eq!(
        mozharness("03:04:05  WARNING -  TEST-UNEXPECTED-FAIL | a | b"),
        (Level::Warning, MozharnessMessage::Text(" TEST-UNEXPECTED-FAIL | a | b"))
    );
}

#[test]
fn perfherder_data_opens_the_innermost_text() {
    for tag in ["", " ", "PID 42 | ", " GECKO(42) | "] {
        let text = format!(r#"03:04:05     INFO - {tag}PERFHERDER_DATA: {{"suites": []}}"#);
        assert_matches!(mozharness(&text).1, MozharnessMessage::PerfherderData { .. });
    }
    assert_matches!(output("PERFHERDER_DATA: {}").message, Message::PerfherderData { .. });
    assert_matches!(output("echo PERFHERDER_DATA: {}").message, Message::Text(_));
    assert_matches!(output(r#"PERFHERDER_DATA: {"suites": ["#).message, Message::Text(_));
}

#[test]
fn endless_nesting_is_an_error_and_no_overflow() {
    let text = format!("PERFHERDER_DATA: {}", "{".repeat(1_000_000));
    assert!(Line::parse(&text).is_err());
}

#[test]
#[ignore = "reads ../shared"]
fn the_sample_has_249_records() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/samples/taskcluster.log");
    let bytes = std::fs::read(path).unwrap();
    let text = Taskcluster::clean(&bytes);
    assert_eq!(Taskcluster::entries(&text).count(), 249);
    assert!(Taskcluster::entries(&text).all(|entry| entry.record.is_some()));
}
