//! Chrome's Trace Event JSON, which Perfetto opens. A job is a process.

use std::cmp::Reverse;
use std::io::{self, Write};

use serde_json::{Value, json};

use super::{Interval, Timed};
use crate::wording;

pub(super) const OPENING: &str = "{\"traceEvents\":[\n";
pub(super) const CLOSING: &str = "\n]}\n";

/// The events of one job, one a line, with commas between.
pub(super) fn events(timed: &Timed<'_>, pid: usize, out: &mut impl Write) -> io::Result<()> {
    let (job, title) = (timed.job, wording::title(timed.job));
    let slice = |name: &str, interval: Interval, tid: usize, args: Value| {
        let (start, end) = micros(interval);
        json!({"ph": "X", "name": name, "ts": start, "dur": end - start, "pid": pid, "tid": tid, "args": args})
    };
    let cause = job.causes.first().map(|cause| &cause.text);
    let process =
        json!({"ph": "M", "name": "process_name", "pid": pid, "tid": 1, "args": {"name": title}});
    let args = json!({"outcome": job.outcome, "source": job.source, "cause": cause});
    write!(out, "{process},\n{}", slice(title, timed.interval, 1, args))?;
    let mut steps: Vec<_> = timed.steps.iter().collect();
    steps.sort_by_key(|(step, interval, _)| {
        (micros(*interval).0, Reverse(micros(*interval).1), step.depth)
    });
    let mut lanes = Lanes::default();
    for (step, interval, _) in steps {
        let args = json!({"outcome": step.outcome, "first_line": step.first_line, "last_line": step.last_line});
        let lane = lanes.place(micros(*interval), step.depth);
        write!(out, ",\n{}", slice(&step.name, *interval, 1 + lane, args))?;
    }
    Ok(())
}

fn micros(interval: Interval) -> (u64, u64) {
    (interval.start / 1_000, interval.end / 1_000)
}

/// The slices of one thread must nest or be disjoint, so steps that overlap get threads of their own.
#[derive(Default)]
struct Lanes(Vec<Vec<(u64, usize)>>);

impl Lanes {
    /// Takes slices in the order of their starts. A lane holds the ends and depths of its open ones.
    fn place(&mut self, (start, end): (u64, u64), depth: usize) -> usize {
        for open in &mut self.0 {
            open.retain(|(open_end, _)| *open_end > start);
        }
        let fits = |open: &Vec<(u64, usize)>| {
            open.last().is_none_or(|outer| end <= outer.0 && (depth > outer.1 || start == end))
        };
        let lane = self.0.iter().position(fits).unwrap_or(self.0.len());
        self.0.resize(self.0.len().max(lane + 1), Vec::new());
        self.0[lane].push((end, depth));
        lane
    }
}
