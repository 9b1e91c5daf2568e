//! A job and its steps as a trace.

mod chrome;
mod otlp;

use std::io::{self, Write};

use cilog_core::{Step, Summary, Timestamp};

/// Writes jobs as they come, as one trace.
///
/// ```
/// use cilog_report::{Trace, Untimed};
///
/// let (mut trace, mut out) = (Trace::chrome(), Vec::new());
/// for job in cilog_core::Registry::new().summarize(b"a log without times\n") {
///     assert_eq!(trace.add(job, &mut out)?, Some(Untimed::Job));
/// }
/// trace.finish(&mut out)?;
/// assert!(out.starts_with(br#"{"traceEvents":["#));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Trace {
    is_chrome: bool,
    traced: usize,
}

/// What a trace leaves out, for want of dated times.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Untimed {
    /// All of a job.
    Job,
    /// So many of its steps.
    Steps(usize),
}

impl Trace {
    /// Trace Event JSON, for Perfetto and Chrome.
    pub fn chrome() -> Self {
        Self { is_chrome: true, traced: 0 }
    }

    /// OTLP/JSON for OpenTelemetry, a line for each job.
    pub fn otlp() -> Self {
        Self { is_chrome: false, traced: 0 }
    }

    /// Writes a job, and says what of it is left out.
    pub fn add(&mut self, mut job: Summary, mut out: impl Write) -> io::Result<Option<Untimed>> {
        job.mask_if_stored();
        let Some(timed) = Timed::of(&job) else { return Ok(Some(Untimed::Job)) };
        self.traced += 1;
        if self.is_chrome {
            out.write_all(if self.traced == 1 { chrome::OPENING } else { ",\n" }.as_bytes())?;
            chrome::events(&timed, self.traced, &mut out)?;
        } else {
            otlp::line(&timed, &mut out)?;
        }
        let untimed = job.steps.len() - timed.steps.len();
        Ok((untimed > 0).then_some(Untimed::Steps(untimed)))
    }

    /// Writes the end. A trace of no job is still a trace.
    pub fn finish(self, mut out: impl Write) -> io::Result<()> {
        match (self.is_chrome, self.traced) {
            (true, 0) => write!(out, "{}{}", chrome::OPENING, chrome::CLOSING),
            (true, _) => write!(out, "{}", chrome::CLOSING),
            (false, _) => Ok(()),
        }
    }
}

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
struct Timed<'j> {
    job: &'j Summary,
    interval: Interval,
    /// The steps that have times, each with the index here of the one around it.
    steps: Vec<(&'j Step, Interval, Option<usize>)>,
}

impl<'j> Timed<'j> {
    fn of(job: &'j Summary) -> Option<Self> {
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
}
