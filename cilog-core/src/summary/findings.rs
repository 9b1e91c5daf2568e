//! The errors that the CI system itself reports.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Outcome, Problem, kept};
use crate::limits::{EXCERPT_LINES, PROBLEMS};

/// What the CI system says of some text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Voice {
    Output,
    Error,
    Reason,
    Exit,
}

#[derive(Debug, Default)]
pub(super) struct Findings {
    found: Vec<(Voice, Problem)>,
}

impl Findings {
    /// False if a problem is left out.
    pub(super) fn add(&mut self, voice: Voice, line: usize, text: &str) -> bool {
        if voice == Voice::Output {
            return true;
        }
        if self.found.len() >= PROBLEMS {
            return false;
        }
        let excerpt: Vec<String> =
            text.trim_end().split('\n').take(EXCERPT_LINES).map(kept).collect();
        let mut hasher = DefaultHasher::new();
        excerpt[0].hash(&mut hasher);
        let problem = Problem {
            line,
            text: excerpt[0].clone(),
            first_line: line,
            last_line: line + excerpt.len() - 1,
            excerpt,
            tool: None,
            test: None,
            file: None,
            file_line: None,
            signature: format!("{:016x}", hasher.finish()),
            repeats: Vec::new(),
        };
        self.found.push((voice, problem));
        true
    }

    pub(super) fn forgive(&mut self) {
        self.found.iter_mut().for_each(|(voice, _)| *voice = Voice::Error);
    }

    /// The causes and the problems.
    pub(super) fn finish(self, outcome: Outcome) -> (Vec<Problem>, Vec<Problem>) {
        let reasons = self
            .found
            .iter()
            .filter(|(voice, _)| *voice == Voice::Reason && outcome != Outcome::Success);
        (
            reasons.map(|(_, it)| it.clone()).collect(),
            self.found.into_iter().map(|(_, it)| it).collect(),
        )
    }
}
