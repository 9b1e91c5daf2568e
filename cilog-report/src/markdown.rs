//! Summaries for a pull request's comment or `$GITHUB_STEP_SUMMARY`.

use cilog_core::{Outcome, Problem, Summary};

use crate::builds::Build;
use crate::folding::{self, Folded};
use crate::untrusted::{backticks, cell, code, fitted, fitted_end};
use crate::{Digest, facts, wording};

/// A comment holds 65,536 characters, and a step's summary 1 MiB.
const MOST_BYTES: usize = 60_000;
const LEFT_OUT: &str = "\nThe rest is left out, to stay within GitHub's size limit.\n";
const MOST_STEPS: usize = 50;
const MOST_CAUSES: usize = 10;
const MOST_FAILURES: usize = 10;
const NAME_COLUMNS: usize = 120;
const LINE_COLUMNS: usize = 300;

impl Digest {
    /// Markdown of at most 60,000 bytes, in which all text from a log is in code spans or fences.
    pub fn markdown(&self) -> String {
        let mut page = Page::default();
        let digest = self.settled();
        match &digest.only {
            Some(only) => job(only, &mut page),
            None if digest.rows.is_empty() => {}
            None => jobs(&digest, &mut page),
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
}

fn verdict(outcome: Outcome) -> String {
    let sign = match outcome {
        Outcome::Success => "✅",
        Outcome::Failure => "❌",
        Outcome::Cancelled | Outcome::Timeout | Outcome::Infra => "⚠️",
        Outcome::Skipped | Outcome::Unknown => "➖",
    };
    format!("{sign} {}", wording::verdict(outcome))
}

fn took(seconds: Option<f64>) -> String {
    seconds.map(wording::duration).unwrap_or_default()
}

fn job(build: &Build, page: &mut Page) {
    let job = &build.job;
    page.add(&format!(
        "### {}: {}{}\n\n{}",
        verdict(job.outcome),
        code(wording::title(job), NAME_COLUMNS),
        wording::category(job).map(|it| format!(" - {it}")).unwrap_or_default(),
        wording::details(job)
    ));
    for (label, text) in wording::failure(build) {
        page.add(&format!("\n**{label}:** {}", code(&text, LINE_COLUMNS)));
    }
    wording::test_totals(job).iter().for_each(|totals| page.add(&format!("\n**Tests:** {totals}")));
    for test in wording::flaky_tests(job).iter().take(MOST_CAUSES) {
        page.add(&format!("- flaky, line {}: {}", test.line, code(&test.id, LINE_COLUMNS)));
    }
    wording::lacks_cause(job).iter().for_each(|words| page.add(&format!("\n{words}")));
    job.see.iter().for_each(|place| page.add(&format!("\n**See:** {}", code(place, LINE_COLUMNS))));
    if let Some(mark) = wording::doubt(job) {
        let text = code(&mark.text, LINE_COLUMNS);
        page.add(&format!("\n**{}** on line {}: {text}", wording::DOUBT, mark.line));
    }
    if let Some((Folded { cause: first, tests }, others)) = folding::causes(job).split_first() {
        let origin: String = wording::origin(first)
            .iter()
            .map(|it| format!(", {}", code(it, NAME_COLUMNS)))
            .collect();
        page.add(&format!(
            "\n**{}**, line {}{}{origin}:\n\n{}",
            wording::cause(job),
            first.line,
            build
                .cause_file()
                .map(|it| format!(" of {}", code(it, NAME_COLUMNS)))
                .unwrap_or_default(),
            excerpt(first)
        ));
        if *tests > 1 {
            page.add(&format!(
                "\nThe same error fails {}.",
                wording::counted(tests - 1, "more test")
            ));
        }
        if !others.is_empty() {
            page.add("\n**Other causes:**\n");
        }
        others.iter().take(MOST_CAUSES).for_each(|Folded { cause, tests }| {
            let (test, text) = wording::test_and_text(cause);
            let test =
                test.map(|it| format!("{}: ", code(&fitted_end(&it, LINE_COLUMNS), LINE_COLUMNS)));
            let test =
                (*tests > 1).then(|| format!("{tests} tests: ")).or(test).unwrap_or_default();
            page.add(&format!("- line {}: {test}{}", cause.line, code(&text, 2 * LINE_COLUMNS)))
        });
        if others.len() > MOST_CAUSES {
            page.add(&format!("- and {} more", others.len() - MOST_CAUSES));
        }
    }
    for (label, text) in facts::first_screen(build) {
        page.add(&format!("\n**{label}:** {}", code(&text, LINE_COLUMNS)));
    }
    steps(job, page);
    if let Some((silence, step)) = wording::silence(job) {
        let step =
            step.map(|step| format!(", in {}", code(step, NAME_COLUMNS))).unwrap_or_default();
        page.add(&format!("\nLongest silence: {silence}{step}"));
    }
}

pub(crate) fn excerpt(problem: &Problem) -> String {
    let digits = problem.last_line.to_string().len();
    let line = |(number, text): (usize, &String)| {
        format!(
            "{} {number:digits$} | {}",
            if number == problem.line { '>' } else { ' ' },
            fitted(text, LINE_COLUMNS)
        )
        .trim_end()
        .to_owned()
    };
    let lines =
        (problem.first_line..).zip(&problem.excerpt).map(line).collect::<Vec<_>>().join("\n");
    let fence = backticks(&lines, 3);
    format!("{fence}text\n{lines}\n{fence}")
}

fn steps(job: &Summary, page: &mut Page) {
    let rows = wording::rows(job, MOST_STEPS);
    if !rows.is_empty() {
        page.add("\n| Step | Time | |\n|---|--:|---|");
    }
    for row in &rows {
        let indent = "&emsp;".repeat(row.step.depth.min(4));
        page.add(&format!(
            "| {indent}{} | {} | {} |",
            cell(&wording::label(row.step), NAME_COLUMNS),
            took(row.step.seconds),
            row.remark()
        ));
    }
    if job.steps.len() > rows.len() {
        page.add(&format!("| and {} | | |", wording::hidden_steps(job, &rows)));
    }
}

/// The failures come before the rows, and failed jobs before the others: the end may be left out.
fn jobs(digest: &Digest, page: &mut Page) {
    page.add(&format!("### {}", digest.totals()));
    for failure in digest.failures().take(MOST_FAILURES) {
        let places: Vec<_> = failure.places.iter().map(|place| code(place, NAME_COLUMNS)).collect();
        let origin = wording::tool_and_test(failure.cause).into_iter();
        page.add(&format!(
            "\n**{}**{}, in {}:\n\n{}",
            wording::counted(failure.count, "job"),
            origin.map(|it| format!(", {}", code(it, NAME_COLUMNS))).collect::<String>(),
            places.join(", "),
            excerpt(failure.cause)
        ));
    }
    if digest.failure_count() > MOST_FAILURES {
        page.add(&format!(
            "\nAnd {}.",
            wording::counted(digest.failure_count() - MOST_FAILURES, "more failure")
        ));
    }
    page.add("\n| Job | Outcome | Time | Failed step |\n|---|---|--:|---|");
    for row in digest.rows_by_outcome() {
        let step =
            row.failed_step.as_ref().map(|step| cell(step, NAME_COLUMNS)).unwrap_or_default();
        let see = row
            .see
            .as_ref()
            .map(|see| format!(" see {}", cell(see, LINE_COLUMNS)))
            .or_else(|| {
                Some(format!("marks an error on {}", cell(row.doubt.as_ref()?, LINE_COLUMNS)))
            })
            .or_else(|| Some(format!(" flaky: {}", cell(row.flaky_tests.as_ref()?, LINE_COLUMNS))))
            .unwrap_or_default();
        page.add(&format!(
            "| {} | {} | {} | {step}{see} |",
            cell(row.title(), NAME_COLUMNS),
            verdict(row.outcome),
            took(row.seconds)
        ));
    }
}
