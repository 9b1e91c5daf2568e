//! Summaries for a person at a terminal.

mod jobs;
mod timeline;

use anstyle::{AnsiColor, Style};
use cilog_core::{Outcome, Problem, Summary};

use crate::builds::Build;
use crate::folding::{self, Folded};
use crate::untrusted::{self, fitted, fitted_end, inert};
use crate::{Digest, facts, wording};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
const OTHER_CAUSES: usize = 5;
const FLAKY_TESTS: usize = 5;

impl Digest {
    /// Text for a terminal of `width` columns, from 40 to 200. It has ANSI styles, which the crate `anstream` can drop.
    pub fn text(&self, width: usize) -> String {
        let width = width.clamp(40, 200);
        let digest = self.settled();
        let lines = match &digest.only {
            Some(only) => job(only, width),
            None if digest.rows.is_empty() => Vec::new(),
            None => jobs::table(&digest, width),
        };
        lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

pub(crate) fn style(outcome: Outcome) -> Style {
    match outcome {
        Outcome::Success => AnsiColor::Green.on_default(),
        Outcome::Failure => AnsiColor::Red.on_default(),
        Outcome::Cancelled | Outcome::Timeout | Outcome::Infra => AnsiColor::Yellow.on_default(),
        Outcome::Skipped | Outcome::Unknown => Style::new(),
    }
}

fn job(build: &Build, width: usize) -> Vec<String> {
    let job = &build.job;
    let (loud, verdict) = (style(job.outcome).bold(), wording::verdict(job.outcome));
    let title = fitted(wording::title(job), width);
    let category = wording::category(job).map(|it| format!(" - {it}")).unwrap_or_default();
    let (heading, details) = (
        format!("{loud}{verdict}{loud:#}: {BOLD}{title}{BOLD:#}{category}"),
        format!("({})", wording::details(job)),
    );
    let fits =
        verdict.len() + untrusted::width(&title) + category.len() + details.len() + 3 <= width;
    let mut lines =
        if fits { vec![format!("{heading} {details}")] } else { vec![heading, details] };
    let labelled = |(label, text): (&str, String)| format!("{label}: {}", fitted(&text, 2 * width));
    lines.extend(wording::failure(build).into_iter().map(labelled));
    lines.extend(tests(job, width));
    lines.extend(wording::lacks_cause(job).map(str::to_owned));
    lines.extend(job.see.iter().map(|place| format!("See: {}", inert(place))));
    if let Some(mark) = wording::doubt(job) {
        lines.push(format!(
            "{BOLD}{}{BOLD:#}, which the job seems to have survived:",
            wording::DOUBT
        ));
        lines.push(format!("> {} | {}", mark.line, fitted(&mark.text, 5 * width)));
    }
    if let Some((Folded { cause: first, tests }, others)) = folding::causes(job).split_first() {
        let origin = wording::origin(first).join(", ");
        let origin =
            if origin.is_empty() { origin } else { format!(" ({})", fitted(&origin, 4 * width)) };
        let file = build.cause_file().map(|it| format!(" of {}", inert(it))).unwrap_or_default();
        lines.extend([
            String::new(),
            format!("{BOLD}{}{BOLD:#}, line {}{file}{origin}:", wording::cause(job), first.line),
        ]);
        lines.extend(excerpt(first, width));
        lines.extend((*tests > 1).then(|| {
            format!("The same error fails {}.", wording::counted(tests - 1, "more test"))
        }));
        lines.extend(other_causes(others, width));
    }
    let facts = facts::first_screen(build);
    lines.extend((!facts.is_empty()).then(String::new));
    lines.extend(facts.into_iter().map(labelled));
    lines.extend(timeline::draw(job, width));
    if let Some((silence, step)) = wording::silence(job) {
        let step = step.map(|step| format!(", in {}", fitted(step, width / 2))).unwrap_or_default();
        lines.push(format!("Longest silence: {silence}{step}"));
    }
    lines
}

fn tests(job: &Summary, width: usize) -> Vec<String> {
    let flaky = wording::flaky_tests(job);
    let named = flaky
        .iter()
        .take(FLAKY_TESTS)
        .map(|test| fitted(&format!("Flaky, line {}: {}", test.line, test.id), 2 * width));
    let more = (flaky.len() > FLAKY_TESTS)
        .then(|| format!("and {} more; `cilog tests` lists them", flaky.len() - FLAKY_TESTS));
    wording::test_totals(job)
        .map(|totals| format!("Tests: {totals}"))
        .into_iter()
        .chain(named)
        .chain(more)
        .collect()
}

/// The key line may wrap, since its end can be what matters.
pub(crate) fn excerpt(problem: &Problem, width: usize) -> impl Iterator<Item = String> {
    let digits = problem.last_line.to_string().len();
    (problem.first_line..).zip(&problem.excerpt).map(move |(number, text)| {
        match number == problem.line {
            true => format!("{BOLD}> {number:digits$} | {}{BOLD:#}", fitted(text, 5 * width)),
            false => {
                format!("{DIM}  {number:digits$} |{DIM:#} {}", fitted(text, 2 * width - digits - 5))
            }
        }
    })
}

fn other_causes(causes: &[Folded<'_>], width: usize) -> Vec<String> {
    if causes.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![String::new(), format!("{BOLD}Other causes{BOLD:#}:")];
    for Folded { cause, tests } in causes.iter().take(OTHER_CAUSES) {
        let (test, text) = wording::test_and_text(cause);
        let test = test.map(|test| format!("{}: ", fitted_end(&test, 2 * width)));
        let test = (*tests > 1).then(|| format!("{tests} tests: ")).or(test).unwrap_or_default();
        lines.push(format!("  line {}: {test}{}", cause.line, fitted(&text, 3 * width)));
    }
    lines.extend(
        (causes.len() > OTHER_CAUSES)
            .then(|| format!("  and {} more; --json lists them", causes.len() - OTHER_CAUSES)),
    );
    lines
}
