//! Steps as a grammar's meanings see them: by their levels, and in streams that run side by side.

use super::steps::Draft;
use super::{Job, StepId};
use crate::limits::STEPS;
use crate::model::Outcome;
use crate::output::JOB_STREAM;
use crate::time::Timestamp;

/// An earlier attempt at a step is sought among this many steps before it.
const ATTEMPT_REACH: usize = 1_000;

impl Job<'_> {
    /// The steps and the output of this record belong to a stream. A record of stream 0 is about all of them.
    #[inline]
    pub(crate) fn in_stream(&mut self, stream: u32) {
        self.state.steps.stream = stream;
        self.state.analysis.in_stream(stream);
    }

    /// The open steps of the record's stream and of no stream, from the innermost.
    fn open_steps(&self) -> impl Iterator<Item = (StepId, &Draft)> {
        let steps = &self.state.steps;
        let open = steps.open.iter().rev().map(|id| (*id, &steps.all[id.0]));
        open.filter(|(_, step)| {
            steps.stream == 0 || step.stream == 0 || step.stream == steps.stream
        })
    }

    pub(crate) fn innermost_step(&self) -> Option<StepId> {
        self.open_steps().next().map(|(id, _)| id)
    }

    /// The innermost step, or if none is open the outermost step that began last.
    pub(crate) fn latest_step(&self) -> Option<StepId> {
        let last_outermost = || self.state.steps.all.iter().rposition(|step| step.depth == 0);
        self.innermost_step().or_else(|| last_outermost().map(StepId))
    }

    /// In a record of a stream, that stream's last step, even if it has ended. A system may report a failure only after all steps.
    pub(crate) fn last_step_of_stream(&self) -> Option<StepId> {
        let steps = &self.state.steps;
        if steps.stream <= JOB_STREAM
            || self.open_steps().any(|(_, step)| step.stream == steps.stream)
        {
            return None;
        }
        steps.all.iter().rposition(|step| step.stream == steps.stream).map(StepId)
    }

    /// The open step of this level, or else the innermost of a lower one.
    pub(crate) fn step_at_level(&self, level: u32) -> Option<StepId> {
        self.open_steps().find(|(_, step)| step.level <= level).map(|(id, _)| id)
    }

    pub(crate) fn step_named(&self, name: &str) -> Option<StepId> {
        self.open_steps().find(|(_, step)| step.name == name).map(|(id, _)| id)
    }

    fn draft(&self, step: Option<StepId>) -> Option<&Draft> {
        self.state.steps.all.get(step?.0)
    }

    pub(crate) fn name_of(&self, step: Option<StepId>) -> Option<&str> {
        Some(&self.draft(step)?.name)
    }

    pub(crate) fn level_of(&self, step: Option<StepId>) -> Option<u32> {
        Some(self.draft(step)?.level)
    }

    pub(crate) fn outcome_of(&self, step: Option<StepId>) -> Option<Outcome> {
        self.draft(step)?.outcome
    }

    pub(crate) fn is_open(&self, step: Option<StepId>) -> bool {
        self.draft(step).is_some_and(|step| step.end.is_none())
    }

    /// The step that was still open inside this one when that ended.
    pub(crate) fn cut_short_by(&self, step: Option<StepId>) -> Option<StepId> {
        self.draft(step)?.cut_short
    }

    /// Ends the stream's open steps of this level or a deeper one, and starts one. Without a level it is inside the innermost.
    pub(crate) fn start_at_level(
        &mut self,
        level: Option<u32>,
        name: &str,
        marked: Option<Timestamp>,
    ) {
        let stream = self.state.steps.stream;
        let is_own = |step: &Draft| stream == 0 || step.stream == stream;
        if let Some(level) = level {
            let end = (self.lines.0.saturating_sub(1), self.state.clock.now());
            self.state.steps.end_where(end, |_, step| step.level >= level && is_own(step));
        }
        let outer = level.map_or(self.innermost_step(), |level| self.step_at_level(level - 1));
        let (depth, inner_level) =
            self.draft(outer).map_or((0, 1), |step| (step.depth + 1, step.level + 1));
        let step = self.start_parallel_step(depth, name);
        if let Some(start) = marked.filter(|_| !self.state.has_clock()) {
            self.state.clock.include(start.unix_nanos());
        }
        if let Some(step) = self.state.steps.get(step) {
            (step.level, step.marked_start) = (level.unwrap_or(inner_level), marked);
        }
    }

    /// Ends a step and those that are open inside it. In a log without a clock, the times in their markers time them.
    pub(crate) fn end_with_inner(&mut self, step: Option<StepId>, marked: Option<Timestamp>) {
        let Some((ended, draft)) =
            step.zip(self.draft(step)).filter(|(_, step)| step.end.is_none())
        else {
            return;
        };
        let (level, stream) = (draft.level, draft.stream);
        let ends = |id: StepId, step: &Draft| {
            id == ended
                || (id.0 > ended.0 && step.level > level && (stream == 0 || step.stream == stream))
        };
        let ending = self.open_steps().filter(|(id, step)| ends(*id, step));
        let ending: Vec<_> = ending.map(|(id, step)| (id, step.marked_start)).collect();
        if let Some(end) = marked.filter(|_| !self.state.has_clock()) {
            for (id, start) in &ending {
                if let Some(start) = start {
                    self.time_step(
                        *id,
                        Some(*start),
                        end.duration_since(*start).unwrap_or_default(),
                    );
                }
            }
        }
        self.state.steps.all[ended.0].cut_short =
            ending.first().map(|(id, _)| *id).filter(|id| *id != ended);
        let end = (self.state.last_line.max(self.lines.0), self.state.clock.now());
        self.state.steps.end_where(end, ends);
    }

    /// The last step before this one that has its name and its level.
    pub(crate) fn earlier_attempt(&self, step: Option<StepId>) -> Option<StepId> {
        let (index, draft) = (step?.0, self.draft(step)?);
        let mut earlier =
            self.state.steps.all[..index].iter().enumerate().rev().take(ATTEMPT_REACH);
        let found =
            earlier.find(|(_, other)| other.level == draft.level && other.name == draft.name);
        found.map(|(index, _)| StepId(index))
    }

    /// The step has no outcome yet, as it runs again.
    pub(crate) fn unmark_step(&mut self, step: Option<StepId>) {
        if let Some(step) = step.and_then(|id| self.state.steps.get(id)) {
            step.outcome = None;
        }
    }

    /// The errors of this step so far are no causes. What failed before it still counts.
    pub(crate) fn forgive_lines_of(&mut self, step: Option<StepId>) {
        if let Some(first) = self.draft(step).map(|step| step.start.0)
            && self.state.forgiven_steps.len() < STEPS
        {
            self.state.forgiven_steps.push(first..=self.lines.0);
        }
    }

    /// The log does not tell how the steps fared that are still open.
    pub(crate) fn doubt_open_steps(&mut self) {
        let steps = &mut self.state.steps;
        for id in &steps.open {
            steps.all[id.0].outcome.get_or_insert(Outcome::Unknown);
        }
    }
}
