//! A job's steps as bars along its time.

use cilog_core::{Outcome, Summary};

use super::{BOLD, DIM, style};
use crate::model::timeline::{Row, Timeline};
use crate::untrusted::{self, fitted, inert, padded};
use crate::wording;

/// With less, the names need it all.
const ROOM_FOR_BARS: usize = 18;
const SHORTEST_NAME: usize = 14;
const TIME_COLUMNS: usize = 7;

pub(super) fn draw(job: &Summary, shows_all: bool, width: usize) -> Vec<String> {
    let Timeline { rows, hidden, silence } = Timeline::for_people(job, shows_all);
    let mut lines = Vec::new();
    if !rows.is_empty() {
        lines.extend([String::new(), format!("{BOLD}Steps{BOLD:#}:")]);
        lines.extend(draw_rows(&rows, job.seconds, width));
    }
    if let Some(hidden) = hidden {
        let start = if rows.is_empty() { "The job has" } else { "  and" };
        lines.push(format!("{DIM}{start} {hidden}; --all-steps lists them{DIM:#}"));
    }
    if let Some((silence, step)) = silence {
        let step =
            step.map(|step| format!(", in {}", fitted(&step, width / 2))).unwrap_or_default();
        lines.push(format!("Longest silence: {silence}{step}"));
    }
    lines
}

fn draw_rows(rows: &[Row<'_>], job_seconds: Option<f64>, width: usize) -> Vec<String> {
    let name = |row: &Row<'_>| "  ".repeat(row.depth) + &row.label;
    let remark_columns = rows.iter().map(|row| row.remark.len()).max().unwrap_or(0);
    let room = width.saturating_sub(TIME_COLUMNS + remark_columns + 6);
    let longest = rows.iter().map(|row| untrusted::width(&inert(&name(row)))).max().unwrap_or(0);
    let has_bars = room >= ROOM_FOR_BARS && rows.iter().any(|row| row.step.seconds.is_some());
    let name_columns = longest.min(if has_bars { (room * 3 / 5).max(SHORTEST_NAME) } else { room });
    let bar_columns = if has_bars { room - name_columns } else { 0 };

    let mut lines = Vec::new();
    for row in rows {
        let bar = match (row.step.seconds, job_seconds) {
            (Some(took), Some(total)) => bar(row.start, took, total, bar_columns),
            _ => String::new(),
        };
        let look = match row.step.outcome {
            Outcome::Success | Outcome::Unknown if row.is_slowest => BOLD,
            Outcome::Success | Outcome::Unknown | Outcome::Skipped => anstyle::Style::new(),
            failed => style(failed).bold(),
        };
        let took = row.step.seconds.map_or("-".to_owned(), wording::duration);
        let line = format!(
            "{took:>TIME_COLUMNS$}  {}  {bar:bar_columns$}  {}",
            padded(&name(row), name_columns),
            row.remark
        );
        lines.push(format!("{look}{}{look:#}", line.trim_end()));
    }
    lines
}

/// A step too short for half a column is a thin mark.
fn bar(start: f64, took: f64, total: f64, columns: usize) -> String {
    let Some(last) = columns.checked_sub(1) else { return String::new() };
    let scale = if total > 0.0 { columns as f64 / total } else { 0.0 };
    let first = ((start * scale).round() as usize).min(last);
    let end = (((start + took) * scale).round() as usize).min(columns);
    let mark = if took * scale < 0.5 {
        "▏".to_owned()
    } else {
        "█".repeat(end.saturating_sub(first).max(1))
    };
    " ".repeat(first) + &mark
}
