//! Times rivals in turn, so that a busy spell of the machine falls on all alike.

use std::time::Instant;

/// The seconds that `work` takes.
pub(crate) fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// Each rival's median over an odd number of passes.
pub(crate) fn medians<T, const N: usize>(
    passes: usize,
    rivals: [T; N],
    measure: impl Fn(&T) -> f64,
) -> [f64; N] {
    let mut samples = [const { Vec::new() }; N];
    for pass in 0..passes {
        for index in (0..N).map(|index| (index + pass) % N) {
            samples[index].push(measure(&rivals[index]));
        }
    }
    samples.map(|mut samples| {
        samples.sort_by(f64::total_cmp);
        samples[passes / 2]
    })
}
