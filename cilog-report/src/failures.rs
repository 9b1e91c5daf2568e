//! Groups jobs by the signature of their first cause, for `summary` of many jobs and for `report`.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use cilog_core::{Category, Outcome, Problem, Summary, Timestamp};
use serde::Serialize;

use crate::builds::Build;
use crate::steady;
use crate::wording::short;

/// A failure gives the lines of this many of its jobs.
const MOST_PLACES: usize = 3;
/// A failure that an older version stored is compared with this many that have its text.
const MOST_ALIKE: usize = 100;
/// This many failures keep an excerpt at once. Up to ten times as many do, the more often they come again.
const EXCERPTS: usize = 1000;

#[derive(Debug, Clone, Default)]
pub(crate) struct Failures {
    /// A digest copies them all to show them, which sharing makes cheap.
    all: Vec<Arc<Failure>>,
    /// By signature.
    indexes: HashMap<String, usize>,
    excerpts: usize,
}

/// The jobs that have one first cause.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Failure {
    pub(crate) signature: String,
    pub(crate) text: String,
    pub(crate) category: Option<Category>,
    pub(crate) tool: Option<String>,
    pub(crate) test: Option<String>,
    pub(crate) count: usize,
    pub(crate) first_seen: Option<Timestamp>,
    pub(crate) last_seen: Option<Timestamp>,
    pub(crate) example: Example,
    /// The example's cause.
    #[serde(skip)]
    pub(crate) cause: Option<Box<Problem>>,
    /// Of a few jobs, `name, source:line`. The first is the example.
    #[serde(skip)]
    pub(crate) places: Vec<String>,
    /// Whether only an older version has seen it.
    #[serde(skip)]
    is_old: bool,
    /// Whether all its jobs were cancelled.
    #[serde(skip)]
    is_cancel: bool,
    /// In a history, the indexes of its runs.
    #[serde(skip)]
    pub(crate) runs: Vec<u32>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Example {
    pub(crate) source: String,
    part: usize,
    pub(crate) line: usize,
}

/// The first cause's category, or what the outcome says in its place.
pub(crate) fn category(job: &Summary) -> Option<Category> {
    let of_outcome = match job.outcome {
        Outcome::Infra => Some(Category::Infra),
        Outcome::Timeout => Some(Category::Timeout),
        _ => None,
    };
    job.causes.first().and_then(|cause| cause.category).or(of_outcome)
}

impl Failures {
    pub(crate) fn add(&mut self, build: &Build, run: Option<u32>) {
        let (job, log) = (&build.job, build.cause_log());
        let Some(cause) = job.causes.first() else { return };
        let example = Example { source: log.source.clone(), part: log.part, line: cause.line };
        let place = match job.job.as_deref().map(short) {
            Some(name) => format!("{name}, {}:{}", log.source, cause.line),
            None => format!("{}:{}", log.source, cause.line),
        };
        let index = *self.indexes.entry(cause.signature.clone()).or_insert_with(|| {
            self.all.push(Arc::new(Failure::new(cause, example.clone())));
            self.all.len() - 1
        });
        let failure = Arc::make_mut(&mut self.all[index]);
        failure.is_old &= cause.weight.is_none();
        failure.category = failure.category.or(category(job));
        failure.add_jobs(1, job.started, job.started, run);
        failure.is_cancel &= job.outcome == Outcome::Cancelled;

        let most_excerpts = EXCERPTS * (failure.count.ilog2() as usize * 3 + 1).min(10);
        if failure.cause.is_none() && self.excerpts < most_excerpts {
            let mut kept = cause.clone();
            kept.excerpt = cause.excerpt.iter().map(|line| short(line)).collect();
            failure.cause = Some(Box::new(kept));
            failure.example = example;
            failure.places.insert(0, place);
            self.excerpts += 1;
        } else {
            failure.places.push(place);
        }
        failure.places.truncate(MOST_PLACES);
    }

    /// The most frequent first, and among those the one that was added first. Cancels come last.
    pub(crate) fn finish(mut self) -> Vec<Arc<Failure>> {
        self.all.sort_by_key(|failure| Reverse(failure.count));
        let old: Vec<_> = self.all.extract_if(.., |failure| failure.is_old).collect();
        if !old.is_empty() {
            self.merge(old);
        }
        self.all.sort_by_key(|failure| (failure.is_cancel, Reverse(failure.count)));
        self.all
    }

    /// An older version named a test less fully, and often chose another file, so its signature can differ for one failure.
    fn merge(&mut self, old_failures: Vec<Arc<Failure>>) {
        let mut by_text: HashMap<u64, Vec<usize>> = HashMap::new();
        for (index, failure) in self.all.iter().enumerate() {
            by_text.entry(steady::key(&failure.text)).or_default().push(index);
        }
        for old in old_failures {
            let mut alike =
                by_text.get(&steady::key(&old.text)).into_iter().flatten().take(MOST_ALIKE);
            match alike.find(|index| self.all[**index].may_be(&old)) {
                Some(index) => Arc::make_mut(&mut self.all[*index]).add_jobs(
                    old.count,
                    old.first_seen,
                    old.last_seen,
                    old.runs.iter().copied(),
                ),
                None => self.all.push(old),
            }
        }
    }
}

impl Failure {
    fn new(cause: &Problem, example: Example) -> Self {
        Self {
            signature: cause.signature.clone(),
            text: short(cause.text.trim()),
            category: None,
            tool: cause.tool.clone(),
            test: cause.test.as_deref().map(short),
            count: 0,
            first_seen: None,
            last_seen: None,
            example,
            cause: None,
            places: Vec::new(),
            is_old: true,
            is_cancel: true,
            runs: Vec::new(),
        }
    }

    fn add_jobs(
        &mut self,
        count: usize,
        first: Option<Timestamp>,
        last: Option<Timestamp>,
        runs: impl IntoIterator<Item = u32>,
    ) {
        self.count += count;
        self.first_seen = self.first_seen.into_iter().chain(first).min();
        self.last_seen = self.last_seen.max(last);
        self.runs.extend(runs);
    }

    fn may_be(&self, old: &Self) -> bool {
        let mut old_words =
            old.test.iter().flat_map(|test| test.split(|letter: char| !letter.is_alphanumeric()));
        let is_same_test =
            old_words.all(|word| self.test.as_ref().is_some_and(|test| test.contains(word)));
        is_same_test && (self.test.is_some() || self.text == old.text)
    }

    /// As far as they are known.
    pub(crate) fn tool_and_test(&self) -> Vec<&str> {
        self.tool.iter().chain(&self.test).map(String::as_str).collect()
    }
}
