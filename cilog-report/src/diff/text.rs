//! A comparison for a person, with what is most likely to matter first.

use cilog_core::{Outcome, Problem, TestResult};

use super::facts::FactChange;
use super::steps::{Change, StepChange};
use super::{Diff, Pair, Side};
use crate::model::causes;
use crate::text::{BOLD, DIM, style};
use crate::untrusted::{fitted, inert};
use crate::wording::{self, counted};

const FACTS: usize = 40;
const ITEMS: usize = 10;
const KNOWN_ITEMS: usize = 3;
const LINE_COLUMNS: usize = 300;

impl Diff {
    /// Text for a terminal. It has ANSI styles, which the crate `anstream` can drop.
    pub fn text(&self) -> String {
        let has_passed = |pair: &Pair| {
            pair.red
                .as_ref()
                .is_some_and(|red| matches!(red.outcome, Outcome::Success | Outcome::Skipped))
        };
        let passed = self.pairs.iter().filter(|pair| has_passed(pair)).count();
        let shows_passed = passed == self.pairs.len();
        let mut lines = Vec::new();
        for shown in self.pairs.iter().filter(|pair| shows_passed || !has_passed(pair)) {
            lines.extend(pair(shown));
        }
        if passed > 0 && !shows_passed {
            lines.push(format!(
                "{} passed; --json has what changed there.",
                counted(passed, "other job")
            ));
        }
        let named = |side: &Side| format!("{}: {}", wording::verdict(side.outcome), title(side));
        lines.extend(section("Only in the red run", self.only_red.iter().map(named), usize::MAX));
        lines.extend(section(
            "Only in the green run",
            self.only_green().map(|side| named(&side)),
            usize::MAX,
        ));
        lines.join("\n").trim().to_owned() + "\n"
    }
}

fn title(side: &Side) -> String {
    fitted(side.job.as_ref().unwrap_or(&side.source), LINE_COLUMNS)
}

fn pair(pair: &Pair) -> Vec<String> {
    let (Some(green), Some(red)) = (&pair.green, &pair.red) else { return Vec::new() };
    let (loud, verdict) = (style(red.outcome).bold(), wording::verdict(red.outcome));
    let before = wording::verdict(green.outcome).to_lowercase();
    let mut lines =
        vec![format!("{loud}{verdict}{loud:#}: {BOLD}{}{BOLD:#} (before: {before})", title(red))];
    if let Some(step) = &red.failed_step {
        lines.push(format!("Failed step: {}", fitted(step, LINE_COLUMNS)));
    }
    lines.extend(section("Facts that differ", pair.facts.iter().map(fact), FACTS));
    lines.extend(section("Tests that newly fail", pair.tests.iter().map(test), ITEMS));
    lines.extend(section("New problems", pair.problems.iter().map(problem), ITEMS));
    lines.extend(section(
        "Tests that failed before too",
        pair.known_tests.iter().map(test),
        KNOWN_ITEMS,
    ));
    lines.extend(section(
        "Problems that the green run had too",
        pair.known_problems.iter().map(problem),
        KNOWN_ITEMS,
    ));
    lines.extend(section("Steps", steps(&pair.steps).into_iter(), FACTS));
    lines.extend(new_lines(pair));
    if pair.new_lines.is_empty() && red.outcome != Outcome::Success {
        lines.push("\nNo line of the failed part is new.".to_owned());
    }
    if pair.lines_left_out > 0 {
        lines.push(format!(
            "The logs are too large to compare whole: {} are left out.",
            counted(pair.lines_left_out, "line")
        ));
    }
    lines.push(String::new());
    lines
}

fn steps(changes: &[StepChange]) -> Vec<String> {
    let mut lines: Vec<String> =
        changes.iter().filter(|step| step.change != Change::NotReached).map(step).collect();
    if lines.len() < changes.len() {
        lines.push(format!("not reached: {}", counted(changes.len() - lines.len(), "step")));
    }
    lines
}

fn new_lines(pair: &Pair) -> Vec<String> {
    let digits = pair.new_lines.last().map_or(0, |last| last.to_string().len());
    let line = |(number, text): (&usize, &String)| {
        format!("{DIM}{number:digits$} |{DIM:#} {}", fitted(text, LINE_COLUMNS))
    };
    let heading = format!("New lines of the failed part ({})", pair.new_lines.len());
    let mut lines = section(&heading, pair.new_lines.iter().zip(&pair.texts).map(line), usize::MAX);
    if pair.new_lines.len() > pair.texts.len() {
        lines.push(format!(
            "  and {} more; --json lists them",
            pair.new_lines.len() - pair.texts.len()
        ));
    }
    lines
}

/// Nothing if there are no items. No item may begin with text from a log.
fn section(heading: &str, mut items: impl Iterator<Item = String>, most: usize) -> Vec<String> {
    let mut lines: Vec<String> =
        items.by_ref().take(most).map(|item| format!("  {item}")).collect();
    if let hidden @ 1.. = items.count() {
        lines.push(format!("  and {hidden} more; --json lists them"));
    }
    if !lines.is_empty() {
        lines.insert(0, format!("\n{BOLD}{heading}{BOLD:#}:"));
    }
    lines
}

fn test(test: &TestResult) -> String {
    format!("line {}: {}", test.line, fitted(&test.id, LINE_COLUMNS))
}

fn fact(change: &FactChange) -> String {
    let name = change.name.as_ref().map(|name| format!(" {}", inert(name))).unwrap_or_default();
    let key = if change.key == "actions" { "action" } else { &change.key };
    let [green, red] = [&change.green, &change.red]
        .map(|value| fitted(value.as_deref().unwrap_or("(none)"), LINE_COLUMNS));
    format!("{}{name}: {green} -> {red}", inert(key).replace('_', " "))
}

fn problem(problem: &Problem) -> String {
    format!("line {}: {}", problem.line, fitted(&causes::brief_text(problem), LINE_COLUMNS))
}

fn step(step: &StepChange) -> String {
    let [green, red] = [step.green_seconds, step.red_seconds]
        .map(|seconds| seconds.map(wording::duration).unwrap_or_default());
    let change = match step.change {
        Change::Added => "new".to_owned(),
        Change::Removed | Change::NotReached => "gone".to_owned(),
        Change::Slower => format!("slower, {green} -> {red}"),
        Change::Faster => format!("faster, {green} -> {red}"),
    };
    format!("{change}: {}", fitted(&step.name, LINE_COLUMNS))
}
