//! Tells a job what a format's meanings say.

use crate::job::{Job, StepId};
use crate::limits::Limit;
use crate::meaning::{Capture, Matched, Meaning, Meanings, timestamp};
use crate::model::Outcome;
use crate::runtime::Marks;
use crate::time::{TimeOfDay, read_duration};
use crate::units;

pub(super) struct Meant {
    meanings: &'static Meanings,
    marks: Marks,
    /// Where no line ends a step, the next one does.
    steps_nest: bool,
}

impl Meant {
    pub(super) fn new(meanings: &'static Meanings) -> Self {
        let mut meant = Self { meanings, marks: Marks::default(), steps_nest: false };
        meant.steps_nest = meant.has(|it| it == Meaning::StepEnd);
        meant
    }

    /// Whether any rule has such a meaning.
    pub(super) fn has(&self, is_meant: impl Fn(Meaning) -> bool) -> bool {
        self.meanings.rules().iter().flat_map(|rule| &rule.means).any(|it| is_meant(*it))
    }

    /// Says whether the record has any meaning. The error is for text that is no record.
    pub(super) fn record(&mut self, text: &str, job: &mut Job<'_>) -> Result<bool, Option<Limit>> {
        if self.meanings.scan(text, !0, &mut self.marks)? < text.len() {
            return Err(None);
        }
        let all = self.meanings.matched(text, &self.marks);
        if let Some(time) = all.capture(Capture::Time) {
            match timestamp(time) {
                Some(time) => job.at(time),
                None => TimeOfDay::read(time).into_iter().for_each(|it| job.at_time_of_day(it)),
            }
        }
        Ok(self.tell_all(all, job))
    }

    /// A step ends after what the rules inside its end say of it.
    fn tell_all(&self, marks: Matched<'_, '_>, job: &mut Job<'_>) -> bool {
        let mut has_meaning = false;
        for (rule, text, matched) in marks.outermost() {
            let is_late = |meaning: &&Meaning| **meaning == Meaning::StepEnd;
            let (first, late) =
                rule.means.split_at(rule.means.iter().take_while(|it| !is_late(it)).count());
            first.iter().for_each(|meaning| self.tell(*meaning, text, matched, job));
            has_meaning |= self.tell_all(matched.inner(), job) || !rule.means.is_empty();
            late.iter().for_each(|meaning| self.tell(*meaning, text, matched, job));
        }
        has_meaning
    }

    fn tell(&self, meaning: Meaning, text: &str, matched: Matched<'_, '_>, job: &mut Job<'_>) {
        let exit_code = || units::decimal_or_hex(matched.capture(Capture::ExitCode)?.trim());
        let name = || matched.joined(Capture::Name, " ");
        match meaning {
            Meaning::Output => job.output(text),
            Meaning::Error => job.error(text),
            Meaning::Reason => job.reason(text),
            Meaning::Exit => job.exit_line(text),
            Meaning::StepStart if self.steps_nest => {
                _ = job.start_inner_step(&name().unwrap_or_default())
            }
            Meaning::StepStart => _ = job.start_step(&name().unwrap_or_default()),
            Meaning::StepEnd => {
                let step = name().map_or(job.current_step(), |name| job.find_open_step(&name));
                if let Some(code) = exit_code().filter(|code| *code != 0) {
                    fail(step, Outcome::Failure, Some(code), job);
                }
                let took = matched.capture(Capture::Took).filter(|_| !job.state.has_clock());
                took.and_then(read_duration)
                    .into_iter()
                    .for_each(|it| job.time_step(step, None, it));
                job.end_step(step);
            }
            Meaning::Step(outcome) if outcome.is_failed() => {
                fail(job.current_step(), outcome, exit_code(), job);
            }
            Meaning::Step(outcome) => job.mark_step(job.current_step(), outcome),
            Meaning::Outcome(outcome) if !job.state.is_settled() => {
                if !outcome.is_failed() && job.state.has_failed() {
                    job.forgive();
                }
                job.verdict(outcome);
                exit_code().into_iter().for_each(|code| job.exit_code(code));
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
