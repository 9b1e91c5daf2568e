//! What changed between a run that passed and one that failed.

mod facts;
mod steps;
mod text;

use std::cmp::Reverse;
use std::collections::HashSet;

use cilog_core::{Basis, Outcome, OutputLine, Problem, Summary, TestResult, TestStatus};
use serde::Serialize;

use self::facts::{FactChange, Packages};
use self::steps::StepChange;
use crate::builds::file_name;
use crate::model::{self, timeline};
use crate::steady;

/// The text can show this many new lines of a job. The JSON has the numbers of all.
const MOST_LINES_SHOWN: usize = 10_000;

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
    #[serde(skip)]
    failed_step_label: Option<String>,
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
    /// The new lines that are nearest to the cause, or else to the end, the nearest first.
    #[serde(skip)]
    nearest_lines: Vec<OutputLine>,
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
        let packages = facts::packages(&output.lines);
        let lines = output.lines.into_iter().map(|line| steady::key(&line.text)).collect();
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
            let workflows = green.job.fact("workflow").zip(red.fact("workflow"));
            let is_same_workflow = workflows.is_none_or(|(one, other)| one == other);
            if is_only || (is_same_workflow && name(&green.job) == name(red)) {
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
        self.green.iter().filter(|green| green.matched.is_none()).map(|green| Side::of(&green.job))
    }

    /// A line of JSON for each pair of jobs, and then for each job that only one run has.
    pub fn json(&self) -> String {
        let mut unpaired = Vec::new();
        for red in &self.only_red {
            unpaired.push(Pair { red: Some(red.clone()), ..Pair::default() });
        }
        for green in self.only_green() {
            unpaired.push(Pair { green: Some(green), ..Pair::default() });
        }
        let line = |pair: &Pair| serde_json::to_string(pair).unwrap_or_default() + "\n";
        self.pairs.iter().chain(&unpaired).map(line).collect()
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
        let failed_step_label = timeline::label_of_failed_step(job);
        let Summary { source, part, job, outcome, failed_step, .. } = job;
        Self {
            source: source.clone(),
            part: *part,
            job: job.clone(),
            outcome: *outcome,
            failed_step: failed_step.clone(),
            failed_step_label,
        }
    }
}

impl Pair {
    fn of(green: &Green, mut red: Summary, is_only: bool) -> Self {
        let output = red.take_output();
        let failed_before: HashSet<String> =
            failed_tests(&green.job).map(|test| steady::test_id(&test.id)).collect();
        let (known_tests, tests) = failed_tests(&red)
            .cloned()
            .partition(|test| failed_before.contains(&steady::test_id(&test.id)));

        let signatures: HashSet<&String> =
            green.job.problems.iter().map(|problem| &problem.signature).collect();
        let is_known = |problem: &Problem| match problem.basis() {
            Some(Basis::LastWords) => green.lines.contains(&steady::key(&problem.text)),
            _ => signatures.contains(&problem.signature),
        };
        let others = red
            .problems
            .iter()
            .filter(|problem| red.causes.iter().all(|cause| cause.line != problem.line));
        let (known_problems, problems): (_, Vec<_>) =
            red.causes.iter().chain(others).cloned().partition(is_known);

        let facts =
            facts::changes((&green.job, &green.packages), (&red, &facts::packages(&output.lines)));
        let mut new_lines = Vec::new();
        if is_only || red.outcome != Outcome::Success {
            new_lines = output.lines;
            keep_new_lines(&mut new_lines, green, &red, &problems);
        }
        let numbers = new_lines.iter().map(|line| line.number).collect();
        let key_line =
            problems.first().or(red.causes.first()).map_or(usize::MAX, |problem| problem.line);
        new_lines.sort_by_key(|line| line.number.abs_diff(key_line));
        new_lines.truncate(MOST_LINES_SHOWN);
        Self {
            green: Some(Side::of(&green.job)),
            red: Some(Side::of(&red)),
            facts,
            tests,
            known_tests,
            problems,
            known_problems,
            steps: steps::changes(&green.job, &red),
            new_lines: numbers,
            lines_left_out: green.left_out + output.left_out,
            nearest_lines: new_lines,
            green_index: 0,
            has_other_name: name(&green.job) != name(&red),
        }
    }
}

fn failed_tests(job: &Summary) -> impl Iterator<Item = &TestResult> {
    model::failures_of(job).iter().filter(|test| test.status == TestStatus::Failed)
}

/// Only the failed part counts: the failed step and the excerpts of the causes, or else all of the job.
fn keep_new_lines(
    lines: &mut Vec<OutputLine>,
    green: &Green,
    red: &Summary,
    new_problems: &[Problem],
) {
    let failed_step = timeline::failed_step(red).map(|step| step.first_line..=step.last_line);
    let is_in_failed_part = |number: usize| {
        failed_step.as_ref().is_none_or(|lines| lines.contains(&number))
            || red.causes.iter().any(|cause| (cause.first_line..=cause.last_line).contains(&number))
    };
    // A number can be all that makes a line an error.
    let key_lines: HashSet<usize> = new_problems.iter().map(|problem| problem.line).collect();
    lines.retain(|line| {
        is_in_failed_part(line.number)
            && !line.text.trim().is_empty()
            && (!green.lines.contains(&steady::key(&line.text)) || key_lines.contains(&line.number))
    });
}
