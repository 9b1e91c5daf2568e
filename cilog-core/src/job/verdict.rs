//! Settles a job's outcome from all that its log states and suggests.

use crate::model::Outcome;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Verdict {
    pub(super) outcome: Outcome,
    pub(super) is_stated: bool,
    pub(super) line: Option<usize>,
}

impl Verdict {
    pub(super) fn add(&mut self, outcome: Outcome, is_stated: bool, line: usize) {
        let is_specific = |outcome: Outcome| outcome.is_failed() && outcome != Outcome::Failure;
        let replaces = match (self.outcome, outcome) {
            (_, Outcome::Unknown) => false,
            (Outcome::Unknown, _) => true,
            // Systems close a cancelled or timed-out job with their ordinary word for failure.
            (known, Outcome::Failure) if is_specific(known) => false,
            (Outcome::Failure, _) if is_specific(outcome) => true,
            (known, _) if known.is_failed() && outcome.is_failed() => is_stated && !self.is_stated,
            (known, _) => is_stated || (!self.is_stated && !known.is_failed()),
        };
        if replaces {
            *self = Self { outcome, is_stated, line: Some(line) };
        }
    }
}
