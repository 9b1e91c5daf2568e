//! How a job's events become its summary. Each line of these logs names an event.

use cilog_core::limits::{Limit, STEPS};
use cilog_core::{Format, Job, Outcome, PlainLine, Registry, Summarize, Summarizer, Summary};
use serde_json::json;

#[derive(Format)]
#[cilog(name = "plain", grammar = "plain.pest", record = PlainLine, summary = Events)]
struct Script;

#[derive(Default)]
struct Events;

impl Summarize<PlainLine<'_>> for Events {
    fn record(&mut self, line: &PlainLine<'_>, job: &mut Job<'_>) {
        let (event, rest) = line.0.split_once(' ').unwrap_or((line.0, ""));
        let outcome = || serde_json::from_value(json!(rest)).unwrap();
        match event {
            "step" => _ = job.start_step(rest),
            "inner" => _ = job.start_inner_step(rest),
            "parallel" => _ = job.start_parallel_step(0, rest),
            "end" => job.end_step(job.find_open_step(rest)),
            "fail" => job.fail_step(job.current_step(), outcome()),
            "verdict" => job.verdict(outcome()),
            "infer" => job.infer(outcome()),
            "forgive" => job.forgive(),
            "at" => job.at(rest.parse().unwrap()),
            "clock" => job.at_time_of_day(rest.parse().unwrap()),
            "date" => job.date_near(rest.parse().unwrap()),
            "reason" => job.reason(rest),
            "see" => job.see(rest),
            "fact" => job.fact("first", rest),
            "item" => job.list_fact("list", rest),
            "head" => job.saw_start(),
            "foot" => job.saw_end(),
            _ => job.output(line.0),
        }
    }
}

fn summary(events: &str) -> Summary {
    Registry::new().with::<Script>().summarize(events.replace("; ", "\n").as_bytes()).remove(0)
}

fn steps(events: &str) -> Vec<String> {
    let steps = summary(events).steps.into_iter();
    steps
        .map(|it| {
            format!(
                "{}{} {}-{} {}",
                ">".repeat(it.depth),
                it.name,
                it.first_line,
                it.last_line,
                it.outcome
            )
        })
        .collect()
}

#[test]
fn a_step_ends_before_the_next_and_with_its_parent() {
    assert_eq!(
        steps("step a; inner b; x; end a; x; step c; step d; foot"),
        ["a 1-4 success", ">b 2-4 success", "c 6-6 success", "d 7-8 success"]
    );
}

#[test]
fn parallel_steps_end_alone_and_one_left_open_is_unknown() {
    assert_eq!(steps("parallel a; parallel b; end a; x"), ["a 1-3 success", "b 2-4 unknown"]);
}

#[test]
fn the_first_failure_is_the_failed_step_and_fails_its_parents() {
    let events = "step a; inner b; fail timeout; step c; fail failure";
    assert_eq!(steps(events), ["a 1-3 timeout", ">b 2-3 timeout", "c 4-5 failure"]);
    assert_eq!(summary(events).failed_step.as_deref(), Some("b"));
}

#[test]
fn no_step_passes_in_a_failure_that_blames_none() {
    assert_eq!(steps("step a; verdict failure; foot"), ["a 1-3 unknown"]);
}

#[test]
fn the_outcome_is_the_most_telling_one() {
    let cases = [
        ("x", Outcome::Unknown, false),
        ("infer success", Outcome::Success, false),
        ("infer failure; infer success", Outcome::Failure, false),
        ("infer success; infer failure", Outcome::Failure, false),
        ("infer failure; verdict success", Outcome::Success, true),
        ("verdict success; infer failure", Outcome::Success, true),
        ("infer failure; verdict failure", Outcome::Failure, true),
        ("verdict cancelled; verdict failure", Outcome::Cancelled, true),
        ("verdict failure; infer infra", Outcome::Infra, false),
        ("infer infra; infer cancelled", Outcome::Infra, false),
        ("fail failure; forgive; infer success", Outcome::Success, false),
    ];
    for (events, outcome, is_stated) in cases {
        let job = summary(events);
        assert_eq!((job.outcome, job.outcome_stated), (outcome, is_stated), "{events}");
    }
}

#[test]
fn a_reason_is_the_cause_unless_the_job_passes_or_retries() {
    let causes = |events| summary(events).causes.into_iter().map(|it| it.text).collect::<Vec<_>>();
    assert_eq!(
        causes("reason no machine; forgive; reason too slow; verdict timeout"),
        ["too slow"]
    );
    assert_eq!(causes("reason no machine; verdict success"), [""; 0]);
}

#[test]
fn times_give_the_span_the_steps_and_the_longest_silence() {
    let job = summary("at 10; step a; at 11.5; x; at 20; step b; at 19.9");
    assert_eq!(
        (job.seconds, job.steps[0].seconds, job.steps[1].seconds),
        (Some(10.0), Some(10.0), Some(0.0))
    );
    assert_eq!(json!(job.longest_silence), json!({"line": 3, "seconds": 8.5}));
}

#[test]
fn a_bare_clock_crosses_midnight_and_has_a_date_only_when_given_one() {
    let events = "clock 23:59:58; clock 23:59:57.9; clock 00:00:30";
    assert_eq!((summary(events).seconds, summary(events).started), (Some(32.1), None));
    let dated = summary(&format!("{events}; date 2025-12-31T23:59:59Z"));
    assert_eq!(dated.started, "2025-12-31T23:59:57.9Z".parse().ok());
}

#[test]
fn a_log_is_complete_with_both_its_ends() {
    assert_eq!(["head; foot", "head", "foot"].map(|it| summary(it).complete), [true, false, false]);
    assert!(Registry::new().summarize(b"").remove(0).complete);
}

#[test]
fn the_first_fact_stays_and_a_list_has_no_twins() {
    assert_eq!(
        json!(summary("fact a; fact b; item x; item y; item x").facts),
        json!({"first": "a", "list": ["x", "y"]})
    );
}

#[test]
fn past_the_limit_only_the_failed_step_is_kept() {
    let job = summary(&format!(
        "{}step last; fail failure; step a; step b",
        "step early; ".repeat(STEPS + 5)
    ));
    assert_eq!((job.steps.len(), job.failed_step.as_deref()), (STEPS + 1, Some("last")));
    assert_eq!(
        (job.overflows[0].limit, job.overflows[0].line, job.overflows[0].excess),
        (Limit::Steps, STEPS + 1, 8)
    );
}

#[test]
fn a_summary_reads_back_from_its_json() {
    let job =
        summary("at 10; step a; at 12.5; reason too slow; fail timeout; see there; fact a; item b");
    assert_eq!(serde_json::from_value::<Summary>(json!(job)).unwrap(), job);
}

const _: () = {
    const fn can_move<T: Send + 'static>() {}
    can_move::<Summarizer>();
};
