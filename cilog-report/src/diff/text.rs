//! A comparison for a person, with what is most likely to matter first.

use cilog_core::{Outcome, Problem, TestResult};

use super::facts::FactChange;
use super::steps::{Change, StepChange};
use super::{Diff, MOST_LINES_SHOWN, Pair, Side};
use crate::model::causes;
use crate::show::show_command;
use crate::text::{BOLD, DIM, style, without_styles};
use crate::untrusted::{fitted, inert};
use crate::wording::{self, counted, cut};

const FACTS: usize = 40;
const ITEMS: usize = 10;
const KNOWN_ITEMS: usize = 3;
const LINE_COLUMNS: usize = 300;

/// How much is shown. It is the count of each job's new lines, and the other parts grow with that.
#[derive(Clone, Copy)]
struct Detail(usize);

impl Detail {
    const LINES_A_JOB: usize = 6;

    fn jobs(self) -> usize {
        1 + self.0 / Self::LINES_A_JOB
    }

    /// In a list that has at most `most`.
    fn items(self, most: usize) -> usize {
        most.min(1 + self.0 / 2)
    }
}

impl Diff {
    /// Text for a terminal. It has ANSI styles, which the crate `anstream` can drop.
    pub fn text(&self) -> String {
        self.text_in(Detail(usize::MAX))
    }

    /// The same in at most so many bytes, not counting the styles. Of the new lines it has those nearest to the cause.
    pub fn text_within(&self, bytes: usize) -> String {
        let jobs = self.pairs.len() + self.only_red.len() + self.green.len();
        let details: Vec<usize> = (0..=MOST_LINES_SHOWN.max(jobs * Detail::LINES_A_JOB)).collect();
        let fits = |text: &String| without_styles(text).len() <= bytes;
        let fitting = details.partition_point(|detail| fits(&self.text_in(Detail(*detail))));
        let longest = (0..fitting).rev().map(|detail| self.text_in(Detail(detail))).find(fits);
        longest.unwrap_or_else(|| cut(&without_styles(&self.text_in(Detail(0))), bytes))
    }

    fn text_in(&self, detail: Detail) -> String {
        let has_passed = |pair: &Pair| {
            pair.red
                .as_ref()
                .is_some_and(|red| matches!(red.outcome, Outcome::Success | Outcome::Skipped))
        };
        let passed = self.pairs.iter().filter(|pair| has_passed(pair)).count();
        let shows_passed = passed == self.pairs.len();
        let mut pairs = self.pairs.iter().filter(|pair| shows_passed || !has_passed(pair));
        let mut lines = Vec::new();
        for shown in pairs.by_ref().take(detail.jobs()) {
            lines.extend(pair(shown, detail));
        }
        if let left_out @ 1.. = pairs.count() {
            lines.push(format!("[… {}; --job NAME shows one]", counted(left_out, "more job")));
        }
        if passed > 0 && !shows_passed {
            lines.push(format!(
                "{} passed; --json has what changed there.",
                counted(passed, "other job")
            ));
        }
        let named = |side: &Side| format!("{}: {}", wording::verdict(side.outcome), title(side));
        let most = detail.items(usize::MAX);
        lines.extend(section("Only in the red run", self.only_red.iter().map(named), most));
        lines.extend(section(
            "Only in the green run",
            self.only_green().map(|side| named(&side)),
            most,
        ));
        lines.join("\n").trim().to_owned() + "\n"
    }
}

fn title(side: &Side) -> String {
    fitted(side.job.as_ref().unwrap_or(&side.source), LINE_COLUMNS)
}

fn pair(pair: &Pair, detail: Detail) -> Vec<String> {
    let (Some(green), Some(red)) = (&pair.green, &pair.red) else { return Vec::new() };
    let (loud, verdict) = (style(red.outcome).bold(), wording::verdict(red.outcome));
    let before = wording::verdict(green.outcome).to_lowercase();
    let mut lines =
        vec![format!("{loud}{verdict}{loud:#}: {BOLD}{}{BOLD:#} (before: {before})", title(red))];
    if let Some(step) = &red.failed_step_label {
        lines.push(format!("Failed step: {}", fitted(step, LINE_COLUMNS)));
    }
    lines.extend(section("Facts that differ", pair.facts.iter().map(fact), detail.items(FACTS)));
    lines.extend(section(
        "Tests that newly fail",
        pair.tests.iter().map(test),
        detail.items(ITEMS),
    ));
    lines.extend(section("New problems", pair.problems.iter().map(problem), detail.items(ITEMS)));
    lines.extend(section(
        "Tests that failed before too",
        pair.known_tests.iter().map(test),
        detail.items(KNOWN_ITEMS),
    ));
    lines.extend(section(
        "Problems that the green run had too",
        pair.known_problems.iter().map(problem),
        detail.items(KNOWN_ITEMS),
    ));
    lines.extend(section("Steps", steps(&pair.steps).into_iter(), detail.items(FACTS)));
    lines.extend(new_lines(pair, &red.source, detail));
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

fn new_lines(pair: &Pair, source: &str, detail: Detail) -> Vec<String> {
    let Some((first, last)) = pair.new_lines.first().zip(pair.new_lines.last()) else {
        return Vec::new();
    };
    let mut shown: Vec<_> = pair.nearest_lines.iter().take(detail.0).collect();
    shown.sort_by_key(|line| line.number);
    let digits = last.to_string().len();
    let mut lines =
        vec![format!("\n{BOLD}New lines of the failed part ({}){BOLD:#}:", pair.new_lines.len())];
    for line in &shown {
        lines.push(format!(
            "  {DIM}{:digits$} |{DIM:#} {}",
            line.number,
            fitted(&line.text, LINE_COLUMNS)
        ));
    }
    if let left_out @ 1.. = pair.new_lines.len() - shown.len() {
        let command = show_command(source, *first..=*last).unwrap_or_default();
        lines.push(format!("  [… {}, among those of: {command}]", counted(left_out, "more line")));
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
    format!("{change}: {}", fitted(&step.label, LINE_COLUMNS))
}
