//! What is known of a job, and the summary that it ends as.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::clock::Clock;
use super::facts::Facts;
use super::listing::Listing;
use super::service;
use super::steps::Steps;
use super::verdict::Verdict;
use crate::analysis::{Analysis, MeaningWatcher, Settings, SummaryParts};
use crate::limits::Overflows;
use crate::model::{ErrorMark, Outcome, ServiceJob, Summary, TestResult, Unstored};
use crate::problems::{Describer, Workspace};
use crate::rank::rank;
use crate::secrets::{Secrets, TestIds};
use crate::tools::Tools;

/// All that is known of a job so far.
#[derive(Debug, Clone, Default)]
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
    pub(crate) analysis: Analysis,
    pub(crate) listing: Option<Listing>,
    /// The CI system went on from what failed up to this line.
    pub(super) forgiven_until: Option<usize>,
    /// The lines of the steps whose failures were tolerated or retried, after the job had failed in another.
    pub(super) forgiven_steps: Vec<RangeInclusive<usize>>,
    /// What did not convert, once for each rule of the grammar, by that rule's place.
    pub(crate) unconverted: BTreeMap<&'static str, String>,
    pub(crate) meaning_watcher: Option<MeaningWatcher>,
    /// The lines up to this one stand above the log, as a title does.
    pub(crate) preamble_until: usize,
    tools: Arc<Tools>,
    pub(crate) secrets: Secrets,
    pub(super) has_start: bool,
    pub(super) has_end: bool,
    pub(super) has_gap: bool,
    pub(crate) overflows: Overflows,
    /// The last line of the last record that is not blank.
    pub(crate) last_line: usize,
}

#[derive(Clone)]
pub(crate) struct FinishedJob {
    /// Only its tests are masked yet.
    pub(crate) summary: Summary,
    /// The numbers that those were given.
    pub(crate) test_ids: TestIds,
    /// The results that were settled last.
    pub(crate) results: Vec<TestResult>,
}

impl State {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            analysis: Analysis::new(settings),
            listing: settings.wants_lines.then(Listing::default),
            tools: Arc::clone(&settings.tools),
            secrets: settings.secrets.clone(),
            meaning_watcher: settings.meaning_watcher.clone(),
            ..Self::default()
        }
    }

    /// Whether the log has stated an outcome that is no success.
    pub(crate) fn is_settled(&self) -> bool {
        self.verdict.is_stated && self.verdict.outcome != Outcome::Success
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.verdict.outcome.is_failed()
    }

    pub(crate) fn has_outcome(&self) -> bool {
        self.verdict.outcome != Outcome::Unknown
    }

    /// Whether the log's end was seen, and nothing is known to be missing before it.
    pub(crate) fn is_whole(&self) -> bool {
        self.has_start && self.has_end && !self.has_gap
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

    pub(crate) fn finish(
        mut self,
        system: &str,
        format: &str,
        part: usize,
        service: Option<&ServiceJob>,
    ) -> FinishedJob {
        let step_starts = service.map(|service| self.accept_service(service)).unwrap_or_default();
        let has_no_log = service.is_some() && self.last_line == 0 && self.exit_code.is_none();
        let complete = self.is_whole() && !has_no_log;
        let mut folds = self.analysis.finish();
        folds.problems.forget_until(self.preamble_until);
        if let Some(line) = self.forgiven_until {
            folds.problems.clear_lines(0..=line);
        }
        for lines in self.forgiven_steps {
            folds.problems.clear_lines(lines);
        }
        let Verdict { mut outcome, mut is_stated, mut line } = self.verdict;
        let ranking = rank(
            &folds.problems,
            &self.steps.ending(self.verdict, self.last_line, !self.see.is_empty()),
        );
        self.steps.accept_blame(ranking.failed_step, outcome);
        let end = (self.last_line, self.clock.now());
        let (failed_step, steps) = self.steps.finish(end, outcome, self.has_end, &self.clock);

        let tools = &self.tools;
        let stated =
            self.facts.text("workspace").into_iter().chain(self.workspace.as_deref()).collect();
        let describer =
            Describer { tools, steps: &steps, workspace: Workspace { stated, tools }, outcome };
        let causes = folds.describe_causes(&ranking.causes, &describer, &mut self.overflows);
        // A tool can know more than the CI system, as that a plain failure was a lost machine.
        if let Some(first) = ranking.causes.first().map(|cause| cause.found)
            && let Some(of_cause) = first.finding.outcome
            && outcome.is_failed()
            && of_cause != outcome
            && service.is_none_or(|service| service.outcome == Outcome::Unknown)
        {
            (outcome, is_stated, line) = (of_cause, false, Some(first.line));
        }
        let results = folds.tests.settled.take_results();
        let SummaryParts { problems, tests, test_ids, output } =
            folds.finish(&causes, &describer, &mut self.overflows);
        let mut summary = Summary {
            schema: 1,
            source: "-".to_owned(),
            part,
            system: system.to_owned(),
            format: format.to_owned(),
            job: self.name,
            outcome,
            outcome_stated: is_stated,
            outcome_line: line,
            complete,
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
            unconverted: Unstored(self.unconverted.into_iter().collect()),
            output: Unstored(output),
            is_masked_or_shown: Unstored(false),
        };
        if let Some(service) = service {
            service::describe(&mut summary, service, &step_starts);
        }
        FinishedJob { summary, test_ids, results }
    }
}
