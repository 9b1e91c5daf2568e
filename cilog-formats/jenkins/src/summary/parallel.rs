//! The branches of a `parallel` step. Their output mixes, and no line says which one a `}` closes.

use std::collections::BTreeMap;

use cilog_core::limits::STEPS;
use cilog_core::{Job, Outcome, StepId};

#[derive(Clone)]
pub(super) struct Parallel {
    /// The stage around it, and the depth of its branches.
    pub(super) stage: Option<StepId>,
    depth: usize,
    /// How many more are open inside it. Their branches count as its own.
    pub(super) inner: usize,
    steps: BTreeMap<String, Branch>,
    pub(super) has_failed: bool,
}

/// A branch, or a stage inside some branch.
#[derive(Clone)]
struct Branch {
    step: StepId,
    is_stage: bool,
    is_skipped: bool,
}

impl Parallel {
    pub(super) fn new(stage: Option<StepId>, depth: usize) -> Self {
        Self { stage, depth, inner: 0, steps: BTreeMap::new(), has_failed: false }
    }

    /// A declarative branch holds a stage of its own name.
    pub(super) fn start(&mut self, name: &str, is_stage: bool, job: &mut Job<'_>) {
        if is_stage && self.steps.get(name).is_some_and(|known| !known.is_stage) {
            return;
        }
        let step = job.start_parallel_step(self.depth, name);
        if is_stage {
            job.mark_step(step, Outcome::Unknown);
            job.end_step_untimed(step);
        }
        if self.steps.len() < STEPS {
            self.steps.insert(name.to_owned(), Branch { step, is_stage, is_skipped: false });
        }
    }

    pub(super) fn skip(&mut self, name: &str, job: &mut Job<'_>) {
        if let Some(branch) = self.steps.get_mut(name) {
            branch.is_skipped = true;
            job.mark_step(branch.step, Outcome::Skipped);
            job.end_step(branch.step);
        }
    }

    /// Gives the branch, if it is the first to fail.
    pub(super) fn fail(&mut self, name: &str, job: &mut Job<'_>) -> Option<StepId> {
        let step = self.steps.get(name).filter(|it| !it.is_skipped)?.step;
        job.mark_step(step, Outcome::Failure);
        job.end_step(step);
        (!std::mem::replace(&mut self.has_failed, true)).then_some(step)
    }

    pub(super) fn end(self, job: &mut Job<'_>) {
        for branch in self.steps.values() {
            job.end_step_untimed(branch.step);
            if branch.is_stage && !branch.is_skipped && !self.has_failed {
                job.mark_step(branch.step, Outcome::Success);
            }
        }
    }
}
