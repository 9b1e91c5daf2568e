//! Finds where some times, in the order of their runs, rose and stayed up.

/// A trend has at least this many runs on either side.
const RUNS: usize = 3;
/// The median has to rise by this factor, and by this many seconds.
const RISE_FACTOR: f64 = 1.3;
const RISE_SECONDS: f64 = 3.0;
/// How likely the runs of either side may be to come of the other side's noise.
const CHANCE: f64 = 0.003;
/// Earlier changes of level that are looked past.
const CHANGES: usize = 4;
/// A gradual rise is judged by the first, the middle and the last of so many parts.
const PARTS: usize = 5;

#[derive(Debug, Clone, Copy)]
pub(super) struct Rise {
    /// The index of the first slow run. There is none if the times grew little by little.
    pub(super) first_slow: Option<usize>,
    /// Medians.
    pub(super) before: f64,
    pub(super) after: f64,
}

/// Of a jump and a slope, the one that is nearer to the times.
pub(super) fn rise(times: &[f64]) -> Option<Rise> {
    let jump = last_jump(times).map(|(first, before, after)| Rise {
        first_slow: Some(first),
        before,
        after,
    });
    let rises = jump.into_iter().chain(slope(times));
    rises.min_by(|one, other| one.distance(times).total_cmp(&other.distance(times)))
}

impl Rise {
    fn distance(&self, times: &[f64]) -> f64 {
        let part = (times.len() / PARTS) as f64;
        let expected = |index: usize| match self.first_slow {
            Some(first) if index < first => self.before,
            Some(_) => self.after,
            None => {
                self.before
                    + (self.after - self.before) * (index as f64 - part / 2.0)
                        / (times.len() as f64 - part)
            }
        };
        times.iter().enumerate().map(|(index, time)| (time - expected(index)).abs()).sum()
    }
}

/// A step that grows each day has no two levels. But its last runs are slower than its first, and the middle ones lie between.
fn slope(times: &[f64]) -> Option<Rise> {
    let part = Some(times.len() / PARTS).filter(|part| *part >= RUNS)?;
    let (first, last) = (&times[..part], &times[times.len() - part..]);
    let (before, after) = (median(first), median(last));
    let middle = (median(&times[2 * part..times.len() - 2 * part]) - before) / (after - before);
    (is_trend(first, last) && (0.15..0.85).contains(&middle)).then_some(Rise {
        first_slow: None,
        before,
        after,
    })
}

/// The index of the first slow run, and the medians before it and from it on.
fn last_jump(all: &[f64]) -> Option<(usize, f64, f64)> {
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

pub(super) fn median(times: &[f64]) -> f64 {
    let mut sorted = times.to_vec();
    sorted.sort_by(f64::total_cmp);
    (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0
}
