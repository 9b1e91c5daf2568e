//! Times rivals in turn, so that a busy spell of the machine falls on all alike.

use std::time::Instant;

/// The seconds that `work` takes.
pub(crate) fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// A rival's figure in each round.
pub(crate) struct Series(Vec<f64>);

impl Series {
    pub(crate) fn median(&self) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[sorted.len() / 2]
    }

    /// The median of the ratios within each round, since a shared machine changes speed between rounds.
    pub(crate) fn over(&self, other: &Self) -> f64 {
        Self(self.0.iter().zip(&other.0).map(|(ours, theirs)| ours / theirs).collect()).median()
    }
}

/// Measures each rival once a round, for an odd number of rounds.
pub(crate) fn rounds<T, const N: usize>(
    count: usize,
    rivals: [T; N],
    measure: impl Fn(&T) -> f64,
) -> [Series; N] {
    let mut series = [const { Vec::new() }; N];
    for round in 0..count {
        for index in (0..N).map(|index| (index + round) % N) {
            series[index].push(measure(&rivals[index]));
        }
    }
    series.map(Series)
}

/// The rounds for a row with a target.
pub(crate) const ROUNDS: usize = 15;
