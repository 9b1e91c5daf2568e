//! A comparison for a person, with what is most likely to matter first.

use cilog_core::{Outcome, Problem};

use super::facts::FactChange;
use super::steps::{Change, StepChange};
use super::{Diff, Pair, Side};
use crate::text::{BOLD, DIM, style};
use crate::untrusted::{fitted, inert};
use crate::wording::{self, counted};

const FACTS: usize = 40;
const ITEMS: usize = 10;
const LINE_COLUMNS: usize = 300;

impl Diff {
    /// Text for a terminal. It has ANSI styles, which the crate `anstream` can drop.
    pub fn text(&self) -> String {
        let has_passed = |pair: &&Pair| {
            pair.red
                .as_ref()
                .is_some_and(|it| matches!(it.outcome, Outcome::Success | Outcome::Skipped))
        };
        let are_all_shown = self.pairs.iter().all(|it| has_passed(&it));
        let (shown, passed): (Vec<_>, Vec<_>) =
            self.pairs.iter().partition(|it| are_all_shown || !has_passed(it));
        let mut lines: Vec<_> = shown.into_iter().flat_map(pair).collect();
        lines.extend((!passed.is_empty()).then(|| {
            format!("{} passed; --json has what changed there.", counted(passed.len(), "other job"))
        }));
        let named = |side: &Side| format!("{}: {}", wording::verdict(side.outcome), title(side));
        lines.extend(section("Only in the red run", self.only_red.iter().map(named), usize::MAX));
        lines.extend(section(
            "Only in the green run",
            self.only_green().map(|it| named(&it)),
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
    let (loud, before) =
        (style(red.outcome).bold(), wording::verdict(green.outcome).to_lowercase());
    let mut lines = vec![format!(
        "{loud}{}{loud:#}: {BOLD}{}{BOLD:#} (before: {before})",
        wording::verdict(red.outcome),
        title(red)
    )];
    lines.extend(
        red.failed_step.iter().map(|step| format!("Failed step: {}", fitted(step, LINE_COLUMNS))),
    );
    lines.extend(section("Facts that differ", pair.facts.iter().map(fact), FACTS));
    let tests = |tests: &'_ [cilog_core::TestResult]| -> Vec<_> {
        tests
            .iter()
            .map(|it| format!("line {}: {}", it.line, fitted(&it.id, LINE_COLUMNS)))
            .collect()
    };
    lines.extend(section("Tests that newly fail", tests(&pair.tests).into_iter(), ITEMS));
    lines.extend(section("New problems", pair.problems.iter().map(problem), ITEMS));
    lines.extend(section(
        "Tests that failed before too",
        tests(&pair.known_tests).into_iter(),
        ITEMS / 3,
    ));
    lines.extend(section(
        "Problems that the green run had too",
        pair.known_problems.iter().map(problem),
        ITEMS / 3,
    ));
    let (missed, steps): (Vec<_>, Vec<_>) =
        pair.steps.iter().partition(|it| it.change == Change::NotReached);
    let missed =
        (!missed.is_empty()).then(|| format!("not reached: {}", counted(missed.len(), "step")));
    lines.extend(section("Steps", steps.into_iter().map(step).chain(missed), FACTS));
    let digits = pair.new_lines.last().map_or(0, |last| last.to_string().len());
    let new = pair.new_lines.iter().zip(&pair.texts).map(|(number, text)| {
        format!("{DIM}{number:digits$} |{DIM:#} {}", fitted(text, LINE_COLUMNS))
    });
    lines.extend(section(
        &format!("New lines of the failed part ({})", pair.new_lines.len()),
        new,
        usize::MAX,
    ));
    lines.extend(
        (pair.new_lines.is_empty() && red.outcome != Outcome::Success)
            .then(|| "\nNo line of the failed part is new.".to_owned()),
    );
    lines.extend((pair.lines_left_out > 0).then(|| {
        format!(
            "The logs are too large to compare whole: {} are left out.",
            counted(pair.lines_left_out, "line")
        )
    }));
    lines.push(String::new());
    lines
}

/// Nothing if there are no items. No item may begin with text from a log.
fn section(heading: &str, mut items: impl Iterator<Item = String>, most: usize) -> Vec<String> {
    let mut lines: Vec<_> = items.by_ref().take(most).map(|it| format!("  {it}")).collect();
    lines.extend(
        Some(items.count())
            .filter(|it| *it > 0)
            .map(|more| format!("  and {more} more; --json lists them")),
    );
    lines.splice(..0, (!lines.is_empty()).then(|| format!("\n{BOLD}{heading}{BOLD:#}:")));
    lines
}

fn fact(change: &FactChange) -> String {
    let name = change.name.as_ref().map(|it| format!(" {}", inert(it))).unwrap_or_default();
    let key = if change.key == "actions" { "action" } else { &change.key };
    let [green, red] = [&change.green, &change.red]
        .map(|it| fitted(it.as_deref().unwrap_or("(none)"), LINE_COLUMNS));
    format!("{}{name}: {green} -> {red}", inert(key).replace('_', " "))
}

fn problem(problem: &Problem) -> String {
    format!("line {}: {}", problem.line, fitted(&wording::test_and_text(problem).1, LINE_COLUMNS))
}

fn step(step: &StepChange) -> String {
    let [green, red] = [step.green_seconds, step.red_seconds]
        .map(|it| it.map(wording::duration).unwrap_or_default());
    let change = match step.change {
        Change::Added => "new".to_owned(),
        Change::Removed | Change::NotReached => "gone".to_owned(),
        Change::Slower => format!("slower, {green} -> {red}"),
        Change::Faster => format!("faster, {green} -> {red}"),
    };
    format!("{change}: {}", fitted(&step.name, LINE_COLUMNS))
}
