//! How each job fares, and which jobs each failure is in.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use cilog_core::{Outcome, Timestamp};
use serde::Serialize;

use super::jobs::JobName;
use super::rise::median;
use super::runs::{Place, Run};
use crate::failures::Failure;
use crate::wording::is_failure;

/// The time from the first run to the last is cut into so many equal periods.
const PERIODS: usize = 12;
const MOST_NAMES: usize = 5;

#[derive(Debug, Serialize)]
pub(super) struct JobRow {
    #[serde(flatten)]
    pub(super) name: JobName,
    pub(super) runs: usize,
    pub(super) failed: usize,
    pub(super) cancelled: usize,
    /// The median of the runs that passed, or else of those that failed.
    pub(super) usual_seconds: Option<f64>,
    /// The signature of its commonest failure.
    top_failure: Option<String>,
    /// That failure's index, and in how many of this job's runs it is.
    #[serde(skip)]
    pub(super) top: Option<(usize, usize)>,
    /// The same periods for every job.
    pub(super) periods: Vec<Period>,
    /// In the order of time.
    pub(super) failed_runs: Vec<Place>,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub(super) struct Period {
    pub(super) start: Timestamp,
    pub(super) runs: usize,
    pub(super) failed: usize,
}

#[derive(Debug, Serialize)]
pub(super) struct FailureRow {
    #[serde(flatten)]
    pub(super) failure: Failure,
    /// The names of the few jobs that have it most often.
    jobs: Vec<String>,
    /// All its jobs, the one that has it most often first.
    pub(super) by_job: Vec<JobCount>,
}

#[derive(Debug, Serialize)]
pub(super) struct JobCount {
    #[serde(flatten)]
    pub(super) name: JobName,
    pub(super) count: usize,
}

/// The job that failed most often comes first. The failures keep their order.
pub(super) fn tables(
    names: &[JobName],
    runs: &[Run],
    failures: Vec<Failure>,
) -> (Vec<JobRow>, Vec<FailureRow>) {
    let mut runs_of: Vec<Vec<&Run>> = vec![Vec::new(); names.len()];
    for run in runs {
        runs_of[run.job as usize].push(run);
    }
    let periods = periods(runs);
    let mut jobs: Vec<JobRow> =
        names.iter().zip(runs_of).map(|(name, runs)| JobRow::of(name, runs, &periods)).collect();

    let mut rows = Vec::new();
    for (index, failure) in failures.into_iter().enumerate() {
        let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
        for run in &failure.runs {
            *counts.entry(runs[*run as usize].job as usize).or_default() += 1;
        }
        let mut by_job = Vec::new();
        for (job, count) in counts {
            if jobs[job].top.is_none_or(|(_, most)| count > most) {
                jobs[job].top = Some((index, count));
                jobs[job].top_failure = Some(failure.signature.clone());
            }
            by_job.push(JobCount { name: names[job].clone(), count });
        }
        by_job.sort_by_key(|job| Reverse(job.count));
        let jobs = by_job.iter().filter_map(|job| job.name.job.clone()).take(MOST_NAMES).collect();
        rows.push(FailureRow { failure, jobs, by_job });
    }
    jobs.sort_by_key(|job| Reverse((job.failed, job.runs)));
    (jobs, rows)
}

/// There are none unless the runs have different dates.
fn periods(runs: &[Run]) -> Vec<Period> {
    let times = || runs.iter().filter_map(|run| run.place.started).map(Timestamp::unix_nanos);
    let Some((first, last)) = times().min().zip(times().max()).filter(|(first, last)| first < last)
    else {
        return Vec::new();
    };
    let start = |index| {
        Timestamp::from_unix_nanos(first + (last - first) * index as i128 / PERIODS as i128)
    };
    (0..PERIODS).filter_map(start).map(|start| Period { start, runs: 0, failed: 0 }).collect()
}

impl JobRow {
    fn of(name: &JobName, mut runs: Vec<&Run>, periods: &[Period]) -> Self {
        runs.sort_by_key(|run| run.place.started);
        let mut periods = periods.to_vec();
        for run in &runs {
            if let Some(period) =
                periods.iter_mut().rfind(|period| Some(period.start) <= run.place.started)
            {
                period.runs += 1;
                period.failed += usize::from(is_failure(run.outcome));
            }
        }
        let usual = |counts: fn(Outcome) -> bool| {
            let seconds: Vec<f64> = runs
                .iter()
                .filter(|run| counts(run.outcome))
                .filter_map(|run| run.seconds)
                .collect();
            (!seconds.is_empty()).then(|| median(&seconds))
        };
        let failed_runs: Vec<Place> = runs
            .iter()
            .filter(|run| is_failure(run.outcome))
            .map(|run| run.place.clone())
            .collect();
        Self {
            name: name.clone(),
            runs: runs.len(),
            failed: failed_runs.len(),
            cancelled: runs.iter().filter(|run| run.outcome == Outcome::Cancelled).count(),
            usual_seconds: usual(|outcome| outcome == Outcome::Success)
                .or_else(|| usual(is_failure)),
            top_failure: None,
            top: None,
            periods,
            failed_runs,
        }
    }
}
