//! Nests, closes and times a job's steps.

use super::clock::{Clock, Instant, seconds};
use super::verdict::Verdict;
use crate::limits::{OPEN_STEPS, STEPS};
use crate::model::{Outcome, Step};
use crate::rank::{Ending, StepLines};
use crate::time::Timestamp;

/// A step of the [`Job`](super::Job) that gave this out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct StepId(pub(super) usize);

/// A place at which a job may have failed. [`Job::suspect`](super::Job::suspect) gives it out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Suspect {
    pub(super) step: Option<StepId>,
    pub(super) line: usize,
}

/// A line, and the job's time there.
pub(super) type Moment = (usize, Option<Instant>);

#[derive(Debug, Clone)]
pub(super) struct Draft {
    pub(super) name: String,
    pub(super) command: Option<String>,
    pub(super) depth: usize,
    pub(super) outcome: Option<Outcome>,
    /// A start and an end that the log states, in place of those of its lines.
    pub(super) stated_times: Option<(Option<Instant>, Instant)>,
    pub(super) start: Moment,
    pub(super) end: Option<Moment>,
    /// What a grammar calls its level. That can skip depths, where a log lacks the steps between.
    pub(super) level: u32,
    /// The stream that it runs in, beside those of other streams, or 0.
    pub(super) stream: u32,
    /// The time in the marker that began it, in a log without a clock.
    pub(super) marked_start: Option<Timestamp>,
    /// The innermost step that was still open when this one ended.
    pub(super) cut_short: Option<StepId>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Steps {
    pub(super) all: Vec<Draft>,
    /// The current one is last.
    pub(super) open: Vec<StepId>,
    /// The stream of the current record, or 0.
    pub(super) stream: u32,
    pub(super) blamed: Option<StepId>,
    /// If no step is blamed, one of these is, in the end.
    pub(super) suspects: Vec<Suspect>,
    /// How often a step has started or ended.
    pub(super) changes: u32,
}

impl Steps {
    pub(super) fn get(&mut self, id: StepId) -> Option<&mut Draft> {
        self.all.get_mut(id.0)
    }

    pub(super) fn current(&self) -> Option<StepId> {
        self.open.last().copied()
    }

    pub(super) fn first_line(&self, id: StepId) -> Option<usize> {
        self.all.get(id.0).map(|step| step.start.0)
    }

    pub(super) fn inner_depth(&self) -> usize {
        self.current().map_or(0, |id| self.all[id.0].depth + 1)
    }

    pub(super) fn find_open(&self, name: &str) -> Option<StepId> {
        self.open.iter().rfind(|id| self.all[id.0].name == name.trim_end()).copied()
    }

    /// Also says whether a step is left out for it.
    ///
    /// Past the limit each new step takes the last one's place, so that the one that fails can be kept.
    pub(super) fn start(&mut self, name: String, depth: usize, start: Moment) -> (StepId, bool) {
        let is_past_limit = self.all.len() >= STEPS;
        let last = StepId(self.all.len().wrapping_sub(1));
        if self.all.len() > STEPS && (self.blamed != Some(last) || self.all.len() > STEPS + 1) {
            self.open.retain(|id| *id != last);
            self.all.pop();
        }
        if self.open.len() == OPEN_STEPS {
            let oldest = self.open.remove(0);
            self.all[oldest.0].end = Some(start);
        }
        let id = StepId(self.all.len());
        self.all.push(Draft {
            name,
            command: None,
            depth,
            outcome: None,
            stated_times: None,
            start,
            end: None,
            level: depth as u32 + 1,
            stream: self.stream,
            marked_start: None,
            cut_short: None,
        });
        self.open.push(id);
        self.changes = self.changes.wrapping_add(1);
        (id, is_past_limit)
    }

    /// Ends the open steps at `depth` or deeper.
    pub(super) fn end_from(&mut self, depth: usize, end: Moment) {
        self.end_where(end, |_, step| step.depth >= depth);
    }

    /// Ends a step, and those that are open inside it.
    pub(super) fn end(&mut self, ended: StepId, end: Moment) {
        let Some(step) = self.all.get(ended.0).filter(|step| step.end.is_none()) else { return };
        let depth = step.depth;
        let sibling = self
            .open
            .iter()
            .map(|id| id.0)
            .filter(|index| *index > ended.0 && self.all[*index].depth <= depth)
            .min();
        self.end_where(end, |id, _| (ended.0..sibling.unwrap_or(usize::MAX)).contains(&id.0));
    }

    pub(super) fn end_where(&mut self, end: Moment, ends: impl Fn(StepId, &Draft) -> bool) {
        self.changes = self.changes.wrapping_add(1);
        self.open.retain(|&id| {
            let step = &mut self.all[id.0];
            step.end = ends(id, step).then_some(end);
            step.end.is_none()
        });
    }

    /// Removes the newest step, and opens those again that ended on the line before it.
    pub(super) fn take_back(&mut self, id: StepId) {
        if id.0 + 1 != self.all.len() || self.blamed == Some(id) {
            return;
        }
        let Some(step) = self.all.pop() else { return };
        self.open.retain(|open| *open != id);
        let end = (step.start.0.saturating_sub(1), step.start.1);
        let recent = self.all.len().saturating_sub(OPEN_STEPS);
        for (index, earlier) in self.all.iter_mut().enumerate().skip(recent) {
            if earlier.end.take_if(|own_end| *own_end == end).is_some() {
                self.open.push(StepId(index));
            }
        }
    }

    /// A step that proves to have passed is no longer the one that failed the job.
    pub(super) fn mark(&mut self, id: StepId, outcome: Outcome) {
        if let Some(step) = self.get(id) {
            step.outcome = Some(outcome);
        }
        if !outcome.is_failed() && self.blamed == Some(id) {
            self.blamed = None;
        }
    }

    pub(super) fn resume(&mut self, id: StepId) {
        if let Some(index) = self.open.iter().position(|open| *open == id) {
            self.open[index..].rotate_left(1);
        }
    }

    /// What the ranking needs to know of the steps, to blame one.
    pub(super) fn ending(&self, verdict: Verdict, last_line: usize, is_elsewhere: bool) -> Ending {
        let lines = |step: &Draft| StepLines {
            lines: step.start.0..=step.end.map_or(last_line, |end| end.0),
            stream: step.stream,
            has_failed: step.outcome == Some(Outcome::Failure),
        };
        Ending {
            outcome: verdict.outcome,
            outcome_line: verdict.line,
            last_line,
            is_elsewhere,
            steps: self.all.iter().map(lines).collect(),
            stated_step: self.blamed.map(|id| id.0),
            suspects: self
                .suspects
                .iter()
                .map(|suspect| (suspect.step.map(|id| id.0), suspect.line))
                .collect(),
        }
    }

    /// Takes the ranking's word on which step failed the job.
    pub(super) fn accept_blame(&mut self, step: Option<usize>, outcome: Outcome) {
        if self.blamed.is_none() {
            self.blamed = step.map(StepId);
            if let Some(step) = step.and_then(|index| self.all.get_mut(index)) {
                step.outcome = Some(outcome);
            }
        }
    }

    /// The failed step's name, and the steps. `ends_with_log` says that those still open ended with the job.
    pub(super) fn finish(
        mut self,
        end: Moment,
        job: Outcome,
        ends_with_log: bool,
        clock: &Clock,
    ) -> (Option<String>, Vec<Step>) {
        let blamed = self.blamed.filter(|_| job.is_failed());
        let failed_step = blamed.and_then(|id| self.all.get(id.0)).map(|step| step.name.clone());
        self.spread_failures();
        // When a job failed and no step is blamed, any of them may be the one.
        let is_accounted_for = !job.is_failed() || blamed.is_some();
        let step = |draft: Draft| {
            let has_passed = is_accounted_for && (draft.end.is_some() || ends_with_log);
            let ((first_line, began), (last_line, ended)) = (draft.start, draft.end.unwrap_or(end));
            let (began, took) = match draft.stated_times {
                Some((stated, took)) => (stated.or(began), Some(took)),
                None => (began, began.zip(ended).map(|(began, ended)| ended - began)),
            };
            Step {
                name: draft.name,
                command: draft.command,
                depth: draft.depth,
                first_line,
                last_line: last_line.max(first_line),
                started: began.and_then(|time| clock.timestamp(time)),
                seconds: took.map(seconds),
                outcome: draft.outcome.unwrap_or(if has_passed {
                    Outcome::Success
                } else {
                    Outcome::Unknown
                }),
            }
        };
        let kept = self
            .all
            .into_iter()
            .enumerate()
            .filter(|(index, _)| *index < STEPS || blamed == Some(StepId(*index)));
        (failed_step, kept.map(|(_, draft)| step(draft)).collect())
    }

    /// The steps around the one that failed the job have failed too.
    fn spread_failures(&mut self) {
        let Some([earlier @ .., failed]) = self.blamed.and_then(|id| self.all.get_mut(..=id.0))
        else {
            return;
        };
        let mut depth = failed.depth;
        for step in earlier.iter_mut().rev() {
            if step.depth < depth {
                depth = step.depth;
                step.outcome = step.outcome.or(failed.outcome);
            }
        }
    }
}
