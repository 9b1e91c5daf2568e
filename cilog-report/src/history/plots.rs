//! The page's charts. Bars and cells are boxes, so that they fit any width, and each says its values in words too.

use std::collections::BTreeMap;

use cilog_core::{Outcome, Timestamp};
use maud::{Markup, html};

use super::Run;
use super::flaky::{FlakyTest, RunResult};
use super::trend::SlowerStep;
use super::words::minute;
use crate::wording::{counted, duration};

const BARS: i128 = 48;
const HOUR: i128 = 3_600_000_000_000;
const PERIODS: [(i128, &str); 5] = [
    (HOUR, "hour"),
    (24 * HOUR, "day"),
    (168 * HOUR, "week"),
    (720 * HOUR, "30 days"),
    (8760 * HOUR, "year"),
];
const POINTS: usize = 400;

/// Failures are at the bottom of a bar, where they can be compared.
fn group(run: &Run) -> (u8, String) {
    match (run.outcome, run.category) {
        (Outcome::Success, _) => (3, "passed".to_owned()),
        (Outcome::Skipped | Outcome::Unknown, _) => (2, "no-verdict".to_owned()),
        (Outcome::Cancelled, _) => (1, "cancelled".to_owned()),
        (_, category) => (0, category.map_or("other".to_owned(), |category| category.to_string())),
    }
}

fn legend<'w>(classes: impl IntoIterator<Item = (&'w str, String)>) -> Markup {
    html! { p.legend { @for (class, words) in classes { span { i class=(class) {} (words) } } } }
}

pub(super) fn outcomes(runs: &[Run]) -> Markup {
    let times = || runs.iter().filter_map(|run| run.started);
    let Some((first, last)) = times().min().zip(times().max()) else { return html! {} };
    let span = last.unix_nanos() - first.unix_nanos();
    let (period, unit) = PERIODS
        .into_iter()
        .find(|(period, _)| span / period < BARS)
        .unwrap_or((span / BARS + 1, "bar"));
    let index = |time: Timestamp| time.unix_nanos().div_euclid(period);
    let (mut bars, mut totals) =
        (vec![BTreeMap::new(); (index(last) - index(first)) as usize + 1], BTreeMap::new());
    for (run, started) in runs.iter().filter_map(|run| Some((run, run.started?))) {
        *bars[(index(started) - index(first)) as usize].entry(group(run)).or_insert(0) += 1;
        *totals.entry(group(run)).or_insert(0) += 1;
    }
    let most: usize = bars.iter().map(|bar| bar.values().sum()).max().unwrap_or(1);
    let words = |((_, class), count): (&(u8, String), &usize)| {
        format!("{count} {}", class.replace('-', " "))
    };
    let start = |bar: usize| {
        Timestamp::from_unix_nanos((index(first) + bar as i128) * period)
            .map(minute)
            .unwrap_or_default()
    };
    html! {
        figure {
            figcaption { b { "Jobs by " (unit) } span.dim { "the highest bar has " (counted(most, "job")) } }
            div.bars role="img" aria-label="Outcomes over time; the table below has the numbers" {
                @for (index, bar) in bars.iter().enumerate() {
                    div title=(format!("{}: {}", start(index), Vec::from_iter(bar.iter().map(words)).join(", "))) {
                        @for ((_, class), count) in bar { i class=(class) style=(format!("height:{:.2}%", 100.0 * *count as f64 / most as f64)) {} }
                    }
                }
            }
            p.axis { span { (minute(first)) } span { (minute(last)) } }
            (legend(totals.iter().map(|(group, count)| (group.1.as_str(), words((group, count))))))
            details.plain {
                summary { "The numbers" }
                dl { @for (index, bar) in bars.iter().enumerate().filter(|(_, bar)| !bar.is_empty()) { dt { (start(index)) } dd { (Vec::from_iter(bar.iter().map(words)).join(", ")) } } }
            }
        }
    }
}

fn cell(result: RunResult) -> (&'static str, String) {
    let (class, words) = match result {
        RunResult::Passed => ("passed", "passed"),
        RunResult::Retried => ("retried", "passed on a retry"),
        RunResult::Failed => ("failed", "failed"),
        RunResult::Unknown => ("no-verdict", "may not have run"),
    };
    (class, words.to_owned())
}

pub(super) fn grid_legend() -> Markup {
    let cells =
        [RunResult::Failed, RunResult::Retried, RunResult::Passed, RunResult::Unknown].map(cell);
    html! { p.dim { "A cell is a run, the latest on the right." } (legend(cells)) }
}

pub(super) fn grid(test: &FlakyTest) -> Markup {
    html! {
        div.cells role="img" aria-label=(test.tally()) {
            @for (started, (class, words)) in test.runs.iter().map(|(started, result)| (started, cell(*result))) {
                i class=(class) title=(format!("{} {words}", started.map(minute).unwrap_or_default())) {}
            }
        }
    }
}

/// An outlier is drawn at the top edge, so that it does not flatten the rest.
pub(super) fn times(step: &SlowerStep) -> Markup {
    let (times, first_slow) = (&step.times, step.first_slow);
    let top = times
        .iter()
        .map(|(_, seconds)| f64::from(*seconds))
        .fold(0.0, f64::max)
        .min(2.0 * step.after_seconds);
    let x = |index: f64| format!("{:.2}%", 2.0 + 96.0 * index / (times.len() - 1) as f64);
    let y = |seconds: f64| format!("{:.2}%", 100.0 - 94.0 * (seconds / top).min(1.0));
    let (split, end) = (x(first_slow as f64 - 0.5), x((times.len() - 1) as f64));
    html! {
        p.axis { span { "0 to " (duration(top)) ", a dot a run" } }
        svg role="img" aria-label=(step.change()) {
            line.level x1=(x(0.0)) x2=(split) y1=(y(step.before_seconds)) y2=(y(step.before_seconds)) {}
            line.level x1=(split) x2=(end) y1=(y(step.after_seconds)) y2=(y(step.after_seconds)) {}
            line.split x1=(split) x2=(split) y1="0" y2="100%" {}
            @for (index, (started, seconds)) in times.iter().enumerate().step_by(times.len().div_ceil(POINTS)) {
                circle.slow[index >= first_slow] cx=(x(index as f64)) cy=(y((*seconds).into())) r="3" {
                    title { (minute(*started)) ": " (duration((*seconds).into())) }
                }
            }
        }
        p.axis { span { (minute(times[0].0)) } span { (minute(times[times.len() - 1].0)) } }
    }
}
