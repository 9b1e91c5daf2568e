//! The findings in words, which the text, the Markdown and the HTML share.

use cilog_core::Timestamp;

use super::Findings;
use super::flaky::FlakyTest;
use super::trend::SlowerStep;
use crate::failures::Failure;
use crate::model::Labelled;
use crate::wording::{counted, duration};

/// The text and the Markdown show this many of each kind, and this many failures with their excerpts.
pub(super) const MOST_ITEMS: usize = 20;
pub(super) const MOST_EXCERPTS: usize = 3;

impl Findings {
    pub(super) fn machine_share(&self) -> Option<String> {
        let (count, all) = (self.machine_failures, self.failed_jobs);
        let percent = (200 * count + all).checked_div(2 * all)?;
        Some(format!(
            "{count} of {} ({percent}%) came from the network, the machine or the CI service.",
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

pub(super) fn more(count: usize) -> Option<String> {
    (count > MOST_ITEMS).then(|| format!("\nand {} more; --json has them all", count - MOST_ITEMS))
}

/// `2025-01-02 03:04`, in UTC.
pub(super) fn minute(time: Timestamp) -> String {
    time.to_string()[..16].replace('T', " ")
}

impl Failure {
    pub(super) fn details(&self) -> Vec<Labelled> {
        let kind: Vec<_> =
            self.category.iter().map(ToString::to_string).chain(self.tool.clone()).collect();
        let mut seen: Vec<_> =
            self.first_seen.into_iter().chain(self.last_seen).map(minute).collect();
        seen.dedup();
        let mut details = vec![
            ("kind", kind.join(", ")),
            ("test", self.test.clone().unwrap_or_default()),
            ("seen", seen.join(" to ")),
            ("jobs", self.jobs.join(", ")),
            ("example", format!("{}:{}", self.example.source, self.example.line)),
        ];
        details.retain(|(_, text)| !text.is_empty());
        details
    }
}

impl FlakyTest {
    pub(super) fn tally(&self) -> String {
        let mut tally =
            format!("failed in {} of {}", self.failed, counted(self.failed + self.passed, "run"));
        if self.retried > 0 {
            tally += &format!(", {} then passed on a retry", self.retried);
        }
        tally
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
