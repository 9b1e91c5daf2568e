//! The findings as one page that loads nothing and has no script. `maud` escapes all text.

mod one_run;
mod plots;

use cilog_core::Problem;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Findings;
use super::by_job::{FailureRow, JobRow};
use super::flaky::{FlakyTest, STRIPS};
use super::runs::Place;
use super::trend::SlowerStep;
use super::words::minute;
use crate::model::{JobReport, Labelled, causes};
use crate::untrusted::{fitted, fitted_end, inert};
use crate::wording::{self, counted, duration};

// These keep the page under 2 MB. The JSON has all.
const JOBS: usize = 60;
const FAILURES: usize = 60;
const PLOTS: usize = 24;
const RUNS_A_JOB: usize = 10;
const RUNS_OF_ALL_TESTS: usize = 1000;
const SLOWEST_RUNS: usize = 10;
const NAME_COLUMNS: usize = 160;

impl Findings {
    /// A page of many runs, or of the causes and the timeline of an only one.
    pub fn html(&self) -> String {
        let title = match &self.only {
            Some(only) => format!(
                "{}: {}",
                wording::verdict(only.job.outcome),
                fitted(wording::title(&only.job), 200)
            ),
            None => self.title(),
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
                    @match &self.only { Some(only) => (one_run::page(&JobReport::of(only))), None => (self.many()) }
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
            (self.job_table())
            (plots::outcomes(&self.runs))
            h2 #failures { (self.failures_heading()) }
            @for (index, row) in self.failures.iter().take(FAILURES).enumerate() { (failure(row, index)) }
            (more(self.failures.len(), FAILURES))
            h2 #flaky { (self.flaky_heading()) }
            @if !self.flaky_tests.is_empty() { (plots::strip_legend()) }
            @for test in self.flaky_tests.iter().take(STRIPS) { (flaky_test(test, RUNS_OF_ALL_TESTS / self.flaky_tests.len().min(STRIPS))) }
            (more(self.flaky_tests.len(), STRIPS))
            h2 #slower { (self.slower_heading()) }
            div.plots { @for step in self.slower_steps.iter().take(PLOTS) { (self.slower_step(step)) } }
            (more(self.slower_steps.len(), PLOTS))
            @if !self.notes.is_empty() { h2 { "What the logs cannot tell" } ul { @for note in &self.notes { li { (note) } } } }
            p.dim { "Times are in UTC." }
        }
    }

    fn job_table(&self) -> Markup {
        html! {
            table #jobs {
                thead { tr { @for column in ["Job", "Runs", "Failed", "Over time", "Usually", "Commonest cause"] { th scope="col" { (column) } } } }
                @for job in self.by_job.iter().take(JOBS) { tbody { (self.job_rows(job)) } }
            }
            (more(self.by_job.len(), JOBS))
            @if let Some(words) = self.periods() { p.dim.small { (words) } }
        }
    }

    fn job_rows(&self, job: &JobRow) -> Markup {
        let periods = job.periods.iter().filter(|period| period.runs > 0);
        html! {
            tr {
                th scope="row" { (fitted(&job.name.title, NAME_COLUMNS)) }
                td data-label="Runs" { (job.runs) }
                td data-label="Failed" { (job.failed_share()) }
                td data-label="Over time" { (plots::rates(job)) }
                td data-label="Usually" { (job.usual_time()) }
                td {
                    @if let Some(((index, _), (count, text))) = job.top.zip(self.top_failure(job)) {
                        span.dim { (counted(count, "run")) ": " }
                        @if index < FAILURES { a href={ "#failure-" (index) } { code { (fitted(text, 120)) } } } @else { code { (fitted(text, 120)) } }
                    }
                }
            }
            @if job.failed > 0 {
                tr { td colspan="6" { details.plain {
                    summary { "Its failed runs" }
                    (runs(job.failed_runs.iter().rev().take(RUNS_A_JOB).map(|run| (run, String::new()))))
                    (more(job.failed, RUNS_A_JOB))
                    dl { @for period in periods { dt { "From " (minute(period.start)) } dd { (period.failed) " of " (period.runs) " failed" } } }
                } } }
            }
        }
    }

    fn slower_step(&self, step: &SlowerStep) -> Markup {
        let mut slowest = step.times.clone();
        slowest.sort_by(|one, other| other.seconds.total_cmp(&one.seconds));
        let slowest = slowest
            .iter()
            .take(SLOWEST_RUNS)
            .map(|time| (&self.runs[time.run as usize].place, duration(time.seconds)));
        html! {
            figure {
                figcaption { code { (fitted(&step.label, 120)) } span.dim { (fitted(&step.name.title, NAME_COLUMNS)) " · " (step.change()) } }
                (plots::times(step))
                details.plain { summary { "The slowest runs" } (runs(slowest)) }
            }
        }
    }
}

fn flaky_test(test: &FlakyTest, most_runs: usize) -> Markup {
    html! {
        figure {
            figcaption { code { (fitted(&test.id, 300)) } span.dim { (fitted(&test.name.title, NAME_COLUMNS)) " · " (test.tally()) } }
            (plots::strip(test))
            details.plain {
                summary { "The " (counted(test.runs.len(), "run")) " in which it failed" }
                (runs(test.runs.iter().rev().take(most_runs).map(|run| (&run.place, run.result().words().to_owned()))))
                (more(test.runs.len(), most_runs))
            }
        }
    }
}

/// Each with a remark.
fn runs<'r>(runs: impl Iterator<Item = (&'r Place, String)>) -> Markup {
    html! {
        ul.runs {
            @for (run, remark) in runs {
                li {
                    @match &run.url { Some(url) => a href=(url) rel="noreferrer" { (run.date()) }, None => span { (run.date()) } }
                    code { (inert(&run.short_commit())) }
                    code { (fitted_end(&run.log_line(), NAME_COLUMNS)) }
                    span.dim { (remark) }
                }
            }
        }
    }
}

fn more(count: usize, shown: usize) -> Markup {
    html! { @if count > shown { p.dim { "And " (count - shown) " more; " code { "cilog report --json" } " has them all." } } }
}

fn labelled(rows: impl IntoIterator<Item = Labelled>) -> Markup {
    html! { dl { @for (label, text) in rows { dt { (label) } dd { (inert(&text)) } } } }
}

fn failure(row: &FailureRow, index: usize) -> Markup {
    let failure = &row.failure;
    html! {
        details id={ "failure-" (index) } open[index == 0] {
            summary {
                b { (counted(failure.count, "run")) }
                @if let Some(category) = failure.category { span.tag { i class=(category) {} (category) } }
                code { (fitted(&failure.text, 200)) }
            }
            (labelled(row.details()))
            @if let Some(cause) = &failure.cause { (excerpt(cause, &failure.example.source)) }
        }
    }
}

fn excerpt(cause: &Problem, source: &str) -> Markup {
    html! {
        pre {
            @for (number, text) in (cause.first_line..).zip(&cause.excerpt) {
                span.line.key[number == cause.line] { span.number { (number) } span { (inert(text)) } }
            }
            @if let Some(cut) = causes::cut_mark(cause, source) { span.line.dim { (cut) } }
        }
    }
}
