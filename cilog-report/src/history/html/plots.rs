//! The page's charts. Bars and cells are boxes, so that they fit any width, and each says its values in words too.

use std::collections::BTreeMap;

use cilog_core::{Outcome, Timestamp};
use maud::{Markup, html};

use crate::history::by_job::JobRow;
use crate::history::flaky::{FlakyTest, RunResult};
use crate::history::runs::Run;
use crate::history::trend::{SlowerStep, Time};
use crate::history::words::minute;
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
/// A plot of times has this many columns, and shows the quickest and the slowest run of each.
const COLUMNS: f64 = 200.0;
/// The axis ends at this many times a step's usual time, so that one run that hung does not flatten the rest.
const HEADROOM: f64 = 3.0;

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
    let times = || runs.iter().filter_map(|run| run.place.started);
    let Some((first, last)) = times().min().zip(times().max()) else { return html! {} };
    let span = last.unix_nanos() - first.unix_nanos();
    let (period, unit) = PERIODS
        .into_iter()
        .find(|(period, _)| span / period < BARS)
        .unwrap_or((span / BARS + 1, "bar"));
    let index = |time: Timestamp| time.unix_nanos().div_euclid(period);
    let (mut bars, mut totals) =
        (vec![BTreeMap::new(); (index(last) - index(first)) as usize + 1], BTreeMap::new());
    for (run, started) in runs.iter().filter_map(|run| Some((run, run.place.started?))) {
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
            figcaption { b { "Runs by " (unit) } span.dim { "the highest bar has " (counted(most, "run")) } }
            div.bars role="img" aria-label="Outcomes over time; the table below has the numbers" {
                @for bar in &bars {
                    div {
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

/// A bar for each period, as high as the share of its runs that failed.
pub(super) fn rates(job: &JobRow) -> Markup {
    html! {
        span.rates role="img" aria-label="Failures over time; its failed runs below have the numbers" {
            @for period in &job.periods {
                @match (period.runs, period.failed) {
                    (0, _) => i {},
                    (_, 0) => i.passed {},
                    (runs, failed) => i.failed style={ "height:" ((100 * failed).div_ceil(runs)) "%" } {},
                }
            }
        }
    }
}

fn class(result: RunResult) -> &'static str {
    match result {
        RunResult::Passed => "passed",
        RunResult::Retried => "retried",
        RunResult::Flaked => "failed",
        RunResult::Broken => "broken",
        RunResult::Unknown => "no-verdict",
    }
}

pub(super) fn strip_legend() -> Markup {
    let results = [
        RunResult::Flaked,
        RunResult::Retried,
        RunResult::Broken,
        RunResult::Passed,
        RunResult::Unknown,
    ];
    legend(results.map(|result| (class(result), result.words().to_owned())))
}

pub(super) fn strip(test: &FlakyTest) -> Markup {
    html! {
        div.cells role="img" aria-label=(test.tally()) { @for result in &test.strip.cells { i class=(class(*result)) {} } }
        p.axis {
            "All runs, the latest on the right. "
            @match test.strip.runs_a_cell { 1 => "A cell is a run.", count => { "A cell shows the worst of " (count) " runs." } }
        }
    }
}

/// A run that is past the axis is a triangle at its top, and the caption says how long it took.
pub(super) fn times(step: &SlowerStep) -> Markup {
    let (first, last) = (step.times[0].started, step.times[step.times.len() - 1].started);
    let seconds = || step.times.iter().map(|time| time.seconds);
    let is_past_axis = |seconds: f64| seconds > HEADROOM * step.after_seconds;
    let top =
        seconds().filter(|seconds| !is_past_axis(*seconds)).fold(step.after_seconds, f64::max);
    let past_axis = seconds().filter(|seconds| is_past_axis(*seconds)).count();

    let share = |time: Timestamp| {
        (time.unix_nanos() - first.unix_nanos()) as f64
            / (last.unix_nanos() - first.unix_nanos()).max(1) as f64
    };
    let x = |time: Timestamp| format!("{:.1}%", 2.0 + 96.0 * share(time));
    let y = |seconds: f64| format!("{:.1}%", 100.0 - 84.0 * seconds / top);
    let column = |time: &Time| (share(time.started) * COLUMNS) as usize;
    let shown = step
        .times
        .chunk_by(|one, other| column(one) == column(other))
        .flat_map(|times| extremes(times, is_past_axis));
    html! {
        p.axis {
            span { "The dots are runs of 0 to " (duration(top)) }
            @if past_axis > 0 { span { "▲ " (counted(past_axis, "run")) " took longer, up to " (duration(seconds().fold(0.0, f64::max))) } }
        }
        svg role="img" aria-label=(step.change()) {
            @if !step.is_gradual {
                line x1=(x(first)) x2=(x(step.since)) y1=(y(step.before_seconds)) y2=(y(step.before_seconds)) {}
                line x1=(x(step.since)) x2=(x(last)) y1=(y(step.after_seconds)) y2=(y(step.after_seconds)) {}
                line.split x1=(x(step.since)) x2=(x(step.since)) y1="0" y2="100%" {}
            }
            @for time in shown {
                @if is_past_axis(time.seconds) { text x=(x(time.started)) y="9%" { "▲" } }
                @else { circle.slow[time.started >= step.since] cx=(x(time.started)) cy=(y(time.seconds)) r="3" {} }
            }
        }
        p.axis { span { (minute(first)) } span { (minute(last)) } }
    }
}

/// The quickest and the slowest of some runs, and one that is past the axis. Any other choice would drop spikes.
fn extremes(times: &[Time], is_past_axis: impl Fn(f64) -> bool) -> Vec<&Time> {
    let (past, mut within): (Vec<&Time>, Vec<&Time>) =
        times.iter().partition(|time| is_past_axis(time.seconds));
    within.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
    if within.len() > 2 {
        within.drain(1..within.len() - 1);
    }
    within.extend(past.first());
    within
}
