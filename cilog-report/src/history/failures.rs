//! The jobs' first causes, by signature.

use std::cmp::Reverse;
use std::collections::HashMap;

use cilog_core::{Category, Problem, Timestamp};
use serde::Serialize;

use super::{Run, short};
use crate::builds::Build;
use crate::steady;

const JOBS: usize = 5;
/// A failure that an older version stored is held against this many with its text.
const ALIKE: usize = 100;
/// This many failures keep an excerpt at once. Up to ten times as many do, the more often they come again.
const EXCERPTS: usize = 1000;

#[derive(Debug, Default)]
pub(super) struct Failures {
    all: Vec<Failure>,
    indexes: HashMap<String, usize>,
    excerpts: usize,
}

#[derive(Debug, Serialize)]
pub(super) struct Failure {
    signature: String,
    pub(super) text: String,
    pub(super) category: Option<Category>,
    pub(super) tool: Option<String>,
    pub(super) test: Option<String>,
    pub(super) count: usize,
    pub(super) first_seen: Option<Timestamp>,
    pub(super) last_seen: Option<Timestamp>,
    /// The first few that have names.
    pub(super) jobs: Vec<String>,
    pub(super) example: Example,
    /// The example's cause.
    #[serde(skip)]
    pub(super) cause: Option<Box<Problem>>,
    /// Whether only an older version has seen it.
    #[serde(skip)]
    is_old: bool,
}

#[derive(Debug, Serialize)]
pub(super) struct Example {
    pub(super) source: String,
    part: usize,
    pub(super) line: usize,
}

impl Failures {
    pub(super) fn add(&mut self, build: &Build, run: &Run) {
        let Some(cause) = build.job.causes.first() else { return };
        let log = build.cause_log();
        let example = || Example { source: log.source.clone(), part: log.part, line: cause.line };
        let index = *self.indexes.entry(cause.signature.clone()).or_insert_with(|| {
            self.all.push(Failure {
                signature: cause.signature.clone(),
                text: short(cause.text.trim()),
                category: None,
                tool: cause.tool.clone(),
                test: cause.test.as_deref().map(short),
                count: 0,
                first_seen: None,
                last_seen: None,
                jobs: Vec::new(),
                example: example(),
                cause: None,
                is_old: true,
            });
            self.all.len() - 1
        });
        let failure = &mut self.all[index];
        failure.is_old &= cause.weight.is_none();
        failure.category = failure.category.or(run.category);
        failure.add(1, [run.started; 2], build.job.job.as_deref().map(short));
        if failure.cause.is_none()
            && self.excerpts < EXCERPTS * (failure.count.ilog2() as usize * 3 + 1).min(10)
        {
            let mut cause = Box::new(cause.clone());
            cause.excerpt.iter_mut().for_each(|line| *line = short(line));
            (failure.cause, failure.example, self.excerpts) =
                (Some(cause), example(), self.excerpts + 1);
        }
    }

    /// The most frequent first, and of those the latest.
    pub(super) fn finish(mut self) -> Vec<Failure> {
        self.all.sort_by_key(|it| Reverse(it.count));
        let old: Vec<_> = self.all.extract_if(.., |it| it.is_old).collect();
        let mut by_text = HashMap::<_, Vec<_>>::new();
        for (index, failure) in self.all.iter().enumerate().filter(|_| !old.is_empty()) {
            by_text.entry(steady::key(&failure.text)).or_default().push(index);
        }
        for old in old {
            let mut alike = by_text.get(&steady::key(&old.text)).into_iter().flatten().take(ALIKE);
            match alike.find(|index| self.all[**index].may_be(&old)) {
                Some(index) => {
                    self.all[*index].add(old.count, [old.first_seen, old.last_seen], old.jobs)
                }
                None => self.all.push(old),
            }
        }
        self.all.sort_by_key(|it| Reverse((it.count, it.last_seen)));
        self.all
    }
}

impl Failure {
    fn add(
        &mut self,
        count: usize,
        [first, last]: [Option<Timestamp>; 2],
        jobs: impl IntoIterator<Item = String>,
    ) {
        self.count += count;
        self.first_seen = self.first_seen.into_iter().chain(first).min();
        self.last_seen = self.last_seen.max(last);
        for job in jobs {
            self.jobs.extend((self.jobs.len() < JOBS && !self.jobs.contains(&job)).then_some(job));
        }
    }

    /// An older version named a test less fully, and often chose another file, so its signature can differ for one failure.
    fn may_be(&self, old: &Self) -> bool {
        let mut words = old.test.iter().flat_map(|it| it.split(|c: char| !c.is_alphanumeric()));
        let is_same_test = words.all(|word| self.test.as_ref().is_some_and(|it| it.contains(word)));
        is_same_test && (self.test.is_some() || self.text == old.text)
    }
}
