//! The Scheduler's records: their values, and where one ends and the next begins.

use std::time::Duration;

use cilog_core::{Format, Record, Registry};
use cilog_luci::BuildState;
use cilog_luci::Luci;
use cilog_luci::scheduler::{Buildbucket, Gitiles, Line, Message, Proto, Status, UrlFetch};
use serde_json::Value;

/// Asserts that a message, once stamped, fits a pattern.
macro_rules! assert_reads {
    ($text:expr, $($pattern:tt)+) => {{
        let text = format!("[09:14:02.118] {}", $text);
        let message = Line::parse(&text).unwrap().message;
        assert!(matches!(&message, $($pattern)+), "{message:?}");
    }};
}

fn messages(log: &str) -> Vec<Message<'_>> {
    Luci::entries(log).map(|entry| entry.record.expect(entry.text).message).collect()
}

fn ended_build<'a>(message: &Message<'a>) -> Proto<'a> {
    match message {
        Message::Buildbucket(Buildbucket::BuildEnded { proto, .. }) => proto.clone(),
        other => panic!("{other:?}"),
    }
}

fn decoded(proto: Proto<'_>) -> Value {
    proto.json.unwrap().decode().unwrap()
}

fn assert_is_a_failed_build(log: &str, records: usize) {
    let messages = messages(log);
    assert_eq!(messages.len(), records);
    assert!(!messages.iter().any(|message| matches!(message, Message::Text(_))));
    assert_eq!(decoded(ended_build(&messages[records - 2]))["status"], "FAILURE");
    assert!(matches!(messages[records - 1], Message::Finished { status: Status::Failed, .. }));
}

#[test]
fn example_log() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/logs/luci.log");
    assert_is_a_failed_build(&std::fs::read_to_string(path).unwrap(), 18);
}

#[test]
#[ignore = "reads ../shared"]
fn sample_log() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/samples/luci-scheduler.log");
    assert_is_a_failed_build(&std::fs::read_to_string(path).unwrap(), 20);
}

#[test]
fn fragment_is_detected() {
    let registry = Registry::new().with::<Luci>();
    assert_eq!(registry.detect(b"}\n}\n}\n[09:14:02.118] Build status: STARTED\n").name(), "luci");
}

#[test]
fn stamp_is_a_time_of_day() {
    let time = Line::parse("[23:59:58.120] No changes detected").unwrap().time.unwrap();
    assert_eq!(time.since_midnight(), Duration::from_millis(86_398_120));
    for other in ["[24:61:00.000] a", "[09:14:02] a", "[09:14:02.1180] a", "[09:14:02.118]a", "a"] {
        assert!(Line::parse(other).is_err(), "{other}");
    }
}

#[test]
fn trailing_blanks_may_be_there_or_not() {
    assert!(matches!(messages("[09:14:02.118]")[..], [Message::Text("")]));
    assert_reads!("Starting the invocation (attempt 12)  ", Message::Starting { attempt: 12, .. });
    assert_reads!("Emitting a trigger a b ", Message::TriggerEmitted { trigger: "a b", .. });
    assert_reads!(
        "Failed to initialize task controller -",
        Message::ControllerError { reason: "", .. }
    );
}

#[test]
fn unknown_wording_is_text() {
    assert_reads!("Starting the invocation (attempt 1) again", Message::Text(_));
    assert_reads!("Invocation finished in 1s with status RUNNING", Message::Text(_));
    assert_reads!("404 refs\nwere not found", Message::Text(_));
}

#[test]
fn go_durations() {
    for (text, expected) in [
        ("0", Some(Duration::ZERO)),
        ("1.5µs", Some(Duration::from_nanos(1500))),
        ("20ms", Some(Duration::from_millis(20))),
        ("26h0m1.000000007s", Some(Duration::new(93_601, 7))),
        ("-3ms", None),
    ] {
        assert_reads!(
            format!("Invocation finished in {text} with status OVERRUN"),
            Message::Finished { took, status: Status::Overrun, .. } if *took == expected
        );
    }
}

#[test]
fn timer_id_splits_from_the_right() {
    let log = "[09:14:02.118] Scheduling timer \"a \\\"b\\\"\" (w/x (y):7:9001:2:0) after 3m\n\
               [09:17:02.118] Ignoring timer \"a \\\"b\\\"\" (w/x (y):7:9001:2:0)...";
    let [Message::TimerScheduled { timer, delay, .. }, Message::TimerIgnored { timer: later, .. }] =
        &messages(log)[..]
    else {
        panic!("{:?}", messages(log))
    };
    assert_eq!((timer.name, timer.job, timer.invocation), (r#"a \"b\""#, "w/x (y):7", "9001"));
    assert_eq!((timer.mutation, timer.index, delay.as_secs()), (2, 0, 180));
    assert_eq!(timer, later);
}

#[test]
fn dispatched_jobs_are_indented_records() {
    assert_reads!(
        "  widgets/Linux (debug)",
        Message::DispatchedTo { job: "widgets/Linux (debug)", .. }
    );
    assert_reads!("widgets/Linux (debug)", Message::Text(_));
}

#[test]
fn error_spans_lines() {
    let log = "[09:14:02.118] Failed to fetch build - a - b\nc\n[09:14:02.119] Too many attempts, giving up\n";
    assert!(matches!(
        messages(log)[..],
        [
            Message::Buildbucket(Buildbucket::BuildFetchError { reason: "a - b\nc", .. }),
            Message::GaveUp { .. }
        ]
    ));
}

#[test]
fn build_status_is_not_the_build() {
    assert_reads!(
        "Build status: STARTED",
        Message::Buildbucket(Buildbucket::BuildStatus { status: BuildState::Started, .. })
    );
}

#[test]
fn unindented_json_outlasts_its_inner_braces() {
    let log = "[09:14:02.118] Build:\n{\n\"input\": {\n\"status\": \"}\"\n}\n,\"status\": \"CANCELED\"\n}\n```\n";
    assert_eq!(decoded(ended_build(&messages(log)[0]))["status"], "CANCELED");
}

#[test]
fn marshal_error_in_place_of_json() {
    let proto = ended_build(
        &messages("[09:14:02.118] Build:\n<failed to marshal proto to JSON: bad <nil>>")[0],
    );
    assert_eq!((proto.json, proto.marshal_error), (None, Some("bad <nil>")));
}

#[test]
fn cut_inside_json() {
    let log = "[09:14:02.118] Build:\n{\n\"input\": {\n--- the log has been cut here ---\n}\n}\n\
               [09:14:02.119] No changes detected";
    let messages = messages(log);
    assert_eq!(ended_build(&messages[0]).json, None);
    assert!(matches!(
        messages[1..],
        [Message::Cut { tail: Some("}\n}"), .. }, Message::Gitiles(_)]
    ));
}

#[test]
fn cut_at_the_end() {
    let log = "[09:14:02.118] Invocation fini\n--- the log has been cut here ---\n";
    assert!(matches!(
        messages(log)[..],
        [Message::Text("Invocation fini"), Message::Cut { tail: None, .. }]
    ));
}

#[test]
fn triage_preamble() {
    let dashes = "-".repeat(39);
    for (lines, expected) in [("one\n[012 ms] two\n", Some("one\n[012 ms] two")), ("", None)] {
        let log = format!(
            "Debug output from the triage procedure:\n{dashes}\n{lines}{dashes}\n\n\
             Debug output from the invocation itself:\n[09:14:02.118] Invocation initiated\n"
        );
        assert!(matches!(
            messages(&log)[..],
            [Message::Triage { output, .. }, Message::InvocationHeading { .. }, Message::Queued { .. }] if output == expected
        ));
        assert_eq!(Luci::entries(&log).next().unwrap().record.unwrap().time, None);
    }
}

#[test]
fn ref_patterns_hold_brackets() {
    assert_reads!(
        "Repo: https://example.com/w, Refs: [regexp:v[0-9] regexp:r[12]]",
        Message::Gitiles(Gitiles::Polling { url: "https://example.com/w", refs, .. })
            if refs == &["regexp:v[0-9]", "regexp:r[12]"]
    );
    assert_reads!(
        "The following configured refs didn't match a single actual ref: [\"a\" \"b\"]\nc\nd\ne",
        Message::Gitiles(Gitiles::RefsUnmatched { refs, .. }) if refs == &["a", "b"]
    );
}

#[test]
fn ref_changes() {
    assert_reads!(
        "Ref main updated: 0a1b => 2c3d",
        Message::Gitiles(Gitiles::RefUpdated {
            name: "main",
            old_commit: "0a1b",
            commit: "2c3d",
            ..
        })
    );
    assert_reads!(
        "Ref main: deleted",
        Message::Gitiles(Gitiles::RefNotice { name: "main", message: "deleted", .. })
    );
    assert_reads!(
        "2 changed refs processed, 7 refs not yet examined",
        Message::Gitiles(Gitiles::RefsPostponed { processed: 2, remaining: 7, .. })
    );
}

#[test]
fn http_response_with_crlf_headers() {
    let log = Luci::clean(
        b"[09:14:02.118] 404 Not Found\nAge: 3\r\nVia: a: b\r\n\nx: y\n\nz\n<truncated>\n\n",
    );
    let [
        Message::UrlFetch(UrlFetch::HttpResponse {
            http_status,
            status_text,
            headers,
            body,
            truncated,
            ..
        }),
    ] = &messages(&log)[..]
    else {
        panic!("{:?}", messages(&log))
    };
    let headers: Vec<_> = headers.iter().map(|header| (header.name, header.value)).collect();
    assert_eq!((*http_status, *status_text), (404, Some("Not Found")));
    assert_eq!(headers, [("Age", "3"), ("Via", "a: b")]);
    assert_eq!((*body, *truncated), (Some("x: y\n\nz"), true));
}

#[test]
fn http_response_without_text() {
    for (content, expected) in [("<empty body>", false), ("<binary response>", true)] {
        assert_reads!(
            format!("200 OK\n\n{content}\n"),
            Message::UrlFetch(UrlFetch::HttpResponse { body: None, binary, truncated: false, .. }) if *binary == expected
        );
    }
}

#[test]
fn stamp_in_an_http_body_starts_a_record() {
    let log = "[09:14:02.118] 200 OK\n\na\n[01:02:03.456] b\n";
    assert!(matches!(
        messages(log)[..],
        [Message::UrlFetch(UrlFetch::HttpResponse { body: Some("a"), .. }), Message::Text("b")]
    ));
}
