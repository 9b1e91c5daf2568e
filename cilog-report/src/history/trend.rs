//! The steps that became slower, and stayed so.

use std::collections::{HashMap, HashSet};

use cilog_core::{Outcome, Summary, Timestamp};
use serde::Serialize;

use super::Run;
use crate::model::timeline;
use crate::steady::{self, StepKey};
use crate::wording::short;

/// Past these, further steps and times are left out.
const STEPS: usize = 100_000;
const TIMES: usize = 6_000_000;
/// A trend has at least this many runs on either side.
const RUNS: usize = 3;
/// The median has to rise by this factor, and by this many seconds.
const RISE_FACTOR: f64 = 1.3;
const RISE_SECONDS: f64 = 3.0;
/// How likely the runs of either side may be to come of the other side's noise.
const CHANCE: f64 = 0.003;
/// Earlier changes of level that are looked past.
const CHANGES: usize = 4;
/// A step is left out if one inside it has this share of its rise.
const EXPLAINED: f64 = 0.7;

/// A job, and a step of it.
type Key = (u32, StepKey);

#[derive(Debug, Default)]
pub(super) struct StepTimes {
    steps: HashMap<Key, Series>,
    /// When each run began.
    starts: Vec<Timestamp>,
    times: usize,
    pub(super) left_out: usize,
}

#[derive(Debug)]
struct Series {
    name: String,
    outer: Option<Key>,
    /// The index of a start, and the seconds.
    times: Vec<(u32, f32)>,
}

#[derive(Debug, Serialize)]
pub(super) struct SlowerStep {
    pub(super) job: Option<String>,
    pub(super) step: String,
    pub(super) before_seconds: f64,
    pub(super) after_seconds: f64,
    pub(super) since: Timestamp,
    /// In order.
    #[serde(skip)]
    pub(super) times: Vec<(Timestamp, f32)>,
    /// An index among those.
    #[serde(skip)]
    pub(super) first_slow: usize,
}

impl StepTimes {
    /// A step that failed has not done all of its work, so its time does not count.
    pub(super) fn add(&mut self, job: &Summary, run: &Run) {
        let Some(started) = run.started else { return };
        let mut around = Vec::new();
        for (key, step) in steady::step_keys(&job.steps).map(|step| (run.job, step)).zip(&job.steps)
        {
            around.truncate(step.depth);
            let outer = around.last().copied();
            around.push(key);
            let Some(seconds) = step.seconds.filter(|_| step.outcome == Outcome::Success) else {
                continue;
            };
            if self.times >= TIMES || (self.steps.len() >= STEPS && !self.steps.contains_key(&key))
            {
                self.left_out += 1;
                continue;
            }
            let series = self.steps.entry(key).or_insert_with(|| Series {
                name: short(&timeline::label(step)),
                outer,
                times: Vec::new(),
            });
            series.times.push((self.starts.len() as u32, seconds as f32));
            self.times += 1;
        }
        self.starts.push(started);
    }

    /// The greatest rise first.
    pub(super) fn slower(self, names: &[Option<String>]) -> Vec<SlowerStep> {
        let mut found: HashMap<Key, SlowerStep> = HashMap::new();
        for (key, series) in &self.steps {
            let mut times: Vec<_> = series
                .times
                .iter()
                .map(|(run, seconds)| (self.starts[*run as usize], *seconds))
                .collect();
            times.sort_by_key(|(started, _)| *started);
            let seconds: Vec<f64> = times.iter().map(|(_, seconds)| f64::from(*seconds)).collect();
            let Some((first_slow, before, after)) = last_rise(&seconds) else { continue };
            let to_milliseconds = |seconds: f64| (seconds * 1e3).round() / 1e3;
            let step = SlowerStep {
                job: names[key.0 as usize].clone(),
                step: series.name.clone(),
                before_seconds: to_milliseconds(before),
                after_seconds: to_milliseconds(after),
                since: times[first_slow].0,
                times,
                first_slow,
            };
            found.insert(*key, step);
        }
        let mut explained = HashSet::new();
        for (key, inner) in &found {
            if let Some(outer) = self.steps[key].outer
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
                .then_with(|| (&one.job, &one.step).cmp(&(&other.job, &other.step)))
        });
        steps
    }
}

impl SlowerStep {
    fn rise(&self) -> f64 {
        self.after_seconds - self.before_seconds
    }
}

/// The index of the first slow run, and the medians before it and from it on.
fn last_rise(all: &[f64]) -> Option<(usize, f64, f64)> {
    let mut start = 0;
    for _ in 0..CHANGES {
        let times = &all[start..];
        let split = greatest_change(times)?;
        let middle = (median(&times[..split]) + median(&times[split..])) / 2.0;
        let first = first_above(times, middle).clamp(RUNS, times.len() - RUNS);
        let (before, after) = times.split_at(first);
        // Of many short stretches, one looks like a trend by chance.
        if is_trend(before, after) && (start == 0 || before.len() >= 3 * RUNS) {
            return Some((start + first, median(before), median(after)));
        }
        start += split;
    }
    None
}

/// Where two levels fit the times best, by least squares of their logarithms. A median of three takes out lone outliers first.
fn greatest_change(times: &[f64]) -> Option<usize> {
    let last = times.len().checked_sub(RUNS).filter(|last| *last >= RUNS)?;
    let smooth = |index: usize| median(&times[index.saturating_sub(1).min(last)..][..RUNS]).ln_1p();
    let mut sums = Vec::new();
    for index in 0..times.len() {
        sums.push(sums.last().unwrap_or(&0.0) + smooth(index));
    }
    let gain = |split: usize| {
        let (before, all) = (split as f64, times.len() as f64);
        (sums[split - 1] - sums[times.len() - 1] * before / all).powi(2) / (before * (all - before))
    };
    (RUNS..=last).max_by(|one, other| gain(*one).total_cmp(&gain(*other)))
}

/// The split that leaves the fewest times on the wrong side of `level`.
fn first_above(times: &[f64], level: f64) -> usize {
    let (mut balance, mut best_balance, mut best_split) = (0, i64::MIN, 0);
    for (index, time) in times.iter().enumerate() {
        balance += if *time < level { 1 } else { -1 };
        if balance >= best_balance {
            (best_balance, best_split) = (balance, index + 1);
        }
    }
    best_split
}

fn is_trend(before: &[f64], after: &[f64]) -> bool {
    let (low, high) = (median(before), median(after));
    let slow = |times: &[f64]| times.iter().filter(|time| **time > (low + high) / 2.0).count();
    // Of either side, how many runs there are, and how many of them look like the other side's.
    let sides = [(before.len(), slow(before)), (after.len(), after.len() - slow(after))];
    let is_no_chance = |(runs, strays): (usize, usize),
                        (other_runs, other_strays): (usize, usize)| {
        let noise = (other_strays as f64 + 0.5) / (other_runs as f64 + 1.0);
        let evidence = runs.saturating_sub(2 * strays);
        evidence >= RUNS && noise.powf(evidence as f64) < CHANCE
    };
    let latest = &after[after.len().saturating_sub(5)..];
    high >= (low * RISE_FACTOR).max(low + RISE_SECONDS)
        && is_no_chance(sides[0], sides[1])
        && is_no_chance(sides[1], sides[0])
        && 2 * slow(latest) > latest.len()
}

fn median(times: &[f64]) -> f64 {
    let mut sorted = times.to_vec();
    sorted.sort_by(f64::total_cmp);
    (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0
}
