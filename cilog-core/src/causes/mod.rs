//! Finds the errors in a job's output, and ranks them as causes. The output flows through four stages:
//!
//! 1. [`unwrap`] gives each [`OutputLine`] as the program that wrote it had it.
//! 2. [`recognise`] runs the tools over those lines, and tells each [`Event`](event::Event).
//! 3. [`collect`] folds the events into [`Problems`].
//! 4. [`rank`] is a function of the problems and of the job's [`Ending`].

mod collect;
mod distances;
mod event;
mod excerpt;
mod rank;
mod recognise;
mod signature;
mod unwrap;

use std::sync::Arc;

use collect::Problems;
pub(crate) use rank::Ending;
use recognise::Recogniser;
pub(crate) use unwrap::OutputLine;

use crate::limits::{CAUSES, Limit, Overflows};
use crate::model::{Outcome, Problem};
use crate::tools::Tools;

pub(crate) struct Explanation {
    pub(crate) causes: Vec<Problem>,
    pub(crate) problems: Vec<Problem>,
    /// The outcome that the first cause gives a failed job.
    pub(crate) outcome: Option<Outcome>,
}

/// The stages, joined for one job.
#[derive(Debug, Default)]
pub(crate) struct CauseFinder {
    recogniser: Recogniser,
    problems: Problems,
    /// The CI system went on from what failed up to this line. The tools may not have come to it yet.
    cleared_until: Option<usize>,
}

impl CauseFinder {
    pub(crate) fn new(tools: Arc<Tools>) -> Self {
        Self { recogniser: Recogniser::new(tools), ..Self::default() }
    }

    #[inline]
    pub(crate) fn push(&mut self, line: OutputLine<'_>) {
        self.recogniser.push(unwrap::unwrap(line), &mut |event| self.problems.take(event));
    }

    /// Pushes a line that [`Self::drop_held`] can take out again, until the next is pushed for good.
    pub(crate) fn hold(&mut self, line: OutputLine<'_>) {
        self.recogniser.hold(unwrap::unwrap(line), &mut |event| self.problems.take(event));
    }

    pub(crate) fn drop_held(&mut self) {
        self.recogniser.drop_held();
    }

    pub(crate) fn clear_until(&mut self, line: usize) {
        self.cleared_until = Some(line);
    }

    pub(crate) fn finish(self, ending: &Ending, overflows: &mut Overflows) -> Explanation {
        let Self { recogniser, mut problems, cleared_until } = self;
        recogniser.finish(&mut |event| problems.take(event));
        cleared_until.into_iter().for_each(|line| problems.clear_until(line));
        problems.overflows.0.iter().for_each(|it| overflows.add(it.limit, it.line, it.excess));
        let ranked = rank::causes(&problems, ending);
        if let Some(line) = ranked.iter().skip(CAUSES).map(|(_, cause)| cause.line).min() {
            overflows.add(Limit::Causes, line, ranked.len() - CAUSES);
        }
        let outcome = ranked.first().and_then(|(_, cause)| cause.outcome);
        let causes = ranked.into_iter().take(CAUSES);
        let causes = causes.map(|(basis, cause)| cause.clone().finish(Some(basis))).collect();
        Explanation { causes, problems: problems.into_list(), outcome }
    }
}
