//! Summaries for a pull request's comment or `$GITHUB_STEP_SUMMARY`.

use std::borrow::Borrow;

use cilog_core::{Outcome, Problem, Summary};

use crate::Digest;
use crate::digest::{Contents, ManyJobs, Remark};
use crate::model::causes::{self, Cause};
use crate::model::timeline::Timeline;
use crate::model::{DOUBT, JobReport};
use crate::untrusted::{backticks, cell, code, fitted, fitted_end};
use crate::wording::{self, counted};

/// A comment holds 65,536 characters, and a step's summary 1 MiB.
const MOST_BYTES: usize = 60_000;
const LEFT_OUT: &str = "\nThe rest is left out, to stay within GitHub's size limit.\n";
const MOST_CAUSES: usize = 10;
const MOST_FLAKY_TESTS: usize = 10;
const MOST_FAILURES: usize = 10;
const NAME_COLUMNS: usize = 120;
const LINE_COLUMNS: usize = 300;

impl Digest {
    /// Markdown of at most 60,000 bytes, in which all text from a log is in code spans or fences.
    pub fn markdown(&self) -> String {
        let mut page = Page::default();
        match self.contents() {
            Contents::Nothing => {}
            Contents::OneJob(build) => job(&JobReport::of(&build), self.shows_all_steps, &mut page),
            Contents::ManyJobs(many) => jobs(&many, &mut page),
        }
        page.finish()
    }
}

/// Takes whole pieces while they fit, so that no fence or row is left open.
#[derive(Default)]
pub(crate) struct Page {
    text: String,
    is_cut: bool,
}

impl Page {
    pub(crate) fn finish(self) -> String {
        self.text + if self.is_cut { LEFT_OUT } else { "" }
    }

    pub(crate) fn add(&mut self, piece: &str) {
        self.is_cut |= self.text.len() + piece.len() + LEFT_OUT.len() + 1 >= MOST_BYTES;
        if !self.is_cut {
            self.text.extend([piece, "\n"]);
        }
    }

    fn add_labelled(&mut self, label: &str, text: &str) {
        self.add(&format!("\n**{label}:** {}", code(text, LINE_COLUMNS)));
    }
}

fn verdict(outcome: Outcome, state: &str) -> String {
    let sign = match outcome {
        Outcome::Success => "✅",
        Outcome::Failure => "❌",
        Outcome::Cancelled | Outcome::Timeout | Outcome::Infra => "⚠️",
        Outcome::Skipped | Outcome::Unknown => "➖",
    };
    format!("{sign} {state}")
}

fn took(seconds: Option<f64>) -> String {
    seconds.map(wording::duration).unwrap_or_default()
}

/// Each name as code, with a comma before it.
fn after_commas(names: &[impl Borrow<str>]) -> String {
    names.iter().map(|name| format!(", {}", code(name.borrow(), NAME_COLUMNS))).collect()
}

fn job(report: &JobReport<'_>, shows_all_steps: bool, page: &mut Page) {
    let JobReport { job, category, details, .. } = report;
    page.add(&format!(
        "### {}: {}{category}\n\n{details}",
        verdict(job.outcome, wording::state(job)),
        code(report.title, NAME_COLUMNS)
    ));
    for (label, text) in &report.failure {
        page.add_labelled(label, text);
    }
    if let Some(totals) = &report.test_totals {
        page.add(&format!("\n**Tests:** {totals}"));
    }
    for test in report.flaky_tests.iter().take(MOST_FLAKY_TESTS) {
        page.add(&format!("- flaky, line {}: {}", test.line, code(&test.id, LINE_COLUMNS)));
    }
    if let Some(sentence) = report.lacks_cause {
        page.add(&format!("\n{sentence}"));
    }
    for place in &job.see {
        page.add_labelled("See", place);
    }
    if let Some(mark) = report.doubt {
        page.add(&format!(
            "\n**{DOUBT}** on line {}: {}",
            mark.line,
            code(&mark.text, LINE_COLUMNS)
        ));
    }
    if let Some((first, others)) = report.causes.split_first() {
        first_cause(first, report, page);
        other_causes(others, page);
    }
    for (label, text) in &report.facts {
        page.add_labelled(label, text);
    }
    steps(job, shows_all_steps, page);
}

fn first_cause(Cause { problem, tests }: &Cause<'_>, report: &JobReport<'_>, page: &mut Page) {
    let file = report
        .cause_file
        .map(|name| format!(" of {}", code(name, NAME_COLUMNS)))
        .unwrap_or_default();
    let origin = after_commas(&causes::origin(problem));
    page.add(&format!(
        "\n**{}**, line {}{file}{origin}:\n\n{}",
        report.cause_label,
        problem.line,
        excerpt(problem, report.cause_source)
    ));
    if *tests > 1 {
        page.add(&format!("\nThe same error fails {}.", counted(tests - 1, "more test")));
    }
}

fn other_causes(others: &[Cause<'_>], page: &mut Page) {
    if !others.is_empty() {
        page.add("\n**Other causes:**\n");
    }
    for Cause { problem, tests } in others.iter().take(MOST_CAUSES) {
        let test = match causes::brief_test(problem) {
            _ if *tests > 1 => format!("{tests} tests: "),
            Some(test) => format!("{}: ", code(&fitted_end(&test, LINE_COLUMNS), LINE_COLUMNS)),
            None => String::new(),
        };
        page.add(&format!(
            "- line {}{}: {test}{}",
            problem.line,
            after_commas(causes::brief_place(problem).as_slice()),
            code(&causes::brief_text(problem), 2 * LINE_COLUMNS)
        ));
    }
    if others.len() > MOST_CAUSES {
        page.add(&format!("- and {} more", others.len() - MOST_CAUSES));
    }
}

pub(crate) fn excerpt(problem: &Problem, source: &str) -> String {
    let digits = problem.last_line.to_string().len();
    let mut lines = Vec::new();
    for (number, text) in (problem.first_line..).zip(&problem.excerpt) {
        let mark = if number == problem.line { '>' } else { ' ' };
        lines.push(
            format!("{mark} {number:digits$} | {}", fitted(text, LINE_COLUMNS))
                .trim_end()
                .to_owned(),
        );
    }
    lines.extend(causes::cut_mark(problem, source).map(|cut| format!("  {:digits$} | {cut}", "")));
    let text = lines.join("\n");
    let fence = backticks(&text, 3);
    format!("{fence}text\n{text}\n{fence}")
}

fn steps(job: &Summary, shows_all: bool, page: &mut Page) {
    let Timeline { rows, hidden, silence } = Timeline::for_people(job, shows_all);
    if !rows.is_empty() {
        page.add("\n| Step | Time | |\n|---|--:|---|");
    }
    for row in &rows {
        let indent = "&emsp;".repeat(row.depth);
        page.add(&format!(
            "| {indent}{} | {} | {} |",
            cell(&row.label, NAME_COLUMNS),
            took(row.step.seconds),
            row.remark
        ));
    }
    if let Some(hidden) = hidden.filter(|_| !rows.is_empty()) {
        page.add(&format!("| and {hidden} | | |"));
    }
    if let Some((silence, step)) = silence {
        let step =
            step.map(|step| format!(", in {}", code(&step, NAME_COLUMNS))).unwrap_or_default();
        page.add(&format!("\nLongest silence: {silence}{step}"));
    }
}

/// The failures come before the rows, and failed jobs before the others: the end may be left out.
fn jobs(ManyJobs { outcomes, failed_tests, failures, rows, .. }: &ManyJobs, page: &mut Page) {
    page.add(&format!("### {outcomes}"));
    if *failed_tests > 0 {
        page.add(&format!("\n**{} failed** in all.", counted(*failed_tests, "test")));
    }
    for failure in failures.iter().take(MOST_FAILURES) {
        let places: Vec<_> = failure.places.iter().map(|place| code(place, NAME_COLUMNS)).collect();
        let (count, origin) =
            (counted(failure.count, "job"), after_commas(&failure.tool_and_test()));
        let lines = match &failure.cause {
            Some(cause) => excerpt(cause, &failure.example.source),
            None => code(&failure.text, LINE_COLUMNS),
        };
        page.add(&format!("\n**{count}**{origin}, in {}:\n\n{lines}", places.join(", ")));
    }
    if failures.len() > MOST_FAILURES {
        page.add(&format!("\nAnd {}.", counted(failures.len() - MOST_FAILURES, "more failure")));
    }
    page.add("\n| Job | Outcome | Time | Tests | Failed step |\n|---|---|--:|---|---|");
    for row in rows {
        let step =
            row.failed_step.as_ref().map(|step| cell(step, NAME_COLUMNS)).unwrap_or_default();
        let remark = match &row.remark {
            Some(Remark::See(place)) => format!(" see {}", cell(place, LINE_COLUMNS)),
            Some(Remark::Doubt(mark)) => format!("marks an error on {}", cell(mark, LINE_COLUMNS)),
            Some(Remark::FlakyTests(tests)) => format!(" flaky: {}", cell(tests, LINE_COLUMNS)),
            None => String::new(),
        };
        let title = cell(row.title(), NAME_COLUMNS);
        page.add(&format!(
            "| {title} | {} | {} | {} | {step}{remark} |",
            verdict(row.outcome, row.state),
            took(row.seconds),
            row.test_totals.as_deref().unwrap_or_default()
        ));
    }
}
