//! The steps that became slower, and stayed so.

use std::collections::{BTreeMap, HashMap, HashSet};

use cilog_core::{Outcome, Summary, Timestamp};
use serde::Serialize;

use super::jobs::JobName;
use super::rise::rise;
use super::runs::Run;
use crate::model::timeline;
use crate::steady::{self, StepKey};
use crate::wording::short;

/// Past these, further steps and times are left out.
const STEPS: usize = 300_000;
const TIMES: usize = 6_000_000;
/// A step is left out if one inside it has this share of its rise.
const EXPLAINED: f64 = 0.7;

/// By the index of a script, since jobs are known only in the end.
#[derive(Debug, Default)]
pub(super) struct StepTimes {
    steps: BTreeMap<(u32, StepKey), Series>,
    times: usize,
    pub(super) left_out: usize,
}

#[derive(Debug)]
struct Series {
    name: String,
    label: String,
    outer: Option<StepKey>,
    /// The index of a run, and the seconds.
    times: Vec<(u32, f32)>,
}

#[derive(Debug, Serialize)]
pub(super) struct SlowerStep {
    #[serde(flatten)]
    pub(super) name: JobName,
    step: String,
    #[serde(skip)]
    pub(super) label: String,
    pub(super) before_seconds: f64,
    pub(super) after_seconds: f64,
    pub(super) since: Timestamp,
    /// Whether it grew little by little, from its first run on.
    pub(super) is_gradual: bool,
    /// In order.
    #[serde(skip)]
    pub(super) times: Vec<Time>,
    #[serde(skip)]
    outer: Option<StepKey>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Time {
    pub(super) run: u32,
    pub(super) started: Timestamp,
    pub(super) seconds: f64,
}

impl StepTimes {
    /// A step that failed has not done all of its work, so its time does not count.
    pub(super) fn add(&mut self, job: &Summary, run: u32, script: u32) {
        if job.started.is_none() {
            return;
        }
        let mut around = Vec::new();
        for (key, step) in steady::step_keys(&job.steps, steady::command_key).zip(&job.steps) {
            around.truncate(step.depth);
            let outer = around.last().copied();
            around.push(key);
            let Some(seconds) = step.seconds.filter(|_| step.outcome == Outcome::Success) else {
                continue;
            };
            if self.times >= TIMES
                || (self.steps.len() >= STEPS && !self.steps.contains_key(&(script, key)))
            {
                self.left_out += 1;
                continue;
            }
            let new = || Series {
                name: short(&step.name),
                label: short(&timeline::label(step)),
                outer,
                times: Vec::new(),
            };
            self.steps.entry((script, key)).or_insert_with(new).times.push((run, seconds as f32));
            self.times += 1;
        }
    }

    /// The greatest rise first.
    pub(super) fn slower(self, runs: &[Run], names: &[JobName]) -> Vec<SlowerStep> {
        let mut by_job: HashMap<(u32, StepKey), Series> = HashMap::new();
        for ((_, key), Series { name, label, outer, times }) in self.steps {
            let job = runs[times[0].0 as usize].job;
            by_job
                .entry((job, key))
                .or_insert(Series { name, label, outer, times: Vec::new() })
                .times
                .extend(times);
        }
        let mut found = HashMap::new();
        for ((job, key), series) in by_job {
            if let Some(step) = SlowerStep::of(series, runs, &names[job as usize]) {
                found.insert((job, key), step);
            }
        }
        let mut explained = HashSet::new();
        for ((job, _), inner) in &found {
            if let Some(outer) = inner.outer.map(|outer| (*job, outer))
                && found.get(&outer).is_some_and(|outer| inner.rise() >= outer.rise() * EXPLAINED)
            {
                explained.insert(outer);
            }
        }
        found.retain(|key, _| !explained.contains(key));
        let mut steps: Vec<SlowerStep> = found.into_values().collect();
        steps.sort_by(|one, other| {
            other
                .rise()
                .total_cmp(&one.rise())
                .then_with(|| (&one.name, &one.step).cmp(&(&other.name, &other.step)))
        });
        steps
    }
}

impl SlowerStep {
    fn of(series: Series, runs: &[Run], name: &JobName) -> Option<Self> {
        let dated = |(run, seconds): (u32, f32)| {
            Some(Time { run, started: runs[run as usize].place.started?, seconds: seconds.into() })
        };
        let mut times: Vec<Time> = series.times.into_iter().filter_map(dated).collect();
        times.sort_by_key(|time| (time.started, time.run));
        let rise = rise(&times.iter().map(|time| time.seconds).collect::<Vec<_>>())?;
        let to_milliseconds = |seconds: f64| (seconds * 1e3).round() / 1e3;
        Some(Self {
            name: name.clone(),
            step: series.name,
            label: series.label,
            before_seconds: to_milliseconds(rise.before),
            after_seconds: to_milliseconds(rise.after),
            since: times[rise.first_slow.unwrap_or(0)].started,
            is_gradual: rise.first_slow.is_none(),
            times,
            outer: series.outer,
        })
    }

    fn rise(&self) -> f64 {
        self.after_seconds - self.before_seconds
    }
}
