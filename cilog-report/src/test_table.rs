//! Tests' results for a person.

use cilog_core::{Outcome, Summary, TestResult, TestStatus};

use crate::model::{self, causes};
use crate::text::{BOLD, DIM, style};
use crate::untrusted::{fitted, fitted_end};
use crate::wording;

/// So many failures of a job wait for its end. Later ones stand among its other tests.
const MOST_HELD: usize = 1000;
const HEADING: &str = "Result      Time  Test";

/// Takes results as they come, and gives a table for each job. Its failures come last, where they stay on the screen.
///
/// The text has ANSI styles, which the crate `anstream` can drop.
///
/// ```
/// let mut table = cilog_report::TestTable::new(80);
/// let job = cilog_core::Registry::new().summarize(b"baked\n").remove(0);
/// assert!(table.end_job(job).contains("no tests"));
/// ```
#[derive(Debug)]
pub struct TestTable {
    width: usize,
    lists_passed: bool,
    has_heading: bool,
    failures: Vec<String>,
}

impl TestTable {
    /// For a terminal of `width` columns.
    pub fn new(width: usize) -> Self {
        Self {
            width: width.clamp(40, 200),
            lists_passed: true,
            has_heading: false,
            failures: Vec::new(),
        }
    }

    /// Leaves the passed and the skipped tests to the totals.
    #[must_use]
    pub fn only_failures(self) -> Self {
        Self { lists_passed: false, ..self }
    }

    /// Takes some results of the current job, and gives the rows that are ready.
    pub fn add(&mut self, results: &[TestResult]) -> String {
        let mut text = String::new();
        for result in results {
            let has_failed = matches!(result.status, TestStatus::Failed | TestStatus::Flaky);
            if !has_failed && !self.lists_passed {
                continue;
            }
            if !std::mem::replace(&mut self.has_heading, true) {
                text += &format!("{DIM}{HEADING}{DIM:#}\n");
            }
            if has_failed && self.failures.len() < MOST_HELD {
                self.failures.push(self.row(result));
            } else {
                text += &self.row(result);
            }
        }
        text
    }

    /// The job's failures and its totals.
    pub fn end_job(&mut self, mut job: Summary) -> String {
        job.mask_if_stored();
        self.has_heading = false;
        let totals = model::test_totals(&job).unwrap_or_else(|| "the log has no tests".to_owned());
        let mut text: String = self.failures.drain(..).collect();
        text += &format!(
            "{BOLD}Tests of {}{BOLD:#}: {totals}\n",
            fitted(wording::title(&job), self.width)
        );
        if job.outcome.is_failed() && job.tests.as_ref().is_none_or(|tests| tests.failed == 0) {
            text += "The job failed although no test did; `cilog summary` tells why.\n";
        }
        text
    }

    fn row(&self, result: &TestResult) -> String {
        let look = style(match result.status {
            TestStatus::Passed => Outcome::Success,
            TestStatus::Failed => Outcome::Failure,
            TestStatus::Flaky => Outcome::Cancelled,
            TestStatus::Skipped => Outcome::Skipped,
        });
        let time = match result.seconds {
            Some(seconds) if seconds < 1.0 => format!("{:.0}ms", seconds * 1e3),
            Some(seconds) => wording::duration(seconds),
            None => "-".to_owned(),
        };
        let (status, id) = (result.status.to_string(), fitted_end(&result.id, 2 * self.width));
        let mut row = format!("{look}{status:7}{look:#}  {time:>7}  {id}\n");
        if matches!(result.status, TestStatus::Failed | TestStatus::Flaky) {
            let message = result.details().map_or("the log has no message", |(text, _)| text);
            let message = fitted(&causes::with_short_paths(message), 2 * self.width);
            row += &format!("{:18}{DIM}line {}:{DIM:#} {message}\n", "", result.line);
        }
        row
    }
}
