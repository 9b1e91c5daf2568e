//! One test in one run, and how the lines that name it add up to a result.

use super::naming::Id;
use crate::limits::{TEXT_BYTES, kept};
use crate::meaning::Verdict;
use crate::model::{TestResult, TestStatus, Unstored, Weight};
use crate::time::seconds;
use crate::tools::Mention;

/// A test can be the subject of this many problems.
const PROBLEMS: usize = 16;

/// A mention, with what the lines around it add.
pub(crate) struct Named<'t> {
    pub(crate) mention: Mention<'t>,
    pub(crate) id: Id,
    pub(crate) line: usize,
    pub(crate) failures: Vec<Failure>,
}

impl std::fmt::Debug for Named<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.mention.fmt(f)
    }
}

/// A problem that is a test's failure.
#[derive(Debug, Clone)]
pub(crate) struct Failure {
    pub(crate) first_line: usize,
    pub(crate) key_line: usize,
    pub(crate) weight: Weight,
    pub(crate) file: Option<String>,
    pub(crate) file_line: Option<u64>,
    /// The key line's text and the excerpt, if they are wanted.
    pub(crate) details: Option<Box<(String, String)>>,
}

#[derive(Debug)]
pub(super) struct Test {
    pub(super) id: String,
    pub(super) tool: Option<&'static str>,
    line: usize,
    seconds: Option<f64>,
    attempts: u32,
    /// None while all that is known is that it is tried again.
    status: Option<TestStatus>,
    pub(super) is_in_package: bool,
    pub(super) is_distinct: bool,
    pub(super) has_passed: bool,
    pub(super) has_failed_teardown: bool,
    is_called_flaky: bool,
    retries: u32,
    pub(super) mentions: u32,
    /// How many of its passes and its failures the tally counts one by one.
    pub(super) counted: (u32, u32),
    /// Its weightiest failure, and the first lines of all.
    failure: Option<Box<Failure>>,
    pub(super) problems: Vec<usize>,
    /// Whether its own failure, and not its teardown's, is told in full.
    pub(super) has_details: bool,
}

impl Test {
    pub(super) fn new(named: &mut Named<'_>) -> Self {
        let id = std::mem::take(&mut named.id.text);
        Self {
            id: if id.len() > TEXT_BYTES { kept(&id) } else { id },
            tool: named.id.tool,
            line: named.line,
            seconds: None,
            attempts: 1,
            status: None,
            is_in_package: named.id.is_in_package,
            is_distinct: named.mention.manner.is_distinct,
            has_passed: false,
            has_failed_teardown: false,
            is_called_flaky: false,
            retries: 0,
            mentions: 0,
            counted: (0, 0),
            failure: None,
            problems: Vec::new(),
            has_details: false,
        }
    }

    pub(super) fn add(&mut self, named: Named<'_>) {
        let Named {
            mention: Mention { verdict, manner, took, attempts, .. }, id, failures, ..
        } = named;
        self.tool = self.tool.or(id.tool);
        self.seconds = took.map(seconds).or(self.seconds);
        self.attempts = self.attempts.max(attempts);
        self.mentions = self.mentions.saturating_add(1);
        let counted =
            if verdict == Verdict::Passed { &mut self.counted.0 } else { &mut self.counted.1 };
        *counted = counted.saturating_add(manner.is_counted.into());
        self.add_failures(failures, verdict);
        self.status = match (verdict, self.status) {
            (Verdict::Passed, Some(TestStatus::Failed)) if !self.has_passed => {
                Some(TestStatus::Flaky)
            }
            (Verdict::Passed, known) => known.or(Some(TestStatus::Passed)),
            (Verdict::Skipped, None | Some(TestStatus::Passed)) => Some(TestStatus::Skipped),
            (Verdict::Skipped | Verdict::Retried, known) => known,
            (Verdict::Failed | Verdict::Teardown, _) => Some(TestStatus::Failed),
            (Verdict::Flaky, _) => Some(TestStatus::Flaky),
        };
        self.has_passed |= verdict == Verdict::Passed;
        self.is_called_flaky |= verdict == Verdict::Flaky;
        self.retries = self.retries.saturating_add((verdict == Verdict::Retried).into());
    }

    /// Takes in what was said under a short name. Its failure changes no status that the full name has.
    pub(super) fn absorb(&mut self, short: Self) {
        self.seconds = self.seconds.or(short.seconds);
        self.retries = self.retries.max(short.retries);
        self.attempts = self.attempts.max(short.attempts);
        self.mentions = self.mentions.saturating_add(short.mentions);
        self.has_failed_teardown |= short.has_failed_teardown;
        self.has_details |= short.has_details;
        self.problems
            .extend(short.problems.iter().take(PROBLEMS.saturating_sub(self.problems.len())));
        short.failure.into_iter().for_each(|failure| self.keep(failure));
    }

    fn add_failures(&mut self, failures: Vec<Failure>, verdict: Verdict) {
        self.has_failed_teardown |= verdict == Verdict::Teardown;
        for failure in failures {
            self.has_details |= failure.weight == Weight::Decisive && verdict != Verdict::Teardown;
            self.problems.extend((self.problems.len() < PROBLEMS).then_some(failure.first_line));
            self.keep(Box::new(failure));
        }
    }

    fn keep(&mut self, failure: Box<Failure>) {
        let rank = |it: &Failure| (it.weight, it.file.is_none());
        if self.failure.as_ref().is_none_or(|known| rank(&failure) < rank(known)) {
            self.failure = Some(failure);
        }
    }

    /// A test whose retry is not heard of again has passed, if its run came to an end.
    pub(super) fn status(&self, has_run_ended: bool) -> TestStatus {
        match self.status {
            _ if self.is_called_flaky => TestStatus::Flaky,
            Some(TestStatus::Passed) if self.retries > 0 => TestStatus::Flaky,
            None if has_run_ended => TestStatus::Flaky,
            status => status.unwrap_or(TestStatus::Failed),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let details =
            self.failure.iter().flat_map(|it| &it.details).map(|it| it.0.len() + it.1.len());
        size_of::<Self>() + self.id.len() + details.sum::<usize>()
    }

    pub(super) fn into_result(self, status: TestStatus) -> TestResult {
        let least = 1 + u32::from(status == TestStatus::Flaky);
        let attempts = [
            self.attempts,
            self.retries.saturating_add(1),
            self.counted.1.saturating_add(least - 1),
            least,
        ];
        let failure =
            self.failure.filter(|_| matches!(status, TestStatus::Failed | TestStatus::Flaky));
        let (line, file, file_line, details) = failure
            .map_or((self.line, None, None, None), |it| {
                (it.key_line, it.file, it.file_line, it.details)
            });
        TestResult {
            id: self.id,
            status,
            tool: self.tool.map(str::to_owned),
            line,
            seconds: self.seconds,
            attempts: attempts.into_iter().max().unwrap_or(least),
            file,
            file_line,
            details: Unstored(details),
        }
    }
}
