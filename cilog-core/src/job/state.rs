//! What is known of a job, and the summary that it ends as.

use super::clock::Clock;
use super::facts::Facts;
use super::steps::Steps;
use super::verdict::Verdict;
use crate::causes::{CauseFinder, Ending, Explanation};
use crate::limits::Overflows;
use crate::model::{ErrorMark, Outcome, Summary, Unstored};
use crate::secrets::{Secrets, TestIds};

/// All that is known of a job so far.
#[derive(Debug, Default)]
pub struct State {
    pub(super) name: Option<String>,
    pub(super) clock: Clock,
    pub(super) steps: Steps,
    pub(super) verdict: Verdict,
    pub(crate) exit_code: Option<i64>,
    pub(super) error_mark: Option<ErrorMark>,
    pub(super) facts: Facts,
    /// The folder of the repository, as the caller knows it.
    pub(crate) workspace: Option<String>,
    pub(super) see: Vec<String>,
    pub(crate) causes: CauseFinder,
    pub(super) secrets: Secrets,
    pub(super) has_start: bool,
    pub(super) has_end: bool,
    pub(super) has_gap: bool,
    pub(crate) overflows: Overflows,
    /// The last line of the last record that is not blank.
    pub(crate) last_line: usize,
}

impl State {
    pub(crate) fn new(secrets: &Secrets) -> Self {
        Self { causes: CauseFinder::new(secrets), secrets: secrets.clone(), ..Self::default() }
    }

    /// Whether the log has stated an outcome that is no success.
    pub(crate) fn is_settled(&self) -> bool {
        self.verdict.is_stated && self.verdict.outcome != Outcome::Success
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.verdict.outcome.is_failed()
    }

    pub(crate) fn has_clock(&self) -> bool {
        self.clock.now().is_some()
    }

    /// The caller knows how the command ended whose output this is.
    pub(crate) fn exited(&mut self, code: i64) {
        let outcome = match self.verdict.outcome {
            _ if code == 0 => Outcome::Success,
            known if known.is_failed() => known,
            _ => Outcome::Failure,
        };
        let line = self.verdict.line.filter(|_| outcome == self.verdict.outcome);
        (self.verdict, self.exit_code) = (Verdict { outcome, is_stated: true, line }, Some(code));
    }

    /// The summary, in which only the tests are masked yet; and the numbers that those were given.
    pub(crate) fn finish(mut self, system: &str, format: &str, part: usize) -> (Summary, TestIds) {
        let Verdict { outcome, is_stated, line } = self.verdict;
        let end = (self.last_line, self.clock.now());
        let choose = |lines: &[_]| self.causes.failed_part(lines);
        let of_suspect = outcome.is_failed().then(|| self.steps.blame_suspect(outcome, choose));
        let scopes =
            of_suspect.flatten().unwrap_or_else(|| self.steps.blamed_lines(self.last_line));
        let other_failed_steps = self.steps.lines_of_other_failures(self.last_line);
        let (failed_step, steps) = self.steps.finish(end, outcome, self.has_end, &self.clock);
        let output = Unstored(self.causes.take_output());
        let ending = Ending {
            outcome,
            line,
            scopes,
            other_failed_steps,
            is_elsewhere: !self.see.is_empty(),
        };
        let Explanation { causes, problems, tests, test_ids, outcome: of_cause } =
            self.causes.explain(
                &ending,
                &steps,
                self.facts.text("workspace").into_iter().chain(self.workspace.as_deref()).collect(),
                &mut self.overflows,
            );
        let (outcome, is_stated, line) =
            match of_cause.filter(|it| outcome.is_failed() && *it != outcome) {
                Some(outcome) => (outcome, false, causes.first().map(|cause| cause.line)),
                None => (outcome, is_stated, line),
            };
        let summary = Summary {
            schema: 1,
            source: "-".to_owned(),
            part,
            system: system.to_owned(),
            format: format.to_owned(),
            job: self.name,
            outcome,
            outcome_stated: is_stated,
            outcome_line: line,
            complete: self.has_start && self.has_end && !self.has_gap,
            exit_code: self.exit_code,
            started: self.clock.started(),
            seconds: self.clock.seconds(),
            longest_silence: self.clock.longest_silence(),
            failed_step,
            steps,
            causes,
            problems,
            tests,
            error_mark: self.error_mark,
            see: if outcome == Outcome::Success { Vec::new() } else { self.see },
            facts: self.facts.finish(),
            overflows: self.overflows.0,
            output,
            is_masked_or_shown: Unstored(false),
        };
        (summary, test_ids)
    }
}
