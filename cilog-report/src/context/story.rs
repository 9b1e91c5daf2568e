//! What is told of one failure, at any length.

use std::collections::BTreeMap;

use cilog_core::{Outcome, Step, Summary};

use super::pieces::{self, Piece};
use crate::builds::Build;
use crate::untrusted::fitted;
use crate::wording;

/// This many of the other jobs with the same failure are named.
const OTHER_JOBS: usize = 3;

#[derive(Debug)]
pub(super) struct Story {
    pub(super) outcome: Outcome,
    /// Whether it is worth telling among other jobs.
    pub(super) is_news: bool,
    pub(super) jobs: usize,
    identity: Identity,
    other_jobs: Vec<String>,
    /// The most useful first.
    pieces: Vec<Piece>,
    /// The lines that it could show, to tell how many are left out at either end.
    span: (usize, usize),
}

type Identity = (Outcome, Vec<String>, Option<String>);

/// Jobs are told once if all their causes are equal. Those without any have to fail in the same step.
fn identity(job: &Summary) -> Identity {
    let mut signatures: Vec<_> = job.causes.iter().map(|it| it.signature.clone()).collect();
    signatures.sort_unstable();
    signatures.dedup();
    let unexplained = || {
        format!(
            "{:?}{:?}{:?}",
            job.failed_step,
            job.see,
            job.error_mark.as_ref().map(|it| &it.text)
        )
    };
    (job.outcome, signatures, job.causes.is_empty().then(unexplained))
}

impl Story {
    /// Nothing if the job has no such `step`.
    pub(super) fn of(mut build: Build, step: Option<&str>, bytes: usize) -> Option<Self> {
        let (identity, outcome) = (identity(&build.job), build.job.outcome);
        let step = match step {
            Some(name) => Some(find_step(build.cause_log(), name)?),
            None => None,
        };
        let lines = build.explained_in.as_deref_mut().unwrap_or(&mut build.job).take_output().lines;
        let step = step.map(|index| &build.cause_log().steps[index]);
        let (pieces, span) = pieces::in_order(&build, step, lines, bytes);
        let is_news = !matches!(outcome, Outcome::Success | Outcome::Skipped)
            || wording::doubt(&build.job).is_some();
        Some(Self { outcome, is_news, jobs: 1, identity, other_jobs: Vec::new(), pieces, span })
    }

    pub(super) fn is_also_that_of(&self, job: &Summary) -> bool {
        self.outcome == job.outcome
            && self.outcome != Outcome::Success
            && self.identity == identity(job)
    }

    pub(super) fn add(&mut self, job: &Summary) {
        self.jobs += 1;
        self.other_jobs
            .extend((self.other_jobs.len() < OTHER_JOBS).then(|| fitted(wording::title(job), 60)));
    }

    /// For each piece, about how many bytes come before it.
    pub(super) fn costs(&self) -> impl Iterator<Item = usize> {
        self.pieces.iter().scan(0, |sum, piece| Some(std::mem::replace(sum, *sum + piece.bytes())))
    }

    pub(super) fn text(&self, count: usize) -> String {
        let (mut heads, mut lines) = (BTreeMap::new(), BTreeMap::new());
        for piece in &self.pieces[..count] {
            match piece {
                Piece::Head(place, text) => _ = heads.insert(*place, text.clone()),
                Piece::Line { number, text, is_key } => _ = lines.insert(*number, (text, *is_key)),
            }
        }
        let mut shown: Vec<_> = heads.into_values().collect();
        if self.jobs > 1 {
            let more = if self.jobs - 1 > self.other_jobs.len() { ", …" } else { "" };
            let count = wording::counted(self.jobs - 1, "more job");
            shown.insert(1, format!("The same in {count}: {}{more}", self.other_jobs.join(", ")));
        }
        let gap = |count| (count > 0).then(|| format!("[… {}]", wording::counted(count, "line")));
        let mut next = self.span.0;
        for (number, (text, is_key)) in &lines {
            shown.extend(gap(number.saturating_sub(next)));
            shown.push(format!("{} {number}| {text}", if *is_key { '>' } else { ' ' }));
            next = number + 1;
        }
        match lines.is_empty() {
            true => shown.extend((count < self.pieces.len()).then(|| "[…]".to_owned())),
            false => shown.extend(gap((self.span.1 + 1).saturating_sub(next))),
        }
        shown.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

/// Of several, one that failed.
fn find_step(job: &Summary, name: &str) -> Option<usize> {
    let holds = |step: &Step| {
        [Some(&step.name), step.command.as_ref()]
            .into_iter()
            .flatten()
            .any(|it| it.to_lowercase().contains(&name.to_lowercase()))
    };
    let steps = job.steps.iter().enumerate().filter(|(_, step)| holds(step));
    steps
        .min_by_key(|(_, step)| (step.name != name, !step.outcome.is_failed()))
        .map(|(index, _)| index)
}
