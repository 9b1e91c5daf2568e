//! The steps that came, went or changed much in time.

use std::collections::HashMap;

use cilog_core::{Outcome, Step, Summary};
use serde::Serialize;

use crate::model::timeline;
use crate::steady;

/// A step has to change by this factor, and by this many seconds. Shared machines vary by less.
const LEAST_FACTOR: f64 = 1.5;
const LEAST_SECONDS: f64 = 5.0;

#[derive(Debug, Serialize)]
pub(super) struct StepChange {
    name: String,
    #[serde(skip)]
    pub(super) label: String,
    pub(super) change: Change,
    pub(super) green_seconds: Option<f64>,
    pub(super) red_seconds: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Change {
    Added,
    Removed,
    Slower,
    Faster,
    /// It is missing, and came after the step that failed.
    NotReached,
}

pub(super) fn changes(green: &Summary, red: &Summary) -> Vec<StepChange> {
    let mut green_steps: HashMap<_, &Step> =
        steady::step_keys(&green.steps, steady::key).zip(&green.steps).collect();
    let mut changes = Vec::new();
    let mut add = |step: &Step, change, green_seconds, red_seconds| {
        changes.push(StepChange {
            name: step.name.clone(),
            label: timeline::label(step),
            change,
            green_seconds,
            red_seconds,
        });
    };
    let failed_at = timeline::failed_step(red).map_or(usize::MAX, |step| step.first_line);
    // The line of the green log up to which the red run got.
    let mut reached = if red.outcome.is_failed() { 0 } else { usize::MAX };
    for (key, step) in steady::step_keys(&red.steps, steady::key).zip(&red.steps) {
        if step.outcome == Outcome::Skipped {
            continue;
        }
        let Some(twin) = green_steps.remove(&key) else {
            add(step, Change::Added, None, step.seconds);
            continue;
        };
        if step.first_line <= failed_at {
            reached = reached.max(twin.first_line);
        }
        let Some((before, after)) = twin.seconds.zip(step.seconds) else { continue };
        if is_much_more(after, before) {
            add(step, Change::Slower, twin.seconds, step.seconds);
        } else if is_much_more(before, after) && !step.outcome.is_failed() {
            add(step, Change::Faster, twin.seconds, step.seconds);
        }
    }
    let mut missing: Vec<&Step> =
        green_steps.into_values().filter(|step| step.outcome != Outcome::Skipped).collect();
    missing.sort_by_key(|step| (step.first_line, step.depth));
    for step in missing {
        let change = if step.first_line > reached { Change::NotReached } else { Change::Removed };
        add(step, change, step.seconds, None);
    }
    changes
}

fn is_much_more(seconds: f64, than: f64) -> bool {
    seconds >= than * LEAST_FACTOR && seconds >= than + LEAST_SECONDS
}
