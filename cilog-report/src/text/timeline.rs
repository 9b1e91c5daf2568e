//! A job's steps as bars along its time.

use cilog_core::{Outcome, Summary};

use super::{BOLD, DIM, style};
use crate::untrusted::{self, inert, padded};
use crate::wording::{self, Row};

const MOST_STEPS: usize = 25;
/// With less, the names need it all.
const ROOM_FOR_BARS: usize = 18;
const SHORTEST_NAME: usize = 14;
const TIME_COLUMNS: usize = 7;

pub(super) fn draw(job: &Summary, width: usize) -> Vec<String> {
    let rows = wording::rows(job, MOST_STEPS);
    if rows.is_empty() {
        return Vec::new();
    }
    let name = |row: &Row<'_>| {
        format!("{}{}", "  ".repeat(row.step.depth.min(4)), wording::label(row.step))
    };
    let remarks = rows.iter().map(|row| row.remark().len()).max().unwrap_or(0);
    let room = width.saturating_sub(TIME_COLUMNS + remarks + 6);
    let longest = rows.iter().map(|row| untrusted::width(&inert(&name(row)))).max().unwrap_or(0);
    let has_bars = room >= ROOM_FOR_BARS && rows.iter().any(|row| row.step.seconds.is_some());
    let names = longest.min(if has_bars { (room * 3 / 5).max(SHORTEST_NAME) } else { room });
    let bars = if has_bars { room - names } else { 0 };

    let mut lines = vec![String::new(), format!("{BOLD}Steps{BOLD:#}:")];
    // Without dates, steps are taken to follow each other.
    let mut elapsed = 0.0;
    for row in &rows {
        let (step, remark) = (row.step, row.remark());
        let start = wording::offset(job, step).unwrap_or(elapsed);
        elapsed = start + step.seconds.unwrap_or(0.0);
        let bar = step
            .seconds
            .zip(job.seconds)
            .map(|(took, total)| bar(start, took, total, bars))
            .unwrap_or_default();
        let look = match step.outcome {
            Outcome::Success | Outcome::Unknown if row.is_slowest => BOLD,
            Outcome::Success | Outcome::Unknown | Outcome::Skipped => anstyle::Style::new(),
            failed => style(failed).bold(),
        };
        let took = step.seconds.map_or_else(|| "-".to_owned(), wording::duration);
        let line =
            format!("{took:>TIME_COLUMNS$}  {}  {bar:bars$}  {remark}", padded(&name(row), names));
        lines.push(format!("{look}{}{look:#}", line.trim_end()));
    }
    lines.extend((job.steps.len() > rows.len()).then(|| {
        format!("{DIM}  and {}; --json lists them{DIM:#}", wording::hidden_steps(job, &rows))
    }));
    lines
}

/// A step too short for half a column is a thin mark.
fn bar(start: f64, took: f64, total: f64, columns: usize) -> String {
    let scale = if total > 0.0 { columns as f64 / total } else { 0.0 };
    let Some(last) = columns.checked_sub(1) else { return String::new() };
    let first = ((start * scale).round() as usize).min(last);
    let length = (((start + took) * scale).round() as usize).min(columns).saturating_sub(first);
    " ".repeat(first)
        + &if took * scale < 0.5 { "▏".to_owned() } else { "█".repeat(length.max(1)) }
}
