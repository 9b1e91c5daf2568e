//! The findings for a terminal.

use super::Findings;
use super::words::{MOST_EXCERPTS, MOST_ITEMS, MOST_RUNS, more};
use crate::text::{self, BOLD, DIM};
use crate::untrusted::{self, fitted, inert, padded};
use crate::wording::counted;

impl Findings {
    /// Text for a terminal of `width` columns. It has ANSI styles, which the crate `anstream` can drop.
    pub fn text(&self, width: usize) -> String {
        let width = width.clamp(40, 200);
        let mut lines = vec![format!("{BOLD}{}{BOLD:#}", self.title())];
        lines.extend(self.machine_share());
        lines.extend(self.job_lines(width));
        lines.extend(self.failure_lines(width));

        lines.push(heading(&self.flaky_heading()));
        for test in self.flaky_tests.iter().take(MOST_ITEMS) {
            lines.push(format!(
                "  Test {}, in {}",
                fitted(&test.id, 2 * width),
                fitted(&test.name.title, width)
            ));
            lines.push(format!("    {}", test.tally()));
            for run in test.latest_flakes().take(MOST_RUNS) {
                let link = run.url.as_deref().filter(|url| *url != run.source).unwrap_or_default();
                let words =
                    format!("{}  {}  {}  {link}", run.date(), run.short_commit(), run.log_line());
                lines.push(format!("    {DIM}{}{DIM:#}", inert(words.trim_end())));
            }
        }
        lines.extend(more(self.flaky_tests.len()));

        lines.push(heading(&self.slower_heading()));
        for step in self.slower_steps.iter().take(MOST_ITEMS) {
            lines.push(format!(
                "  {}: {}, in {}",
                step.change(),
                fitted(&step.label, width),
                fitted(&step.name.title, width)
            ));
        }
        lines.extend(more(self.slower_steps.len()));

        if !self.notes.is_empty() {
            lines.push(heading("What the logs cannot tell"));
            lines.extend(self.notes.iter().map(|note| format!("  {note}")));
        }
        text::joined(&lines)
    }

    fn job_lines(&self, width: usize) -> Vec<String> {
        /// The columns before the job's name.
        const NUMBERS: usize = 43;
        let jobs = &self.by_job[..self.by_job.len().min(MOST_ITEMS)];
        let Some(longest) = jobs.iter().map(|job| untrusted::width(&inert(&job.name.title))).max()
        else {
            return Vec::new();
        };
        let columns = longest.min(width.saturating_sub(NUMBERS).max(20));
        let mut lines = vec![format!(
            "\n{BOLD}{:>5}  {:>11}  {:12}  {:>7}  Job{BOLD:#}",
            "Runs", "Failed", "Over time", "Usually"
        )];
        for job in jobs {
            let title = padded(&job.name.title, columns);
            lines.push(format!(
                "{:>5}  {:>11}  {:12}  {:>7}  {title}",
                job.runs,
                job.failed_share(),
                job.marks(),
                job.usual_time()
            ));
            if let Some((count, text)) = self.top_failure(job) {
                lines.push(format!(
                    "{DIM}{}{DIM:#}",
                    fitted(&format!("{:7}most often ({count}): {text}", ""), width)
                ));
            }
        }
        lines.extend(more(self.by_job.len()));
        lines.extend(self.periods().map(|words| format!("{DIM}{words}{DIM:#}")));
        lines
    }

    fn failure_lines(&self, width: usize) -> Vec<String> {
        let mut lines = vec![heading(&self.failures_heading())];
        for (rank, row) in self.failures.iter().take(MOST_ITEMS).enumerate() {
            let failure = &row.failure;
            lines.push(format!(
                "\n{BOLD}{}{BOLD:#}: {}",
                counted(failure.count, "run"),
                fitted(&failure.text, 2 * width)
            ));
            for (label, text) in row.details() {
                lines.push(format!("  {DIM}{label}:{DIM:#} {}", fitted(&text, 4 * width)));
            }
            if let Some(cause) = &failure.cause
                && rank < MOST_EXCERPTS
                && cause.excerpt.len() > 1
            {
                lines.extend(text::excerpt(cause, &failure.example.source, width));
            }
        }
        lines.extend(more(self.failures.len()));
        lines
    }
}

fn heading(words: &str) -> String {
    format!("\n{BOLD}{words}{BOLD:#}")
}
