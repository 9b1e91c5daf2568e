//! Tells a job what a format's meanings say.

use cilog_meaning::{Capture, Meaning};

use crate::job::{Job, StepId};
use crate::limits::Limit;
use crate::matches::{Match, Meanings, timestamp};
use crate::model::Outcome;
use crate::runtime::Marks;
use crate::time::{TimeOfDay, read_duration};
use crate::units;

pub(super) struct MeaningReader {
    meanings: &'static Meanings,
    marks: Marks,
    /// Where no line ends a step, the next one does.
    steps_nest: bool,
}

impl MeaningReader {
    pub(super) fn new(meanings: &'static Meanings) -> Self {
        Self { meanings, marks: Marks::default(), steps_nest: meanings.has_verb("step end") }
    }

    pub(super) fn has_verb(&self, verb: &str) -> bool {
        self.meanings.has_verb(verb)
    }

    /// Says whether the record has any meaning. The error is for text that is no record.
    pub(super) fn record(&mut self, text: &str, job: &mut Job<'_>) -> Result<bool, Option<Limit>> {
        if self.meanings.scan(text, !0, &mut self.marks)? < text.len() {
            return Err(None);
        }
        let whole = self.meanings.matched(text, &self.marks);
        if let Some(time) = whole.captures().text(Capture::Time) {
            if let Some(time) = timestamp(time) {
                job.at(time);
            } else if let Some(time) = TimeOfDay::read(time) {
                job.at_time_of_day(time);
            }
        }
        Ok(self.tell_children(whole, job))
    }

    /// A step ends only after what the rules inside its end say of it, such as its outcome.
    fn tell_children(&self, parent: Match<'_>, job: &mut Job<'_>) -> bool {
        let mut has_meaning = false;
        for matched in parent.children() {
            let means = matched.rule().map_or(&[][..], |rule| &rule.means);
            let step_end = means.iter().position(|meaning| *meaning == Meaning::StepEnd);
            let (early, late) = means.split_at(step_end.unwrap_or(means.len()));
            for meaning in early {
                self.tell(*meaning, matched, job);
            }
            has_meaning |= self.tell_children(matched, job) || !means.is_empty();
            for meaning in late {
                self.tell(*meaning, matched, job);
            }
        }
        has_meaning
    }

    fn tell(&self, meaning: Meaning, matched: Match<'_>, job: &mut Job<'_>) {
        let exit_code =
            || units::decimal_or_hex(matched.captures().text(Capture::ExitCode)?.trim());
        let name = || matched.captures().joined(Capture::Name, " ");
        let text = matched.text();
        match meaning {
            Meaning::Output => job.output(text),
            Meaning::Error => job.error(text),
            Meaning::Reason => job.reason(text),
            Meaning::Exit => job.exit_line(text),
            Meaning::StepStart => {
                let name = name().unwrap_or_default();
                if self.steps_nest {
                    job.start_inner_step(&name);
                } else {
                    job.start_step(&name);
                }
            }
            Meaning::StepEnd => {
                let step = name().map_or(job.current_step(), |name| job.find_open_step(&name));
                if let Some(code) = exit_code().filter(|code| *code != 0) {
                    fail(step, Outcome::Failure, Some(code), job);
                }
                if !job.state.has_clock()
                    && let Some(took) =
                        matched.captures().text(Capture::Took).and_then(read_duration)
                {
                    job.time_step(step, None, took);
                }
                job.end_step(step);
            }
            Meaning::Step(outcome) if outcome.is_failed() => {
                fail(job.current_step(), outcome, exit_code(), job)
            }
            Meaning::Step(outcome) => job.mark_step(job.current_step(), outcome),
            Meaning::Outcome(outcome) if !job.state.is_settled() => {
                if !outcome.is_failed() && job.state.has_failed() {
                    job.forgive();
                }
                job.verdict(outcome);
                if let Some(code) = exit_code() {
                    job.exit_code(code);
                }
                job.saw_start();
                job.saw_end();
            }
            Meaning::Job => job.name(text.trim()),
            Meaning::Fact(key) => job.fact(key, text.trim()),
            _ => {}
        }
    }
}

/// The first failure gives the job its exit code.
fn fail(step: Option<StepId>, outcome: Outcome, exit_code: Option<i64>, job: &mut Job<'_>) {
    if let Some(code) = exit_code.filter(|_| job.state.exit_code.is_none()) {
        job.exit_code(code);
    }
    job.fail_step(step, outcome);
}
