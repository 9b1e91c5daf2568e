//! Lets what a service says of a job win over what is inferred from its log.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::names::rename_steps;
use super::state::State;
use super::steps::StepId;
use super::verdict::Verdict;
use crate::model::{Fact, Outcome, ServiceJob, ServiceStep, Summary};
use crate::time::seconds;

/// A service's times are cut to whole seconds, and its clock is read a moment before the log's.
const CLOCK_SLACK: Duration = Duration::from_secs(2);

/// Each of the service's steps that the log has, with the line at which it begins there.
pub(super) type StepStarts<'s> = Vec<(&'s ServiceStep, usize)>;

impl State {
    /// This comes before the ranking, which then looks for the cause in the step that really failed.
    pub(super) fn accept_service<'s>(&mut self, service: &'s ServiceJob) -> StepStarts<'s> {
        let known = self.verdict;
        // A service may have one word for all failures, or call a time limit a cancel.
        let says_more = known.is_stated
            && matches!(known.outcome, Outcome::Timeout | Outcome::Infra)
            && matches!(service.outcome, Outcome::Failure | Outcome::Cancelled);
        if service.is_running {
            (self.verdict, self.has_end) = (Verdict::default(), false);
        } else if service.outcome != Outcome::Unknown && !says_more {
            let line = known.line.filter(|_| known.outcome == service.outcome);
            self.verdict = Verdict { outcome: service.outcome, is_stated: true, line };
        }
        if service.outcome == Outcome::Success {
            self.exit_code.take_if(|code| *code != 0);
        }
        let starts = self.step_starts(service);
        let mut has_blamed = false;
        for (index, (step, first_line)) in starts.iter().enumerate() {
            let last_line = starts.get(index + 1).map_or(self.last_line, |(_, next)| next - 1);
            self.accept_step(step.outcome, *first_line..=last_line, &mut has_blamed);
        }
        starts
    }

    fn accept_step(
        &mut self,
        outcome: Outcome,
        lines: RangeInclusive<usize>,
        has_blamed: &mut bool,
    ) {
        let is_inside = |index: &usize| lines.contains(&self.steps.all[*index].start.0);
        let inside: Vec<_> = (0..self.steps.all.len()).filter(is_inside).map(StepId).collect();
        let has_failed = |id: &StepId| self.steps.all[id.0].outcome.is_some_and(Outcome::is_failed);
        let failed: Vec<_> = inside.iter().copied().filter(has_failed).collect();
        let Some(outermost) = inside.first().copied().filter(|_| outcome != Outcome::Unknown)
        else {
            return;
        };
        if outcome == Outcome::Success && !failed.is_empty() {
            if self.steps.blamed.is_some_and(|blamed| inside.contains(&blamed)) {
                self.exit_code = None;
            }
            for id in failed {
                self.steps.mark(id, outcome);
            }
            self.forgiven_steps.push(lines);
        } else if outcome.is_failed() && !std::mem::replace(has_blamed, true) {
            let blamed = self.steps.blamed.filter(|blamed| inside.contains(blamed));
            self.steps.blamed = Some(blamed.or(failed.last().copied()).unwrap_or(outermost));
        }
        self.steps.mark(outermost, outcome);
    }

    /// The log can have more steps, since those of a composite action look like the job's own there.
    fn step_starts<'s>(&self, service: &'s ServiceJob) -> StepStarts<'s> {
        let has_run =
            |step: &&ServiceStep| step.outcome != Outcome::Skipped && step.started.is_some();
        let said: Vec<_> = service.steps.iter().filter(has_run).collect();
        let logged: Vec<_> = self.steps.all.iter().filter(|step| step.depth == 0).collect();
        if said.len() == logged.len() {
            return said.into_iter().zip(logged.iter().map(|step| step.start.0)).collect();
        }
        let (mut starts, mut rest) = (Vec::new(), &logged[..]);
        for step in said {
            let is_on_time = |index: &usize| {
                let began = rest[*index].start.1.and_then(|time| self.clock.timestamp(time));
                let delay =
                    began.zip(step.started).and_then(|(began, said)| began.duration_since(said));
                delay.is_some_and(|delay| delay < CLOCK_SLACK)
            };
            let on_time: Vec<_> = (0..rest.len()).filter(is_on_time).collect();
            let of_name = on_time.iter().find(|index| rest[**index].name == step.name);
            if let Some(index) = of_name.or(on_time.first()) {
                starts.push((step, rest[*index].start.0));
                rest = &rest[index + 1..];
            }
        }
        starts
    }
}

/// Gives a finished summary the service's names and facts.
pub(super) fn describe(job: &mut Summary, service: &ServiceJob, starts: &StepStarts<'_>) {
    let names: Vec<_> = starts.iter().map(|(step, _)| step.name.as_str()).collect();
    rename_steps(job, &names, |step| starts.iter().rposition(|(_, line)| *line <= step.first_line));
    if job.failed_step.is_none() && job.outcome.is_failed() {
        let failed = service.steps.iter().find(|step| step.outcome.is_failed());
        job.failed_step = failed.map(|step| step.name.clone());
    }
    if job.system == "plain" && !service.system.is_empty() {
        job.system.clone_from(&service.system);
    }
    job.job = service.name.clone().or(job.job.take());
    job.started = job.started.or(service.started);
    let took =
        service.ended.zip(service.started).and_then(|(end, start)| end.duration_since(start));
    job.seconds = job.seconds.or(took.map(seconds));
    job.facts
        .extend(service.facts.iter().map(|(key, text)| (key.clone(), Fact::Text(text.clone()))));
    if service.is_running {
        job.facts.insert("state".to_owned(), Fact::Text("running".to_owned()));
    }
}
