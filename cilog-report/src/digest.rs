//! What is kept of many jobs: a short row each, and their most frequent failures.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use cilog_core::{Outcome, Problem, Summary};

use crate::wording;

/// A failure names this many of its jobs.
const EXAMPLES: usize = 3;
/// This many failures keep their excerpts, which is as many as any report shows.
pub(crate) const MOST_FAILURES: usize = 20;
/// No report shows more of a row's text.
const ROW_CHARS: usize = 301;

/// Takes any number of jobs, and keeps what a report shows: all of an only job, and a row of each of many.
#[derive(Debug, Default)]
pub struct Digest {
    /// The job, while there is only one.
    pub(crate) only: Option<Summary>,
    pub(crate) rows: Vec<JobRow>,
    by_signature: HashMap<String, Tally>,
    /// The causes of the most frequent failures, each with its row.
    frequent: Vec<(usize, Problem)>,
}

#[derive(Debug)]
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

#[derive(Debug, Default)]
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
        job.causes.first().into_iter().for_each(|cause| self.count(cause));
        let short = |text: &String| text.chars().take(ROW_CHARS).collect();
        let flaky: Vec<_> = wording::flaky_tests(&job).iter().map(|test| &*test.id).collect();
        self.rows.push(JobRow {
            name: job.job.as_ref().map(short),
            source: job.source.clone(),
            outcome: job.outcome,
            seconds: job.seconds,
            failed_step: job.failed_step.as_ref().map(short),
            see: job.see.first().filter(|_| job.outcome.is_failed()).map(short),
            doubt: wording::doubt(&job).map(|it| short(&format!("line {}: {}", it.line, it.text))),
            flaky_tests: (!flaky.is_empty()).then(|| short(&flaky.join(", "))),
        });
        self.only = (self.rows.len() == 1).then_some(job);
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
        let mut counts = BTreeMap::new();
        self.rows.iter().for_each(|row| {
            *counts.entry(wording::verdict(row.outcome).to_lowercase()).or_insert(0) += 1
        });
        let counts: Vec<_> =
            counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        format!("{}: {}", wording::counted(self.rows.len(), "job"), counts.join(", "))
    }
}
