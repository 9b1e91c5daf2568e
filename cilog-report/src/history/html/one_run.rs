//! The page of a single run: its causes, its tests and its timeline.

use cilog_core::Summary;
use maud::{Markup, html};

use super::{excerpt, labelled};
use crate::history::words::minute;
use crate::model::timeline::{Row, Timeline};
use crate::model::{self, DOUBT, JobReport, causes};
use crate::untrusted::{fitted, inert};
use crate::wording::{self, counted};

const STEPS: usize = 100;

pub(super) fn page(report: &JobReport<'_>) -> Markup {
    let mut rows = vec![("Log", report.cause_source.to_owned())];
    if let Some(started) = report.job.started {
        rows.push(("Started", format!("{} UTC", minute(started))));
    }
    rows.extend(report.failure.iter().cloned());
    if let Some(totals) = &report.test_totals {
        rows.push(("Tests", totals.clone()));
    }
    for place in &report.job.see {
        rows.push(("See", place.clone()));
    }
    if let Some(mark) = report.doubt {
        rows.push((DOUBT, format!("line {}: {}", mark.line, mark.text)));
    }
    rows.extend(report.facts.iter().cloned());
    html! {
        p.dim { (report.details) }
        (labelled(rows))
        @if let Some(sentence) = report.lacks_cause { p { b { (sentence) } } }
        @if !report.causes.is_empty() { h2 { (report.cause_label) } }
        @for (rank, cause) in report.causes.iter().enumerate() {
            details open[rank == 0] {
                summary { b { "line " (cause.problem.line) } code { (fitted(cause.problem.text.trim(), 200)) } }
                p.dim {
                    (inert(&causes::origin(cause.problem).join(", ")))
                    @if cause.tests > 1 { ", in " (cause.tests) " tests" }
                }
                (excerpt(cause.problem, report.cause_source))
            }
        }
        (tests(report.job))
        (timeline(report.job))
    }
}

fn tests(job: &Summary) -> Markup {
    let named = model::failures_of(job);
    let counted_in_log =
        job.tests.as_ref().map_or(0, |tests| tests.failed.saturating_add(tests.flaky));
    let unnamed = usize::try_from(counted_in_log).unwrap_or(usize::MAX).saturating_sub(named.len());
    html! {
        @if !named.is_empty() {
            h2 { "Failed and flaky tests" }
            ul #tests { @for test in named { li { b { (test.status) } " " code { (fitted(&test.id, 300)) } span.dim { " line " (test.line) } } } }
            @if unnamed > 0 { p.dim { "The log counts " (counted(unnamed, "more test")) "; " code { "cilog tests" } " lists all that it names." } }
        }
    }
}

fn timeline(job: &Summary) -> Markup {
    let Timeline { rows, hidden, silence } = Timeline::of(job, STEPS);
    html! {
        @if !rows.is_empty() {
            h2 { "Steps" }
            table.steps {
                tr { th scope="col" { "Step" } th scope="col" { "Time" } th scope="col" { "When" } }
                @for row in &rows {
                    tr {
                        td style=(format!("padding-left:{}em", row.depth)) { (fitted(&row.label, 120)) " " b { (row.remark) } }
                        td { (row.step.seconds.map(wording::duration).unwrap_or_default()) }
                        td { @if let Some(place) = place_of_bar(row, job) { div.bar.failed[row.step.outcome.is_failed()] style=(place) {} } }
                    }
                }
            }
            @if let Some(hidden) = hidden { p.dim { "And " (hidden) "; " code { "cilog summary --json" } " lists every step." } }
        }
        @if let Some((silence, step)) = silence {
            p.dim { "Longest silence: " (silence) @if let Some(step) = step { ", in " (fitted(&step, 120)) } }
        }
    }
}

fn place_of_bar(row: &Row<'_>, job: &Summary) -> Option<String> {
    let percent = 100.0 / job.seconds.filter(|seconds| *seconds > 0.0)?;
    let (left, width) = ((row.start * percent).min(99.5), (row.step.seconds? * percent).min(100.0));
    Some(format!("margin-left:{left:.2}%;width:{width:.2}%"))
}
