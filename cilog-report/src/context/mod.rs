//! The most useful bytes of a failure, for a ticket or an agent.
//!
//! Each job's pieces are put in one order, the most useful first, and the text is the longest start of that order that
//! fits. So a larger budget gives all that a smaller one does.

mod explanation;
mod json;
mod pieces;
mod sharing;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use cilog_core::Summary;

use self::explanation::{Explanation, is_news};
use crate::builds::{Build, Builds};
use crate::untrusted::fitted;
use crate::wording::{Outcomes, counted, cut, importance};

/// Each failure gets this many bytes fewer than the one before it, so that the first few can be understood.
const HEAD_START: usize = 200;
/// The names of this many steps are kept, to tell a user who asks for another.
const STEP_NAMES: usize = 30;

/// Takes any number of jobs, and gives plain text of a bounded size that explains their failures.
///
/// It shows the jobs' [output](Summary::take_output) if that was kept, and else their excerpts.
///
/// ```
/// let mut context = cilog_report::Context::new(200);
/// let summarizer = cilog_core::Registry::new().summarizer().with_exit_code(2);
/// let mut summarizer = summarizer.with_output(context.output_bytes());
/// summarizer.push(b"heating\nthe oven is cold\n");
/// for job in summarizer.finish() {
///     context.add(job);
/// }
/// assert!(context.finish()?.ends_with("  1| heating\n> 2| the oven is cold\n"));
/// # Ok::<(), cilog_report::NoSuchStep>(())
/// ```
#[derive(Debug)]
pub struct Context {
    bytes: usize,
    step: Option<String>,
    step_names: BTreeSet<String>,
    builds: Builds,
    outcomes: Outcomes,
    /// The most important first.
    explanations: Vec<Explanation>,
    /// How many jobs that did not pass are left out, for want of room.
    left_out: usize,
}

/// No job has the step that was asked for. It shows the steps that there are.
#[derive(Debug, Clone)]
pub struct NoSuchStep(String);

impl Context {
    /// For a text of at most this many bytes.
    pub fn new(bytes: usize) -> Self {
        let (step_names, builds, outcomes) = Default::default();
        Self {
            bytes,
            step: None,
            step_names,
            builds,
            outcomes,
            explanations: Vec::new(),
            left_out: 0,
        }
    }

    /// Limits it to the step of this name, as [`Summary::find_step`] finds it.
    #[must_use]
    pub fn step<'n>(self, name: impl Into<Option<&'n str>>) -> Self {
        Self { step: name.into().map(str::to_owned), ..self }
    }

    /// How much of each job's output is worth keeping for it.
    pub fn output_bytes(&self) -> usize {
        self.bytes.saturating_mul(4).saturating_add(8 << 20)
    }

    /// Adds the next job.
    pub fn add(&mut self, job: Summary) {
        for build in self.builds.add(job) {
            self.add_build(build);
        }
    }

    fn add_build(&mut self, build: Build) {
        let (job, is_first) = (&build.job, self.outcomes.jobs() == 0);
        self.outcomes.add(job);
        let room_for_names = STEP_NAMES.saturating_sub(self.step_names.len());
        self.step_names
            .extend(job.steps.iter().take(room_for_names).map(|step| fitted(&step.name, 60)));
        if !is_news(job) && self.step.is_none() && !is_first {
            return;
        }
        if let Some(known) = self.explanations.iter_mut().find(|known| known.also_explains(job)) {
            known.add(job);
        } else if let Some(new) = Explanation::of(build, self.step.as_deref(), self.bytes) {
            self.explanations.push(new);
        }
        self.explanations.sort_by_key(|explanation| {
            (importance(explanation.outcome()), Reverse(explanation.jobs))
        });
        // More are kept than fit, since a failure that is not shown now may yet prove to be the most frequent.
        let most = (self.bytes / HEAD_START).isqrt() * 2 + 64;
        if self.explanations.len() > most {
            self.left_out +=
                self.explanations.drain(most..).map(|dropped| dropped.jobs).sum::<usize>();
        }
    }

    /// The text. Each line of the log has its number, and `…` marks what is left out.
    pub fn finish(mut self) -> Result<String, NoSuchStep> {
        let order = self.order()?;
        let longest = self.longest(&order, Self::text);
        Ok(longest.unwrap_or_else(|| {
            cut(&self.text(&self.counts(&order[..order.len().min(1)])), self.bytes)
        }))
    }

    /// The same as one line of JSON, within the same budget. Its `jobs` each have a summary's main keys, and `lines`.
    ///
    /// It is empty if the budget is too small for any object.
    pub fn finish_json(mut self) -> Result<String, NoSuchStep> {
        let order = self.order()?;
        let without_jobs =
            || Some(self.json(&self.counts(&[]))).filter(|json| json.len() <= self.bytes);
        Ok(self.longest(&order, Self::json).or_else(without_jobs).unwrap_or_default())
    }

    /// For each piece of any explanation, in the order of their turns, the index of that explanation.
    fn order(&mut self) -> Result<Vec<usize>, NoSuchStep> {
        for build in self.builds.finish() {
            self.add_build(build);
        }
        match &self.step {
            Some(step) if self.explanations.is_empty() && self.outcomes.jobs() > 0 => {
                return Err(NoSuchStep::new(step, &self.step_names));
            }
            None if self.outcomes.jobs() > 1 => {
                self.explanations.retain(|explanation| explanation.is_news)
            }
            _ => {}
        }
        let mut order = Vec::new();
        for (rank, explanation) in self.explanations.iter().enumerate() {
            order.extend(explanation.offsets().map(|offset| (offset + rank * HEAD_START, rank)));
        }
        order.sort_unstable();
        Ok(order.into_iter().map(|(_, rank)| rank).collect())
    }

    /// What `write` makes of as many pieces as fit.
    fn longest(&self, order: &[usize], write: fn(&Self, &[usize]) -> String) -> Option<String> {
        // One more piece can make the text shorter, by filling a gap. So the search is checked.
        let text_of = |count: usize| write(self, &self.counts(&order[..count]));
        let counts: Vec<usize> = (1..=order.len()).collect();
        let fitting = counts.partition_point(|count| text_of(*count).len() <= self.bytes);
        (1..=fitting).rev().map(text_of).find(|text| text.len() <= self.bytes)
    }

    /// How many of these pieces each explanation has.
    fn counts(&self, pieces: &[usize]) -> Vec<usize> {
        let mut counts = vec![0; self.explanations.len()];
        for rank in pieces {
            counts[*rank] += 1;
        }
        counts
    }

    /// The explanations that have a piece, with their counts, and how many jobs the others stand for.
    fn shown(&self, counts: &[usize]) -> (Vec<(&Explanation, usize)>, usize) {
        let (shown, others): (Vec<_>, Vec<_>) =
            self.explanations.iter().zip(counts.iter().copied()).partition(|(_, count)| *count > 0);
        (
            shown,
            self.left_out + others.iter().map(|(explanation, _)| explanation.jobs).sum::<usize>(),
        )
    }

    fn text(&self, counts: &[usize]) -> String {
        let mut parts = Vec::new();
        if self.outcomes.jobs() > 1 {
            parts.push(format!("{}\n", self.outcomes));
        }
        let (shown, left_out) = self.shown(counts);
        parts.extend(shown.into_iter().map(|(explanation, count)| explanation.text(count)));
        if left_out > 0 {
            parts.push(format!("[… {}]\n", counted(left_out, "more job")));
        }
        parts.join("\n")
    }
}

impl NoSuchStep {
    fn new(wanted: &str, names: &BTreeSet<String>) -> Self {
        if names.is_empty() {
            return Self(format!("no step is named `{wanted}`: the log has no steps"));
        }
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        Self(format!("no step is named `{wanted}`; there are `{}`", names.join("`, `")))
    }
}

impl std::fmt::Display for NoSuchStep {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for NoSuchStep {}
