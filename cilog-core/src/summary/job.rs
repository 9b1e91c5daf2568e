//! The events that a format reports.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use super::clock::Clock;
use super::facts::{self, Facts};
use super::steps::{Moment, StepId, Steps};
use super::verdict::Verdict;
use super::{ErrorMark, Outcome, Summary, kept};
use crate::limits::{Limit, Overflows};
use crate::problems::{Ending, Scanner, Tools, Voice};
use crate::{AnyFormat, TimeOfDay, Timestamp};

/// All that is known of a job so far.
#[derive(Debug, Default)]
pub struct State {
    name: Option<String>,
    pub(super) clock: Clock,
    steps: Steps,
    verdict: Verdict,
    exit_code: Option<i64>,
    error_mark: Option<ErrorMark>,
    facts: Facts,
    see: Vec<String>,
    scanner: Scanner,
    has_start: bool,
    has_end: bool,
    has_gap: bool,
    pub(super) overflows: Overflows,
    /// The last line of the last record that is not blank.
    pub(super) last_line: usize,
}

/// A job, as a format's [`Summarize`](super::Summarize) type tells what each record means.
///
/// Every event happens at the current record's line and at the latest time. A record's own `time`
/// field sets that time. What a job keeps is bounded by the [limits](crate::limits).
#[derive(Debug)]
pub struct Job<'r> {
    pub(super) state: &'r mut State,
    /// The current record: its first and last line, its whole text, and what its kind matched.
    lines: (usize, usize),
    record: &'r str,
    kind_span: (usize, usize),
    /// The last of its lines that the format has dealt with. The first always counts as that.
    given_until: usize,
}

/// The job, and the facts about it.
impl Job<'_> {
    /// Names the job. A later name replaces an earlier one.
    pub fn name(&mut self, name: impl Display) {
        self.state.name = Some(kept(name.to_string().trim_end()));
    }

    /// States a fact, unless the key already has one.
    pub fn fact(&mut self, key: &'static str, value: impl Display) {
        if !self.state.facts.has(key) {
            self.replace_fact(key, value);
        }
    }

    /// States a fact, in place of any earlier one.
    pub fn replace_fact(&mut self, key: &'static str, value: impl Display) {
        self.state.facts.set(key, &value.to_string());
    }

    /// Adds an item to a fact that is a list, unless it is there already.
    pub fn list_fact(&mut self, key: &'static str, item: impl Display) {
        let is_kept = self.state.facts.add(key, &item.to_string());
        self.count_unless(is_kept, Limit::FactItems);
    }

    /// Says where to look for a cause that is not in this log. It is dropped if the job passes.
    pub fn see(&mut self, place: impl Display) {
        let is_kept = facts::add_once(&mut self.state.see, &place.to_string());
        self.count_unless(is_kept, Limit::FactItems);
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
    pub fn at(&mut self, time: Timestamp) {
        self.state.clock.at(time, self.lines.0);
    }

    /// Sets the time from a clock without a date, on whichever day puts it nearest to the time before.
    pub fn at_time_of_day(&mut self, time: TimeOfDay) {
        self.state.clock.at_time_of_day(time, self.lines.0);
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
        let (id, is_past_limit) =
            self.state.steps.start(name, depth, (self.lines.0, self.state.clock.now()));
        self.state.clock.still_at(self.lines.0);
        self.count_unless(!is_past_limit, Limit::Steps);
        id
    }

    /// Undoes the latest [`Self::start_step`], when later lines show that no step began there.
    pub fn take_back_step(&mut self, step: impl Into<Option<StepId>>) {
        step.into().into_iter().for_each(|step| self.state.steps.take_back(step));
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
        step.into().into_iter().for_each(|step| self.state.steps.resume(step));
    }

    /// Ends a step, and those that are open inside it. Like the methods below, it does nothing for `None`.
    pub fn end_step(&mut self, step: impl Into<Option<StepId>>) {
        let end: Moment = (self.state.last_line.max(self.lines.0), self.state.clock.now());
        step.into().into_iter().for_each(|step| self.state.steps.end(step, end));
    }

    /// Gives a step a name that the log tells only later.
    pub fn rename_step(&mut self, step: impl Into<Option<StepId>>, name: &str) {
        if let Some(step) = step.into().and_then(|id| self.state.steps.get(id)) {
            step.name = kept(name.trim_end());
        }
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
        let (started, took) = (started.map(|it| clock.instant(it)), took.as_nanos() as i128);
        if let Some(step) = step.into().and_then(|id| steps.get(id)) {
            step.stated_times = Some((started, took));
        }
        started.into_iter().flat_map(|it| [it, it + took]).for_each(|it| clock.include(it));
    }

    /// Gives a step an outcome that does not decide the job's, such as a skip or a failure that is allowed.
    pub fn mark_step(&mut self, step: impl Into<Option<StepId>>, outcome: Outcome) {
        if let Some(step) = step.into().and_then(|id| self.state.steps.get(id)) {
            step.outcome = Some(outcome);
        }
    }

    /// Says that a step failed the job, and [infers](Self::infer) `outcome` even without a step.
    ///
    /// The first such step is the summary's `failed_step`, and its errors rank first among the causes.
    pub fn fail_step(&mut self, step: impl Into<Option<StepId>>, outcome: Outcome) {
        let step = step.into();
        self.mark_step(step, outcome);
        self.state.steps.blamed = self.state.steps.blamed.or(step);
        self.infer(outcome);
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
        self.state.scanner.forgive(start.map_or(self.lines.0, |line| line.saturating_sub(1)));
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

/// Text, given without the CI system's prefix. It may span lines, and keeps its line numbers if it is
/// a slice of the record. A first line that is given to none of these is never a problem. Any later
/// lines of the record that are left over count as output, since a job prints them without a prefix.
impl<'r> Job<'r> {
    #[inline]
    pub(super) fn new(
        state: &'r mut State,
        lines: (usize, usize),
        record: &'r str,
        kind_span: (usize, usize),
    ) -> Self {
        Self { state, lines, record, kind_span, given_until: lines.0 }
    }

    /// What the current record's kind matched, as in its JSON.
    #[inline]
    pub fn text(&self) -> &'r str {
        self.record.get(self.kind_span.0..self.kind_span.1).unwrap_or(self.record)
    }

    /// What the job's own programs printed. It is searched for errors.
    #[inline]
    pub fn output(&mut self, text: &str) {
        self.say(Voice::Output, text);
    }

    /// Text that the CI system marks as an error, whether or not the job fails.
    pub fn error(&mut self, text: &str) {
        self.say(Voice::Error, text);
    }

    /// The CI system's own reason for the failure, such as a timeout. It is the first cause.
    pub fn reason(&mut self, text: &str) {
        self.say(Voice::Reason, text);
    }

    /// A line that only reports that something failed, such as an exit code. It is a cause only for want of a better one.
    pub fn exit_line(&mut self, text: &str) {
        self.say(Voice::Exit, text);
    }

    /// Text that is output, unless [`Self::not_output`] is called before any other text is given.
    pub fn maybe_output(&mut self, text: &str) {
        let State { scanner, steps, .. } = self.state;
        for (number, line) in (self.lines.0..=self.lines.1).zip(text.split('\n')) {
            scanner.hold(number, steps.changes, line);
            self.given_until = number;
        }
    }

    /// That text, and the later lines of this record, are the CI system's own: its JSON, say, or its echo of a script.
    pub fn not_output(&mut self) {
        self.state.scanner.drop_held();
        self.given_until = self.lines.1;
    }

    #[inline]
    pub(super) fn output_later_lines(&mut self) {
        if self.given_until < self.lines.1 {
            let given = self.given_until - self.lines.0 + 1;
            self.output(self.record.splitn(given + 1, '\n').nth(given).unwrap_or_default());
        }
    }

    #[inline]
    fn say(&mut self, voice: Voice, text: &str) {
        let (first, last) = self.lines;
        if voice != Voice::Output && self.state.error_mark.is_none() {
            let text = kept(text.lines().next().unwrap_or_default().trim_end());
            self.state.error_mark = Some(ErrorMark { line: first, text });
        }
        let State { scanner, steps, .. } = self.state;
        if first == last {
            scanner.push(first, steps.changes, voice, text);
        } else {
            self.say_lines(voice, text);
        }
    }

    fn say_lines(&mut self, voice: Voice, text: &str) {
        let (first, last) = self.lines;
        let State { scanner, steps, .. } = self.state;
        let offset = text.as_ptr().addr().wrapping_sub(self.record.as_ptr().addr());
        let first =
            first + self.record.as_bytes().get(..offset).map_or(0, crate::text::count_lines);
        for (number, line) in (first..=last).zip(text.split('\n')) {
            let voice = if number == first { voice } else { voice.min(Voice::More) };
            scanner.push(number, steps.changes, voice, line);
            self.given_until = self.given_until.max(number);
        }
    }
}

impl State {
    pub(super) fn new(tools: &Arc<Tools>) -> Self {
        Self { scanner: Scanner::new(Arc::clone(tools)), ..Self::default() }
    }

    pub(super) fn finish(mut self, format: &AnyFormat, part: usize) -> Summary {
        let Verdict { outcome, is_stated, line } = self.verdict;
        let end = (self.last_line, self.clock.now());
        let scopes = self.steps.blamed_lines(self.last_line);
        let (failed_step, steps) = self.steps.finish(end, outcome, self.has_end, &self.clock);
        let (causes, problems) = self.scanner.finish(
            &Ending { outcome, line, scopes, is_elsewhere: !self.see.is_empty() },
            &mut self.overflows,
        );
        Summary {
            schema: 1,
            source: "-".to_owned(),
            part,
            system: format.system().to_owned(),
            format: format.name().to_owned(),
            job: self.name,
            outcome,
            outcome_stated: is_stated,
            outcome_line: line,
            complete: self.has_start && self.has_end && !self.has_gap,
            exit_code: self.exit_code,
            started: self.clock.started(),
            seconds: self.clock.seconds(),
            longest_silence: self.clock.longest_silence(),
            failed_step,
            steps,
            causes,
            problems,
            error_mark: self.error_mark,
            see: if outcome == Outcome::Success { Vec::new() } else { self.see },
            facts: self.facts.finish(),
            overflows: self.overflows.0,
        }
    }
}
