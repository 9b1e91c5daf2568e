//! Tells a job what a format's meanings say. This file decides which of them take effect, and [`effects`] what each does.

mod effects;
mod failures;
mod flags;
mod plain;
mod values;

use cilog_meaning::{Capture, Meaning};

use self::failures::Failures;
use self::flags::Flags;
use self::plain::{Effects, PlainRecord};
use self::values::{RecordCaptures, Values};
use crate::job::Job;
use crate::limits::Limit;
use crate::matches::{Match, Meanings};
use crate::runtime::Marks;
use crate::script::{Action, HAS_FAILED, HAS_SAME_NAME, Says, Script};

/// The parser's bit for the rule of a record.
const RECORD: u64 = 1;

#[derive(Clone)]
pub(super) struct MeaningReader {
    meanings: &'static Meanings,
    script: &'static Script,
    /// Those of the current record, and spare lists for the texts that are read again.
    marks: Marks,
    spare_marks: Vec<Marks>,
    flags: Flags,
    failures: Failures,
    held: Option<Held>,
    has_passed_so_far: bool,
    effects: Effects,
    plain: PlainRecord,
}

/// A match whose meanings wait for a `confirm`.
#[derive(Clone)]
struct Held {
    text: String,
    marks: Marks,
    lines: (usize, usize),
    /// The index of the meaning after its `hold`.
    next_action: usize,
}

impl MeaningReader {
    pub(super) fn new(meanings: &'static Meanings) -> Self {
        let script = meanings.script.get_or_init(|| Script::read(meanings.directives()));
        Self {
            meanings,
            script,
            marks: Marks::default(),
            spare_marks: Vec::new(),
            flags: Flags::new(script.flag_count),
            failures: Failures::default(),
            held: None,
            has_passed_so_far: false,
            effects: Effects::Nothing,
            plain: PlainRecord::default(),
        }
    }

    #[inline]
    pub(super) fn says(&self) -> Says {
        self.script.says
    }

    pub(super) fn has_parallel_jobs(&self) -> bool {
        self.script.says.job
    }

    pub(super) fn job_of<'t>(&mut self, record: &'t str) -> Option<&'t str> {
        let span = self.parse(record, RECORD, |_, whole| whole.captures().span(Capture::Job));
        Some(record[span.ok()??].trim())
    }

    /// Says whether any meaning has dealt with the record. The error is for text that is no record.
    #[inline(always)]
    pub(super) fn record(&mut self, text: &str, job: &mut Job<'_>) -> Result<bool, Option<Limit>> {
        job.in_stream(0);
        if self.meanings.scan(text, RECORD, &mut self.marks)? != text.len() {
            return Err(None);
        }
        let whole = self.meanings.matched(text, &self.marks);
        if self.plain.fits(whole, self.flags_in(job)) {
            if self.plain.captures.has_any() {
                Values::new(self.script, whole, job).read_record_captures(self.plain.captures, job);
            }
            job.output(whole.at(self.plain.output).1);
            return Ok(true);
        }
        let marks = std::mem::take(&mut self.marks);
        let is_dealt_with = self.tell_record(self.meanings.matched(text, &marks), job);
        self.marks = marks;
        Ok(is_dealt_with)
    }

    #[inline(never)]
    fn tell_record(&mut self, whole: Match<'_>, job: &mut Job<'_>) -> bool {
        let (flags, captures) = (self.flags_in(job), RecordCaptures::of(whole));
        Values::new(self.script, whole, job).read_record_captures(captures, job);
        // A watcher is to be told of each meaning, so it gets no shortcut.
        self.effects =
            if job.state.meaning_watcher.is_some() { Effects::Other } else { Effects::Nothing };
        let is_dealt_with = self.tell_children(whole, job);
        self.plain.learn(whole, flags, captures, self.effects);
        is_dealt_with
    }

    #[inline]
    fn flags_in(&self, job: &Job<'_>) -> u64 {
        self.flags.holding() | if job.state.has_failed() { HAS_FAILED } else { 0 }
    }

    #[inline]
    pub(super) fn end_record(&mut self) {
        self.flags.end_record();
    }

    pub(super) fn finish(&mut self, job: &mut Job<'_>) {
        job.in_stream(0);
        let no_marks = Marks::default();
        let nothing = self.meanings.matched("", &no_marks);
        for action in &self.script.finally {
            if self.holds(action, nothing, job) {
                self.apply(action, nothing, job);
            }
        }
        if self.has_passed_so_far && job.state.is_whole() {
            job.infer(crate::model::Outcome::Success);
        }
    }

    /// Matches all of `text` against one of the parser's entries.
    #[inline(always)]
    fn parse<T>(
        &mut self,
        text: &str,
        entry: u64,
        then: impl FnOnce(&mut Self, Match<'_>) -> T,
    ) -> Result<T, Option<Limit>> {
        let mut marks = self.spare_marks.pop().unwrap_or_default();
        let result = match self.meanings.scan(text, entry, &mut marks) {
            Ok(end) if end == text.len() => Ok(then(self, self.meanings.matched(text, &marks))),
            other => Err(other.err().flatten()),
        };
        self.spare_marks.push(marks);
        result
    }

    #[inline]
    fn tell_children(&mut self, parent: Match<'_>, job: &mut Job<'_>) -> bool {
        let mut is_dealt_with = false;
        for matched in parent.children() {
            let has_actions =
                matched.index().is_some_and(|index| !self.script.rules[index].actions.is_empty());
            if has_actions || matched.has_children() {
                is_dealt_with |= self.tell_rule(matched, 0, job);
            }
        }
        is_dealt_with
    }

    /// Takes a rule's meanings in order, from the one at `first`, and those of the rules inside it.
    fn tell_rule(&mut self, matched: Match<'_>, first: usize, job: &mut Job<'_>) -> bool {
        let Some(rule) = matched.index().map(|index| &self.script.rules[index]) else {
            return false;
        };
        let mut is_dealt_with = false;
        for index in first..=rule.actions.len() {
            // A step ends only after what the rules inside its end say of it, such as its outcome.
            if index == rule.early_count && matched.has_children() {
                is_dealt_with |= self.tell_children(matched, job);
            }
            let Some(action) = rule.actions.get(index) else { break };
            let holds = self.holds(action, matched, job);
            match action.meaning {
                Meaning::Only if !holds => break,
                Meaning::Only => {}
                Meaning::OutputOtherwise if is_dealt_with => {}
                _ if !holds => {}
                Meaning::Hold => {
                    self.apply(action, matched, job);
                    let (text, marks) = matched.to_owned();
                    self.held =
                        Some(Held { text, marks, lines: job.lines, next_action: index + 1 });
                    break;
                }
                _ => is_dealt_with |= self.apply(action, matched, job),
            }
        }
        is_dealt_with
    }

    #[inline(always)]
    fn holds(&mut self, action: &Action, matched: Match<'_>, job: &Job<'_>) -> bool {
        action.condition.is_empty() || self.has_true_clause(action, matched, job)
    }

    #[inline]
    fn has_true_clause(&mut self, action: &Action, matched: Match<'_>, job: &Job<'_>) -> bool {
        action.condition.iter().any(|clause| {
            let mut flags = self.flags_in(job);
            if clause.tested_flags & HAS_SAME_NAME != 0 {
                // This is the one condition that depends on the text.
                self.effects = Effects::Other;
                flags |= if has_name_of_step(matched, job) { HAS_SAME_NAME } else { 0 };
            }
            let rules =
                || matched.indexes().fold(0, |bits, index| bits | self.script.rules[index].bit);
            flags & clause.tested_flags == clause.wanted_flags
                && (clause.tested_rules == 0
                    || rules() & clause.tested_rules == clause.wanted_rules)
        })
    }

    /// Reads a text again, as the rule of this index.
    fn read(&mut self, rule: usize, text: &str, job: &mut Job<'_>) -> bool {
        let entry = self.script.rules[rule].entry;
        self.parse(text, entry, |reader, whole| reader.tell_children(whole, job)).unwrap_or(false)
    }

    /// The meanings that were held take effect, at their own line.
    fn confirm(&mut self, job: &mut Job<'_>) {
        let Some(Held { text, marks, lines, next_action }) = self.held.take() else { return };
        let job = &mut Job::new(job.state, lines, &text, (0, text.len()));
        for matched in self.meanings.matched(&text, &marks).children() {
            self.tell_rule(matched, next_action, job);
        }
    }
}

#[cold]
fn has_name_of_step(matched: Match<'_>, job: &Job<'_>) -> bool {
    let name = matched.captures().text(Capture::Name);
    name.is_some_and(|name| job.name_of(job.innermost_step()) == Some(name.trim()))
}
