//! What each meaning of a format does to the job.

use cilog_meaning::{Capture, Certainty, Keep, Meaning, is_seconds};

use super::MeaningReader;
use super::plain::Effects;
use super::values::Values;
use crate::job::{Job, StepId};
use crate::matches::Match;
use crate::model::Outcome;
use crate::script::{Action, StepChoice};
use crate::time::seconds;

impl MeaningReader {
    /// Says whether the meaning has dealt with the text. One that only steers other meanings has not.
    #[inline]
    pub(super) fn apply(&mut self, action: &Action, matched: Match<'_>, job: &mut Job<'_>) -> bool {
        match action.meaning {
            Meaning::Output | Meaning::OutputOtherwise if action.text.is_none() => {
                self.effects.add_output(matched)
            }
            Meaning::Clear if self.flags.holding() & action.flags == 0 => {}
            _ => self.effects = Effects::Other,
        }
        let mut values = Values::new(self.script, matched, job);
        let is_dealt_with = match action.meaning {
            Meaning::Output | Meaning::OutputOtherwise => {
                values.text(action).map(|text| job.output(&text)).is_some()
            }
            Meaning::Read(_) => {
                return values.text(action).is_some_and(|text| self.read(action.rule, &text, job));
            }
            Meaning::Set(_) | Meaning::Clear | Meaning::Hold | Meaning::Retract => {
                self.steer(action, job);
                values.tell_watcher(action.written, job);
                return false;
            }
            _ => self.tell(action, &mut values, job).is_some(),
        };
        if is_dealt_with || values.has_read_any() {
            values.tell_watcher(action.written, job);
        }
        is_dealt_with
    }

    fn steer(&mut self, action: &Action, job: &Job<'_>) {
        match action.meaning {
            Meaning::Set(lasting) => self.flags.set(action.flags, lasting, job),
            Meaning::Clear => self.flags.clear(action.flags),
            _ => self.held = None,
        }
    }

    /// Does nothing where the match lacks a value that the meaning needs.
    #[inline(never)]
    fn tell(&mut self, action: &Action, values: &mut Values<'_>, job: &mut Job<'_>) -> Option<()> {
        match action.meaning {
            Meaning::Error => job.error(&values.shown_text(action, job)?),
            Meaning::Reason => job.reason(&values.shown_text(action, job)?),
            Meaning::Exit => job.exit_line(&values.shown_text(action, job)?),
            Meaning::Ignore => self.flags.ignore_record(),
            Meaning::StepStart => self.start_step(action, values, job),
            Meaning::StepEnd => self.end_step(action, values, job),
            Meaning::StepName => {
                let name = values.name(action, job)?;
                match job.innermost_step() {
                    Some(step) => job.rename_step(step, &name),
                    None => job.start_at_level(Some(1), &name, None),
                }
            }
            Meaning::StepTime => {
                let (took, started) =
                    (values.took(job)?, values.timestamp(Capture::StartTime, job));
                job.time_step(self.chosen_step(action, job), started, took);
            }
            Meaning::StepAgain => self.failures.forgive_earlier_attempt(job.innermost_step(), job),
            Meaning::Step(outcome) if outcome.is_failed() => {
                let exit_code = values.exit_code(job);
                self.fail(action, outcome, exit_code, values, job);
            }
            Meaning::Step(outcome) | Meaning::StepAllowed(outcome) => {
                let step = self.named_or_chosen_step(action, values, job);
                job.mark_step(step, outcome);
            }
            Meaning::Outcome(outcome, Certainty::Inferred) => job.infer(outcome),
            Meaning::Outcome(_, Certainty::Stated) if job.state.is_settled() => {}
            Meaning::Outcome(outcome, _) => self.state_outcome(action, outcome, values, job),
            Meaning::PassedSoFar => self.has_passed_so_far = true,
            Meaning::ExitCode => {
                let code = match action.text {
                    Some(_) => values.text_as_number(action, job),
                    None => values.exit_code(job),
                };
                job.exit_code(code?);
            }
            Meaning::Tolerated => self.failures.forgive_step(self.chosen_step(action, job), job),
            Meaning::Retry => {
                let step = self.chosen_step(action, job);
                self.failures.forgive_step(step, job);
                job.unmark_step(step);
            }
            Meaning::Forgive => self.failures.forgive_all(job),
            Meaning::Confirm => self.confirm(job),
            Meaning::LogStart => job.saw_start(),
            Meaning::LogEnd => job.saw_end(),
            Meaning::LogGap => job.saw_gap(),
            Meaning::Job if action.step == StepChoice::Innermost => {
                job.name(values.value(action, job)?)
            }
            Meaning::Job => {
                let name = job.name_of(self.chosen_step(action, job))?.to_owned();
                job.name(name);
            }
            Meaning::Fact(key, keep) => {
                let value = match is_seconds(key) {
                    true => seconds(values.text_as_duration(action, job)?).to_string(),
                    false => values.value(action, job)?,
                };
                match keep {
                    Keep::First => job.fact(key, value),
                    Keep::Last => job.replace_fact(key, value),
                    Keep::All => job.list_fact(key, value),
                }
            }
            Meaning::See => job.see(values.value(action, job)?),
            Meaning::Date => {
                let date = values.text_as_date(action, job)?;
                job.at(date);
            }
            _ => {}
        }
        Some(())
    }

    fn chosen_step(&self, action: &Action, job: &Job<'_>) -> Option<StepId> {
        match action.step {
            StepChoice::Innermost | StepChoice::Recent => job.innermost_step(),
            StepChoice::Level(level) => job.step_at_level(level),
            StepChoice::OfFlag(flag) => self.flags.step_of(flag),
        }
    }

    fn named_or_chosen_step(
        &self,
        action: &Action,
        values: &mut Values<'_>,
        job: &Job<'_>,
    ) -> Option<StepId> {
        let name = if action.text.is_some() { values.name(action, job) } else { None };
        let ended = job.last_step_of_stream().filter(|_| action.step == StepChoice::Innermost);
        let step =
            name.and_then(|name| job.step_named(&name)).or(ended).or(self.chosen_step(action, job));
        if step.is_none() {
            values.noted("step", "none is open", job);
        }
        step
    }

    fn start_step(&mut self, action: &Action, values: &mut Values<'_>, job: &mut Job<'_>) {
        let says = self.script.says;
        let level = match action.step {
            StepChoice::Level(level) => Some(level),
            // Where no line ends a step, the next one does.
            _ if !says.step_end && !says.levels => Some(1),
            _ => None,
        };
        if says.recent {
            self.failures.start_step(level, job);
        }
        let name = values.name(action, job).unwrap_or_default();
        let marked = values.timestamp(Capture::StartTime, job);
        job.start_at_level(level, &name, marked);
        self.flags.follow_steps(job);
    }

    fn end_step(&mut self, action: &Action, values: &mut Values<'_>, job: &mut Job<'_>) {
        let step = match action.step {
            StepChoice::Innermost => match values.name(action, job) {
                Some(name) => job.step_named(&name),
                None => job.innermost_step(),
            },
            StepChoice::Level(level) => {
                job.step_at_level(level).filter(|step| job.level_of(Some(*step)) == Some(level))
            }
            _ => self.chosen_step(action, job),
        };
        if let Some(code) = values.exit_code(job).filter(|code| *code != 0) {
            self.failures.fail(step, Outcome::Failure, Some(code), job);
        }
        if let Some(took) = values.took(job).filter(|_| !job.state.has_clock()) {
            job.time_step(step, None, took);
        }
        let marked = values.timestamp(Capture::EndTime, job);
        job.end_with_inner(step, marked);
        self.flags.follow_steps(job);
    }

    fn fail(
        &mut self,
        action: &Action,
        outcome: Outcome,
        exit_code: Option<i64>,
        values: &mut Values<'_>,
        job: &mut Job<'_>,
    ) {
        if action.step == StepChoice::Recent {
            if let Some(code) = exit_code.filter(|_| !job.state.has_failed()) {
                job.exit_code(code);
            }
            self.failures.fail_recent(outcome, job);
        } else {
            let step = self.named_or_chosen_step(action, values, job);
            self.failures.fail(step, outcome, exit_code, job);
        }
    }

    /// A stated outcome shows that the log is whole, unless the grammar has other lines for that.
    fn state_outcome(
        &mut self,
        action: &Action,
        outcome: Outcome,
        values: &mut Values<'_>,
        job: &mut Job<'_>,
    ) {
        if !outcome.is_failed() && job.state.has_failed() {
            self.failures.forgive_all(job);
        }
        if outcome.is_failed() && action.step != StepChoice::Innermost {
            self.fail(action, outcome, None, values, job);
        }
        job.verdict(outcome);
        if let Some(code) = values.exit_code(job) {
            job.exit_code(code);
        }
        if !self.script.says.log_start {
            job.saw_start();
        }
        if !self.script.says.log_end {
            job.saw_end();
        }
    }
}
