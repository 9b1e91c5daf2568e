//! Reads the results of background steps. Their lines mix with those of other steps, so little else tells how they did.

use cilog_core::{Job, Outcome, Record, StepId, Value};

use super::{Events, Stage, untagged};
use crate::BackgroundStatus;

/// Far more than a job runs.
const MAX_REMEMBERED: usize = 256;

#[derive(Debug, Clone, Default)]
pub(super) struct Background {
    /// The results to come are of steps that the workflow itself has cancelled.
    pub(super) is_cancelling: bool,
    /// A result of this wait has failed or cancelled the job.
    has_bad_result: bool,
    cancelled_by_workflow: Vec<String>,
    timed_out: Vec<(String, StepId)>,
}

#[derive(Record)]
#[cilog(grammar = "gha-context.pest")]
#[derive(Clone)]
struct AwaitedStep<'a> {
    #[cilog(rule = "awaited_name")]
    name: &'a str,
    #[cilog(rule = "background_status")]
    status: Option<BackgroundStatus>,
}

impl Events {
    pub(super) fn start_waiting(&mut self, name: &str, job: &mut Job<'_>) {
        self.start_step(name, Stage::Waiting, job);
        (self.background.is_cancelling, self.background.has_bad_result) = (false, false);
    }

    /// The step that is current has no part in it, so the one that timed out gets an entry of its own.
    pub(super) fn background_timed_out(&mut self, name: &str, job: &mut Job<'_>) {
        let step = job.start_parallel_step(0, name);
        self.failures.stop_step(Some(step), Outcome::Timeout, untagged(job.text()), job);
        job.end_step(step);
        remember(&mut self.background.timed_out, (name.to_owned(), step));
    }

    pub(super) fn background_results_take(&mut self, job: &mut Job<'_>) -> bool {
        let Some(AwaitedStep { name, status }) = AwaitedStep::from_text(job.text()) else {
            self.end_block(job);
            return false;
        };
        let background = &mut self.background;
        match status {
            Some(BackgroundStatus::Succeeded) => {
                if let Some((_, step)) = background.timed_out.iter().find(|it| it.0 == name) {
                    self.failures.tolerate_step(Some(*step), job);
                }
            }
            Some(BackgroundStatus::Failed) => {
                let is_first = !std::mem::replace(&mut background.has_bad_result, true);
                let has_entry = background.timed_out.iter().any(|it| it.0 == name);
                if is_first && !has_entry && self.stage == Stage::Waiting && !self.has_step_names {
                    job.rename_step(job.current_step(), name);
                }
                self.failures.fail(None, job);
            }
            Some(BackgroundStatus::Canceled) if background.is_cancelling => {
                remember(&mut background.cancelled_by_workflow, name.to_owned())
            }
            // A wait that the job's cancel ends writes no error.
            Some(BackgroundStatus::Canceled)
                if !background.cancelled_by_workflow.iter().any(|it| it == name) =>
            {
                background.has_bad_result = true;
                self.failures.stop(Outcome::Cancelled, job.text(), job);
            }
            _ => {}
        }
        true
    }

    /// A failure during a wait is a background step's, and its result comes after `continue-on-error`.
    pub(super) fn end_background_results(&mut self, job: &mut Job<'_>) {
        if self.stage == Stage::Waiting
            && !self.background.has_bad_result
            && !self.failures.is_cancelled()
        {
            job.mark_step(job.current_step(), Outcome::Success);
            self.failures.tolerate_step(job.current_step(), job);
        }
    }
}

fn remember<T>(list: &mut Vec<T>, item: T) {
    if list.len() < MAX_REMEMBERED {
        list.push(item);
    }
}
