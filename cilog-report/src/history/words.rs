//! The findings as text and as Markdown.

use cilog_core::Timestamp;

use super::Findings;
use super::failures::Failure;
use super::flaky::FlakyTest;
use super::trend::SlowerStep;
use crate::markdown::{self, Page};
use crate::text::{self, BOLD, DIM};
use crate::untrusted::{cell, code, fitted};
use crate::wording::{counted, duration};

const ITEMS: usize = 20;
const EXCERPTS: usize = 3;
const COLUMNS: usize = 200;

impl Findings {
    /// Text for a terminal of `width` columns. It has ANSI styles, which the crate `anstream` can drop.
    pub fn text(&self, width: usize) -> String {
        let width = width.clamp(40, 200);
        let heading = |words: &str| format!("\n{BOLD}{words}{BOLD:#}");
        let mut lines = vec![format!("{BOLD}{}{BOLD:#}", self.outcomes)];
        lines.extend(self.machines_share());
        lines.push(heading(&self.failures_heading()));
        for (rank, failure) in self.failures.iter().take(ITEMS).enumerate() {
            lines.push(format!(
                "\n{BOLD}{}{BOLD:#}: {}",
                counted(failure.count, "job"),
                fitted(&failure.text, 2 * width)
            ));
            lines.extend(
                failure.details().iter().map(|(label, text)| {
                    format!("  {DIM}{label}{DIM:#} {}", fitted(text, 2 * width))
                }),
            );
            let cause = failure.cause.iter().filter(|it| rank < EXCERPTS && it.excerpt.len() > 1);
            lines.extend(cause.flat_map(|it| text::excerpt(it, width)));
        }
        lines.extend(more(self.failures.len()));
        lines.push(heading(&self.flaky_heading()));
        for test in self.flaky_tests.iter().take(ITEMS) {
            lines.push(format!(
                "  {}: {}{}",
                test.tally(),
                fitted(&test.id, 2 * width),
                in_job(&test.job)
            ));
        }
        lines.extend(more(self.flaky_tests.len()));
        lines.push(heading(&self.slower_heading()));
        for step in self.slower_steps.iter().take(ITEMS) {
            lines.push(format!(
                "  {}: {}{}",
                step.change(),
                fitted(&step.step, width),
                in_job(&step.job)
            ));
        }
        lines.extend(more(self.slower_steps.len()));
        lines.extend((!self.notes.is_empty()).then(|| heading("What the logs cannot tell")));
        lines.extend(self.notes.iter().map(|note| format!("  {note}")));
        lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }

    /// Markdown of at most 60,000 bytes, in which all text from a log is in code spans or fences.
    pub fn markdown(&self) -> String {
        let mut page = Page::default();
        page.add(&format!("### {}", self.outcomes));
        self.machines_share()
            .iter()
            .chain(&self.notes)
            .for_each(|words| page.add(&format!("\n{words}")));
        page.add(&format!("\n#### {}", self.failures_heading()));
        for (rank, failure) in self.failures.iter().take(ITEMS).enumerate() {
            page.add(&format!(
                "\n**{}:** {}\n",
                counted(failure.count, "job"),
                code(&failure.text, COLUMNS)
            ));
            failure
                .details()
                .iter()
                .for_each(|(label, text)| page.add(&format!("- {label} {}", code(text, COLUMNS))));
            failure
                .cause
                .iter()
                .filter(|_| rank < EXCERPTS)
                .for_each(|it| page.add(&format!("\n{}", markdown::excerpt(it))));
        }
        more(self.failures.len()).iter().for_each(|words| page.add(words));
        let row = |name: &str, job: &Option<String>, words| {
            format!(
                "| {} | {} | {words} |",
                cell(name, COLUMNS),
                job.as_ref().map(|it| cell(it, COLUMNS)).unwrap_or_default()
            )
        };
        let tests: Vec<_> =
            self.flaky_tests.iter().map(|it| row(&it.id, &it.job, it.tally())).collect();
        let steps =
            self.slower_steps.iter().map(|it| row(&it.step, &it.job, it.change())).collect();
        for (heading, columns, rows) in [
            (self.flaky_heading(), "Test | Job | Runs", tests),
            (self.slower_heading(), "Step | Job | Time", steps),
        ] {
            page.add(&format!("\n#### {heading}"));
            let head = (!rows.is_empty()).then(|| format!("\n| {columns} |\n|---|---|---|"));
            head.iter()
                .chain(rows.iter().take(ITEMS))
                .chain(&more(rows.len()))
                .for_each(|line| page.add(line));
        }
        page.finish()
    }

    pub(super) fn machines_share(&self) -> Option<String> {
        let (count, all) = (self.machine_failures, self.failed_jobs);
        let percent = (200 * count + all).checked_div(2 * all)?;
        Some(format!(
            "The machine's: {count} of {} ({percent}%), for the network, resources or the CI service.",
            counted(all, "failure")
        ))
    }

    pub(super) fn failures_heading(&self) -> String {
        heading(self.failures.len(), "different failure")
    }

    pub(super) fn flaky_heading(&self) -> String {
        heading(self.flaky_tests.len(), "flaky test")
    }

    pub(super) fn slower_heading(&self) -> String {
        heading(self.slower_steps.len(), "slower step")
    }
}

fn heading(count: usize, noun: &str) -> String {
    if count == 0 {
        format!("No {} found", noun.trim_start_matches("different "))
    } else {
        counted(count, noun)
    }
}

fn more(count: usize) -> Option<String> {
    (count > ITEMS).then(|| format!("\nand {} more; --json has them all", count - ITEMS))
}

fn in_job(job: &Option<String>) -> String {
    job.as_ref().map(|job| format!(", in {}", fitted(job, COLUMNS))).unwrap_or_default()
}

/// `2025-01-02 03:04`, in UTC.
pub(super) fn minute(time: Timestamp) -> String {
    time.to_string()[..16].replace('T', " ")
}

impl Failure {
    /// Each with its label.
    pub(super) fn details(&self) -> Vec<(&'static str, String)> {
        let kind: Vec<_> =
            self.category.iter().map(ToString::to_string).chain(self.tool.clone()).collect();
        let mut seen: Vec<_> =
            self.first_seen.into_iter().chain(self.last_seen).map(minute).collect();
        seen.dedup();
        let details = [
            ("kind:", kind.join(", ")),
            ("test:", self.test.clone().unwrap_or_default()),
            ("seen:", seen.join(" to ")),
            ("jobs:", self.jobs.join(", ")),
            ("example:", format!("{}:{}", self.example.source, self.example.line)),
        ];
        details.into_iter().filter(|(_, text)| !text.is_empty()).collect()
    }
}

impl FlakyTest {
    pub(super) fn tally(&self) -> String {
        let retried = if self.retried > 0 {
            format!(", {} then passed on a retry", self.retried)
        } else {
            String::new()
        };
        format!(
            "failed in {} of {}{retried}",
            self.failed,
            counted(self.failed + self.passed, "run")
        )
    }
}

impl SlowerStep {
    pub(super) fn change(&self) -> String {
        format!(
            "{} to {} since {}",
            duration(self.before_seconds),
            duration(self.after_seconds),
            minute(self.since)
        )
    }
}
