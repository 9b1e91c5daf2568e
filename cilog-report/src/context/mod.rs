//! The most useful bytes of a failure, for a ticket or an agent.
//!
//! Each job's pieces are put in one order, the most useful first, and the text is the longest start of that order that
//! fits. So a larger budget gives all that a smaller one does.

mod pieces;
mod story;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use cilog_core::{Outcome, Summary};

use self::story::Story;
use crate::builds::{Build, Builds};
use crate::wording::{self, Outcomes};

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
/// summarizer.finish().into_iter().for_each(|job| context.add(job));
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
    stories: Vec<Story>,
    /// How many jobs that did not pass have no story, for want of room.
    untold: usize,
}

/// No job has the step that was asked for. It shows the steps that there are.
#[derive(Debug, Clone)]
pub struct NoSuchStep(String);

impl Context {
    /// For a text of at most this many bytes.
    pub fn new(bytes: usize) -> Self {
        let (step_names, builds, outcomes) = Default::default();
        Self { bytes, step: None, step_names, builds, outcomes, stories: Vec::new(), untold: 0 }
    }

    /// Limits it to the step of this name, or else to one whose name or command holds it.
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
        self.builds.add(job).into_iter().for_each(|build| self.add_build(build));
    }

    fn add_build(&mut self, build: Build) {
        let (job, is_first) = (&build.job, self.outcomes.jobs() == 0);
        self.outcomes.add(job.outcome);
        let names = job.steps.iter().map(|it| crate::untrusted::fitted(&it.name, 60));
        self.step_names.extend(names.take(STEP_NAMES.saturating_sub(self.step_names.len())));
        let is_fine = matches!(job.outcome, Outcome::Success | Outcome::Skipped)
            && wording::doubt(job).is_none();
        if is_fine && self.step.is_none() && !is_first {
            return;
        }
        match self.stories.iter_mut().find(|story| story.is_also_that_of(job)) {
            Some(story) => story.add(job),
            None => self.stories.extend(Story::of(build, self.step.as_deref(), self.bytes)),
        }
        self.stories.sort_by_key(|it| {
            (!it.outcome.is_failed(), it.outcome == Outcome::Success, Reverse(it.jobs))
        });
        // A failure that is not shown now may yet prove to be the most frequent.
        let most = (self.bytes / HEAD_START).isqrt() * 2 + 64;
        self.untold +=
            self.stories.drain(most.min(self.stories.len())..).map(|it| it.jobs).sum::<usize>();
    }

    /// The text. Each line of the log has its number, and `…` marks what is left out.
    pub fn finish(mut self) -> Result<String, NoSuchStep> {
        self.builds.finish().into_iter().for_each(|build| self.add_build(build));
        if let Some(step) =
            self.step.as_ref().filter(|_| self.stories.is_empty() && self.outcomes.jobs() > 0)
        {
            return Err(NoSuchStep(match Vec::from_iter(self.step_names).join("`, `") {
                names if names.is_empty() => {
                    format!("no step is named `{step}`: the log has no steps")
                }
                names => format!("no step is named `{step}`; there are `{names}`"),
            }));
        }
        if self.outcomes.jobs() > 1 && self.step.is_none() {
            self.stories.retain(|it| it.is_news);
        }
        let mut order: Vec<_> = (self.stories.iter().enumerate())
            .flat_map(|(rank, story)| {
                story.costs().map(move |cost| (cost + rank * HEAD_START, rank))
            })
            .collect();
        order.sort_unstable();
        let text = |count: usize| self.text(&order[..count]);
        let counts: Vec<_> = (1..=order.len()).collect();
        let fitting = counts.partition_point(|count| text(*count).len() <= self.bytes);
        let text = (1..=fitting).rev().map(text).find(|it| it.len() <= self.bytes);
        Ok(text.unwrap_or_else(|| cut(&self.text(&order[..order.len().min(1)]), self.bytes)))
    }

    fn text(&self, pieces: &[(usize, usize)]) -> String {
        let mut counts = vec![0; self.stories.len()];
        pieces.iter().for_each(|(_, rank)| counts[*rank] += 1);
        let (mut parts, mut untold) = (Vec::new(), self.untold);
        parts.extend((self.outcomes.jobs() > 1).then(|| format!("{}\n", self.outcomes)));
        for (story, count) in self.stories.iter().zip(counts) {
            parts.extend((count > 0).then(|| story.text(count)));
            untold += if count == 0 { story.jobs } else { 0 };
        }
        parts.extend(
            (untold > 0).then(|| format!("[… {}]\n", wording::counted(untold, "more job"))),
        );
        parts.join("\n")
    }
}

/// The start of `text`, within `bytes`. With no room for the mark there is none for a verdict either.
fn cut(text: &str, bytes: usize) -> String {
    match bytes.checked_sub("…\n".len()) {
        _ if text.len() <= bytes => text.to_owned(),
        Some(room) => {
            format!("{}…\n", (0..=room).rev().find_map(|end| text.get(..end)).unwrap_or_default())
        }
        None => String::new(),
    }
}

impl std::fmt::Display for NoSuchStep {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for NoSuchStep {}
