//! A job and its steps as a trace.

pub(crate) mod chrome;
pub(crate) mod otlp;

use cilog_core::{Step, Summary, Timestamp};

/// A start and an end, in nanoseconds since 1970.
#[derive(Clone, Copy)]
struct Interval {
    start: u64,
    end: u64,
}

impl Interval {
    fn of(started: Option<Timestamp>, seconds: Option<f64>) -> Option<Self> {
        let start = u64::try_from(started?.unix_nanos()).ok()?;
        Some(Self { start, end: start.checked_add((seconds? * 1e9).round() as u64)? })
    }
}

/// A job whose log has dated times.
pub(crate) struct Timed<'j> {
    job: &'j Summary,
    interval: Interval,
    /// The steps that have times, each with the index here of the one around it.
    steps: Vec<(&'j Step, Interval, Option<usize>)>,
}

impl<'j> Timed<'j> {
    pub(crate) fn of(job: &'j Summary) -> Option<Self> {
        let mut timed =
            Self { job, interval: Interval::of(job.started, job.seconds)?, steps: Vec::new() };
        let mut around: Vec<(usize, Option<usize>)> = Vec::new();
        for step in &job.steps {
            around.retain(|(depth, _)| *depth < step.depth);
            let interval = Interval::of(step.started, step.seconds);
            let parent = around.iter().rev().find_map(|(_, index)| *index);
            around.push((step.depth, interval.map(|_| timed.steps.len())));
            if let Some(interval) = interval {
                timed.interval.end = timed.interval.end.max(interval.end);
                timed.steps.push((step, interval, parent));
            }
        }
        Some(timed)
    }

    pub(crate) fn untimed_steps(&self) -> usize {
        self.job.steps.len() - self.steps.len()
    }
}
