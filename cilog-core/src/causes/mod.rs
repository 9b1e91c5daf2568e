//! Finds the errors in a job's output, and ranks them as causes. The output flows through four stages:
//!
//! 1. [`unwrap`] gives each [`GivenLine`] as the program that wrote it had it.
//! 2. [`recognise`] runs the tools over those lines, and tells each [`Event`](event::Event).
//! 3. [`collect`] folds the events into [`Problems`], and passes those of tests on.
//! 4. [`rank`] is a function of the problems and of the job's [`Ending`].

mod collect;
mod describe;
mod distances;
mod event;
mod excerpt;
mod folders;
mod rank;
mod recognise;
mod scan;
mod shared_prefix;
mod signature;
mod steady;
mod transcript;
mod unwrap;

use std::ops::RangeInclusive;
use std::sync::Arc;

use collect::Problems;
use describe::Describer;
use folders::Workspace;
pub(crate) use rank::Ending;
use recognise::Recogniser;
pub(crate) use signature::sign;
use transcript::Transcript;
pub(crate) use unwrap::GivenLine;

use crate::limits::{CAUSES, Limit, Overflows, TEXT_BYTES};
use crate::model::{Outcome, Output, Problem, Step, TestResult, Tests};
use crate::secrets::{Secrets, TestIds};
use crate::tools::last_drawn;

pub(crate) struct Explanation {
    pub(crate) causes: Vec<Problem>,
    pub(crate) problems: Vec<Problem>,
    pub(crate) tests: Option<Tests>,
    pub(crate) test_ids: TestIds,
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
    /// The lines up to this one stand above the log, as a title does.
    skipped_until: usize,
    transcript: Option<Box<Transcript>>,
}

impl CauseFinder {
    pub(crate) fn new(secrets: &Secrets) -> Self {
        let recogniser = Recogniser::new(Arc::clone(&secrets.tools));
        let mut finder = Self { recogniser, ..Self::default() };
        finder.problems.runs.settled.secrets = secrets.clone();
        finder
    }

    #[inline]
    fn shortened(&self, text: &str) -> Option<String> {
        (text.len() > TEXT_BYTES).then(|| self.problems.runs.settled.secrets.kept(last_drawn(text)))
    }

    #[inline]
    pub(crate) fn push(&mut self, line: GivenLine<'_>) {
        let short = self.shortened(line.text);
        let line = GivenLine { text: short.as_deref().unwrap_or(line.text), ..line };
        if let Some(transcript) = &mut self.transcript {
            transcript.push(line, false, &self.problems);
        }
        self.recogniser.push(line, &mut |event| self.problems.take(event));
    }

    /// Pushes a line that [`Self::drop_held`] can take out again, until the next is pushed for good.
    pub(crate) fn hold(&mut self, line: GivenLine<'_>) {
        let short = self.shortened(line.text);
        let line = GivenLine { text: short.as_deref().unwrap_or(line.text), ..line };
        self.transcript.iter_mut().for_each(|it| it.push(line, true, &self.problems));
        self.recogniser.hold(line, &mut |event| self.problems.take(event));
    }

    pub(crate) fn drop_held(&mut self) {
        self.transcript.iter_mut().for_each(|it| it.drop_held());
        self.recogniser.drop_held();
    }

    /// Keeps the lines from here on, unless it does already.
    pub(crate) fn keep_output(&mut self, most_bytes: usize) {
        self.transcript.get_or_insert_with(|| Transcript::new(most_bytes).into());
    }

    pub(crate) fn take_output(&mut self) -> Output {
        self.transcript.take().map(|it| it.finish()).unwrap_or_default()
    }

    pub(crate) fn clear_until(&mut self, line: usize) {
        self.cleared_until = Some(line);
    }

    pub(crate) fn skip_until(&mut self, line: usize) {
        self.skipped_until = line;
    }

    /// The results that are settled, if they are wanted.
    pub(crate) fn test_results(&mut self) -> &mut Option<Vec<TestResult>> {
        &mut self.problems.runs.settled.results
    }

    /// Reads the last lines.
    pub(crate) fn end(&mut self) {
        self.recogniser.finish(&mut |event| self.problems.take(event));
        self.problems.end_runs();
    }

    /// Which of these parts of the log, in order, the job failed in.
    pub(crate) fn failed_part(&self, parts: &[RangeInclusive<usize>]) -> usize {
        rank::failed_part(&self.problems, parts)
    }

    /// `workspaces` are the folders that the repository is said to be in.
    pub(crate) fn explain(
        self,
        ending: &Ending,
        steps: &[Step],
        workspaces: Vec<&str>,
        overflows: &mut Overflows,
    ) -> Explanation {
        let Self { recogniser, mut problems, cleared_until, skipped_until, .. } = self;
        problems.skip_until(skipped_until);
        cleared_until.into_iter().for_each(|line| problems.clear_until(line));
        problems.overflows.0.iter().for_each(|it| overflows.add(it.limit, it.line, it.excess));
        let tests = problems.runs.totals(overflows);
        let test_ids = std::mem::take(&mut problems.runs.settled.test_ids);
        let ranked = rank::causes(&problems, ending);
        if let Some(line) = ranked.iter().skip(CAUSES).map(|(_, cause)| cause.line).min() {
            overflows.add(Limit::Causes, line, ranked.len() - CAUSES);
        }
        let workspace = Workspace { stated: workspaces, tools: &recogniser.tools };
        let describer =
            Describer { tools: &recogniser.tools, steps, workspace, outcome: ending.outcome };
        let outcome = ranked.first().and_then(|(_, cause)| cause.outcome);
        let causes: Vec<_> = ranked
            .into_iter()
            .take(CAUSES)
            .map(|(basis, cause)| describer.cause(cause.clone(), basis, &problems))
            .collect();
        let described = |problem: excerpt::Draft| match causes
            .iter()
            .find(|cause| cause.line == problem.line && cause.text == problem.text)
        {
            Some(cause) => Problem {
                repeats: problem.repeats.clone(),
                basis: Default::default(),
                ..cause.clone()
            },
            None => describer.problem(problem),
        };
        let problems = problems.into_list().into_iter().map(described).collect();
        Explanation { causes, problems, tests, test_ids, outcome }
    }
}
