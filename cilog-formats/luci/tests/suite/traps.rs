//! Logs that are easy to misread.

use cilog_core::{Format, Outcome, Record, Registry, Summary};
use cilog_luci::{Luci, LuciAnnotations, LuciBb, LuciGo, LuciTriage, annotations, bb, go, triage};
use serde_json::json;

fn summaries(log: &str) -> Vec<Summary> {
    let registry = Registry::new().with::<Luci>().with::<LuciAnnotations>().with::<LuciGo>();
    registry.with::<LuciTriage>().with::<LuciBb>().summarize(log.as_bytes())
}

fn summary(log: &str) -> Summary {
    summaries(log).remove(0)
}

/// Each `|` separates two records.
fn invocation(messages: &str, status: &str) -> Summary {
    let log = format!("Invocation initiated|Starting the invocation (attempt 1)|{messages}")
        .replace("END", &format!("Invocation finished in 1s with status {status}"));
    summary(&log.split('|').map(|it| ["[01:00:00.000] ", it, "\n"].concat()).collect::<String>())
}

fn step(name: &str, body: &str) -> String {
    format!(
        "@@@SEED_STEP@{name}@@@\n@@@STEP_CURSOR@{name}@@@\n@@@STEP_STARTED@@@\n{body}\n@@@STEP_CLOSED@@@\n"
    )
}

fn names(job: &Summary) -> Vec<&str> {
    job.steps.iter().map(|it| it.name.as_str()).collect()
}

fn annotation(text: &str) -> annotations::Message<'_> {
    annotations::Message::parse(text).unwrap()
}

#[test]
fn a_poll_passes_despite_a_transient_error() {
    let job = invocation(
        "Repo: https://example.com/w, Refs: [main]|ignoring error busy as transient|END",
        "SUCCEEDED",
    );
    assert_eq!(
        (job.outcome, job.problems.len(), names(&job)),
        (Outcome::Success, 0, vec!["queued", "running"])
    );
    assert_eq!(json!(job.facts)["repository"], "https://example.com/w");
}

#[test]
fn a_failed_poll_or_fetch_reports_its_error() {
    for messages in [
        "Repo: https://example.com/w, Refs: [main]|Error fetching state of the world: gone|END",
        "GET https://example.com|URL fetch error: refused|END",
        "GET https://example.com|503 Service Unavailable\n\n<empty body>\n|END",
    ] {
        let job = invocation(messages, "FAILED");
        assert_eq!(
            (job.failed_step.as_deref(), job.problems[0].line),
            (Some("running"), 4),
            "{messages}"
        );
    }
}

#[test]
fn a_finished_request_is_not_a_finished_invocation() {
    let job =
        invocation("GET https://example.com|Finished with overall status SUCCEEDED in 1s", "");
    assert_eq!((job.outcome, job.complete), (Outcome::Unknown, false));
}

#[test]
fn a_noop_passes_though_a_timer_follows_the_verdict() {
    let job =
        invocation("Running noop task for 1s|END|Ignoring timer \"t\" (w/j:9:1:0)...", "SUCCEEDED");
    assert_eq!(
        (job.outcome, job.complete, names(&job)),
        (Outcome::Success, true, vec!["queued", "running"])
    );
}

#[test]
fn a_failure_without_a_reason_has_no_cause() {
    let job = invocation("END", "FAILED");
    assert_eq!((job.outcome, job.causes.len()), (Outcome::Failure, 0));
}

#[test]
fn a_builds_progress_is_no_result() {
    assert_eq!(invocation("Build status: STARTED", "").outcome, Outcome::Unknown);
}

#[test]
fn a_retried_launch_counts_its_attempts() {
    let job = invocation(
        "Failed to schedule Buildbucket build - busy|Starting the invocation (attempt 2)|Scheduled build:\n{}|END",
        "FAILED",
    );
    assert_eq!(json!(job.facts)["attempts"], "2");
    assert_eq!(job.causes, []);
}

#[test]
fn an_abort_is_a_cancel() {
    let job = invocation("Invocation was manually aborted by user:dev@example.com|END", "ABORTED");
    assert_eq!((job.outcome, job.causes[0].line), (Outcome::Cancelled, 3));
}

#[test]
fn a_trimmed_log_keeps_its_verdict_but_is_incomplete() {
    let job = invocation("Build:\n{\n--- the log has been cut here ---\n}|END", "FAILED");
    assert_eq!((job.outcome, job.complete), (Outcome::Failure, false));
}

#[test]
fn a_small_step_back_is_not_a_new_day() {
    let job = summary("[01:00:01.000] Invocation initiated\n[01:00:00.900] a\n[01:00:03.000] b\n");
    assert!(job.seconds.unwrap() < 3.0);
}

#[test]
fn only_the_last_three_ats_close_an_annotation() {
    use annotations::Message::*;
    assert!(matches!(annotation("@@@STEP_LOG_LINE@a@@@@"), LogLine { value: Some(""), .. }));
    assert!(matches!(
        annotation("@@@STEP_LOG_LINE@a@@@ b @@@ c@@@ "),
        LogLine { value: Some("@@ b @@@ c"), .. }
    ));
    assert!(matches!(annotation(" @@@STEP_CLOSED@@@"), Text(_)));
}

#[test]
fn names_with_one_prefix_differ_and_unknown_ones_are_kept() {
    use annotations::Message::*;
    assert!(matches!(
        annotation("@@@SEED_STEP_TEXT@a@b@@@"),
        SeedText { key: "a", value: "b", .. }
    ));
    assert!(matches!(annotation("@@@STEP_LOG_END_PERF@a@@@"), PerfLogEnd { value: None, .. }));
    assert!(matches!(annotation("@@@STEP_CLEAR_ALL@@@"), Other { command: "STEP_CLEAR_ALL", .. }));
    assert!(matches!(
        annotation("@@@SET_BUILD_PROPERTY@a@b c@@@"),
        Property { value: Some("b c"), .. }
    ));
}

#[test]
fn a_repeated_cursor_or_build_step_is_no_new_step() {
    let job = summary(
        &(step("a.é b", "@@@STEP_CURSOR a.é b@@@")
            + "@@@BUILD_STEP c@@@\n@@@BUILD_STEP c@@@\n@@@BUILD_STEP d@@@\n"),
    );
    assert_eq!(names(&job), ["a.é b", "c", "d"]);
}

#[test]
fn warnings_and_an_allowed_exit_code_pass() {
    let job = summary(
        &(step("a", "step returned non-zero exit code: 1\n@@@STEP_WARNINGS@@@")
            + &step("recipe result", "")),
    );
    assert_eq!((job.outcome, job.exit_code), (Outcome::Success, None));
}

#[test]
fn a_step_that_reports_on_another_is_not_blamed() {
    let job = summary(
        &(step("a", "@@@STEP_EXCEPTION@@@") + &step("Uncaught Exception", "@@@STEP_EXCEPTION@@@")),
    );
    assert_eq!((job.outcome, job.failed_step.as_deref()), (Outcome::Infra, Some("a")));
}

#[test]
fn a_cancelled_step_is_no_fault_of_the_service() {
    for line in ["Step was canceled.", "@@@STEP_LOG_LINE@execution details@Step was canceled.@@@"] {
        assert_eq!(
            summary(&step("a", &format!("{line}\n@@@STEP_EXCEPTION@@@"))).outcome,
            Outcome::Cancelled
        );
    }
}

#[test]
fn a_halting_stream_ends_at_its_first_failure() {
    let log = step("setup_build", "@@@HALT_ON_FAILURE@@@\n@@@STEP_FAILURE@@@");
    assert!(summary(&log).complete);
}

#[test]
fn a_steps_details_are_a_log_of_their_own() {
    for (ending, outcome, code) in [
        ("Step had exit code: 0 (a.k.a. 0x00000000)", Outcome::Success, Some(0)),
        ("Step had exit code: 2 (a.k.a. 0x00000002)", Outcome::Failure, Some(2)),
        ("Step had exit code: -9 (a.k.a. 0xFFFFFFF7)\nStep timed out.", Outcome::Timeout, Some(-9)),
        ("Step had exception.", Outcome::Infra, None),
        ("", Outcome::Unknown, None),
    ] {
        let job = summary(&format!("Executing command [\n  'make',\n]\nin dir /w\n\n{ending}\n"));
        assert_eq!(
            (job.format.as_str(), job.outcome, job.exit_code),
            ("luci-annotations", outcome, code)
        );
    }
}

#[test]
fn fields_follow_a_message_after_any_padding() {
    for (padding, message) in [(1, "adding stream"), (30, "a {b}")] {
        let text = format!(
            "[I2025-01-02T03:04:05.000000Z 4 0 a.go:1] {message}{:padding$}{{\"k\":\"}}\"}}\nmore",
            ""
        );
        let line = go::Line::parse(&text).unwrap();
        assert!(matches!(
            line.message,
            go::Message::StreamAdded { .. } | go::Message::Text("a {b}")
        ));
        assert_eq!(
            (line.fields.unwrap().as_str(), line.later_lines),
            (r#"{"k":"}"}"#, Some("more"))
        );
    }
}

#[test]
fn three_clocks_give_one_time() {
    let job = summary(
        "swarming_bot_logs: 2025-01-02 03:04:05.000: Installed CAS client\n\
         [P4 20:04:06.000 a.go:1 I] All changes applied.\n\
         \x1b[36m[E2025-01-01T20:04:07.000000-07:00 4 0 a.go:1]\x1b[0m no upload {\"error\":\"full\"}\n",
    );
    assert_eq!(job.seconds, Some(2.0));
    assert_eq!(json!(job.problems)[0]["text"], r#"no upload {"error":"full"}"#);
}

#[test]
fn a_triage_log_counts_milliseconds_and_may_be_cut() {
    let log = "[1012 ms] a\n<the log is too long, truncated here>\n";
    let lines: Vec<_> = LuciTriage::entries(log).map(|it| it.record.unwrap()).collect();
    assert!(matches!(
        (lines[0].elapsed.unwrap().as_millis(), &lines[1].message),
        (1012, triage::Message::Truncated { .. })
    ));
    assert_eq!(
        summary(include_str!("../../../../examples/logs/luci-triage.log")).format,
        "luci-triage"
    );
    assert_eq!(summary("a game\nstarts\n[012 ms] loading\nand runs\n").format, "plain");
}

#[test]
fn a_printed_build_blames_its_innermost_failed_step() {
    let log = include_str!("../../../../examples/logs/luci-bb.log");
    assert!(
        LuciBb::entries(log).all(|it| !matches!(it.record.unwrap().message, bb::Message::Text(_)))
    );
    let job = summary(log);
    assert_eq!((job.outcome, job.failed_step.as_deref()), (Outcome::Failure, Some("link")));
    assert_eq!((job.job.as_deref(), job.steps[7].seconds), (Some("widgets/ci/linux"), Some(2.5)));
}

#[test]
fn each_printed_build_is_a_job() {
    let jobs = summaries(
        "http://example.com/b/1 SUCCESS 'w/ci/a'\nStep \"x\" FAILURE\n\nhttp://example.com/b/2 STARTED 'w/ci/a'\n",
    );
    assert_eq!(
        jobs.iter().map(|it| it.outcome).collect::<Vec<_>>(),
        [Outcome::Success, Outcome::Unknown]
    );
}
