//! What a CI service says of a job, beside its log.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Outcome;
use crate::time::Timestamp;

/// A job as its service describes it. That wins over what is inferred from the log.
///
/// Start from [`Self::new`], and give it to [`Summarizer::with_service_job`](crate::Summarizer::with_service_job).
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ServiceJob {
    /// The CI system, such as `gitlab`. It counts where the log does not show one.
    pub system: String,
    /// The job's name.
    pub name: Option<String>,
    /// How it ended.
    pub outcome: Outcome,
    /// Whether it waits or runs, and so has not ended.
    pub is_running: bool,
    /// When it began.
    pub started: Option<Timestamp>,
    /// When it ended.
    pub ended: Option<Timestamp>,
    /// Its outermost steps, in order.
    pub steps: Vec<ServiceStep>,
    /// Such as `workflow`, `repository`, `commit`, `ref`, `url` and `attempts`.
    pub facts: BTreeMap<String, String>,
}

/// A step of a [`ServiceJob`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ServiceStep {
    /// Its name.
    pub name: String,
    /// How it ended. A failure that was tolerated is a success.
    pub outcome: Outcome,
    /// When it began, to the second or better.
    pub started: Option<Timestamp>,
}

impl ServiceJob {
    /// A job of which nothing else is known yet.
    pub fn new(system: &str) -> Self {
        Self { system: system.to_owned(), ..Self::default() }
    }

    /// Adds its next step.
    pub fn add_step(&mut self, name: String, outcome: Outcome, started: Option<Timestamp>) {
        self.steps.push(ServiceStep { name, outcome, started });
    }

    /// Sets a fact, if there is a value.
    pub fn set_fact(&mut self, key: &str, value: Option<impl ToString>) {
        self.facts.extend(value.map(|value| (key.to_owned(), value.to_string())));
    }
}
