//! The findings in words, which the text, the Markdown and the HTML share.

use cilog_core::Timestamp;

use super::Findings;
use super::by_job::{FailureRow, JobRow};
use super::flaky::{FlakyTest, RunResult};
use super::runs::Place;
use super::trend::SlowerStep;
use crate::model::Labelled;
use crate::wording::{counted, duration};

/// The text and the Markdown show this many of each kind, and this many failures with their excerpts.
pub(super) const MOST_ITEMS: usize = 20;
pub(super) const MOST_EXCERPTS: usize = 3;
/// They list this many of a flaky test's latest runs, and every form this many of a failure's jobs.
pub(super) const MOST_RUNS: usize = 3;
const MOST_JOBS: usize = 5;

impl Findings {
    /// `40 runs of 2 jobs: 9 failed, 31 passed`
    pub(super) fn title(&self) -> String {
        if self.runs() == 0 {
            return "No runs".to_owned();
        }
        format!(
            "{} of {}: {}",
            counted(self.runs(), "run"),
            counted(self.by_job.len(), "job"),
            self.outcomes.counts()
        )
    }

    /// In how many of the job's runs its commonest failure is, and that failure's text.
    pub(super) fn top_failure(&self, job: &JobRow) -> Option<(usize, &str)> {
        job.top.map(|(index, count)| (count, self.failures[index].failure.text.as_str()))
    }

    /// What the marks for a job's failures over time stand for.
    pub(super) fn periods(&self) -> Option<String> {
        let times = || self.runs.iter().filter_map(|run| run.place.started).map(minute);
        let count = Some(self.by_job.first()?.periods.len()).filter(|count| *count > 0)?;
        Some(format!(
            "Over time: the share of runs that failed, in {count} equal periods from {} to {}.",
            times().min()?,
            times().max()?
        ))
    }

    pub(super) fn machine_share(&self) -> Option<String> {
        let (count, all) = (self.machine_failures, self.failed_runs);
        let percent = percent(count, all)?;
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

fn percent(count: usize, all: usize) -> Option<usize> {
    (200 * count + all).checked_div(2 * all)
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

impl JobRow {
    /// `26 (22%)`
    pub(super) fn failed_share(&self) -> String {
        format!("{} ({}%)", self.failed, percent(self.failed, self.runs).unwrap_or(0))
    }

    pub(super) fn usual_time(&self) -> String {
        self.usual_seconds.map_or("-".to_owned(), duration)
    }

    /// A mark for each period: a blank without runs, a dot without failures, and else a bar as high as their share.
    pub(super) fn marks(&self) -> String {
        const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
        let marks = self.periods.iter().map(|period| match (period.runs, period.failed) {
            (0, _) => ' ',
            (_, 0) => '·',
            (runs, failed) => BARS[(failed * BARS.len()).div_ceil(runs) - 1],
        });
        marks.collect()
    }
}

impl FailureRow {
    pub(super) fn details(&self) -> Vec<Labelled> {
        let failure = &self.failure;
        let kind: Vec<_> =
            failure.category.iter().map(ToString::to_string).chain(failure.tool.clone()).collect();
        let mut seen: Vec<_> =
            failure.first_seen.into_iter().chain(failure.last_seen).map(minute).collect();
        seen.dedup();
        let mut jobs: Vec<_> = self
            .by_job
            .iter()
            .take(MOST_JOBS)
            .map(|job| format!("{} in {}", job.count, job.name.title))
            .collect();
        if let Some(others @ [_, ..]) = self.by_job.get(MOST_JOBS..) {
            let count: usize = others.iter().map(|job| job.count).sum();
            jobs.push(format!("{count} in {}", counted(others.len(), "other job")));
        }
        let mut details = vec![
            ("kind", kind.join(", ")),
            ("test", failure.test.clone().unwrap_or_default()),
            ("seen", seen.join(" to ")),
            ("jobs", jobs.join(", ")),
            ("example", format!("{}:{}", failure.example.source, failure.example.line)),
        ];
        details.retain(|(_, text)| !text.is_empty());
        details
    }
}

impl FlakyTest {
    pub(super) fn tally(&self) -> String {
        let mut tally =
            format!("flaky in {} of {}", self.failed, counted(self.failed + self.passed, "run"));
        if self.retried > 0 {
            tally += &format!(", of which {} passed on a retry", self.retried);
        }
        if self.broken > 0 {
            tally += &format!(
                "; it also failed in {}, where it may have been broken",
                counted(self.broken, "run")
            );
        }
        tally
    }
}

impl RunResult {
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Retried => "passed on a retry",
            Self::Flaked => "failed, but passed in another run of the commit",
            Self::Broken => "failed, and may have been broken",
            Self::Unknown => "may not have run",
        }
    }
}

impl Place {
    pub(super) fn date(&self) -> String {
        self.started.map_or("no date".to_owned(), minute)
    }

    pub(super) fn short_commit(&self) -> String {
        self.commit.iter().flat_map(|commit| commit.chars()).take(12).collect()
    }

    /// `job.log:67`
    pub(super) fn log_line(&self) -> String {
        self.line.map_or_else(|| self.source.clone(), |line| format!("{}:{line}", self.source))
    }
}

impl SlowerStep {
    pub(super) fn change(&self) -> String {
        let manner = if self.is_gradual { ", little by little," } else { "" };
        format!(
            "{} to {}{manner} since {}",
            duration(self.before_seconds),
            duration(self.after_seconds),
            minute(self.since)
        )
    }
}
