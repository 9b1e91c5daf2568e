//! The steps that became slower, and stayed so.

use std::collections::HashMap;

use cilog_core::{Outcome, Summary, Timestamp};
use serde::Serialize;

use super::{Run, short};
use crate::{steady, wording};

/// Past these, further steps and times are left out.
const STEPS: usize = 100_000;
const TIMES: usize = 6_000_000;
/// A trend has at least this many runs on either side.
const RUNS: usize = 3;
/// The median has to rise by this factor, and by this many seconds.
const RISE: (f64, f64) = (1.3, 3.0);
/// How likely the runs of either side may be to come of the other side's noise.
const CHANCE: f64 = 0.003;
/// Earlier changes of level that are looked past.
const CHANGES: usize = 4;
/// A step is left out if one inside it has this share of its rise.
const EXPLAINED: f64 = 0.7;

type Key = (u32, (u64, usize));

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
    /// In order, with the index of the first slow one.
    #[serde(skip)]
    pub(super) times: (Vec<(Timestamp, f32)>, usize),
}

impl StepTimes {
    /// A step that failed has not done all of its work, so its time does not count.
    pub(super) fn add(&mut self, job: &Summary, run: &Run) {
        let Some(started) = run.started else { return };
        let mut around = Vec::new();
        for (key, step) in steady::step_keys(&job.steps).map(|it| (run.job, it)).zip(&job.steps) {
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
                name: short(&wording::label(step)),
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
        let mut found = HashMap::new();
        for (key, Series { name, outer, times }) in self.steps {
            let mut times: Vec<_> = times
                .into_iter()
                .map(|(run, seconds)| (self.starts[run as usize], seconds))
                .collect();
            times.sort_by_key(|it| it.0);
            let seconds: Vec<_> = times.iter().map(|it| f64::from(it.1)).collect();
            if let Some((index, before, after)) = last_rise(&seconds) {
                let [before_seconds, after_seconds] =
                    [before, after].map(|it| (it * 1e3).round() / 1e3);
                let (job, since) = (names[key.0 as usize].clone(), times[index].0);
                found.insert(
                    key,
                    (
                        outer,
                        SlowerStep {
                            job,
                            step: name,
                            before_seconds,
                            after_seconds,
                            since,
                            times: (times, index),
                        },
                    ),
                );
            }
        }
        let explains = |(outer, inner): &(Option<Key>, SlowerStep)| {
            outer.filter(|key| {
                found.get(key).is_some_and(|(_, it)| inner.rise() >= it.rise() * EXPLAINED)
            })
        };
        Vec::from_iter(found.values().filter_map(explains))
            .iter()
            .for_each(|key| _ = found.remove(key));
        let mut steps: Vec<_> = found.into_values().map(|(_, step)| step).collect();
        steps.sort_by(|a, b| {
            b.rise().total_cmp(&a.rise()).then_with(|| (&a.job, &a.step).cmp(&(&b.job, &b.step)))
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
    let sums: Vec<_> = (0..times.len())
        .scan(0.0, |sum, index| Some(*sum + smooth(index)).inspect(|it| *sum = *it))
        .collect();
    let gain = |split: usize| {
        let (before, all) = (split as f64, times.len() as f64);
        (sums[split - 1] - sums[times.len() - 1] * before / all).powi(2) / (before * (all - before))
    };
    (RUNS..=last).max_by(|a, b| gain(*a).total_cmp(&gain(*b)))
}

/// The split that leaves the fewest times on the wrong side of `level`.
fn first_above(times: &[f64], level: f64) -> usize {
    let balances = times.iter().scan(0, |below, time| {
        Some(*below + if *time < level { 1 } else { -1 }).inspect(|it| *below = *it)
    });
    balances.enumerate().max_by_key(|(_, below)| *below).map_or(0, |(index, _)| index + 1)
}

fn is_trend(before: &[f64], after: &[f64]) -> bool {
    let (low, high) = (median(before), median(after));
    let slow = |times: &[f64]| times.iter().filter(|it| **it > (low + high) / 2.0).count();
    // Of either side, how many runs there are, and how many of them look like the other side's.
    let sides = [(before.len(), slow(before)), (after.len(), after.len() - slow(after))];
    let is_no_chance = |(runs, strays): (usize, usize),
                        (other_runs, other_strays): (usize, usize)| {
        let noise = (other_strays as f64 + 0.5) / (other_runs as f64 + 1.0);
        let evidence = runs.saturating_sub(2 * strays);
        evidence >= RUNS && noise.powf(evidence as f64) < CHANCE
    };
    let latest = &after[after.len().saturating_sub(5)..];
    high >= (low * RISE.0).max(low + RISE.1)
        && is_no_chance(sides[0], sides[1])
        && is_no_chance(sides[1], sides[0])
        && 2 * slow(latest) > latest.len()
}

fn median(times: &[f64]) -> f64 {
    let mut sorted = times.to_vec();
    sorted.sort_by(f64::total_cmp);
    (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0
}
