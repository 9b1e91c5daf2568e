//! The steps that came, went or changed much in time.

use std::collections::HashMap;

use cilog_core::{Outcome, Step, Summary};
use serde::Serialize;

use crate::{steady, wording};

/// A step has to change by this factor, and by this many seconds. Shared machines vary by less.
const MUCH: (f64, f64) = (1.5, 5.0);

#[derive(Debug, Serialize)]
pub(super) struct StepChange {
    pub(super) name: String,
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
    let mut before: HashMap<_, _> = steady::step_keys(&green.steps).zip(&green.steps).collect();
    let (mut changes, mut reached) =
        (Vec::new(), if red.outcome.is_failed() { 0 } else { usize::MAX });
    let mut add = |step: &Step, change, green_seconds, red_seconds| {
        changes.push(StepChange { name: step.name.clone(), change, green_seconds, red_seconds });
    };
    let failed_at = wording::failed_step(red).map_or(usize::MAX, |it| it.first_line);
    for (key, step) in steady::step_keys(&red.steps)
        .zip(&red.steps)
        .filter(|(_, it)| it.outcome != Outcome::Skipped)
    {
        let Some(old) = before.remove(&key) else {
            add(step, Change::Added, None, step.seconds);
            continue;
        };
        reached = if step.first_line <= failed_at { reached.max(old.first_line) } else { reached };
        let is_much = |less: f64, more: f64| more >= less * MUCH.0 && more >= less + MUCH.1;
        match old.seconds.zip(step.seconds) {
            Some((old, new)) if is_much(old, new) => {
                add(step, Change::Slower, Some(old), Some(new))
            }
            Some((old, new)) if is_much(new, old) && !step.outcome.is_failed() => {
                add(step, Change::Faster, Some(old), Some(new))
            }
            _ => {}
        }
    }
    let mut missing: Vec<_> =
        before.into_values().filter(|it| it.outcome != Outcome::Skipped).collect();
    missing.sort_by_key(|it| (it.first_line, it.depth));
    for step in missing {
        add(
            step,
            if step.first_line > reached { Change::NotReached } else { Change::Removed },
            step.seconds,
            None,
        );
    }
    changes
}
