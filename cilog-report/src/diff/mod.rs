//! What changed between a run that passed and one that failed.

mod facts;
mod steps;
mod text;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use cilog_core::{Basis, Outcome, OutputLine, Problem, Summary, TestResult, TestStatus};
use serde::Serialize;

use self::facts::{FactChange, Packages};
use self::steps::StepChange;
use crate::builds::file_name;
use crate::{steady, wording};

/// Compares two jobs, or two runs whose jobs match by name. Give it all of the green run first.
///
/// It finds new lines and the versions of packages in the jobs' [output](Summary::take_output), so keep that.
///
/// ```
/// let job = |log: &str| {
///     let summarizer = cilog_core::Registry::new().summarizer();
///     let mut summarizer = summarizer.with_output(cilog_report::Diff::OUTPUT_BYTES);
///     summarizer.push(log.as_bytes());
///     summarizer.finish().remove(0)
/// };
/// let mut diff = cilog_report::Diff::default();
/// diff.add_green(job("heated in 12s\nbaked\n"));
/// diff.add_red(job("heated in 31s\nburnt\n"));
/// assert!(diff.json().contains(r#""new_lines":[2]"#));
/// ```
#[derive(Debug, Default)]
pub struct Diff {
    green: Vec<Green>,
    red_jobs: usize,
    pairs: Vec<Pair>,
    only_red: Vec<Side>,
}

#[derive(Debug)]
struct Green {
    job: Summary,
    lines: HashSet<u64>,
    left_out: usize,
    packages: Packages,
    /// How alike its path is to that of the red job that it is paired with.
    matched: Option<usize>,
}

#[derive(Debug, Clone, Serialize)]
struct Side {
    source: String,
    part: usize,
    job: Option<String>,
    outcome: Outcome,
    failed_step: Option<String>,
}

/// The JSON of two jobs.
#[derive(Debug, Default, Serialize)]
struct Pair {
    green: Option<Side>,
    red: Option<Side>,
    facts: Vec<FactChange>,
    tests: Vec<TestResult>,
    known_tests: Vec<TestResult>,
    problems: Vec<Problem>,
    known_problems: Vec<Problem>,
    steps: Vec<StepChange>,
    new_lines: Vec<usize>,
    /// Of both logs, for want of memory.
    lines_left_out: usize,
    #[serde(skip)]
    texts: Vec<String>,
    #[serde(skip)]
    has_other_name: bool,
    /// The index of its green job.
    #[serde(skip)]
    green_index: usize,
}

impl Diff {
    /// How much of each job's output is worth keeping for it.
    pub const OUTPUT_BYTES: usize = 128 << 20;

    /// Adds a job of the run that passed.
    pub fn add_green(&mut self, mut job: Summary) {
        job.mask_if_stored();
        let output = job.take_output();
        let (lines, packages) = (
            output.lines.iter().map(|it| steady::key(&it.text)).collect(),
            facts::packages(&output.lines),
        );
        self.green.push(Green { job, lines, left_out: output.left_out, packages, matched: None });
    }

    /// Adds a job of the run that failed. Two runs of one job each are compared whatever their names.
    ///
    /// Of several green jobs with its name, it gets the one whose path ends most like its own.
    pub fn add_red(&mut self, mut job: Summary) {
        job.mask_if_stored();
        self.red_jobs += 1;
        if self.pairs.last().is_some_and(|pair| pair.has_other_name) {
            self.unpair(0);
        }
        let is_only = self.green.len() == 1 && self.red_jobs == 1;
        let Some((index, likeness)) = self.best_green(&job, is_only) else {
            return self.only_red.push(Side::of(&job));
        };
        self.unpair(index);
        self.green[index].matched = Some(likeness);
        self.pairs.push(Pair { green_index: index, ..Pair::of(&self.green[index], job, is_only) });
    }

    /// The index of a red job's twin, and how alike their paths are. An earlier red job may have that twin by a poorer match.
    fn best_green(&self, red: &Summary, is_only: bool) -> Option<(usize, usize)> {
        let mut twins = Vec::new();
        for (index, green) in self.green.iter().enumerate() {
            if is_only || name(&green.job) == name(red) {
                let likeness = shared_ending(&green.job.source, &red.source);
                if green.matched < Some(likeness) {
                    twins.push((index, likeness));
                }
            }
        }
        twins
            .into_iter()
            .min_by_key(|(index, likeness)| (Reverse(*likeness), self.green[*index].matched))
    }

    fn unpair(&mut self, green_index: usize) {
        if self.green[green_index].matched.take().is_some() {
            let pairs = self.pairs.extract_if(.., |pair| pair.green_index == green_index);
            self.only_red.extend(pairs.filter_map(|pair| pair.red));
        }
    }

    fn only_green(&self) -> impl Iterator<Item = Side> {
        self.green.iter().filter(|green| green.matched.is_none()).map(|it| Side::of(&it.job))
    }

    /// A line of JSON for each pair of jobs, and then for each job that only one run has.
    pub fn json(&self) -> String {
        let red = self.only_red.iter().map(|it| Pair { red: Some(it.clone()), ..Pair::default() });
        let single: Vec<_> = red
            .chain(self.only_green().map(|it| Pair { green: Some(it), ..Pair::default() }))
            .collect();
        self.pairs
            .iter()
            .chain(&single)
            .map(|pair| serde_json::to_string(pair).unwrap_or_default() + "\n")
            .collect()
    }
}

fn name(job: &Summary) -> &str {
    job.job.as_deref().unwrap_or(file_name(&job.source))
}

/// How many of their last parts two paths share: 2 for `red/b/build.log` and `green/b/build.log`.
fn shared_ending(one: &str, other: &str) -> usize {
    let parts = one.rsplit(['/', '\\']).zip(other.rsplit(['/', '\\']));
    parts.take_while(|(one, other)| one == other).count()
}

impl Side {
    fn of(job: &Summary) -> Self {
        let Summary { source, part, job, outcome, failed_step, .. } = job;
        Self {
            source: source.clone(),
            part: *part,
            job: job.clone(),
            outcome: *outcome,
            failed_step: failed_step.clone(),
        }
    }
}

impl Pair {
    fn of(green: &Green, mut red: Summary, is_only: bool) -> Self {
        let output = red.take_output();
        let failed = |job: &Summary| -> Vec<_> {
            job.tests
                .iter()
                .flat_map(|it| &it.failures)
                .filter(|it| it.status == TestStatus::Failed)
                .cloned()
                .collect()
        };
        let failed_before: HashSet<_> =
            failed(&green.job).iter().map(|it| steady::test_id(&it.id)).collect();
        let (known_tests, tests) = failed(&red)
            .into_iter()
            .partition(|it| failed_before.contains(&steady::test_id(&it.id)));
        let signatures: HashSet<_> = green.job.problems.iter().map(|it| &it.signature).collect();
        let is_known = |it: &Problem| match it.basis() {
            Some(Basis::LastWords) => green.lines.contains(&steady::key(&it.text)),
            _ => signatures.contains(&it.signature),
        };
        let others =
            red.problems.iter().filter(|it| red.causes.iter().all(|cause| cause.line != it.line));
        let (known_problems, problems): (_, Vec<_>) =
            red.causes.iter().chain(others).cloned().partition(is_known);
        let facts =
            facts::changes((&green.job, &green.packages), (&red, &facts::packages(&output.lines)));
        let new = match is_only || red.outcome != Outcome::Success {
            true => new_lines(green, &red, &problems, output.lines),
            false => BTreeMap::new(),
        };
        Self {
            green: Some(Side::of(&green.job)),
            red: Some(Side::of(&red)),
            facts,
            tests,
            known_tests,
            problems,
            known_problems,
            steps: steps::changes(&green.job, &red),
            new_lines: new.keys().copied().collect(),
            lines_left_out: green.left_out + output.left_out,
            texts: new.into_values().collect(),
            green_index: 0,
            has_other_name: name(&green.job) != name(&red),
        }
    }
}

/// The failed part is the failed step and the excerpts of the causes, or else all of the job.
fn new_lines(
    green: &Green,
    red: &Summary,
    new_problems: &[Problem],
    mut lines: Vec<OutputLine>,
) -> BTreeMap<usize, String> {
    let step = wording::failed_step(red).map(|it| it.first_line..=it.last_line);
    let is_in_part = |number: usize| {
        step.as_ref().is_none_or(|it| it.contains(&number))
            || red.causes.iter().any(|it| (it.first_line..=it.last_line).contains(&number))
    };
    // A number can be all that makes a line an error.
    let reported: HashSet<_> = new_problems.iter().map(|it| it.line).collect();
    lines.retain(|it| is_in_part(it.number) && !it.text.trim().is_empty());
    let are_new: Vec<_> = lines
        .iter()
        .map(|it| reported.contains(&it.number) || !green.lines.contains(&steady::key(&it.text)))
        .collect();
    lines
        .into_iter()
        .zip(are_new)
        .filter(|(_, is_new)| *is_new)
        .map(|(it, _)| (it.number, it.text))
        .collect()
}
