//! A job's summary, which is also the JSON of `cilog summary --json`.

mod output;
mod problem;
mod service_job;
mod tests;

use std::collections::BTreeMap;

pub use cilog_meaning::{Category, Outcome, Weight};
use serde::{Deserialize, Serialize};

pub use self::output::{Output, OutputLine};
pub(crate) use self::problem::Unstored;
pub use self::problem::{Basis, Problem};
pub use self::service_job::{ServiceJob, ServiceStep};
pub use self::tests::{TestResult, TestStatus, Tests};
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
    /// Whether the log or its service states the outcome. If not, it is inferred.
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
    /// What its test runners report, if any ran.
    #[serde(default)]
    pub tests: Option<Tests>,
    /// The first line that the CI system itself marks as an error. An inferred pass that has one is in doubt.
    #[serde(default)]
    pub error_mark: Option<ErrorMark>,
    /// Where to look when the cause is not in this log.
    pub see: Vec<String>,
    /// What the log says about the job, such as `commit` or `machine`.
    pub facts: BTreeMap<String, Fact>,
    /// The limits that the log passed, and how much is left out for them.
    pub overflows: Vec<Overflow>,
    #[serde(skip)]
    pub(crate) unconverted: Unstored<Vec<(&'static str, String)>>,
    #[serde(skip)]
    pub(crate) output: Unstored<Output>,
    /// False for one that was read from JSON, which may hold secrets that nobody has asked to see.
    #[serde(skip)]
    pub(crate) is_masked_or_shown: Unstored<bool>,
}

impl Summary {
    /// Takes out its lines, if [they were kept](crate::Summarizer::with_output). JSON does not hold them, and `==` ignores them.
    pub fn take_output(&mut self) -> Output {
        std::mem::take(&mut self.output.0)
    }

    /// For each rule of the format's grammar that matched a value which does not convert: its `file.pest:line`, and a
    /// message about the first such value. JSON does not hold them, and `==` ignores them.
    pub fn unconverted(&self) -> &[(&'static str, String)] {
        &self.unconverted.0
    }

    /// Whether its service says that it has not ended. The fact `state` is then `running`.
    pub fn is_running(&self) -> bool {
        self.fact("state") == Some("running")
    }

    /// The step of this name, or else the one with this number, counted from 1, or else one whose name or command
    /// holds this text in any case. Of several, one that failed.
    pub fn find_step(&self, name: &str) -> Option<&Step> {
        let holds_name = |text: &String| text.to_lowercase().contains(&name.to_lowercase());
        let best = self
            .steps
            .iter()
            .filter(|step| holds_name(&step.name) || step.command.as_ref().is_some_and(holds_name))
            .min_by_key(|step| (step.name != name, !step.outcome.is_failed()));
        let numbered =
            name.parse::<usize>().ok().and_then(|number| self.steps.get(number.checked_sub(1)?));
        best.filter(|step| step.name == name).or(numbered).or(best)
    }

    /// A fact that is a string.
    pub fn fact(&self, key: &str) -> Option<&str> {
        match self.facts.get(key)? {
            Fact::Text(text) => Some(text),
            Fact::List(_) => None,
        }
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
    /// The commands of its script, where the log echoes them apart from its output. Comments and set-up such as `set -e` are left out.
    #[serde(default)]
    pub command: Option<String>,
}

impl Step {
    /// The innermost step that has this line.
    pub(crate) fn around(line: usize, steps: &[Self]) -> Option<&Self> {
        steps.iter().rfind(|step| (step.first_line..=step.last_line).contains(&line))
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

impl Silence {
    #[doc(hidden)]
    pub fn new(line: usize, seconds: f64) -> Self {
        Self { line, seconds }
    }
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
