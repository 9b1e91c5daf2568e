//! What is told of one failure, at any length.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use cilog_core::{Outcome, Summary};

use super::json::Job;
use super::pieces::{self, PLACE_BELOW};
use super::sharing::Piece;
use crate::builds::Build;
use crate::show::{gap, numbered};
use crate::untrusted::fitted;
use crate::wording::{self, counted};
use crate::{model, text};

/// This many of the other jobs with the same failure are named.
const MOST_OTHER_JOBS: usize = 3;

#[derive(Debug)]
pub(super) struct Explanation {
    identity: Identity,
    pub(super) job: Job,
    /// Whether it is worth telling among other jobs.
    pub(super) is_news: bool,
    pub(super) jobs: usize,
    other_jobs: Vec<String>,
    /// The most useful first.
    pub(super) pieces: Vec<Piece>,
    /// The lines that it could show, to tell how many are left out at either end.
    lines: RangeInclusive<usize>,
}

/// Jobs are told once if all their causes are equal. Those without any have to fail in the same way.
#[derive(Debug, PartialEq)]
struct Identity {
    outcome: Outcome,
    signatures: Vec<String>,
    without_cause: Vec<Option<String>>,
}

impl Identity {
    fn of(job: &Summary) -> Self {
        let mut signatures: Vec<_> =
            job.causes.iter().map(|cause| cause.signature.clone()).collect();
        signatures.sort_unstable();
        signatures.dedup();
        let mut without_cause = Vec::new();
        if job.causes.is_empty() {
            without_cause.extend([
                job.failed_step.clone(),
                job.error_mark.as_ref().map(|mark| mark.text.clone()),
            ]);
            without_cause.extend(job.see.iter().cloned().map(Some));
        }
        Self { outcome: job.outcome, signatures, without_cause }
    }
}

/// Whether a job did not pass, or only seems to have.
pub(super) fn is_news(job: &Summary) -> bool {
    !matches!(job.outcome, Outcome::Success | Outcome::Skipped) || model::doubt(job).is_some()
}

impl Explanation {
    /// Nothing if the job has no such `step`.
    pub(super) fn of(mut build: Build, step: Option<&str>, bytes: usize) -> Option<Self> {
        let output = build.explained_in.as_deref_mut().unwrap_or(&mut build.job).take_output();
        let step = match step {
            Some(name) => Some(build.cause_log().find_step(name)?),
            None => None,
        };
        let (pieces, lines) = pieces::in_order(&build, step, output.lines, bytes);
        Some(Self {
            identity: Identity::of(&build.job),
            job: Job::of(&build, bytes),
            is_news: is_news(&build.job),
            jobs: 1,
            other_jobs: Vec::new(),
            pieces,
            lines,
        })
    }

    pub(super) fn outcome(&self) -> Outcome {
        self.identity.outcome
    }

    pub(super) fn also_explains(&self, job: &Summary) -> bool {
        self.outcome() == job.outcome
            && job.outcome != Outcome::Success
            && self.identity == Identity::of(job)
    }

    pub(super) fn add(&mut self, job: &Summary) {
        self.jobs += 1;
        if self.other_jobs.len() < MOST_OTHER_JOBS {
            self.other_jobs.push(fitted(wording::title(job), 60));
        }
    }

    /// For each piece, about how many bytes come before it.
    pub(super) fn offsets(&self) -> impl Iterator<Item = usize> {
        let mut bytes = 0;
        self.pieces.iter().map(move |piece| {
            bytes += piece.bytes();
            bytes - piece.bytes()
        })
    }

    /// The first `count` pieces, in the log's order.
    pub(super) fn text(&self, count: usize) -> String {
        let (mut heads, mut lines) = (BTreeMap::new(), BTreeMap::new());
        for piece in &self.pieces[..count] {
            match piece {
                Piece::Head { place, text } => {
                    heads.insert(*place, text.clone());
                }
                Piece::Line { number, text, is_key } => {
                    lines.insert(*number, (text, *is_key));
                }
            }
        }
        let below = heads.remove(&PLACE_BELOW);
        let mut shown: Vec<String> = heads.into_values().collect();
        if self.jobs > 1 {
            let more = if self.jobs - 1 > self.other_jobs.len() { ", …" } else { "" };
            shown.insert(
                1,
                format!(
                    "The same in {}: {}{more}",
                    counted(self.jobs - 1, "more job"),
                    self.other_jobs.join(", ")
                ),
            );
        }
        let mut next = *self.lines.start();
        for (number, (text, is_key)) in &lines {
            if *number > next {
                shown.push(gap(number - next));
            }
            shown.push(numbered(*number, text, *is_key));
            next = number + 1;
        }
        if lines.is_empty() && count < self.pieces.len() {
            shown.push("[…]".to_owned());
        } else if !lines.is_empty() && *self.lines.end() >= next {
            shown.push(gap(self.lines.end() + 1 - next));
        }
        if shown.iter().any(|line| line.starts_with("[…") || line.ends_with('…')) {
            shown.extend(below);
        }
        text::joined(&shown)
    }
}
