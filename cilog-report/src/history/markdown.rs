//! The findings as Markdown.

use super::Findings;
use super::words::{MOST_EXCERPTS, MOST_ITEMS, more};
use crate::markdown::{self, Page};
use crate::untrusted::{cell, code};
use crate::wording::counted;

const COLUMNS: usize = 200;

impl Findings {
    /// Markdown of at most 60,000 bytes, in which all text from a log is in code spans or fences.
    pub fn markdown(&self) -> String {
        let mut page = Page::default();
        page.add(&format!("### {}", self.outcomes));
        for sentence in self.machine_share().iter().chain(&self.notes) {
            page.add(&format!("\n{sentence}"));
        }
        page.add(&format!("\n#### {}", self.failures_heading()));
        for (rank, failure) in self.failures.iter().take(MOST_ITEMS).enumerate() {
            page.add(&format!(
                "\n**{}:** {}\n",
                counted(failure.count, "job"),
                code(&failure.text, COLUMNS)
            ));
            for (label, text) in failure.details() {
                page.add(&format!("- {label}: {}", code(&text, COLUMNS)));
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
        let tests: Vec<_> = self
            .flaky_tests
            .iter()
            .map(|test| row(&test.id, test.job.as_deref(), &test.tally()))
            .collect();
        table(&self.flaky_heading(), "Test | Job | Runs", &tests, &mut page);
        let steps: Vec<_> = self
            .slower_steps
            .iter()
            .map(|step| row(&step.step, step.job.as_deref(), &step.change()))
            .collect();
        table(&self.slower_heading(), "Step | Job | Time", &steps, &mut page);
        page.finish()
    }
}

fn row(name: &str, job: Option<&str>, words: &str) -> String {
    format!(
        "| {} | {} | {words} |",
        cell(name, COLUMNS),
        job.map(|job| cell(job, COLUMNS)).unwrap_or_default()
    )
}

fn table(heading: &str, columns: &str, rows: &[String], page: &mut Page) {
    page.add(&format!("\n#### {heading}"));
    if !rows.is_empty() {
        page.add(&format!("\n| {columns} |\n|---|---|---|"));
    }
    for line in rows.iter().take(MOST_ITEMS).chain(&more(rows.len())) {
        page.add(line);
    }
}
