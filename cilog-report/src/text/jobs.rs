//! Many jobs: their failures by signature, then a row each, the failed ones first.

use super::{BOLD, DIM, excerpt, style};
use crate::builds::file_name;
use crate::digest::{Digest, Failure, JobRow, MOST_FAILURES};
use crate::untrusted::{self, fitted, inert, padded};
use crate::wording;

/// This many of the most frequent failures are shown with their excerpts.
const EXCERPTS: usize = 3;
const MOST_ROWS: usize = 40;

pub(super) fn table(digest: &Digest, width: usize) -> Vec<String> {
    let mut lines = vec![format!("{BOLD}{}{BOLD:#}", digest.totals())];
    for (rank, failure) in digest.failures().enumerate() {
        lines.extend(heading(&failure, width));
        if rank < EXCERPTS && failure.cause.excerpt.len() > 1 {
            lines.extend(excerpt(failure.cause, width));
        }
    }
    if let Some(hidden @ 1..) = digest.failure_count().checked_sub(MOST_FAILURES) {
        lines.extend([
            String::new(),
            format!("and {}; --json has each job's", wording::counted(hidden, "more failure")),
        ]);
    }
    let rows = digest.rows_by_outcome();
    lines.push(String::new());
    lines.extend(job_rows(&rows[..rows.len().min(MOST_ROWS)], width));
    if let Some(hidden @ 1..) = rows.len().checked_sub(MOST_ROWS) {
        lines.push(format!("and {}; --json has each", wording::counted(hidden, "more job")));
    }
    let mut elsewhere = rows.iter().filter_map(|row| {
        let doubt = row.doubt.as_ref().map(|mark| format!("passed, but marks an error on {mark}"));
        let remark = row
            .see
            .as_ref()
            .map(|see| format!("see {see}"))
            .or(doubt)
            .or_else(|| Some(format!("flaky: {}", row.flaky_tests.as_ref()?)))?;
        Some(format!("Job {}: {}", fitted(row.title(), width), inert(&remark)))
    });
    lines.extend(elsewhere.by_ref().take(MOST_FAILURES));
    lines.extend(
        Some(elsewhere.count())
            .filter(|more| *more > 0)
            .map(|more| format!("and {more} more; --json has each job's")),
    );

    lines
}

fn job_rows(rows: &[&JobRow], width: usize) -> Vec<String> {
    let verdicts = rows.iter().map(|row| wording::verdict(row.outcome).len()).max().unwrap_or(0);
    let room = width.saturating_sub(verdicts + 13);
    let titles = rows
        .iter()
        .map(|row| untrusted::width(&inert(row.title())))
        .max()
        .unwrap_or(0)
        .min(room / 2);
    let has_one_source = rows.iter().all(|row| row.source == rows[0].source);
    let mut lines = Vec::new();
    for row in rows {
        let (look, took) =
            (style(row.outcome), row.seconds.map_or_else(|| "-".to_owned(), wording::duration));
        let source = (!has_one_source && row.source != row.title()).then(|| file_name(&row.source));
        // The file comes last, since the end may be cut.
        let more: Vec<String> =
            row.failed_step.iter().cloned().chain(source.map(|it| format!("({it})"))).collect();
        let title = if row.title() == row.source && untrusted::width(row.title()) > titles {
            file_name(row.title())
        } else {
            row.title()
        };
        let (verdict, title, more) = (
            wording::verdict(row.outcome),
            padded(title, titles),
            fitted(&more.join(" "), room - titles),
        );
        lines.push(format!("{look}{verdict:verdicts$}{look:#}  {took:>7}  {title}  {more}"));
    }
    lines
}

fn heading(failure: &Failure<'_>, width: usize) -> Vec<String> {
    let count = wording::counted(failure.count, "job");
    let text = fitted(failure.cause.text.trim(), 2 * width - count.len() - 2);
    let places = failure.places.iter().map(|place| format!("{DIM}  in {}{DIM:#}", inert(place)));
    let origin = wording::tool_and_test(failure.cause).join(", ");
    let origin =
        if origin.is_empty() { origin } else { format!(" ({})", fitted(&origin, 2 * width)) };
    [String::new(), format!("{BOLD}{count}{BOLD:#}{origin}: {text}")]
        .into_iter()
        .chain(places)
        .collect()
}
