//! What is kept of each run, and how a run that is given twice is known.

use std::collections::{BTreeSet, HashSet};

use cilog_core::{Category, Outcome, Summary, Timestamp};
use serde::Serialize;

use crate::builds::{Build, file_name};
use crate::failures;
use crate::steady::hash;
use crate::wording::short;

#[derive(Debug)]
pub(super) struct Run {
    /// The index of what it ran, among all scripts.
    pub(super) script: u32,
    /// The index of its job, once all runs are known.
    pub(super) job: u32,
    pub(super) outcome: Outcome,
    pub(super) category: Option<Category>,
    pub(super) seconds: Option<f64>,
    pub(super) place: Place,
}

/// Where a run can be found.
#[derive(Debug, Clone, Serialize)]
pub(super) struct Place {
    pub(super) source: String,
    part: usize,
    /// That of the failure.
    pub(super) line: Option<usize>,
    pub(super) started: Option<Timestamp>,
    pub(super) commit: Option<String>,
    pub(super) url: Option<String>,
}

impl Run {
    pub(super) fn of(build: &Build, script: u32) -> Self {
        let (job, log) = (&build.job, build.cause_log());
        let place = Place {
            source: log.source.clone(),
            part: log.part,
            line: job.causes.first().map(|cause| cause.line),
            started: job.started,
            commit: commit(job).map(short),
            url: job.fact("url").filter(|url| is_plain_link(url)).map(str::to_owned),
        };
        Self {
            script,
            job: 0,
            outcome: job.outcome,
            category: failures::category(job),
            seconds: job.seconds,
            place,
        }
    }

    pub(super) fn failed_for_the_machine(&self) -> bool {
        self.outcome == Outcome::Infra
            || matches!(
                self.category,
                Some(Category::Network | Category::Resources | Category::Infra)
            )
    }
}

pub(super) fn commit(job: &Summary) -> Option<&str> {
    job.fact("commit").or(job.fact("short_commit"))
}

/// A log can state anything as its URL. Only what can be nothing but a web page's address becomes a link.
fn is_plain_link(url: &str) -> bool {
    url.len() < 400
        && (url.starts_with("https://") || url.starts_with("http://"))
        && url.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._~:/?#&=%+".contains(&byte))
}

/// Gives a run that has only a short hash the whole one, where another run has that.
pub(super) fn complete_commits(runs: &mut [Run]) {
    let commits: BTreeSet<String> =
        runs.iter().filter_map(|run| run.place.commit.clone()).collect();
    for commit in runs.iter_mut().filter_map(|run| run.place.commit.as_mut()) {
        let mut longer = commits
            .range::<String, _>(&*commit..)
            .skip(1)
            .take_while(|other| other.starts_with(&*commit));
        if let (Some(whole), None) = (longer.next(), longer.next())
            && commit.len() >= 7
        {
            commit.clone_from(whole);
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct SeenRuns(HashSet<u64>);

impl SeenRuns {
    /// Whether the run is new. Its log may be there twice, or beside a summary that any version has stored of it.
    pub(super) fn add(&mut self, job: &Summary) -> bool {
        let cause = job.causes.first().map(|cause| (cause.line, &cause.text));
        let totals = job
            .tests
            .as_ref()
            .map(|tests| (tests.passed, tests.failed, tests.skipped, tests.flaky));
        let failed_tests: Vec<_> =
            job.tests.iter().flat_map(|tests| &tests.failures).map(|test| &test.id).collect();
        let steps: Vec<_> = job.steps.iter().map(|step| (&step.name, step.last_line)).collect();
        let story = hash((
            job.outcome.to_string(),
            cause,
            totals,
            failed_tests,
            steps,
            format!("{:?}", job.facts),
        ));
        let time =
            (job.started.map(Timestamp::unix_nanos), job.seconds.map(|seconds| seconds as u64));
        let mut keys = Vec::new();
        if job.started.is_some() {
            keys.push(hash((&job.job, time, story)));
            // Another version tells another story of the same file.
            if job.source != "-" {
                keys.push(hash((&job.job, time, path_ending(&job.source), job.part, commit(job))));
            }
        } else if job.source != "-" {
            // Two runs without dates can have equal logs.
            keys.push(hash((job.source.trim_start_matches("./"), job.part, story)));
        }
        let is_new = keys.iter().all(|key| !self.0.contains(key));
        self.0.extend(keys);
        is_new
    }
}

/// A file's name and its folder's, which are the same from any working directory.
fn path_ending(source: &str) -> (&str, &str) {
    let name = file_name(source);
    (file_name(source[..source.len() - name.len()].trim_end_matches(['/', '\\'])), name)
}
