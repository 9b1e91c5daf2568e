//! What is kept of many jobs: a short row each, and their most frequent failures.

use std::cmp::Reverse;
use std::collections::HashMap;

use cilog_core::{Outcome, Problem, Summary};

use crate::builds::{Build, Builds};
use crate::wording::{self, Outcomes};

/// A failure names this many of its jobs.
const EXAMPLES: usize = 3;
/// This many failures keep their excerpts, which is as many as any report shows.
pub(crate) const MOST_FAILURES: usize = 20;
/// No report shows more of a row's text.
const ROW_CHARS: usize = 301;

/// Takes any number of jobs, and keeps what a report shows: all of an only job, and a row of each of many.
///
/// The logs of one build, such as Copr's `backend.log` and `builder-live.log`, are one job if they follow each other.
#[derive(Debug, Clone, Default)]
pub struct Digest {
    builds: Builds,
    /// The job, while there is only one.
    pub(crate) only: Option<Build>,
    pub(crate) rows: Vec<JobRow>,
    by_signature: HashMap<String, Tally>,
    /// The causes of the most frequent failures, each with its row.
    frequent: Vec<(usize, Problem)>,
}

#[derive(Debug, Clone)]
pub(crate) struct JobRow {
    name: Option<String>,
    pub(crate) source: String,
    pub(crate) outcome: Outcome,
    pub(crate) seconds: Option<f64>,
    pub(crate) failed_step: Option<String>,
    /// Where to look for a cause that is not in the log.
    pub(crate) see: Option<String>,
    /// The error mark that puts a pass in doubt.
    pub(crate) doubt: Option<String>,
    pub(crate) flaky_tests: Option<String>,
}

impl JobRow {
    pub(crate) fn title(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.source)
    }
}

#[derive(Debug, Clone, Default)]
struct Tally {
    count: usize,
    /// Of the first few jobs, the row and the cause's line.
    places: Vec<(usize, usize)>,
}

/// The jobs that have one first cause.
pub(crate) struct Failure<'d> {
    pub(crate) cause: &'d Problem,
    pub(crate) count: usize,
    /// Of a few, the name and `source:line`. The first is that of the cause.
    pub(crate) places: Vec<String>,
}

impl FromIterator<Summary> for Digest {
    fn from_iter<I: IntoIterator<Item = Summary>>(jobs: I) -> Self {
        let mut digest = Self::default();
        jobs.into_iter().for_each(|job| digest.add(job));
        digest
    }
}

impl Digest {
    /// Adds the next job.
    pub fn add(&mut self, job: Summary) {
        self.builds.add(job).into_iter().for_each(|build| self.add_build(build));
    }

    /// With the jobs that are held back, and ready to be shown.
    pub(crate) fn settled(&self) -> Self {
        let mut settled = self.clone();
        settled.builds.finish().into_iter().for_each(|build| settled.add_build(build));
        settled
    }

    fn add_build(&mut self, mut build: Build) {
        build.job.causes.first().into_iter().for_each(|cause| self.count(cause));
        if !self.rows.is_empty() {
            (build.job.causes, build.job.problems, build.job.facts) = Default::default();
            build.job.steps.retain(|step| step.outcome.is_failed());
        }
        let job = &build.job;
        let short = |text: &String| text.chars().take(ROW_CHARS).collect();
        let flaky: Vec<_> = wording::flaky_tests(job).iter().map(|test| &*test.id).collect();
        self.rows.push(JobRow {
            name: job.job.as_ref().map(short),
            source: build.cause_log().source.clone(),
            outcome: job.outcome,
            seconds: job.seconds,
            failed_step: wording::failed_step(job)
                .map(wording::label)
                .or(job.failed_step.clone())
                .as_ref()
                .map(short),
            see: job.see.first().filter(|_| job.outcome.is_failed()).map(short),
            doubt: wording::doubt(job).map(|it| short(&format!("line {}: {}", it.line, it.text))),
            flaky_tests: (!flaky.is_empty()).then(|| short(&flaky.join(", "))),
        });
        self.only = (self.rows.len() == 1).then_some(build);
    }

    /// A failure can overtake another only when it occurs, so its cause is at hand whenever it becomes one of those.
    fn count(&mut self, cause: &Problem) {
        let row = self.rows.len();
        let tally = self.by_signature.entry(cause.signature.clone()).or_default();
        tally.count += 1;
        tally.places.extend((tally.count <= EXAMPLES).then_some((row, cause.line)));
        if !self.frequent.iter().any(|(_, known)| known.signature == cause.signature) {
            self.frequent.push((row, cause.clone()));
        }
        self.frequent.sort_by_key(|(_, known)| {
            let tally = &self.by_signature[&known.signature];
            (Reverse(tally.count), tally.places[0])
        });
        self.frequent.truncate(MOST_FAILURES);
    }

    /// How many different failures there are.
    pub(crate) fn failure_count(&self) -> usize {
        self.by_signature.len()
    }

    /// The most frequent first.
    pub(crate) fn failures(&self) -> impl Iterator<Item = Failure<'_>> {
        let place = |(row, line): (usize, usize)| {
            let JobRow { name, source, .. } = &self.rows[row];
            name.as_ref()
                .map_or(format!("{source}:{line}"), |name| format!("{name}, {source}:{line}"))
        };
        self.frequent.iter().map(move |(row, cause)| {
            let tally = &self.by_signature[&cause.signature];
            let others = tally.places.iter().copied().filter(|(other, _)| other != row);
            let places = [(*row, cause.line)].into_iter().chain(others).take(EXAMPLES);
            Failure { cause, count: tally.count, places: places.map(place).collect() }
        })
    }

    /// `5 jobs: 2 failed, 3 passed`
    pub(crate) fn totals(&self) -> String {
        let mut outcomes = Outcomes::default();
        self.rows.iter().for_each(|row| outcomes.add(row.outcome));
        outcomes.to_string()
    }

    /// Failed jobs first.
    pub(crate) fn rows_by_outcome(&self) -> Vec<&JobRow> {
        let mut rows: Vec<_> = self.rows.iter().collect();
        rows.sort_by_key(|row| !row.outcome.is_failed());
        rows
    }
}
