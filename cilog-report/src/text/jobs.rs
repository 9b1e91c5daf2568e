//! Many jobs: their failures by signature, then a row each, the failed ones first.

use super::{BOLD, DIM, excerpt, in_brackets, style};
use crate::builds::file_name;
use crate::digest::{JobRow, ManyJobs, Remark};
use crate::failures::Failure;
use crate::untrusted::{self, fitted, inert, padded};
use crate::wording::{self, counted};

const MOST_FAILURES: usize = 20;
/// This many of the most frequent failures are shown with their excerpts.
const MOST_EXCERPTS: usize = 3;
const MOST_ROWS: usize = 40;
const MOST_REMARKS: usize = 20;

pub(super) fn table(
    ManyJobs { outcomes, failed_tests, failures, rows, remarks }: &ManyJobs,
    width: usize,
) -> Vec<String> {
    let mut lines = vec![format!("{BOLD}{outcomes}{BOLD:#}")];
    if *failed_tests > 0 {
        lines.push(format!(
            "{} failed in all; `cilog tests` lists them",
            counted(*failed_tests, "test")
        ));
    }
    for (rank, failure) in failures.iter().take(MOST_FAILURES).enumerate() {
        lines.extend(heading(failure, width));
        if let Some(cause) = &failure.cause
            && rank < MOST_EXCERPTS
            && cause.excerpt.len() > 1
        {
            lines.extend(excerpt(cause, &failure.example.source, width));
        }
    }
    if failures.len() > MOST_FAILURES {
        lines.push(String::new());
        lines.push(format!(
            "and {}; --json has each job's",
            counted(failures.len() - MOST_FAILURES, "more failure")
        ));
    }
    lines.push(String::new());
    lines.extend(job_rows(&rows[..rows.len().min(MOST_ROWS)], width));
    if outcomes.jobs() > MOST_ROWS {
        lines.push(format!(
            "and {}; --json has each",
            counted(outcomes.jobs() - MOST_ROWS, "more job")
        ));
    }
    lines.extend(remark_lines(rows, width).into_iter().take(MOST_REMARKS));
    if *remarks > MOST_REMARKS {
        lines.push(format!("and {} more; --json has each job's", remarks - MOST_REMARKS));
    }
    lines
}

fn heading(failure: &Failure, width: usize) -> Vec<String> {
    let count = counted(failure.count, "job");
    let text = fitted(&failure.text, 2 * width - count.len() - 2);
    let origin = in_brackets(&failure.tool_and_test(), 2 * width);
    let mut lines = vec![String::new(), format!("{BOLD}{count}{BOLD:#}{origin}: {text}")];
    for place in &failure.places {
        lines.push(format!("{DIM}  in {}{DIM:#}", inert(place)));
    }
    lines
}

fn job_rows(rows: &[JobRow], width: usize) -> Vec<String> {
    /// The time, and the gaps between the columns.
    const FIXED_COLUMNS: usize = 13;
    let verdict_columns = rows.iter().map(|row| row.state.len()).max().unwrap_or(0);
    let room = width.saturating_sub(verdict_columns + FIXED_COLUMNS);
    let longest_title =
        rows.iter().map(|row| untrusted::width(&inert(row.title()))).max().unwrap_or(0);
    let title_columns = longest_title.min(room / 2);
    let has_one_source = rows.iter().all(|row| row.source == rows[0].source);
    let mut lines = Vec::new();
    for row in rows {
        let mut title = row.title();
        // The file comes last, since the end may be cut.
        let mut rest = Vec::from_iter(row.failed_step.clone());
        if title != row.source && !has_one_source {
            rest.push(format!("({})", file_name(&row.source)));
        } else if title == row.source && untrusted::width(title) > title_columns {
            title = file_name(title);
        }
        let (look, verdict) = (style(row.outcome), row.state);
        let took = row.seconds.map_or("-".to_owned(), wording::duration);
        let (title, rest) =
            (padded(title, title_columns), fitted(&rest.join(" "), room - title_columns));
        lines.push(format!("{look}{verdict:verdict_columns$}{look:#}  {took:>7}  {title}  {rest}"));
    }
    lines
}

fn remark_lines(rows: &[JobRow], width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for row in rows {
        let remark = match &row.remark {
            Some(Remark::See(place)) => format!("see {place}"),
            Some(Remark::Doubt(mark)) => format!("passed, but marks an error on {mark}"),
            Some(Remark::FlakyTests(tests)) => format!("flaky: {tests}"),
            None => continue,
        };
        lines.push(format!("Job {}: {}", fitted(row.title(), width), inert(&remark)));
    }
    lines
}
