//! Puts what can be told of a job in the order of its use to someone who has to mend it.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::ops::RangeInclusive;

use cilog_core::{Outcome, OutputLine, Problem, Step, Summary, TestStatus};

use crate::builds::Build;
use crate::untrusted::fitted;
use crate::{facts, wording};

const LINE_COLUMNS: usize = 300;
const KEY_LINE_COLUMNS: usize = 1000;
/// The lines around a cause reach this much further back than on, since what led to it is above it.
const BACK: usize = 2;
/// So many lines that differ only in their numbers are worth showing.
const ALIKE: usize = 6;
const SHORT_LINE: usize = 80;

// How the bytes are shared, once the verdict and the first cause's key line have theirs.
const CAUSES: f64 = 3.0;
const LAST_LINES: f64 = 3.0;
const AROUND_CAUSE: f64 = 2.0;
const OTHER_PROBLEMS: f64 = 1.5;
const TESTS: f64 = 1.0;
const FIRST_LINES: f64 = 0.5;
const FACTS: f64 = 0.2;

#[derive(Debug)]
pub(super) enum Piece {
    /// A line above the log's, and its place among those. A later one takes the place of an earlier one.
    Head(usize, String),
    Line {
        number: usize,
        text: String,
        is_key: bool,
    },
}

impl Piece {
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Head(_, text) => text.len() + 1,
            Self::Line { text, .. } => text.len() + 9,
        }
    }
}

enum Wanted {
    Head(usize, String),
    /// A line, and whether it waits if it says nothing new.
    Line(usize, bool),
}

/// The pieces, to a little more than `bytes`, and the first and the last line that they are chosen from.
pub(super) fn in_order(
    build: &Build,
    step: Option<&Step>,
    output: Vec<OutputLine>,
    bytes: usize,
) -> (Vec<Piece>, (usize, usize)) {
    let log = build.cause_log();
    let lines_of = |step: &Step| step.first_line..=step.last_line;
    let allowed = step.map_or(1..=usize::MAX, lines_of);
    let causes: Vec<_> = log.causes.iter().filter(|it| allowed.contains(&it.line)).collect();
    let lines = known_lines(log, output, &allowed);
    let around_cause = || {
        log.steps
            .iter()
            .rfind(|it| causes.first().is_some_and(|cause| lines_of(it).contains(&cause.line)))
    };
    let part =
        step.or(wording::failed_step(log)).or_else(around_cause).map_or(allowed.clone(), lines_of);
    let in_part = || lines.range(part.clone()).map(|(number, _)| Wanted::Line(*number, true));

    let mut heads = heads(build, step, causes.first().copied());
    let mark = wording::doubt(log).map(|it| it.line).filter(|it| allowed.contains(it));
    let key = causes.first().map(|it| it.line).or(mark);
    let mut queues = vec![(
        f64::INFINITY,
        VecDeque::from_iter(heads.drain(..1).chain(key.map(|it| Wanted::Line(it, false)))),
    )];
    queues[0].1.extend(heads);
    if step.is_some()
        || mark.is_some()
        || !matches!(log.outcome, Outcome::Success | Outcome::Skipped)
    {
        let others = log.problems.iter().rev().filter(|it| part.contains(&it.line));
        let mut around: Vec<_> =
            key.iter().flat_map(|_| lines.keys().copied().filter(|it| part.contains(it))).collect();
        around
            .sort_by_key(|it| key.map(|key| if *it < key { key - it } else { (it - key) * BACK }));
        queues.extend([
            (CAUSES, of_causes(&causes)),
            (LAST_LINES, in_part().rev().collect()),
            (AROUND_CAUSE, around.into_iter().map(|it| Wanted::Line(it, true)).collect()),
            (OTHER_PROBLEMS, others.map(|it| Wanted::Line(it.line, true)).collect()),
            (TESTS, failed_tests(log, &allowed)),
            (FIRST_LINES, in_part().collect()),
            (FACTS, facts(build)),
        ]);
    }
    let keys: HashSet<_> = causes.iter().map(|it| it.line).chain(mark).collect();
    let last = lines
        .keys()
        .next_back()
        .copied()
        .into_iter()
        .chain(log.steps.iter().map(|it| it.last_line))
        .max();
    let span = (*allowed.start(), last.unwrap_or(0).min(*allowed.end()));
    (share(queues, &lines, &keys, bytes), span)
}

/// The output, and the excerpts for what it lacks.
fn known_lines(
    log: &Summary,
    output: Vec<OutputLine>,
    allowed: &RangeInclusive<usize>,
) -> BTreeMap<usize, String> {
    let excerpts = log
        .causes
        .iter()
        .chain(&log.problems)
        .flat_map(|it| (it.first_line..).zip(it.excerpt.iter().cloned()));
    let marks = log.error_mark.iter().map(|it| (it.line, it.text.clone()));
    let all = marks.chain(excerpts).chain(output.into_iter().map(|it| (it.number, it.text)));
    all.filter(|(number, _)| allowed.contains(number)).collect()
}

fn heads(build: &Build, step: Option<&Step>, cause: Option<&Problem>) -> Vec<Wanted> {
    let job = &build.job;
    let category = wording::category(job).map(|it| format!(" - {it}")).unwrap_or_default();
    let (verdict, title) = (wording::verdict(job.outcome), fitted(wording::title(job), 120));
    let mut heads = vec![format!("{verdict}: {title}{category} ({})", wording::details(job))];
    let labelled =
        |(label, text): (&str, String)| format!("{label}: {}", fitted(&text, LINE_COLUMNS));
    heads.extend(
        (job.outcome == Outcome::Unknown)
            .then(|| "The log does not say how the job ended; it may have failed.".to_owned()),
    );
    heads.extend(wording::failure(build).into_iter().map(labelled));
    heads.extend(step.map(|it| labelled(("Only this step", wording::label(it)))));
    heads.extend(wording::lacks_cause(job).map(str::to_owned));
    heads.extend(job.see.iter().take(3).map(|place| labelled(("See", place.clone()))));
    heads.extend(wording::doubt(job).map(|it| format!("{} on line {}.", wording::DOUBT, it.line)));
    heads.extend(cause.map(|cause| {
        let file = build.cause_file().map(|it| format!(" of {it}")).unwrap_or_default();
        let origin =
            wording::origin(cause).into_iter().map(|it| format!(", {it}")).collect::<String>();
        let more = Some(job.causes.len() - 1).filter(|it| *it > 0 && step.is_none());
        let more = more.map(|it| format!("; and {it} more, marked with >")).unwrap_or_default();
        labelled((wording::cause(job), format!("line {}{file}{origin}", cause.line))) + &more
    }));
    heads.extend(wording::test_totals(job).map(|totals| format!("Tests: {totals}")));
    heads.into_iter().enumerate().map(|(place, text)| Wanted::Head(place, text)).collect()
}

/// The first cause's excerpt, the next few key lines, and then each other excerpt. In each, what is near the key line is first.
fn of_causes(causes: &[&Problem]) -> VecDeque<Wanted> {
    const KEY_LINES: usize = 6;
    let excerpt = |cause: &&Problem| {
        let mut numbers = Vec::from_iter(cause.first_line..=cause.last_line);
        numbers.sort_by_key(|it| (it.abs_diff(cause.line), *it < cause.line));
        numbers.into_iter().map(|it| Wanted::Line(it, false))
    };
    let keys = causes.iter().take(KEY_LINES).map(|it| Wanted::Line(it.line, false));
    causes
        .iter()
        .take(1)
        .flat_map(excerpt)
        .chain(keys)
        .chain(causes.iter().flat_map(excerpt))
        .collect()
}

fn facts(build: &Build) -> VecDeque<Wanted> {
    let facts = facts::first_screen(build)
        .into_iter()
        .filter(|(label, _)| ["Commit", "Suspect commits", "Machine"].contains(label));
    let head = |(place, (label, text)): (usize, (&str, String))| {
        Wanted::Head(place, format!("{label}: {}", fitted(&text, LINE_COLUMNS)))
    };
    (usize::MAX / 2..).zip(facts).map(head).collect()
}

fn failed_tests(job: &Summary, allowed: &RangeInclusive<usize>) -> VecDeque<Wanted> {
    const FIRST_PLACE: usize = 100;
    let mut tests: Vec<_> = job
        .tests
        .iter()
        .flat_map(|it| &it.failures)
        .filter(|it| allowed.contains(&it.line))
        .collect();
    tests.sort_by_key(|it| it.status != TestStatus::Failed);
    let named = tests.iter().enumerate().map(|(index, test)| {
        let more = tests.len() - index - 1;
        let line =
            format!("  {}, line {}: {}", test.status, test.line, fitted(&test.id, LINE_COLUMNS));
        (FIRST_PLACE + index, line, more)
    });
    // Each test takes the place of the count before it.
    let pieces = named.flat_map(|(place, line, more)| {
        let count = (more > 0).then(|| {
            Wanted::Head(place + 1, format!("  [… {}]", wording::counted(more, "more test")))
        });
        count.into_iter().chain([Wanted::Head(place, line)])
    });
    pieces.collect()
}

/// Takes from whichever queue has had the least of its share. Lines that say nothing new wait until all else is shown.
fn share(
    mut queues: Vec<(f64, VecDeque<Wanted>)>,
    lines: &BTreeMap<usize, String>,
    keys: &HashSet<usize>,
    bytes: usize,
) -> Vec<Piece> {
    let repeats = queues.len();
    queues.push((0.0, VecDeque::new()));
    let (mut pieces, mut used, mut shown) = (Vec::new(), vec![1; queues.len()], Shown::default());
    // The sizes of pieces are too high by up to half.
    while used.iter().sum::<usize>() / 2 <= bytes.saturating_add(queues.len()) {
        let waiting = (0..queues.len()).filter(|index| !queues[*index].1.is_empty());
        let had = |index: &usize| used[*index] as f64 / queues[*index].0;
        let Some(index) = waiting.min_by(|a, b| had(a).total_cmp(&had(b))) else { break };
        let piece = match queues[index].1.pop_front() {
            Some(Wanted::Head(place, text)) => Piece::Head(place, text),
            Some(Wanted::Line(number, only_if_new)) => {
                let Some(text) = lines.get(&number).filter(|_| !shown.numbers.contains(&number))
                else {
                    continue;
                };
                if only_if_new && shown.is_nothing_new(number, lines) {
                    queues[repeats].1.push_back(Wanted::Line(number, false));
                    continue;
                }
                shown.add(number, text);
                let is_key = keys.contains(&number);
                Piece::Line {
                    number,
                    text: fitted(text, if is_key { KEY_LINE_COLUMNS } else { LINE_COLUMNS }),
                    is_key,
                }
            }
            None => break,
        };
        used[index] += piece.bytes();
        pieces.push(piece);
    }
    pieces
}

#[derive(Default)]
struct Shown<'l> {
    numbers: HashSet<usize>,
    texts: HashSet<&'l str>,
    shapes: HashMap<String, usize>,
}

impl<'l> Shown<'l> {
    fn add(&mut self, number: usize, text: &'l str) {
        self.numbers.insert(number);
        self.texts.insert(text.trim());
        *self.shapes.entry(shape(text)).or_default() += 1;
    }

    /// A short repeat between two new lines costs hardly more than the mark of its absence, and a blank is new only beside one.
    fn is_nothing_new(&self, number: usize, lines: &BTreeMap<usize, String>) -> bool {
        let is_repeat = |text: &String| {
            self.texts.contains(text.trim())
                || self.shapes.get(&shape(text)).is_some_and(|it| *it >= ALIKE)
        };
        let mut neighbours = [number - 1, number + 1].into_iter();
        let text = &lines[&number];
        let is_beside_shown = neighbours.clone().any(|it| self.numbers.contains(&it));
        let mut fills_a_hole = || {
            is_beside_shown
                && neighbours.all(|it| {
                    self.numbers.contains(&it)
                        || lines.get(&it).is_none_or(|it| it.is_empty() || !is_repeat(it))
                })
        };
        match text.is_empty() {
            true => !is_beside_shown,
            false => is_repeat(text) && !(text.len() <= SHORT_LINE && fills_a_hole()),
        }
    }
}

/// The words that have letters and no digit. Those of a progress meter stay the same.
fn shape(text: &str) -> String {
    let is_steady =
        |word: &&str| word.contains(char::is_alphabetic) && !word.contains(char::is_numeric);
    Some(text.split(' ').filter(is_steady).collect::<String>())
        .filter(|it| it.len() > 3)
        .unwrap_or_else(|| text.to_owned())
}
