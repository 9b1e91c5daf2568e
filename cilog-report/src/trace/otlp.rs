//! OTLP/JSON with OpenTelemetry's CI/CD conventions: a line a job, as a file exporter writes it.

use std::io::{self, Write};

use cilog_core::{Outcome, Summary};
use serde_json::{Value, json};

use super::{Interval, Timed};

const INTERNAL: u8 = 1;
const SERVER: u8 = 2;
const STATUS_ERROR: u8 = 2;

type Attribute<'v> = (&'static str, Option<&'v str>);

/// Writes a span at a time, since all of them as JSON values take ten times the job's own memory.
pub(super) fn line(timed: &Timed<'_>, out: &mut impl Write) -> io::Result<()> {
    let job = timed.job;
    // The same job gives the same ids, whatever its file is called.
    let identity = json!([
        job.system,
        job.job,
        job.part,
        timed.interval.start.to_string(),
        job.fact("build_id"),
        job.fact("machine")
    ]);
    let trace_id = format!("{:032x}", hash(&identity.to_string()));
    let span_id = |step: Option<usize>| {
        format!("{:016x}", (hash(&format!("{step:?}{trace_id}")) >> 64) as u64 | 1)
    };
    let span = |step, name: &str, kind, interval: Interval, outcome, own: &[Attribute<'_>]| {
        let error = error_type(job, outcome);
        json!({
            "traceId": trace_id, "spanId": span_id(step), "name": name, "kind": kind,
            "startTimeUnixNano": interval.start.to_string(), "endTimeUnixNano": interval.end.to_string(),
            "attributes": attributes(&[own, &[("error.type", error)]].concat()),
            "status": if error.is_some() { json!({"code": STATUS_ERROR}) } else { json!({}) },
        })
    };

    let name = job.job.as_ref().map_or_else(|| "RUN".to_owned(), |name| format!("RUN {name}"));
    let own = [
        ("cicd.pipeline.result", Some(result(job.outcome))),
        ("cicd.pipeline.action.name", Some("RUN")),
    ];
    let resource = json!({"attributes": resource(job)});
    let scope = json!({"name": "cilog", "version": env!("CARGO_PKG_VERSION")});
    write!(
        out,
        r#"{{"resourceSpans":[{{"resource":{resource},"scopeSpans":[{{"scope":{scope},"spans":["#
    )?;
    write!(out, "{}", span(None, &name, SERVER, timed.interval, job.outcome, &own))?;
    for (index, (step, interval, parent)) in timed.steps.iter().enumerate() {
        let id = span_id(Some(index));
        let own = [
            ("cicd.pipeline.task.name", Some(step.name.as_str())),
            ("cicd.pipeline.task.run.id", Some(&id)),
            ("cicd.pipeline.task.run.result", Some(result(step.outcome))),
            ("cicd.pipeline.task.run.url.full", job.fact("url")),
        ];
        let mut task = span(Some(index), &step.name, INTERNAL, *interval, step.outcome, &own);
        task["parentSpanId"] = json!(span_id(*parent));
        write!(out, ",{task}")?;
    }
    out.write_all(b"]}]}]}\n")
}

fn resource(job: &Summary) -> Value {
    let repository = job.fact("repository");
    let url = repository.filter(|repository| repository.contains("://"));
    let head = job.fact("ref").map(|head| {
        match (head.strip_prefix("refs/heads/"), head.strip_prefix("refs/tags/")) {
            (Some(branch), _) => (branch, Some("branch")),
            (_, Some(tag)) => (tag, Some("tag")),
            _ => (head, None),
        }
    });
    attributes(&[
        ("service.name", Some(&job.system)),
        ("cicd.pipeline.name", job.job.as_deref()),
        ("cicd.pipeline.run.id", job.fact("build_id")),
        ("cicd.pipeline.run.url.full", job.fact("url")),
        ("cicd.worker.name", job.fact("machine")),
        ("vcs.repository.url.full", url.map(|url| url.trim_end_matches(".git"))),
        (
            "vcs.repository.name",
            repository.and_then(|repository| {
                repository.trim_end_matches('/').trim_end_matches(".git").rsplit('/').next()
            }),
        ),
        ("vcs.ref.head.revision", job.fact("commit")),
        ("vcs.ref.head.name", head.map(|(name, _)| name)),
        ("vcs.ref.type", head.and_then(|(_, kind)| kind)),
    ])
}

/// What the log does not say is left out.
fn attributes(all: &[Attribute<'_>]) -> Value {
    all.iter()
        .filter_map(|(key, value)| Some(json!({"key": key, "value": {"stringValue": (*value)?}})))
        .collect()
}

fn result(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Success => "success",
        Outcome::Failure => "failure",
        Outcome::Cancelled => "cancellation",
        Outcome::Timeout => "timeout",
        Outcome::Infra => "error",
        Outcome::Skipped => "skip",
        Outcome::Unknown => "unknown",
    }
}

/// It has to have few values, so it is the tool of the first cause and not its text.
fn error_type(job: &Summary, outcome: Outcome) -> Option<&str> {
    match outcome {
        Outcome::Failure | Outcome::Infra => {
            Some(job.causes.first().and_then(|cause| cause.tool.as_deref()).unwrap_or("_OTHER"))
        }
        Outcome::Timeout => Some("timeout"),
        _ => None,
    }
}

/// FNV-1a with 128 bits, which no release of Rust changes.
fn hash(text: &str) -> u128 {
    text.bytes().fold(0x6c62_272e_07bb_0142_62b8_2175_6295_c58d, |hash, byte| {
        (hash ^ u128::from(byte)).wrapping_mul((1 << 88) + 0x13b)
    })
}
