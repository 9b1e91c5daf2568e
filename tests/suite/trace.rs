//! `cilog trace`, read back as its consumers would.

use std::collections::{BTreeMap, BTreeSet};

use opentelemetry_proto::tonic::common::v1::{KeyValue, any_value};
use opentelemetry_proto::tonic::trace::v1::TracesData;
use serde_json::Value;

use crate::support::{cilog, example, gzip, shared};

fn attribute<'a>(all: &'a [KeyValue], key: &str) -> Option<&'a str> {
    match all.iter().find(|it| it.key == key)?.value.as_ref()?.value.as_ref()? {
        any_value::Value::StringValue(text) => Some(text),
        _ => None,
    }
}

fn otlp(printed: &str) -> Vec<TracesData> {
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The number of spans. The reader ignores a misspelt key, so each value is looked at.
fn check_otlp(printed: &str) -> usize {
    let check = |trace: &TracesData| {
        let spans = &trace.resource_spans[0].scope_spans[0].spans;
        let mut ids = BTreeSet::new();
        for (index, span) in spans.iter().enumerate() {
            assert_eq!(
                (&span.trace_id, span.trace_id.len(), span.span_id.len()),
                (&spans[0].trace_id, 16, 8)
            );
            assert!(if index == 0 {
                span.parent_span_id.is_empty()
            } else {
                ids.contains(&span.parent_span_id)
            });
            assert!(
                ids.insert(&span.span_id)
                    && 0 < span.start_time_unix_nano
                    && span.start_time_unix_nano <= span.end_time_unix_nano
            );
            let (kind, key) = if index == 0 {
                (2, "cicd.pipeline.result")
            } else {
                (1, "cicd.pipeline.task.run.result")
            };
            let is_error = ["failure", "error", "timeout"]
                .contains(&attribute(&span.attributes, key).unwrap());
            let has_type = attribute(&span.attributes, "error.type").is_some();
            assert_eq!(
                (span.kind, span.status.as_ref().unwrap().code, has_type),
                (kind, if is_error { 2 } else { 0 }, is_error)
            );
        }
        spans.len()
    };
    otlp(printed).iter().map(check).sum()
}

/// The number of slices. Those of one thread nest or are disjoint.
fn check_chrome(printed: &str) -> usize {
    let trace: Value = serde_json::from_str(printed).unwrap();
    let mut threads: BTreeMap<_, Vec<(u64, u64)>> = BTreeMap::new();
    for slice in trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["ph"] == "X")
    {
        let number = |key: &str| slice[key].as_u64().unwrap();
        threads
            .entry((number("pid"), number("tid")))
            .or_default()
            .push((number("ts"), number("ts") + number("dur")));
    }
    for slices in threads.values() {
        for (a, b) in slices.iter().flat_map(|a| slices.iter().map(move |b| (a, b))) {
            assert!(!(a.0 < b.0 && b.0 < a.1 && a.1 < b.1), "{a:?} and {b:?} overlap");
        }
    }
    threads.values().map(Vec::len).sum()
}

/// The number of spans, which both formats agree on.
fn check(path: &str, input: &[u8]) -> usize {
    let [chrome, otlp] = ["chrome", "otlp"].map(|to| cilog(&["trace", path, "--to", to], input));
    assert_eq!((chrome.status, otlp.status), (Some(0), Some(0)), "{path}");
    if otlp.stdout.is_empty() {
        assert_eq!(
            serde_json::from_str::<Value>(&chrome.stdout).unwrap()["traceEvents"].as_array(),
            Some(&Vec::new())
        );
        assert!(otlp.stderr.contains("so it gives no trace"), "{path}");
        return 0;
    }
    let count = check_chrome(&chrome.stdout);
    assert_eq!(check_otlp(&otlp.stdout), count, "{path}");
    count
}

#[test]
fn a_job_and_each_of_its_steps_is_a_span() {
    let steps =
        cilog(&["summary", "--json"], &example("gha")).json()[0]["steps"].as_array().unwrap().len();
    assert_eq!(check("-", &example("gha")), 1 + steps);
    assert!(check("examples/logs", b"") > 5 * steps);
}

#[test]
fn otlp_has_the_jobs_attributes_and_ids_that_outlast_packing() {
    let printed = cilog(&["trace", "--to", "otlp"], &example("gha")).stdout;
    assert_eq!(printed, cilog(&["trace", "examples/logs/gha.log", "--to", "otlp"], b"").stdout);
    assert_eq!(printed, cilog(&["trace", "--to", "otlp"], &gzip(&example("gha"))).stdout);

    let job = &cilog(&["summary", "--json"], &example("gha")).json()[0];
    let traced = &otlp(&printed)[0].resource_spans[0];
    let resource = &traced.resource.as_ref().unwrap().attributes;
    assert_eq!(
        attribute(resource, "vcs.ref.head.revision"),
        Some(job["facts"]["commit"].as_str().unwrap())
    );
    let failed = traced.scope_spans[0].spans.iter().find(|span| {
        attribute(&span.attributes, "cicd.pipeline.task.run.result") == Some("failure")
    });
    assert_eq!(
        attribute(&failed.unwrap().attributes, "cicd.pipeline.task.name"),
        job["failed_step"].as_str()
    );
}

#[test]
fn steps_that_overlap_get_threads_of_their_own() {
    let events = [("a", "STARTED"), ("b", "STARTED"), ("a", "CLOSED"), ("b", "CLOSED")];
    let annotate = |(second, (step, event))| {
        format!(
            "@@@SEED_STEP@{step}@@@\n@@@STEP_CURSOR@{step}@@@\n@@@CURRENT_TIMESTAMP@170000000{second}@@@\n@@@STEP_{event}@@@\n"
        )
    };
    let log: String = events.into_iter().enumerate().map(annotate).collect();
    assert_eq!(check("-", log.as_bytes()), 3);
    assert!(cilog(&["trace", "--to", "chrome"], log.as_bytes()).stdout.contains(r#""tid":2"#));
}

#[test]
fn a_log_without_times_gets_a_message() {
    let run = cilog(&["trace", "--to", "chrome", "--format", "plain"], b"hello\n");
    assert_eq!(
        run.stderr,
        "cilog: -: this log has no times, so it gives no trace; `cilog summary` lists its steps\n"
    );
}

#[test]
#[ignore = "reads ../shared"]
fn every_corpus_log_gives_valid_traces() {
    assert!(check(shared("corpus").to_str().unwrap(), b"") > 1_000);
}
