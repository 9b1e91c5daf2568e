//! One problem of one step, with its repeats.
//!
//! A tool reports a `Finding`. With its lines that is an `Occurrence`, and all equal occurrences of a step are one `Found`.
//! A summary shows that as a `Problem`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::folders::Folders;
use crate::event::{Excerpt, Finding, Source};
use crate::model::{Problem, Unstored, Weight};
use crate::view::BlockView;

/// Its lines are numbers in the log.
#[derive(Debug, Clone)]
pub(crate) struct Found {
    pub(crate) finding: Finding,
    pub(crate) source: Source,
    /// The key line of its first occurrence, and that line's text.
    pub(crate) line: usize,
    pub(super) text: String,
    pub(super) stream: Option<String>,
    /// As [`Runner::stream`](crate::event::Runner::stream).
    pub(super) stream_id: u64,
    pub(super) excerpt_lines: RangeInclusive<usize>,
    /// Still one text, since most problems are dropped before a summary shows them.
    pub(super) excerpt: String,
    /// As [`Problem::lines_cut`].
    pub(super) lines_cut: usize,
    pub(crate) repeats: Vec<usize>,
    /// Equal for the repeats of a problem within a job.
    pub(crate) identity: u64,
    /// Equal for the problems of one step. It is no index among the steps.
    pub(crate) step: u32,
    /// As [`Line::stream`](crate::output::Line::stream).
    pub(crate) step_stream: u32,
    /// Equal for the latest occurrences of problems that one command of a step has printed.
    pub(crate) command: usize,
    /// The first line of its first occurrence.
    pub(super) first_start: usize,
    /// The first and the last line of its latest occurrence.
    pub(crate) latest_start: usize,
    pub(crate) latest_end: usize,
    /// Whether it is inside another tool's diagnostic.
    pub(crate) is_nested: bool,
    /// Whether something after its latest occurrence shows that the job did not fail of it: a pass, a retry, a `|| true`.
    pub(crate) is_cleared: bool,
    /// The line of the `|| true` or the like that has cleared it.
    pub(super) tolerated_at: Option<usize>,
    /// Where programs were working when it was printed.
    pub(super) folders: Option<Arc<Folders>>,
}

impl Found {
    /// As a problem whose only line is its key line.
    pub(super) fn new(
        finding: Finding,
        excerpt: &Excerpt,
        identity: u64,
        view: BlockView<'_>,
    ) -> Self {
        let line = view.number(excerpt.key.line);
        Self {
            finding,
            source: Source::Tool,
            line,
            text: view.key_text(excerpt.key).into_owned(),
            stream: view.stream_name(excerpt.key).map(|name| view.secrets.kept(name)),
            stream_id: 0,
            excerpt_lines: view.numbers(&excerpt.lines),
            excerpt: view.excerpt_text(&excerpt.lines, excerpt.key),
            lines_cut: 0,
            repeats: Vec::new(),
            identity,
            step: view.block.lines[excerpt.key.line].step,
            step_stream: view.block.lines[excerpt.key.line].stream,
            command: 0,
            first_start: line,
            latest_start: line,
            latest_end: line,
            is_nested: false,
            is_cleared: false,
            tolerated_at: None,
            folders: None,
        }
    }

    pub(crate) fn weight(&self) -> Weight {
        self.finding.weight
    }

    pub(crate) fn test(&self) -> Option<&str> {
        self.finding.test.as_deref()
    }

    /// A retry or a pass in one stream says nothing of another stream's errors, and none undoes the CI system's reason.
    pub(super) fn can_be_cleared_from(&self, stream: u64) -> bool {
        self.source != Source::Reason
            && (self.stream_id == stream || self.stream_id == 0 || stream == 0)
    }

    /// Whether it can explain a failure at `line`. A script may let tests fail only so that a report of them fails the job:
    ///
    /// ```text
    /// FAILED test_oven.py::test_bakes      <- still the cause
    /// + true
    /// [Pipeline] junit
    /// ```
    pub(crate) fn counts_at(&self, line: usize) -> bool {
        let ends_script = |tolerated_at: usize| tolerated_at + 1 >= line;
        !self.is_cleared || (self.test().is_some() && self.tolerated_at.is_some_and(ends_script))
    }

    /// False if a step that runs beside this stream's has printed it.
    pub(crate) fn may_be_in(&self, stream: u32) -> bool {
        stream == 0 || self.step_stream == 0 || self.step_stream == stream
    }

    /// False for a line that a fallback has found, or that the CI system marks.
    pub(crate) fn has_known_program(&self) -> bool {
        self.finding.program.is_some()
    }

    pub(crate) fn is_shown_as(&self, problem: &Problem) -> bool {
        self.line == problem.line
            && self.finding.program == problem.tool.as_deref()
            && self.text == problem.text
    }

    /// It has no path, basis or signature yet.
    pub(super) fn to_problem(&self) -> Problem {
        let finding = &self.finding;
        Problem {
            line: self.line,
            text: self.text.clone(),
            first_line: *self.excerpt_lines.start(),
            last_line: *self.excerpt_lines.end(),
            excerpt: self
                .excerpt
                .split_terminator('\n')
                .map(|line| line.trim_end().to_owned())
                .collect(),
            tool: finding.program.map(str::to_owned),
            test: finding.test.clone(),
            file: finding.file.clone(),
            path: None,
            file_line: finding.file_line,
            column: finding.column,
            code: finding.code.clone(),
            stream: self.stream.clone(),
            category: finding.category,
            weight: Some(finding.weight),
            signature: String::new(),
            repeats: self.repeats.clone(),
            basis: Unstored(None),
            lines_cut: Unstored(self.lines_cut),
        }
    }
}
