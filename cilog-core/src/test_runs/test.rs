//! One test in one run, and how the lines that name it add up to a result.

use cilog_meaning::TestVerdict;

use super::naming::Place;
use crate::event::{Occurrence, TestLine};
use crate::model::{TestResult, TestStatus, Unstored, Weight};
use crate::time::{read_duration, seconds};
use crate::view::BlockView;

/// A test can be the subject of this many problems.
const MOST_PROBLEMS: usize = 16;

/// A line that names a test, with what the lines around it add.
pub(super) struct Mention<'m> {
    pub(super) id: &'m str,
    pub(super) place: Place,
    pub(super) line: usize,
    pub(super) test: &'m TestLine,
    pub(super) failures: Vec<Failure>,
    /// Whether it is a program whose own tests have been counted, as under `ctest -V`.
    pub(super) only_holds_tests: bool,
    pub(super) view: BlockView<'m>,
}

/// A problem that is a test's failure.
#[derive(Debug, Clone)]
pub(super) struct Failure {
    pub(super) first_line: usize,
    pub(super) key_line: usize,
    pub(super) weight: Weight,
    pub(super) file: Option<String>,
    pub(super) file_line: Option<u64>,
    /// The key line's text and the excerpt, if they are wanted.
    pub(super) details: Option<Box<(String, String)>>,
}

impl Failure {
    pub(super) fn new(occurrence: &Occurrence, view: BlockView<'_>, wants_details: bool) -> Self {
        let Occurrence { finding, lines, excerpt, .. } = occurrence;
        let details = || {
            (
                view.key_text(excerpt.key).into_owned(),
                view.excerpt_text(&excerpt.lines, excerpt.key),
            )
        };
        Self {
            first_line: view.number(*lines.start()),
            key_line: view.number(excerpt.key.line),
            weight: finding.weight,
            file: finding.file.as_deref().map(|file| view.secrets.kept(file)),
            file_line: finding.file_line,
            details: wants_details.then(|| Box::new(details())),
        }
    }
}

/// All the problems of one test.
#[derive(Debug, Clone)]
struct Failures {
    weightiest: Failure,
    first_lines: Vec<usize>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Test {
    pub(super) id: String,
    pub(super) program: Option<&'static str>,
    line: usize,
    seconds: Option<f64>,
    failures: Option<Box<Failures>>,
    /// `None` while all that is known is that it is tried again.
    status: Option<TestStatus>,
    attempts: u32,
    retries: u32,
    mentions: u32,
    /// How many of its passes, and of its failures, the tally counts one by one.
    pub(super) counted_passes: u32,
    pub(super) counted_failures: u32,
    pub(super) is_in_package: bool,
    pub(super) is_distinct: bool,
    pub(super) only_holds_tests: bool,
    /// Whether its runner prints the same for a failure that is expected.
    pub(super) may_be_expected: bool,
    /// Whether another entry has taken over all that is known of it.
    pub(super) is_absorbed: bool,
    pub(super) has_passed: bool,
    pub(super) has_failed_teardown: bool,
    /// Whether its own failure, and not its teardown's, is told in full.
    pub(super) has_details: bool,
    is_called_flaky: bool,
    is_retriable: bool,
}

impl Test {
    /// What is left in the place of one that another has [absorbed](Self::absorb).
    pub(super) fn absorbed() -> Self {
        Self { is_absorbed: true, status: Some(TestStatus::Passed), ..Self::default() }
    }

    /// The mention must still be [added](Self::add).
    pub(super) fn new(mention: &Mention<'_>) -> Self {
        Self {
            id: mention.id.to_owned(),
            line: mention.line,
            is_in_package: mention.place.is_in_package,
            is_distinct: mention.test.flags.is_distinct,
            may_be_expected: mention.test.flags.may_be_expected,
            is_retriable: mention.test.flags.is_retriable,
            ..Self::default()
        }
    }

    pub(super) fn add(&mut self, mention: Mention<'_>) {
        let TestLine { verdict, flags, took, attempts, .. } = *mention.test;
        self.program = self.program.or(mention.place.program);
        self.only_holds_tests |= mention.only_holds_tests;
        self.attempts = self.attempts.max(attempts);
        self.mentions = self.mentions.saturating_add(1);
        if let Some(took) = took {
            self.seconds = read_duration(mention.view.text(took)).map(seconds).or(self.seconds);
        }
        if flags.is_counted {
            let count = if verdict == TestVerdict::Passed {
                &mut self.counted_passes
            } else {
                &mut self.counted_failures
            };
            *count = count.saturating_add(1);
        }
        for failure in mention.failures {
            self.has_details |=
                failure.weight == Weight::Decisive && verdict != TestVerdict::Teardown;
            self.add_failures(Failures {
                first_lines: vec![failure.first_line],
                weightiest: failure,
            });
        }
        // After a pass, a failure stands. So a repeat counts as if its pass had come first.
        self.has_passed |= flags.is_repeat && verdict == TestVerdict::Passed;
        self.add_verdict(verdict);
    }

    fn add_verdict(&mut self, verdict: TestVerdict) {
        match verdict {
            TestVerdict::Passed => {
                self.status = match self.status {
                    Some(TestStatus::Failed) if !self.has_passed => Some(TestStatus::Flaky),
                    known => known.or(Some(TestStatus::Passed)),
                };
                self.has_passed = true;
            }
            TestVerdict::Skipped => {
                if matches!(self.status, None | Some(TestStatus::Passed)) {
                    self.status = Some(TestStatus::Skipped);
                }
            }
            TestVerdict::Failed => self.status = Some(TestStatus::Failed),
            TestVerdict::Teardown => {
                self.status = Some(TestStatus::Failed);
                self.has_failed_teardown = true;
            }
            TestVerdict::Flaky => {
                self.status = Some(TestStatus::Flaky);
                self.is_called_flaky = true;
            }
            TestVerdict::Retried => self.retries = self.retries.saturating_add(1),
        }
    }

    /// For a run whose tally has no failure.
    pub(super) fn assume_last_try_passed(&mut self) {
        if self.status == Some(TestStatus::Failed) && self.is_retriable {
            self.status = Some(TestStatus::Flaky);
            self.attempts = self.attempts.saturating_add(1);
        }
    }

    /// Takes in what was said under another name. That changes no status.
    pub(super) fn absorb(&mut self, other: Self) {
        self.seconds = self.seconds.or(other.seconds);
        self.retries = self.retries.max(other.retries);
        self.attempts = self.attempts.max(other.attempts);
        self.mentions = self.mentions.saturating_add(other.mentions);
        self.has_failed_teardown |= other.has_failed_teardown;
        self.has_details |= other.has_details;
        if let Some(failures) = other.failures {
            self.add_failures(*failures);
        }
    }

    /// Among failures of one weight, the first that names a file is the test's.
    fn add_failures(&mut self, more: Failures) {
        let Some(known) = &mut self.failures else {
            self.failures = Some(Box::new(more));
            return;
        };
        known.first_lines.extend(more.first_lines);
        known.first_lines.truncate(MOST_PROBLEMS);
        let order = |failure: &Failure| (failure.weight, failure.file.is_none());
        if order(&more.weightiest) < order(&known.weightiest) {
            known.weightiest = more.weightiest;
        }
    }

    pub(super) fn problem_lines(&self) -> &[usize] {
        self.failures.as_ref().map_or(&[], |failures| &failures.first_lines)
    }

    /// Whether the log has more of its failure than one line, which any test could have printed.
    pub(super) fn is_proven_to_fail(&self) -> bool {
        self.has_details || self.has_failed_teardown || self.mentions > 1
    }

    /// Its status if its run comes to an end. A test whose retry is not heard of again has then passed.
    pub(super) fn status(&self) -> TestStatus {
        match self.status {
            _ if self.is_called_flaky => TestStatus::Flaky,
            Some(TestStatus::Passed) if self.retries > 0 => TestStatus::Flaky,
            status => status.unwrap_or(TestStatus::Flaky),
        }
    }

    pub(super) fn status_in_broken_run(&self) -> TestStatus {
        if self.status.is_none() { TestStatus::Failed } else { self.status() }
    }

    /// Of its texts.
    pub(super) fn bytes(&self) -> usize {
        let details =
            self.failures.as_ref().and_then(|failures| failures.weightiest.details.as_deref());
        self.id.len() + details.map_or(0, |(key_line, excerpt)| key_line.len() + excerpt.len())
    }

    pub(super) fn into_result(self, status: TestStatus) -> TestResult {
        let passing_retry = u32::from(status == TestStatus::Flaky);
        let attempts = (self.attempts)
            .max(self.retries.saturating_add(1))
            .max(self.counted_failures.max(1).saturating_add(passing_retry));
        let mut result = TestResult {
            id: self.id,
            status,
            tool: self.program.map(str::to_owned),
            line: self.line,
            seconds: self.seconds,
            attempts,
            file: None,
            file_line: None,
            details: Unstored(None),
        };
        if let (TestStatus::Failed | TestStatus::Flaky, Some(failures)) = (status, self.failures) {
            let Failure { key_line, file, file_line, details, .. } = failures.weightiest;
            result = TestResult {
                line: key_line,
                file,
                file_line,
                details: Unstored(details),
                ..result
            };
        }
        result
    }
}
