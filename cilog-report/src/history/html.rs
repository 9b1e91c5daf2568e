//! The findings as one page that loads nothing and has no script. `maud` escapes all text.

use cilog_core::{Problem, Summary};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Findings, plots};
use crate::failures::Failure;
use crate::model::timeline::{Row, Timeline};
use crate::model::{DOUBT, JobReport, Labelled, causes};
use crate::untrusted::{fitted, inert};
use crate::wording::{self, counted};

const FAILURES: usize = 100;
const TESTS: usize = 50;
const PLOTS: usize = 24;
const CAUSES: usize = 20;
const STEPS: usize = 100;

impl Findings {
    /// A page of many runs, or of the causes and the timeline of an only job.
    pub fn html(&self) -> String {
        let title = match &self.only {
            Some(only) => format!(
                "{}: {}",
                wording::verdict(only.job.outcome),
                fitted(wording::title(&only.job), 200)
            ),
            None => self.outcomes.to_string(),
        };
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body { main {
                    h1 { (title) }
                    @match &self.only { Some(only) => (job(&JobReport::of(only))), None => (self.many()) }
                } }
            }
        };
        page.into_string() + "\n"
    }

    fn many(&self) -> Markup {
        html! {
            nav aria-label="Sections" {
                a href="#failures" { (self.failures_heading()) }
                a href="#flaky" { (self.flaky_heading()) }
                a href="#slower" { (self.slower_heading()) }
            }
            @if let Some(share) = self.machine_share() { p { (share) } }
            (plots::outcomes(&self.runs))
            h2 #failures { (self.failures_heading()) }
            @for (rank, shown) in self.failures.iter().take(FAILURES).enumerate() { (failure(shown, rank == 0)) }
            (more(self.failures.len(), FAILURES))
            h2 #flaky { (self.flaky_heading()) }
            @if !self.flaky_tests.is_empty() { (plots::grid_legend()) }
            @for test in self.flaky_tests.iter().take(TESTS) {
                figure {
                    figcaption { code { (inert(&test.id)) } span.dim { (in_job(&test.job)) (test.tally()) } }
                    (plots::grid(test))
                }
            }
            (more(self.flaky_tests.len(), TESTS))
            h2 #slower { (self.slower_heading()) }
            div.plots {
                @for step in self.slower_steps.iter().take(PLOTS) {
                    figure {
                        figcaption { code { (fitted(&step.step, 120)) } span.dim { (in_job(&step.job)) (step.change()) } }
                        (plots::times(step))
                    }
                }
            }
            (more(self.slower_steps.len(), PLOTS))
            @if !self.notes.is_empty() { h2 { "What the logs cannot tell" } ul { @for note in &self.notes { li { (note) } } } }
            p.dim { "Times are in UTC." }
        }
    }
}

fn in_job(job: &Option<String>) -> String {
    job.as_ref().map(|job| format!("{} · ", inert(job))).unwrap_or_default()
}

fn more(count: usize, shown: usize) -> Markup {
    html! { @if count > shown { p.dim { "And " (count - shown) " more; " code { "--json" } " has them all." } } }
}

fn labelled(rows: impl IntoIterator<Item = Labelled>) -> Markup {
    html! { dl { @for (label, text) in rows { dt { (label) } dd { (inert(&text)) } } } }
}

fn failure(failure: &Failure, is_open: bool) -> Markup {
    html! {
        details open[is_open] {
            summary {
                b { (counted(failure.count, "job")) }
                @if let Some(category) = failure.category { span.tag { i class=(category) {} (category) } }
                code { (fitted(&failure.text, 200)) }
            }
            (labelled(failure.details()))
            @if let Some(cause) = &failure.cause { (excerpt(cause)) }
        }
    }
}

fn excerpt(cause: &Problem) -> Markup {
    html! {
        pre {
            @for (number, text) in (cause.first_line..).zip(&cause.excerpt) {
                span.line.key[number == cause.line] { span.number { (number) } span { (inert(text)) } }
            }
        }
    }
}

fn job(report: &JobReport<'_>) -> Markup {
    let mut rows = report.failure.clone();
    if let Some(totals) = &report.test_totals {
        rows.push(("Tests", totals.clone()));
    }
    for test in report.flaky_tests.iter().take(TESTS) {
        rows.push(("Flaky", format!("line {}: {}", test.line, test.id)));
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
        @for (rank, cause) in report.causes.iter().take(CAUSES).enumerate() {
            details open[rank == 0] {
                summary { b { "line " (cause.problem.line) } code { (fitted(cause.problem.text.trim(), 200)) } }
                p.dim {
                    (inert(&causes::origin(cause.problem).join(", ")))
                    @if cause.tests > 1 { ", in " (cause.tests) " tests" }
                }
                (excerpt(cause.problem))
            }
        }
        (more(report.causes.len(), CAUSES))
        (timeline(report.job))
    }
}

fn timeline(job: &Summary) -> Markup {
    let Timeline { rows, silence, .. } = Timeline::of(job, STEPS);
    html! {
        @if !rows.is_empty() {
            h2 { "Steps" }
            table {
                tr { th scope="col" { "Step" } th scope="col" { "Time" } th scope="col" { "When" } }
                @for row in &rows {
                    tr {
                        td style=(format!("padding-left:{}em", row.depth)) { (fitted(&row.label, 120)) " " b { (row.remark) } }
                        td { (row.step.seconds.map(wording::duration).unwrap_or_default()) }
                        td { @if let Some(place) = place_of_bar(row, job) { div.bar.failed[row.step.outcome.is_failed()] style=(place) {} } }
                    }
                }
            }
            (more(job.steps.len(), STEPS))
        }
        @if let Some((silence, step)) = silence {
            p.dim { "Longest silence: " (silence) @if let Some(step) = step { ", in " (fitted(step, 120)) } }
        }
    }
}

fn place_of_bar(row: &Row<'_>, job: &Summary) -> Option<String> {
    let percent = 100.0 / job.seconds.filter(|seconds| *seconds > 0.0)?;
    let (left, width) = ((row.start * percent).min(99.5), (row.step.seconds? * percent).min(100.0));
    Some(format!("margin-left:{left:.2}%;width:{width:.2}%"))
}
