//! Lists what can be told of a job, in queues by subject. Each queue has its most useful piece first.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use cilog_core::{Outcome, OutputLine, Problem, Step, Summary, TestStatus};

use super::sharing::{LINE_COLUMNS, Piece, Queue, Wanted, share};
use crate::builds::Build;
use crate::model::{self, DOUBT, JobReport, causes, timeline};
use crate::show::show_command;
use crate::untrusted::fitted;
use crate::wording::{self, counted};

/// The lines around a cause reach this many times as far back as on, since what led to it is above it.
const REACH_BACK: usize = 2;

// How the bytes are shared, once the verdict and the first cause's key line have theirs.
const CAUSES: f64 = 3.0;
const LAST_LINES: f64 = 3.0;
const AROUND_CAUSE: f64 = 2.0;
const OTHER_PROBLEMS: f64 = 1.5;
const TESTS: f64 = 1.0;
const FIRST_LINES: f64 = 0.5;
const FACTS: f64 = 0.2;

// Where these stand among the lines above the log's.
const PLACE_OF_TESTS: usize = 100;
const PLACE_OF_FACTS: usize = usize::MAX / 2;
/// This one stands below them.
pub(super) const PLACE_BELOW: usize = usize::MAX;

/// The pieces, to a little more than `bytes`, and the lines that they are chosen from.
pub(super) fn in_order(
    build: &Build,
    step: Option<&Step>,
    output: Vec<OutputLine>,
    bytes: usize,
) -> (Vec<Piece>, RangeInclusive<usize>) {
    let (log, report) = (build.cause_log(), JobReport::of(build));
    let allowed = step.map_or(1..=usize::MAX, lines_of);
    let causes: Vec<&Problem> =
        log.causes.iter().filter(|cause| allowed.contains(&cause.line)).collect();
    let lines = known_lines(log, output, &allowed);
    let doubt = model::doubt(log).map(|mark| mark.line).filter(|line| allowed.contains(line));
    let key_line = causes.first().map(|cause| cause.line).or(doubt);

    let mut first = heads(&report, step, causes.first().copied());
    if let Some(line) = key_line {
        first.insert(1, Wanted::Line(line));
    }
    let mut queues = vec![Queue::new(f64::INFINITY, first)];
    if step.is_some()
        || doubt.is_some()
        || !matches!(log.outcome, Outcome::Success | Outcome::Skipped)
    {
        let step_of_cause = causes
            .first()
            .and_then(|cause| log.steps.iter().rfind(|step| lines_of(step).contains(&cause.line)));
        let failed_part =
            step.or(timeline::failed_step(log)).or(step_of_cause).map_or(allowed.clone(), lines_of);
        let numbers: Vec<usize> =
            lines.range(failed_part.clone()).map(|(number, _)| *number).collect();
        let problems = log
            .problems
            .iter()
            .rev()
            .map(|problem| problem.line)
            .filter(|line| failed_part.contains(line));
        if let Some((first, last)) = numbers.first().zip(numbers.last())
            && let Some(command) = show_command(&log.source, *first..=*last)
        {
            let text = format!("[… for more: {command}]");
            queues.push(Queue::new(f64::INFINITY, [Wanted::Head { place: PLACE_BELOW, text }]));
        }
        queues.extend([
            Queue::new(CAUSES, lines_of_causes(&causes).into_iter().map(Wanted::Line)),
            Queue::new(LAST_LINES, numbers.iter().rev().copied().map(Wanted::LineIfNew)),
            Queue::new(AROUND_CAUSE, around(key_line, &numbers).into_iter().map(Wanted::LineIfNew)),
            Queue::new(OTHER_PROBLEMS, problems.map(Wanted::LineIfNew)),
            Queue::new(TESTS, failed_tests(log, &allowed)),
            Queue::new(FIRST_LINES, numbers.iter().copied().map(Wanted::LineIfNew)),
            Queue::new(FACTS, facts(&report)),
        ]);
    }
    let key_lines: HashSet<usize> = causes.iter().map(|cause| cause.line).chain(doubt).collect();
    let last_line =
        log.steps.iter().map(|step| step.last_line).chain(lines.keys().next_back().copied()).max();
    (
        share(queues, &lines, &key_lines, bytes),
        *allowed.start()..=last_line.unwrap_or(0).min(*allowed.end()),
    )
}

fn lines_of(step: &Step) -> RangeInclusive<usize> {
    step.first_line..=step.last_line
}

/// The output, and the excerpts for what it lacks.
fn known_lines(
    log: &Summary,
    output: Vec<OutputLine>,
    allowed: &RangeInclusive<usize>,
) -> BTreeMap<usize, String> {
    let mut lines = BTreeMap::new();
    if let Some(mark) = &log.error_mark {
        lines.insert(mark.line, mark.text.clone());
    }
    for problem in log.causes.iter().chain(&log.problems) {
        lines.extend((problem.first_line..).zip(problem.excerpt.iter().cloned()));
    }
    lines.extend(output.into_iter().map(|line| (line.number, line.text)));
    lines.retain(|number, _| allowed.contains(number));
    lines
}

fn labelled(label: &str, text: &str) -> String {
    format!("{label}: {}", fitted(text, LINE_COLUMNS))
}

/// The lines that stand above the log's.
fn heads(report: &JobReport<'_>, step: Option<&Step>, cause: Option<&Problem>) -> Vec<Wanted> {
    let JobReport { job, category, details, .. } = report;
    let mut heads = vec![format!(
        "{}: {}{category} ({details})",
        wording::state(job),
        fitted(report.title, 120)
    )];
    if job.outcome == Outcome::Unknown {
        heads.push("The log does not say how the job ended; it may have failed.".to_owned());
    }
    for (label, text) in &report.failure {
        heads.push(labelled(label, text));
    }
    if let Some(step) = step {
        heads.push(labelled("Only this step", &timeline::label(step)));
    }
    if let Some(sentence) = report.lacks_cause {
        heads.push(sentence.to_owned());
    }
    for place in job.see.iter().take(3) {
        heads.push(labelled("See", place));
    }
    if let Some(mark) = report.doubt {
        heads.push(format!("{DOUBT} on line {}.", mark.line));
    }
    if let Some(cause) = cause {
        let file = report.cause_file.map(|name| format!(" of {name}")).unwrap_or_default();
        let origin: String = causes::origin(cause).iter().map(|part| format!(", {part}")).collect();
        let mut head = labelled(report.cause_label, &format!("line {}{file}{origin}", cause.line));
        if job.causes.len() > 1 && step.is_none() {
            head += &format!("; and {} more, marked with >", job.causes.len() - 1);
        }
        heads.push(head);
    }
    if let Some(totals) = &report.test_totals {
        heads.push(format!("Tests: {totals}"));
    }
    heads.into_iter().enumerate().map(|(place, text)| Wanted::Head { place, text }).collect()
}

/// The first cause's excerpt, the next few key lines, and then each other excerpt. In each, what is near the key line is first.
fn lines_of_causes(causes: &[&Problem]) -> Vec<usize> {
    const KEY_LINES: usize = 6;
    let excerpt = |cause: &&Problem| {
        let mut numbers = Vec::from_iter(cause.first_line..=cause.last_line);
        numbers.sort_by_key(|number| (number.abs_diff(cause.line), *number < cause.line));
        numbers
    };
    let mut numbers = causes.first().map(excerpt).unwrap_or_default();
    numbers.extend(causes.iter().take(KEY_LINES).map(|cause| cause.line));
    numbers.extend(causes.iter().flat_map(excerpt));
    numbers
}

fn around(key_line: Option<usize>, numbers: &[usize]) -> Vec<usize> {
    let Some(key_line) = key_line else { return Vec::new() };
    let mut numbers = numbers.to_vec();
    numbers.sort_by_key(|number| {
        if *number < key_line { key_line - number } else { (number - key_line) * REACH_BACK }
    });
    numbers
}

fn facts(report: &JobReport<'_>) -> Vec<Wanted> {
    let facts = report
        .facts
        .iter()
        .filter(|(label, _)| ["Commit", "Suspect commits", "Machine"].contains(label));
    (PLACE_OF_FACTS..)
        .zip(facts)
        .map(|(place, (label, text))| Wanted::Head { place, text: labelled(label, text) })
        .collect()
}

/// Below each test stands the count of those that follow. The next test then takes that count's place.
fn failed_tests(job: &Summary, allowed: &RangeInclusive<usize>) -> Vec<Wanted> {
    let mut tests: Vec<_> =
        model::failures_of(job).iter().filter(|test| allowed.contains(&test.line)).collect();
    tests.sort_by_key(|test| test.status != TestStatus::Failed);
    let mut wanted = Vec::new();
    for (index, test) in tests.iter().enumerate() {
        let (place, following) = (PLACE_OF_TESTS + index, tests.len() - index - 1);
        if following > 0 {
            wanted.push(Wanted::Head {
                place: place + 1,
                text: format!("  [… {}]", counted(following, "more test")),
            });
        }
        let text =
            format!("  {}, line {}: {}", test.status, test.line, fitted(&test.id, LINE_COLUMNS));
        wanted.push(Wanted::Head { place, text });
    }
    wanted
}
