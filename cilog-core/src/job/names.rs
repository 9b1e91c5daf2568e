//! Gives a job and its steps the names of their files. The job's own log may have only their commands.

use std::time::Duration;

use crate::model::{Step, Summary};
use crate::time::Timestamp;

/// A runner reads its clock once for the step's file and once for the job's.
const CLOCK_SKEW: Duration = Duration::from_micros(500);

/// What the names of a run's files say about one job.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct JobNames {
    job: String,
    steps: Vec<(String, Timestamp)>,
}

impl JobNames {
    /// The job's name counts unless its log has one. Each step's comes with the time of its first record, in order.
    ///
    /// Of the steps that begin from one such time to the next, the first gets that name and holds the others.
    pub fn new(job: &str, steps: impl IntoIterator<Item = (String, Timestamp)>) -> Self {
        Self { job: job.to_owned(), steps: steps.into_iter().collect() }
    }

    pub(crate) fn apply(&self, job: &mut Summary) {
        job.job.get_or_insert_with(|| self.job.clone());
        let names: Vec<_> = self.steps.iter().map(|(name, _)| name.as_str()).collect();
        rename_steps(job, &names, |step| self.file_of(step));
    }

    fn file_of(&self, step: &Step) -> Option<usize> {
        let started = step.started?.checked_add(CLOCK_SKEW)?;
        self.steps.iter().rposition(|(_, opened)| *opened <= started)
    }
}

/// Of the steps in a row that have one index among the `names`, the first gets that name and holds the others.
pub(super) fn rename_steps(
    job: &mut Summary,
    names: &[&str],
    index_of: impl Fn(&Step) -> Option<usize>,
) {
    let is_failed_step =
        |step: &Step| step.outcome.is_failed() && Some(&step.name) == job.failed_step.as_ref();
    let failed = job.steps.iter().position(is_failed_step);
    let indexes: Vec<_> = job.steps.iter().map(index_of).collect();
    let mut first = 0;
    for same in indexes.chunk_by(|a, b| a == b) {
        let range = first..first + same.len();
        first = range.end;
        let (Some(index), [outer, inner @ ..]) = (same[0], &mut job.steps[range.clone()]) else {
            continue;
        };
        if outer.depth == 0 {
            names[index].clone_into(&mut outer.name);
            enclose(outer, inner);
            if failed.is_some_and(|failed| range.contains(&failed)) {
                job.failed_step = Some(outer.name.clone());
            }
        }
    }
}

/// Later steps under one name are those of a composite action, which look like the job's own in its log.
fn enclose(outer: &mut Step, inner: &mut [Step]) {
    let mut deeper = 0;
    for step in inner {
        deeper = deeper.max(usize::from(step.depth == 0));
        step.depth += deeper;
        if step.last_line > outer.last_line {
            outer.last_line = step.last_line;
            let waited = step
                .started
                .zip(outer.started)
                .and_then(|(inner, outer)| inner.duration_since(outer));
            let took = waited
                .zip(step.seconds)
                .map(|(waited, took)| waited + Duration::from_secs_f64(took));
            outer.seconds = took.map(|took| took.as_nanos() as f64 / 1e9);
            outer.outcome = if outer.outcome.is_failed() { outer.outcome } else { step.outcome };
        }
    }
}
