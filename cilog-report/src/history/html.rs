//! The findings as one page that loads nothing and has no script. `maud` escapes all text.

use cilog_core::{Problem, Summary};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::failures::Failure;
use super::{Findings, plots};
use crate::builds::Build;
use crate::untrusted::{fitted, inert};
use crate::wording::{self, counted};
use crate::{facts, folding};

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
                    @match &self.only { Some(only) => (job(only)), None => (self.many()) }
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
            @if let Some(share) = self.machines_share() { p { (share) } }
            (plots::outcomes(&self.runs))
            h2 #failures { (self.failures_heading()) }
            @for (rank, it) in self.failures.iter().take(FAILURES).enumerate() { (failure(it, rank == 0)) }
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

fn labelled(rows: impl IntoIterator<Item = (&'static str, String)>) -> Markup {
    html! { dl { @for (label, text) in rows { dt { (label.trim_end_matches(':')) } dd { (inert(&text)) } } } }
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

fn job(build: &Build) -> Markup {
    let job = &build.job;
    let tests = wording::test_totals(job).map(|totals| ("Tests", totals));
    let see = job.see.iter().map(|place| ("See", place.clone()));
    let doubt =
        wording::doubt(job).map(|it| (wording::DOUBT, format!("line {}: {}", it.line, it.text)));
    html! {
        p.dim { (wording::details(job)) }
        (labelled(wording::failure(build).into_iter().chain(tests).chain(see).chain(doubt).chain(facts::first_screen(build))))
        @if let Some(words) = wording::lacks_cause(job) { p { b { (words) } } }
        @if !job.causes.is_empty() { h2 { (wording::cause(job)) } }
        @let causes = folding::causes(job);
        @for (rank, it) in causes.iter().take(CAUSES).enumerate() {
            details open[rank == 0] {
                summary { b { "line " (it.cause.line) } code { (fitted(it.cause.text.trim(), 200)) } }
                p.dim { (inert(&wording::origin(it.cause).join(", "))) @if it.tests > 1 { ", in " (it.tests) " tests" } }
                (excerpt(it.cause))
            }
        }
        (more(causes.len(), CAUSES))
        (timeline(job))
    }
}

fn timeline(job: &Summary) -> Markup {
    let (rows, mut elapsed) = (wording::rows(job, STEPS), 0.0);
    let mut place = |step: &cilog_core::Step| {
        let start = wording::offset(job, step).unwrap_or(elapsed);
        elapsed = start + step.seconds.unwrap_or(0.0);
        let percent = 100.0 / job.seconds.filter(|it| *it > 0.0)?;
        Some(format!(
            "margin-left:{:.2}%;width:{:.2}%",
            (start * percent).min(99.5),
            (step.seconds? * percent).min(100.0)
        ))
    };
    html! {
        @if !rows.is_empty() {
            h2 { "Steps" }
            table {
                tr { th scope="col" { "Step" } th scope="col" { "Time" } th scope="col" { "When" } }
                @for row in &rows {
                    tr {
                        td style=(format!("padding-left:{}em", row.step.depth.min(4))) { (fitted(&wording::label(row.step), 120)) " " b { (row.remark()) } }
                        td { (row.step.seconds.map(wording::duration).unwrap_or_default()) }
                        td { @if let Some(place) = place(row.step) { div.bar.failed[row.step.outcome.is_failed()] style=(place) {} } }
                    }
                }
            }
            (more(job.steps.len(), STEPS))
        }
    }
}
