//! The words that all reports share.

use std::collections::BTreeMap;
use std::fmt;

use cilog_core::{Outcome, Summary};

/// What is kept of many jobs has names and key lines of at most this many bytes.
const SHORT_BYTES: usize = 400;

pub(crate) fn duration(seconds: f64) -> String {
    match seconds.round() as u64 {
        ..60 => format!("{seconds:.1}s"),
        whole @ ..3600 => format!("{}m{:02}s", whole / 60, whole % 60),
        whole @ ..360_000 => format!("{}h{:02}m", whole / 3600, whole / 60 % 60),
        whole => format!("{}d", whole / 86_400),
    }
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Success => "Passed",
        Outcome::Failure => "Failed",
        Outcome::Cancelled => "Cancelled",
        Outcome::Timeout => "Timed out",
        Outcome::Infra => "Service fault",
        Outcome::Skipped => "Skipped",
        Outcome::Unknown => "No verdict",
    }
}

/// Failures come first. A cancel comes next, since it is often the echo of another job's failure.
pub(crate) fn importance(outcome: Outcome) -> u8 {
    match outcome {
        Outcome::Cancelled => 1,
        failed if failed.is_failed() => 0,
        Outcome::Success => 3,
        _ => 2,
    }
}

/// Whether a job has failed by itself, and was not only cancelled.
pub(crate) fn is_failure(outcome: Outcome) -> bool {
    importance(outcome) == 0
}

/// The verdict, or that there is none yet.
pub(crate) fn state(job: &Summary) -> &'static str {
    if job.is_running() { "Running" } else { verdict(job.outcome) }
}

pub(crate) fn title(job: &Summary) -> &str {
    job.job.as_deref().unwrap_or(if job.source == "-" { "standard input" } else { &job.source })
}

pub(crate) fn short(text: &str) -> String {
    if text.len() <= SHORT_BYTES {
        text.to_owned()
    } else {
        format!("{}…", start_within(text, SHORT_BYTES))
    }
}

/// The start of `text`, within `bytes`. With no room for the mark there is none for anything else either.
pub(crate) fn cut(text: &str, bytes: usize) -> String {
    match bytes.checked_sub("…\n".len()) {
        _ if text.len() <= bytes => text.to_owned(),
        Some(room) => format!("{}…\n", start_within(text, room)),
        None => String::new(),
    }
}

/// As much of a text's start as has at most so many bytes.
pub(crate) fn start_within(text: &str, bytes: usize) -> &str {
    (0..=bytes.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}

/// Shows as `5 jobs: 2 failed, 3 passed`, with the bad news first.
#[derive(Debug, Clone, Default)]
pub(crate) struct Outcomes(BTreeMap<((bool, bool), &'static str), usize>);

impl Outcomes {
    pub(crate) fn add(&mut self, job: &Summary) {
        self.count(job.outcome, state(job));
    }

    pub(crate) fn add_ended(&mut self, outcome: Outcome) {
        self.count(outcome, verdict(outcome));
    }

    fn count(&mut self, outcome: Outcome, state: &'static str) {
        *self.0.entry(((!outcome.is_failed(), !is_failure(outcome)), state)).or_default() += 1;
    }

    pub(crate) fn jobs(&self) -> usize {
        self.0.values().sum()
    }

    /// `2 failed, 3 passed`
    pub(crate) fn counts(&self) -> String {
        let counts: Vec<String> = self
            .0
            .iter()
            .map(|((_, verdict), count)| format!("{count} {}", verdict.to_lowercase()))
            .collect();
        counts.join(", ")
    }
}

impl fmt::Display for Outcomes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", counted(self.jobs(), "job"), self.counts())
    }
}
