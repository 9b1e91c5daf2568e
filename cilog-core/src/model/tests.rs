//! What a job's test runners report.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Unstored;

/// The totals of a job's test runs. In a run each test counts once, with its worst result.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tests {
    /// How many passed at once.
    pub passed: u64,
    /// How many failed, or ended in an error.
    pub failed: u64,
    /// How many were skipped, disabled or expected to fail.
    pub skipped: u64,
    /// How many failed, and then passed on a retry.
    pub flaky: u64,
    /// The failed and the flaky tests that the log names, up to [`FAILED_TESTS`](crate::limits::FAILED_TESTS).
    pub failures: Vec<TestResult>,
}

impl Tests {
    pub(crate) fn count_of(&mut self, status: TestStatus) -> &mut u64 {
        match status {
            TestStatus::Passed => &mut self.passed,
            TestStatus::Failed => &mut self.failed,
            TestStatus::Skipped => &mut self.skipped,
            TestStatus::Flaky => &mut self.flaky,
        }
    }
}

/// How one test fared in one run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TestResult {
    /// All that the log shows of its package, suites, name and parameters, in its runner's spelling.
    pub id: String,
    /// Its worst result.
    pub status: TestStatus,
    /// Its runner.
    pub tool: Option<String>,
    /// The key line of its failure, or else the first line that names it.
    pub line: usize,
    /// How long it took.
    pub seconds: Option<f64>,
    /// How many times it ran, as far as the log shows.
    pub attempts: u32,
    /// The source file of its failure.
    pub file: Option<String>,
    /// The line of that file.
    pub file_line: Option<u64>,
    #[serde(skip)]
    pub(crate) details: Unstored<Option<Box<(String, String)>>>,
}

impl TestResult {
    /// The key line of its failure, and the lines around that.
    ///
    /// Only [`Summarizer::on_test`](crate::Summarizer::on_test) gives these. JSON does not hold them, and `==` ignores them.
    pub fn details(&self) -> Option<(&str, &str)> {
        self.details.0.as_deref().map(|(text, excerpt)| (&**text, &**excerpt))
    }
}

/// A test's result. The set is closed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TestStatus {
    /// It passed.
    Passed,
    /// It failed, or ended in an error.
    Failed,
    /// It was skipped or disabled, or is expected to fail.
    Skipped,
    /// It failed, and then passed on a retry.
    Flaky,
}

/// As in JSON.
impl fmt::Display for TestStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
