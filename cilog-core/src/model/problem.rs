//! An error that a log reports, and how well it explains a failure.

use cilog_meaning::{Category, Weight};
use serde::{Deserialize, Serialize};

/// An error that a log reports.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Problem {
    /// The number of the key line.
    pub line: usize,
    /// The key line, without the prefixes of the CI system and of wrappers.
    pub text: String,
    /// The excerpt's first line.
    pub first_line: usize,
    /// The excerpt's last line.
    pub last_line: usize,
    /// At most 15 lines around the key line.
    pub excerpt: Vec<String>,
    /// The program that reported it.
    pub tool: Option<String>,
    /// The test that failed.
    pub test: Option<String>,
    /// The source file that it is about, as the log has it.
    pub file: Option<String>,
    /// That file relative to the repository, with `/`, where the log shows this.
    #[serde(default)]
    pub path: Option<String>,
    /// The line of that file.
    pub file_line: Option<u64>,
    /// The column of that line.
    #[serde(default)]
    pub column: Option<u64>,
    /// The tool's own code for it, such as `E0308`.
    #[serde(default)]
    pub code: Option<String>,
    /// The package, service or stage that a wrapper names.
    #[serde(default)]
    pub stream: Option<String>,
    /// What kind of trouble it is.
    #[serde(default)]
    pub category: Option<Category>,
    /// How well it explains a failure. Only a summary that an older version stored lacks it.
    #[serde(default)]
    pub weight: Option<Weight>,
    /// Equal for the same failure in two runs, within one version of cilog.
    pub signature: String,
    /// Later lines with the same problem.
    pub repeats: Vec<usize>,
    #[serde(skip)]
    pub(crate) basis: Unstored<Option<Basis>>,
    #[serde(skip)]
    pub(crate) lines_cut: Unstored<usize>,
}

impl Problem {
    /// How many lines of the diagnostic follow its excerpt. JSON does not hold it, and `==` ignores it.
    pub fn lines_cut(&self) -> usize {
        self.lines_cut.0
    }

    /// For a cause, the rule of the ranking that chose it. JSON does not hold it, and `==` ignores it.
    pub fn basis(&self) -> Option<Basis> {
        self.basis.0
    }
}

/// What a summary has only until it is stored, and so is no part of its identity.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Unstored<T>(pub(crate) T);

impl<T> PartialEq for Unstored<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Unstored<T> {}

/// Why a problem is a cause, from the surest to the weakest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Basis {
    /// The CI system gives it as its reason.
    Reason,
    /// It fails a build wherever it is printed.
    Decisive,
    /// The job stopped soon after it.
    Fatal,
    /// It is what the job printed last, or the last error before that.
    LastWords,
    /// It is the last error of a log without a better one.
    LastError,
    /// It only says that something failed.
    ExitLine,
}
