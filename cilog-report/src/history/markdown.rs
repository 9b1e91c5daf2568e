//! The findings as Markdown.

use super::Findings;
use super::by_job::JobRow;
use super::flaky::FlakyTest;
use super::runs::Place;
use super::trend::SlowerStep;
use super::words::{MOST_EXCERPTS, MOST_ITEMS, MOST_RUNS, more};
use crate::markdown::{self, Page};
use crate::untrusted::{cell, code};
use crate::wording::counted;

const COLUMNS: usize = 200;

impl Findings {
    /// Markdown of at most 60,000 bytes, in which all text from a log is in code spans or fences.
    pub fn markdown(&self) -> String {
        let mut page = Page::default();
        page.add(&format!("### {}", self.title()));
        if let Some(sentence) = self.machine_share() {
            page.add(&format!("\n{sentence}"));
        }
        let columns = ["Job", "Runs", "Failed", "Over time", "Usually", "Commonest cause"];
        table(&columns, &self.by_job, |job| self.job_cells(job), &mut page);
        for sentence in self.periods().iter().chain(&self.notes) {
            page.add(&format!("\n{sentence}"));
        }
        self.add_failures(&mut page);
        page.add(&format!("\n#### {}", self.flaky_heading()));
        table(&["Test", "Job", "Runs", "Latest"], &self.flaky_tests, test_cells, &mut page);
        page.add(&format!("\n#### {}", self.slower_heading()));
        table(&["Step", "Job", "Time"], &self.slower_steps, step_cells, &mut page);
        page.finish()
    }

    fn job_cells(&self, job: &JobRow) -> Vec<String> {
        let cause = self
            .top_failure(job)
            .map(|(count, text)| format!("{}: {}", counted(count, "run"), cell(text, COLUMNS)));
        let marks = if job.periods.is_empty() {
            String::new()
        } else {
            format!("`{}`", job.marks().replace(' ', "\u{a0}"))
        };
        vec![
            cell(&job.name.title, COLUMNS),
            job.runs.to_string(),
            job.failed_share(),
            marks,
            job.usual_time(),
            cause.unwrap_or_default(),
        ]
    }

    fn add_failures(&self, page: &mut Page) {
        page.add(&format!("\n#### {}", self.failures_heading()));
        for (rank, row) in self.failures.iter().take(MOST_ITEMS).enumerate() {
            let failure = &row.failure;
            page.add(&format!(
                "\n**{}:** {}\n",
                counted(failure.count, "run"),
                code(&failure.text, COLUMNS)
            ));
            for (label, text) in row.details() {
                page.add(&format!("- {label}: {}", code(&text, 2 * COLUMNS)));
            }
            if let Some(cause) = &failure.cause
                && rank < MOST_EXCERPTS
            {
                page.add(&format!("\n{}", markdown::excerpt(cause, &failure.example.source)));
            }
        }
        if let Some(sentence) = more(self.failures.len()) {
            page.add(&sentence);
        }
    }
}

fn test_cells(test: &FlakyTest) -> Vec<String> {
    let run = |run: &Place| {
        let date =
            run.url.as_ref().map_or_else(|| run.date(), |url| format!("[{}]({url})", run.date()));
        format!("{date} {}", cell(&format!("{} {}", run.short_commit(), run.log_line()), COLUMNS))
    };
    let latest: Vec<_> = test.latest_flakes().take(MOST_RUNS).map(run).collect();
    vec![cell(&test.id, COLUMNS), cell(&test.name.title, COLUMNS), test.tally(), latest.join(", ")]
}

fn step_cells(step: &SlowerStep) -> Vec<String> {
    vec![cell(&step.label, COLUMNS), cell(&step.name.title, COLUMNS), step.change()]
}

fn table<T>(columns: &[&str], items: &[T], cells: impl Fn(&T) -> Vec<String>, page: &mut Page) {
    if !items.is_empty() {
        page.add(&format!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len())));
    }
    for item in items.iter().take(MOST_ITEMS) {
        page.add(&format!("| {} |", cells(item).join(" | ")));
    }
    if let Some(sentence) = more(items.len()) {
        page.add(&sentence);
    }
}
