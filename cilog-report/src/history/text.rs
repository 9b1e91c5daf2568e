//! The findings for a terminal.

use super::Findings;
use super::words::{MOST_EXCERPTS, MOST_ITEMS, more};
use crate::text::{self, BOLD, DIM};
use crate::untrusted::fitted;
use crate::wording::counted;

const JOB_COLUMNS: usize = 200;

impl Findings {
    /// Text for a terminal of `width` columns. It has ANSI styles, which the crate `anstream` can drop.
    pub fn text(&self, width: usize) -> String {
        let width = width.clamp(40, 200);
        let heading = |words: &str| format!("\n{BOLD}{words}{BOLD:#}");
        let mut lines = vec![format!("{BOLD}{}{BOLD:#}", self.outcomes)];
        lines.extend(self.machine_share());

        lines.push(heading(&self.failures_heading()));
        for (rank, failure) in self.failures.iter().take(MOST_ITEMS).enumerate() {
            lines.push(format!(
                "\n{BOLD}{}{BOLD:#}: {}",
                counted(failure.count, "job"),
                fitted(&failure.text, 2 * width)
            ));
            for (label, text) in failure.details() {
                lines.push(format!("  {DIM}{label}:{DIM:#} {}", fitted(&text, 2 * width)));
            }
            if let Some(cause) = &failure.cause
                && rank < MOST_EXCERPTS
                && cause.excerpt.len() > 1
            {
                lines.extend(text::excerpt(cause, &failure.example.source, width));
            }
        }
        lines.extend(more(self.failures.len()));

        lines.push(heading(&self.flaky_heading()));
        for test in self.flaky_tests.iter().take(MOST_ITEMS) {
            lines.push(format!(
                "  {}: {}{}",
                test.tally(),
                fitted(&test.id, 2 * width),
                in_job(test.job.as_deref())
            ));
        }
        lines.extend(more(self.flaky_tests.len()));

        lines.push(heading(&self.slower_heading()));
        for step in self.slower_steps.iter().take(MOST_ITEMS) {
            lines.push(format!(
                "  {}: {}{}",
                step.change(),
                fitted(&step.step, width),
                in_job(step.job.as_deref())
            ));
        }
        lines.extend(more(self.slower_steps.len()));

        if !self.notes.is_empty() {
            lines.push(heading("What the logs cannot tell"));
            lines.extend(self.notes.iter().map(|note| format!("  {note}")));
        }
        text::joined(&lines)
    }
}

fn in_job(job: Option<&str>) -> String {
    job.map(|job| format!(", in {}", fitted(job, JOB_COLUMNS))).unwrap_or_default()
}
