//! From what a format's records mean to a job's steps, times, facts and outcome.

mod clock;
mod facts;
mod levels;
mod listing;
mod names;
mod output;
mod service;
mod state;
mod steps;
mod verdict;

use std::fmt::Display;
use std::time::Duration;

pub use names::JobNames;
pub(crate) use state::FinishedJob;
pub use state::State;
use steps::Moment;
pub use steps::{StepId, Suspect};
use verdict::Verdict;

use crate::limits::{Limit, TEXT_BYTES};
use crate::model::Outcome;
use crate::time::{TimeOfDay, Timestamp};

/// A job, as a format's [`Summarize`](crate::Summarize) type tells what each record means.
///
/// Every event happens at the current record's line and at the latest time. A record's own `time`
/// field sets that time. What a job keeps is bounded by the [limits](crate::limits).
#[derive(Debug)]
pub struct Job<'r> {
    pub(crate) state: &'r mut State,
    /// The current record: its first and last line, its whole text, and what its kind matched.
    pub(crate) lines: (usize, usize),
    record: &'r str,
    kind_span: (usize, usize),
    /// The last of its lines that the format has dealt with. The first always counts as that.
    given_until: usize,
}

/// The job, and the facts about it.
impl Job<'_> {
    /// Names the job. A later name replaces an earlier one.
    pub fn name(&mut self, name: impl Display) {
        self.state.name = Some(self.kept(name.to_string().trim_end()));
    }

    pub(crate) fn name_once(&mut self, name: &str) {
        if self.state.name.is_none() {
            self.name(name);
        }
    }

    /// States a fact, unless the key already has one.
    pub fn fact(&mut self, key: &'static str, value: impl Display) {
        if !self.state.facts.has(key) {
            self.replace_fact(key, value);
        }
    }

    /// States a fact, in place of any earlier one.
    pub fn replace_fact(&mut self, key: &'static str, value: impl Display) {
        self.state.facts.set(key, self.kept(&value.to_string()));
    }

    /// Adds an item to a fact that is a list, unless it is there already.
    pub fn list_fact(&mut self, key: &'static str, item: impl Display) {
        let is_kept = self.state.facts.add(key, self.kept(&item.to_string()));
        self.count_unless(is_kept, Limit::FactItems);
    }

    /// Says where to look for a cause that is not in this log. It is dropped if the job passes.
    pub fn see(&mut self, place: impl Display) {
        let place = self.kept(&place.to_string());
        let is_kept = facts::add_once(&mut self.state.see, place);
        self.count_unless(is_kept, Limit::FactItems);
    }

    /// The part of a text that the summary keeps.
    fn kept(&self, text: &str) -> String {
        self.state.secrets.kept(text)
    }

    fn count_unless(&mut self, is_kept: bool, limit: Limit) {
        if !is_kept {
            self.state.overflows.add(limit, self.lines.0, 1);
        }
    }
}

/// Time, for a format whose records do not simply have a `time`.
impl Job<'_> {
    /// Sets the time.
    #[inline]
    pub fn at(&mut self, time: Timestamp) {
        self.state.clock.at(time, self.lines.0);
    }

    /// Sets the time from a clock without a date, on whichever day puts it nearest to the time before.
    pub fn at_time_of_day(&mut self, time: TimeOfDay) {
        self.state.clock.at_time_of_day(time, self.lines.0);
    }

    /// Sets the time from a clock that counts from the job's start.
    pub(crate) fn at_elapsed(&mut self, elapsed: Duration) {
        self.state.clock.at_elapsed(elapsed, self.lines.0);
    }

    /// Dates such a clock, by an instant within half a day of the current time. The first call counts.
    pub fn date_near(&mut self, near: Timestamp) {
        self.state.clock.date_near(near);
    }
}

/// Steps. Starting one ends others on the line before; ending one includes the current record.
impl Job<'_> {
    /// Ends every open step, and starts one.
    pub fn start_step(&mut self, name: &str) -> StepId {
        self.start_step_at(0, name)
    }

    /// Starts a step inside the current one.
    pub fn start_inner_step(&mut self, name: &str) -> StepId {
        self.start_parallel_step(self.state.steps.inner_depth(), name)
    }

    /// Ends the open steps at `depth` or deeper, and starts one inside those that are left.
    pub fn start_step_at(&mut self, depth: usize, name: &str) -> StepId {
        self.state.steps.end_from(depth, (self.lines.0.saturating_sub(1), self.state.clock.now()));
        self.start_inner_step(name)
    }

    /// Starts a step and ends none, for a log in which several run at once.
    pub fn start_parallel_step(&mut self, depth: usize, name: &str) -> StepId {
        let name = self.kept(name.trim_end());
        let (id, is_past_limit) =
            self.state.steps.start(name, depth, (self.lines.0, self.state.clock.now()));
        self.state.clock.still_at(self.lines.0);
        self.count_unless(!is_past_limit, Limit::Steps);
        id
    }

    /// Undoes the latest [`Self::start_step`], when later lines show that no step began there.
    pub fn take_back_step(&mut self, step: impl Into<Option<StepId>>) {
        if let Some(step) = step.into() {
            self.state.steps.take_back(step);
        }
    }

    /// The open step that was started or resumed last.
    #[must_use]
    pub fn current_step(&self) -> Option<StepId> {
        self.state.steps.current()
    }

    /// The innermost open step of this name.
    #[must_use]
    pub fn find_open_step(&self, name: &str) -> Option<StepId> {
        self.state.steps.find_open(name)
    }

    /// Makes an open step the current one.
    pub fn resume_step(&mut self, step: impl Into<Option<StepId>>) {
        if let Some(step) = step.into() {
            self.state.steps.resume(step);
        }
    }

    /// Ends a step, and those that are open inside it. Like the methods below, it does nothing for `None`.
    pub fn end_step(&mut self, step: impl Into<Option<StepId>>) {
        let end: Moment = (self.state.last_line.max(self.lines.0), self.state.clock.now());
        if let Some(step) = step.into() {
            self.state.steps.end(step, end);
        }
    }

    /// Ends a step whose real end the log does not show. It gets no duration.
    pub fn end_step_untimed(&mut self, step: impl Into<Option<StepId>>) {
        if let Some(step) = step.into() {
            self.state.steps.end(step, (self.lines.0, None));
        }
    }

    /// Gives a step a name that the log tells only later.
    pub fn rename_step(&mut self, step: impl Into<Option<StepId>>, name: &str) {
        let name = self.kept(name.trim_end());
        if let Some(step) = step.into().and_then(|id| self.state.steps.get(id)) {
            step.name = name;
        }
    }

    /// Adds a command of a step's script, for a log that echoes it apart from the output.
    pub fn add_command(&mut self, step: impl Into<Option<StepId>>, command: &str) {
        let State { steps, secrets, .. } = self.state;
        let Some(step) = step.into().and_then(|id| steps.get(id)) else { return };
        let command = command.trim();
        let script = match &step.command {
            None => command.to_owned(),
            Some(full) if full.len() > TEXT_BYTES || full.ends_with('…') => return,
            // The shell's backslash and PowerShell's backtick continue a command on the next line.
            Some(before) => match before.strip_suffix('\\').or(before.strip_suffix(" `")) {
                Some(start) => format!("{} {command}", start.trim_end()),
                None => format!("{before}\n{command}"),
            },
        };
        step.command = Some(secrets.kept(&script));
    }

    /// Gives a step a depth that the log tells only later.
    pub fn nest_step(&mut self, step: impl Into<Option<StepId>>, depth: usize) {
        if let Some(step) = step.into().and_then(|id| self.state.steps.get(id)) {
            step.depth = depth;
        }
    }

    /// Gives a step the duration that the log states, and the start if it states that too.
    pub fn time_step(
        &mut self,
        step: impl Into<Option<StepId>>,
        started: Option<Timestamp>,
        took: Duration,
    ) {
        let State { clock, steps, .. } = self.state;
        let (started, took) = (started.map(|time| clock.instant(time)), took.as_nanos() as i128);
        if let Some(step) = step.into().and_then(|id| steps.get(id)) {
            step.stated_times = Some((started, took));
        }
        if let Some(started) = started {
            clock.include(started);
            clock.include(started + took);
        }
    }

    /// Gives a step an outcome that does not decide the job's, such as a skip or a failure that is allowed.
    pub fn mark_step(&mut self, step: impl Into<Option<StepId>>, outcome: Outcome) {
        if let Some(step) = step.into() {
            self.state.steps.mark(step, outcome);
        }
    }

    /// Says that a step failed the job, and [infers](Self::infer) `outcome` even without a step.
    ///
    /// The first such step is the summary's `failed_step`, and its errors rank first among the causes.
    pub fn fail_step(&mut self, step: impl Into<Option<StepId>>, outcome: Outcome) {
        let step = step.into();
        self.mark_step(step, outcome);
        if outcome.is_failed() {
            self.state.steps.blamed = self.state.steps.blamed.or(step);
        }
        self.infer(outcome);
    }

    /// Notes that the job may have failed here, in `step`, for a log that tells of a failure only later.
    pub fn suspect(&mut self, step: impl Into<Option<StepId>>) -> Suspect {
        self.state.steps.changes = self.state.steps.changes.wrapping_add(1);
        Suspect { step: step.into(), line: self.lines.0 }
    }

    /// Says that the job, if it fails, did so at one of these places, unless [`Self::fail_step`] names a step.
    ///
    /// That is the last, unless it ends without a problem and a tool has failed in an earlier one.
    /// Of what follows it, only a [reason](Self::reason) can be a cause.
    pub fn blame(&mut self, suspects: impl IntoIterator<Item = Suspect>) {
        self.state.steps.suspects = suspects.into_iter().collect();
    }
}

/// The outcome, and how much of the log is there.
impl Job<'_> {
    /// The log states the outcome. A cancel, a timeout or a fault of the service outlasts a later `Failure`.
    pub fn verdict(&mut self, outcome: Outcome) {
        self.state.verdict.add(outcome, true, self.lines.0);
    }

    /// The log suggests the outcome. A verdict overrides that, and an inferred success overrides nothing.
    pub fn infer(&mut self, outcome: Outcome) {
        self.state.verdict.add(outcome, false, self.lines.0);
    }

    /// Sets the exit code. A later one replaces an earlier one.
    pub fn exit_code(&mut self, code: impl Into<i64>) {
        self.state.exit_code = Some(code.into());
    }

    /// Says that what failed so far was retried or tolerated: it gives no outcome, exit code, failed step or cause.
    pub fn forgive(&mut self) {
        self.forgive_before(None);
    }

    /// The same, but the errors from the start of `step` on can still be causes.
    pub fn forgive_before(&mut self, step: impl Into<Option<StepId>>) {
        let start = step.into().and_then(|id| self.state.steps.first_line(id));
        self.state.verdict = Verdict::default();
        self.state.exit_code = None;
        self.state.steps.blamed = None;
        self.state.steps.suspects.clear();
        self.state.forgiven_until = Some(start.map_or(self.lines.0, |line| line.saturating_sub(1)));
    }

    /// The log's beginning is there. A summary is complete with this and [`Self::saw_end`].
    pub fn saw_start(&mut self) {
        self.state.has_start = true;
    }

    /// The log's end is there.
    pub fn saw_end(&mut self) {
        self.state.has_end = true;
    }

    /// A part of the log is missing.
    pub fn saw_gap(&mut self) {
        self.state.has_gap = true;
    }
}
