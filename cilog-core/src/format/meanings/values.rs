//! Reads the captures and texts that a meaning needs, and reports those that do not convert.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::time::Duration;

use cilog_meaning::Capture;
use foldhash::fast::FixedState;

use crate::analysis::Told;
use crate::job::Job;
use crate::matches::{Match, timestamp};
use crate::output::{JOB_STREAM, OTHER_JOB};
use crate::script::{Action, Part, Script};
use crate::time::{TimeOfDay, Timestamp, read_duration};
use crate::units;

/// A kind of value, as a message names it.
type Expected = &'static str;
const NUMBER: Expected = "a number such as `2`, `-1` or `0x1f`";
const DURATION: Expected = "a duration such as `1m3.5s`, `3 minutes`, `1:02:03` or bare seconds";
const DATE: Expected = "a date with a time, as in the rules of `<common>`";
const TIME: Expected = "a time, as in the rules of `<common>`";

/// A note quotes this many characters of a value.
const QUOTED_CHARS: usize = 80;

/// Where a record's marks have the captures that hold for all of it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct RecordCaptures {
    time: Option<usize>,
    job: Option<usize>,
    stream: Option<usize>,
}

impl RecordCaptures {
    pub(super) fn of(whole: Match<'_>) -> Self {
        let captures = whole.captures();
        let [time, job, stream] = [Capture::Time, Capture::Job, Capture::Stream]
            .map(|capture| captures.position(capture));
        Self { time, job, stream }
    }

    #[inline]
    pub(super) fn has_any(&self) -> bool {
        self.time.is_some() || self.job.is_some() || self.stream.is_some()
    }
}

pub(super) struct Values<'m> {
    script: &'static Script,
    matched: Match<'m>,
    /// What has been read, if anyone watches.
    read: Option<Vec<(&'static str, String, bool)>>,
}

impl<'m> Values<'m> {
    #[inline]
    pub(super) fn new(script: &'static Script, matched: Match<'m>, job: &Job<'_>) -> Self {
        Self { script, matched, read: job.state.meaning_watcher.as_ref().map(|_| Vec::new()) }
    }

    #[inline(always)]
    pub(super) fn read_record_captures(mut self, captures: RecordCaptures, job: &mut Job<'_>) {
        if let Some(position) = captures.time {
            let (rule, text) = self.matched.at(position);
            let is_set = match self.script.rules[rule].unit {
                "elapsed" => read_duration(text.trim()).map(|elapsed| job.at_elapsed(elapsed)),
                _ => set_time(text, job),
            };
            self.converted("time", rule, text, is_set, TIME, job);
        }
        if let Some(position) = captures.job {
            job.name_once(self.noted("job", self.matched.at(position).1.trim(), job));
            job.in_stream(JOB_STREAM);
        }
        if let Some(position) = captures.stream {
            let name = self.noted("stream", self.matched.at(position).1.trim(), job);
            job.in_stream(
                (FixedState::default().hash_one(name) as u32).clamp(JOB_STREAM + 1, OTHER_JOB - 1),
            );
        }
        self.tell_watcher("", job);
    }

    pub(super) fn has_read_any(&self) -> bool {
        self.read.as_ref().is_some_and(|read| !read.is_empty())
    }

    #[inline(always)]
    pub(super) fn tell_watcher(self, meaning: &'static str, job: &Job<'_>) {
        if let Some(values) = self.read
            && let Some(watcher) = &job.state.meaning_watcher
        {
            watcher.0(Told { line: job.lines.0, meaning, values });
        }
    }

    /// The text in quotes, or else the rule's own. `None` if the text is only a rule that has not matched.
    #[inline]
    pub(super) fn text(&self, action: &Action) -> Option<Cow<'m, str>> {
        match action.text.as_deref() {
            None => Some(self.matched.text().into()),
            Some([Part::Rule(rule)]) => self.match_of(*rule).map(Cow::from),
            Some(parts) => Some(self.joined(parts).into()),
        }
    }

    /// The same. A watcher is shown it, unless it is the rule's own.
    pub(super) fn shown_text(&mut self, action: &Action, job: &Job<'_>) -> Option<Cow<'m, str>> {
        let text = self.text(action)?;
        if action.text.is_some() {
            self.noted("text", &text, job);
        }
        Some(text)
    }

    fn match_of(&self, rule: usize) -> Option<&'m str> {
        self.matched.descendants().find(|inner| inner.index() == Some(rule)).map(Match::text)
    }

    fn joined(&self, parts: &[Part]) -> String {
        let text = |part: &Part| match *part {
            Part::Literal(text) => text,
            Part::Rule(rule) => self.match_of(rule).unwrap_or_default(),
        };
        parts.iter().map(text).collect()
    }

    /// That text as a value, without blanks around it.
    pub(super) fn value(&mut self, action: &Action, job: &Job<'_>) -> Option<String> {
        let text = self.text(action)?;
        Some(self.noted("text", text.trim(), job).to_owned())
    }

    /// The text in quotes, or else the capture `name`.
    pub(super) fn name(&mut self, action: &Action, job: &Job<'_>) -> Option<String> {
        let name = match action.text {
            Some(_) => self.text(action)?,
            None => self.matched.captures().joined(Capture::Name, " ")?,
        };
        Some(self.noted("name", name.trim(), job).to_owned())
    }

    pub(super) fn exit_code(&mut self, job: &mut Job<'_>) -> Option<i64> {
        self.capture(Capture::ExitCode, NUMBER, job, |text, _| units::decimal_or_hex(text))
    }

    pub(super) fn took(&mut self, job: &mut Job<'_>) -> Option<Duration> {
        self.capture(Capture::Took, DURATION, job, |text, unit| match unit {
            "milliseconds" => units::milliseconds(text),
            "nanoseconds" => units::nanoseconds(text),
            _ => read_duration(text),
        })
    }

    pub(super) fn timestamp(&mut self, capture: Capture, job: &mut Job<'_>) -> Option<Timestamp> {
        self.capture(capture, DATE, job, |text, _| timestamp(text))
    }

    pub(super) fn text_as_number(&mut self, action: &Action, job: &mut Job<'_>) -> Option<i64> {
        self.converted_text(action, NUMBER, job, units::decimal_or_hex)
    }

    pub(super) fn text_as_duration(
        &mut self,
        action: &Action,
        job: &mut Job<'_>,
    ) -> Option<Duration> {
        self.converted_text(action, DURATION, job, read_duration)
    }

    pub(super) fn text_as_date(&mut self, action: &Action, job: &mut Job<'_>) -> Option<Timestamp> {
        self.converted_text(action, DATE, job, timestamp)
    }

    fn converted_text<T>(
        &mut self,
        action: &Action,
        expected: Expected,
        job: &mut Job<'_>,
        convert: fn(&str) -> Option<T>,
    ) -> Option<T> {
        let text = self.text(action)?;
        let rule = match action.text.as_deref() {
            Some([Part::Rule(rule)]) => *rule,
            _ => self.matched.index().unwrap_or(0),
        };
        self.converted("text", rule, &text, convert(text.trim()), expected, job)
    }

    /// `convert` is also given the capture's unit.
    fn capture<T>(
        &mut self,
        capture: Capture,
        expected: Expected,
        job: &mut Job<'_>,
        convert: fn(&str, &str) -> Option<T>,
    ) -> Option<T> {
        let captures = self.matched.captures();
        let (text, rule) = (captures.text(capture)?, captures.rule_index(capture));
        let value = convert(text.trim(), self.script.rules[rule].unit);
        self.converted(capture.name(), rule, text, value, expected, job)
    }

    #[inline(always)]
    fn converted<T>(
        &mut self,
        name: &'static str,
        rule: usize,
        text: &str,
        value: Option<T>,
        expected: Expected,
        job: &mut Job<'_>,
    ) -> Option<T> {
        if let Some(read) = &mut self.read {
            read.push((name, shown(text, job), value.is_some()));
        }
        if value.is_none() && !text.trim().is_empty() {
            self.report(rule, text, expected, job);
        }
        value
    }

    #[cold]
    fn report(&self, rule: usize, text: &str, expected: Expected, job: &mut Job<'_>) {
        let rule = &self.script.rules[rule];
        if !job.state.unconverted.contains_key(rule.place) {
            let message = format!(
                "on line {}, rule `{}` matches {:?}, which is left out since it does not convert; narrow the rule to {expected}",
                job.lines.0,
                rule.name,
                shown(text, job)
            );
            job.state.unconverted.insert(rule.place, message);
        }
    }

    pub(super) fn noted<'t>(
        &mut self,
        name: &'static str,
        text: &'t str,
        job: &Job<'_>,
    ) -> &'t str {
        if let Some(read) = &mut self.read {
            read.push((name, shown(text, job), true));
        }
        text
    }
}

#[inline(always)]
fn set_time(text: &str, job: &mut Job<'_>) -> Option<()> {
    let is_padded = text.starts_with(' ') || text.ends_with(' ');
    let text = if is_padded { text.trim() } else { text };
    match timestamp(text) {
        Some(time) => job.at(time),
        None => job.at_time_of_day(TimeOfDay::read(text)?),
    }
    Some(())
}

/// A value is hidden if masking takes it out of its record, whose other words may be all that give it away.
fn shown(value: &str, job: &Job<'_>) -> String {
    let (secrets, record) = (&job.state.secrets, job.record());
    if record.contains(value) && !secrets.mask(record).contains(value) {
        return "***".to_owned();
    }
    secrets.mask(value).chars().take(QUOTED_CHARS).collect()
}
