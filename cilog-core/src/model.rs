//! A job's summary, which is also the JSON of `cilog summary --json`.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::limits::Overflow;
use crate::time::Timestamp;

/// What happened in one job. What the log does not say is `None`, empty or [`Outcome::Unknown`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The version of this shape: 1.
    pub schema: u32,
    /// Where the log came from; `-` if nobody said.
    pub source: String,
    /// Which job of its source this is, from 0.
    pub part: usize,
    /// The CI system.
    pub system: String,
    /// The log's format.
    pub format: String,
    /// The job's name.
    pub job: Option<String>,
    /// How the job ended.
    pub outcome: Outcome,
    /// Whether the log states the outcome. If not, it is inferred.
    pub outcome_stated: bool,
    /// The line that the outcome rests on.
    pub outcome_line: Option<usize>,
    /// False when a part of the log is known to be missing.
    pub complete: bool,
    /// The exit code that ended the job, or its failed step.
    pub exit_code: Option<i64>,
    /// The log's earliest time.
    pub started: Option<Timestamp>,
    /// From the log's earliest time to its latest.
    pub seconds: Option<f64>,
    /// The longest time between two stamps.
    pub longest_silence: Option<Silence>,
    /// The name of the step that failed the job.
    pub failed_step: Option<String>,
    /// The steps, in the order that they began.
    pub steps: Vec<Step>,
    /// The problems that explain the failure, best first. A job that passed has none.
    pub causes: Vec<Problem>,
    /// Every error that the log reports, in its order.
    pub problems: Vec<Problem>,
    /// The first line that the CI system itself marks as an error. An inferred pass that has one is in doubt.
    #[serde(default)]
    pub error_mark: Option<ErrorMark>,
    /// Where to look when the cause is not in this log.
    pub see: Vec<String>,
    /// What the log says about the job, such as `commit` or `machine`.
    pub facts: BTreeMap<String, Fact>,
    /// The limits that the log passed, and how much is left out for them.
    pub overflows: Vec<Overflow>,
}

/// How a job or a step ended. The set is closed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// It passed.
    Success,
    /// The build, a test or a check failed.
    Failure,
    /// Somebody or something stopped it.
    Cancelled,
    /// It ran out of time.
    Timeout,
    /// The CI service or its machine failed.
    Infra,
    /// It did not run.
    Skipped,
    /// The log does not tell.
    #[default]
    Unknown,
}

impl Outcome {
    /// Whether it is a failure, a cancel, a timeout or a fault of the service.
    pub fn is_failed(self) -> bool {
        matches!(self, Self::Failure | Self::Cancelled | Self::Timeout | Self::Infra)
    }
}

/// As in JSON.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A part of a job.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// Its name.
    pub name: String,
    /// How many steps it is inside.
    pub depth: usize,
    /// Its first line.
    pub first_line: usize,
    /// Its last line.
    pub last_line: usize,
    /// When it began.
    pub started: Option<Timestamp>,
    /// How long it took; for a step that the log ends in, so far.
    pub seconds: Option<f64>,
    /// How it ended. Where logs mark only failures, success is inferred.
    pub outcome: Outcome,
}

/// An error that a log reports.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Problem {
    /// The number of the key line.
    pub line: usize,
    /// The key line, without the CI system's prefix.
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
    /// The source file that it is about.
    pub file: Option<String>,
    /// The line of that file.
    pub file_line: Option<u64>,
    /// The column of that line.
    #[serde(default)]
    pub column: Option<u64>,
    /// The tool's own code for it, such as `E0308`.
    #[serde(default)]
    pub code: Option<String>,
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
}

impl Problem {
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

/// How well a problem explains a failure, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Weight {
    /// It fails a build wherever it is printed: a compile error, or a failed test with its details.
    Decisive,
    /// It names a failed test or file, whose details are usually elsewhere.
    Recap,
    /// Programs print it when they die, but also survive it: a traceback, a missing file, a network error.
    Likely,
    /// It only has the words of an error.
    Possible,
    /// It only says that something before it failed, as a build driver does.
    Echo,
    /// It is no error, and so not among the problems, but some builds fail on it: a lint, a diff.
    Warning,
}

/// What kind of trouble a problem is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Category {
    /// A test failed.
    Test,
    /// The code does not compile or link.
    Compile,
    /// A linter, a type checker, or a check of format, policy or security.
    Lint,
    /// Resolving or installing packages, images and toolchains.
    Dependency,
    /// A wrong script, workflow, path, secret or permission.
    Config,
    /// A host cannot be reached, or answers with an error.
    Network,
    /// Memory or disk ran out.
    Resources,
    /// Time ran out.
    Timeout,
    /// The CI service or its machine.
    Infra,
    /// One that a later version wrote, and this one does not know.
    #[serde(other)]
    Other,
}

/// As in JSON.
impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A line that the CI system marks as an error.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ErrorMark {
    /// Its number.
    pub line: usize,
    /// Its text, without the CI system's prefix.
    pub text: String,
}

/// A time in which a job wrote nothing with a stamp.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Silence {
    /// The last line before it that has a stamp or starts a step.
    pub line: usize,
    /// How long it lasted.
    pub seconds: f64,
}

/// A value of [`Summary::facts`]. Each key always has the same one of the two forms.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Fact {
    /// A string.
    Text(String),
    /// A list of strings.
    List(Vec<String>),
}
