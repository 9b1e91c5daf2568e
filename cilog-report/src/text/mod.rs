//! Summaries for a person at a terminal.

mod jobs;
mod timeline;

use anstyle::{AnsiColor, Style};
use cilog_core::{Format, Outcome, Plain, Problem};

use crate::Digest;
use crate::digest::Contents;
use crate::model::causes::{self, Cause};
use crate::model::{DOUBT, JobReport, Labelled};
use crate::untrusted::{self, fitted, fitted_end, inert};
use crate::wording::{self, counted};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
const MOST_OTHER_CAUSES: usize = 5;
const MOST_FLAKY_TESTS: usize = 5;

impl Digest {
    /// Text for a terminal of `width` columns, from 40 to 200. It has ANSI styles, which the crate `anstream` can drop.
    pub fn text(&self, width: usize) -> String {
        let width = width.clamp(40, 200);
        joined(&match self.contents() {
            Contents::Nothing => Vec::new(),
            Contents::OneJob(build) => job(&JobReport::of(&build), self.shows_all_steps, width),
            Contents::ManyJobs(jobs) => jobs::table(&jobs, width),
        })
    }
}

pub(crate) fn joined(lines: &[String]) -> String {
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// A log's own escapes are made inert before, so each one here begins a style.
pub(crate) fn without_styles(text: &str) -> String {
    let mut parts = text.split('\x1b');
    let first = parts.next().into_iter();
    first.chain(parts.map(|part| part.split_once('m').map_or("", |(_, rest)| rest))).collect()
}

pub(crate) fn style(outcome: Outcome) -> Style {
    match outcome {
        Outcome::Success => AnsiColor::Green.on_default(),
        Outcome::Failure => AnsiColor::Red.on_default(),
        Outcome::Cancelled | Outcome::Timeout | Outcome::Infra => AnsiColor::Yellow.on_default(),
        Outcome::Skipped | Outcome::Unknown => Style::new(),
    }
}

/// ` (pytest, test_bakes)`, or nothing.
fn in_brackets(parts: &[impl std::borrow::Borrow<str>], columns: usize) -> String {
    if parts.is_empty() {
        String::new()
    } else {
        format!(" ({})", fitted(&parts.join(", "), columns))
    }
}

fn job(report: &JobReport<'_>, shows_all_steps: bool, width: usize) -> Vec<String> {
    let labelled = |(label, text): &Labelled| format!("{label}: {}", fitted(text, 2 * width));
    let mut lines = heading(report, width);
    lines.extend(report.failure.iter().map(labelled));
    lines.extend(tests(report, width));
    if let Some(sentence) = report.lacks_cause {
        lines.push(sentence.to_owned());
    }
    if report.job.outcome == Outcome::Unknown
        && report.job.format == Plain::NAME
        && !report.job.is_running()
    {
        lines.push(
            "The output does not say how its command ended. Pass --exit-code, or use `cilog run`."
                .to_owned(),
        );
    }
    for place in &report.job.see {
        lines.push(format!("See: {}", inert(place)));
    }
    if let Some(mark) = report.doubt {
        lines.push(format!("{BOLD}{DOUBT}{BOLD:#}, which the job seems to have survived:"));
        lines.push(format!("> {} | {}", mark.line, fitted(&mark.text, 5 * width)));
    }
    if let Some((first, others)) = report.causes.split_first() {
        lines.extend(first_cause(first, report, width));
        lines.extend(other_causes(others, width));
    }
    if !report.facts.is_empty() {
        lines.push(String::new());
        lines.extend(report.facts.iter().map(labelled));
    }
    lines.extend(timeline::draw(report.job, shows_all_steps, width));
    lines
}

/// The details get a line of their own if they do not fit.
fn heading(report: &JobReport<'_>, width: usize) -> Vec<String> {
    let JobReport { job, category, details, .. } = report;
    let (loud, verdict, title) =
        (style(job.outcome).bold(), wording::state(job), fitted(report.title, width));
    let heading = format!("{loud}{verdict}{loud:#}: {BOLD}{title}{BOLD:#}{category}");
    if untrusted::width(&format!("{verdict}: {title}{category} ({details})")) <= width {
        vec![format!("{heading} ({details})")]
    } else {
        vec![heading, format!("({details})")]
    }
}

fn tests(report: &JobReport<'_>, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(totals) = &report.test_totals {
        lines.push(format!("Tests: {totals}"));
    }
    for test in report.flaky_tests.iter().take(MOST_FLAKY_TESTS) {
        lines.push(fitted(&format!("Flaky, line {}: {}", test.line, test.id), 2 * width));
    }
    if report.flaky_tests.len() > MOST_FLAKY_TESTS {
        lines.push(format!(
            "and {} more; `cilog tests` lists them",
            report.flaky_tests.len() - MOST_FLAKY_TESTS
        ));
    }
    lines
}

fn first_cause(
    Cause { problem, tests }: &Cause<'_>,
    report: &JobReport<'_>,
    width: usize,
) -> Vec<String> {
    let origin = in_brackets(&causes::origin(problem), 4 * width);
    let file = report.cause_file.map(|name| format!(" of {}", inert(name))).unwrap_or_default();
    let mut lines = vec![
        String::new(),
        format!("{BOLD}{}{BOLD:#}, line {}{file}{origin}:", report.cause_label, problem.line),
    ];
    lines.extend(excerpt(problem, report.cause_source, width));
    if *tests > 1 {
        lines.push(format!("The same error fails {}.", counted(tests - 1, "more test")));
    }
    lines
}

/// The key line may wrap, since its end can be what matters.
pub(crate) fn excerpt(problem: &Problem, source: &str, width: usize) -> Vec<String> {
    let digits = problem.last_line.to_string().len();
    let mut lines = Vec::new();
    for (number, text) in (problem.first_line..).zip(&problem.excerpt) {
        lines.push(if number == problem.line {
            format!("{BOLD}> {number:digits$} | {}{BOLD:#}", fitted(text, 5 * width))
        } else {
            format!("{DIM}  {number:digits$} |{DIM:#} {}", fitted(text, 2 * width - digits - 5))
        });
    }
    if let Some(cut) = causes::cut_mark(problem, source) {
        lines.push(format!("{DIM}  {:digits$} | {cut}{DIM:#}", ""));
    }
    lines
}

fn other_causes(others: &[Cause<'_>], width: usize) -> Vec<String> {
    if others.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![String::new(), format!("{BOLD}Other causes{BOLD:#}:")];
    for Cause { problem, tests } in others.iter().take(MOST_OTHER_CAUSES) {
        let test = match causes::brief_test(problem) {
            _ if *tests > 1 => format!("{tests} tests: "),
            Some(test) => format!("{}: ", fitted_end(&test, 2 * width)),
            None => String::new(),
        };
        lines.push(format!(
            "  line {}{}: {test}{}",
            problem.line,
            in_brackets(causes::brief_place(problem).as_slice(), width),
            fitted(&causes::brief_text(problem), 3 * width)
        ));
    }
    if others.len() > MOST_OTHER_CAUSES {
        lines.push(format!("  and {} more; --json lists them", others.len() - MOST_OTHER_CAUSES));
    }
    lines
}
