//! Tries the tools on a run of lines. The costly guesses come last, and only where they are still needed:
//!
//! 1. Each tool reads the lines that have its clues.
//! 2. Where a line still hints at trouble, a prefix is guessed, and the tools read what is behind it.
//! 3. The fallbacks read what is left.

use std::ops::Range;

use super::long_lines;
use super::streams::{Position, Streams};
use crate::event::EventKind;
use crate::limits::{Limit, TEXT_BYTES};
use crate::model::Weight;
use crate::output::Block;
use crate::runtime::Marks;
use crate::tools::{Candidates, Reading, Statements, Tools};
use cilog_meaning::TestVerdict;

/// Some lines that one tool has matched.
#[derive(Debug, Clone)]
pub(super) struct Diagnostic {
    /// The index of its first line in the block.
    pub(super) line: usize,
    pub(super) stream: u32,
    pub(super) rows: Range<usize>,
    pub(super) tool: usize,
    pub(super) reading: Reading,
    /// False if all that it says is what any program's line might seem to say, such as `- a` for a skipped test.
    pub(super) takes_its_lines: bool,
    /// For a fallback on a very long line, where in that it has matched.
    pub(super) column: Option<usize>,
    /// Its part of the [`Statements`].
    pub(super) findings: Range<usize>,
    pub(super) events: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LineState {
    Free,
    /// A tool has read it as a test's result, and found no problem in it. So it has no prefix that needs guessing.
    Result,
    /// A diagnostic has it. Other tools may still find one inside that, but no fallback does.
    Taken,
    Ignored,
}

pub(super) struct Diagnostics<'b> {
    pub(super) block: &'b Block,
    pub(super) tools: &'b Tools,
    /// Those of the latest run, in the order of their lines.
    pub(super) found: Vec<Diagnostic>,
    pub(super) statements: Statements,
    /// The lines at which a grammar gave up.
    pub(super) overflows: Vec<(usize, Limit)>,
    pub(super) states: Vec<LineState>,
    marks: Marks,
}

impl<'b> Diagnostics<'b> {
    pub(super) fn new(block: &'b Block, tools: &'b Tools) -> Self {
        let (found, statements, overflows, marks) = Default::default();
        let states = vec![LineState::Free; block.lines.len()];
        Self { block, tools, found, statements, overflows, states, marks }
    }

    /// Forgets the last run's diagnostics, and finds those of these lines.
    pub(super) fn find(&mut self, run: Range<usize>, streams: &mut Streams<'_>) {
        self.found.clear();
        self.statements.findings.clear();
        self.statements.events.clear();
        if !self.block.lines[run.start].is_from_program() {
            return;
        }
        let search = self.tools.search();
        let mut troubled_lines = Vec::new();
        for line in run.start..run.end.min(self.block.own.end) {
            let position = streams.innermost(line);
            let mut candidates = streams.row(position).candidates;
            let mut outer = position;
            while let Some(next) = streams.outer(outer) {
                candidates |= streams.row(next).candidates;
                outer = next;
            }
            if candidates.is_empty() || self.states[line] == LineState::Ignored {
                continue;
            }
            let first_finding = self.statements.findings.len();
            for tool in search.tools_among(candidates) {
                self.try_from_innermost(tool, position, streams);
            }
            let has_problem = self.statements.findings.len() > first_finding;
            if search.has_fallback(candidates)
                && (has_problem || self.states[line] == LineState::Free)
            {
                troubled_lines.push(line);
            }
        }
        let guesses = self.guess_prefixes(&troubled_lines, streams);
        for (line, guess) in troubled_lines.into_iter().zip(guesses) {
            self.try_fallbacks(line, guess, streams);
        }
        self.found.sort_by_key(|diagnostic| diagnostic.line);
    }

    /// Tries a line without its prefixes, and then with those that may not be a wrapper's after all.
    fn try_from_innermost(&mut self, tool: usize, innermost: Position, streams: &Streams<'_>) {
        let mut position = Some(innermost);
        while let Some(current) = position {
            if let Some(diagnostic) = self.read(tool, current, streams) {
                return self.keep(diagnostic, streams);
            }
            position = streams.outer(current);
        }
    }

    /// The first fallback that matches has the line.
    ///
    /// Behind a guessed prefix, a fallback must find a file. Else `ERROR disk full` on three lines would lose its `ERROR`.
    fn try_fallbacks(&mut self, line: usize, guess: Option<Position>, streams: &Streams<'_>) {
        let position = streams.innermost(line);
        let mut candidates = streams.row(position).candidates;
        if let Some(guess) = guess {
            candidates |= streams.row(guess).candidates;
        }
        for tool in self.tools.search().fallbacks_among(candidates) {
            if self.states[line] != LineState::Free {
                return;
            }
            if streams.get(position.stream).line(position.row as usize).len() > TEXT_BYTES {
                self.try_on_long_line(tool, position, streams);
                continue;
            }
            let behind_guess = guess.and_then(|guess| self.read(tool, guess, streams));
            let with_file = behind_guess.filter(|diagnostic| {
                let mut findings =
                    self.statements.findings[diagnostic.findings.clone()].iter().flatten();
                findings.any(|finding| finding.file.is_some())
            });
            if let Some(diagnostic) = with_file.or_else(|| self.read(tool, position, streams)) {
                self.keep(diagnostic, streams);
            }
        }
    }

    /// Reads the line's start, and then the parts around the fallback's clues.
    ///
    /// Those later parts are mostly data. So a label such as `error:` there is only `Possible`, and a mere `cannot` is nothing.
    #[cold]
    fn try_on_long_line(&mut self, tool: usize, position: Position, streams: &Streams<'_>) {
        let line = streams.get(position.stream).line(position.row as usize);
        for part in long_lines::parts(line, &self.tools.search().offsets_of_clues(tool, line)) {
            let text = format!("{}\n", &line[part.clone()]);
            let Some(diagnostic) = self.read_text(tool, &text, position, streams) else { continue };
            if part.start > 0 {
                let [Some(finding)] = &mut self.statements.findings[diagnostic.findings.clone()]
                else {
                    continue;
                };
                if finding.weight > Weight::Likely {
                    continue;
                }
                finding.weight = Weight::Possible;
            }
            return self.keep(Diagnostic { column: Some(part.start), ..diagnostic }, streams);
        }
    }

    #[inline(always)]
    pub(super) fn read(
        &mut self,
        tool: usize,
        position: Position,
        streams: &Streams<'_>,
    ) -> Option<Diagnostic> {
        self.read_text(
            tool,
            streams.get(position.stream).text_from(position.row as usize),
            position,
            streams,
        )
    }

    #[inline(always)]
    fn read_text(
        &mut self,
        tool: usize,
        text: &str,
        position: Position,
        streams: &Streams<'_>,
    ) -> Option<Diagnostic> {
        let (stream, row) = (streams.get(position.stream), position.row as usize);
        let (line, candidates): (usize, Candidates) =
            (stream.rows[row].line as usize, stream.rows[row].candidates);
        if !candidates.has(tool) {
            return None;
        }
        let (first_finding, first_event) =
            (self.statements.findings.len(), self.statements.events.len());
        let reading = self.tools.get(tool).read(
            text,
            candidates.rules,
            &mut self.statements,
            &mut self.marks,
        );
        if let Some(limit) = reading.limit {
            self.overflows.push((line, limit));
        }
        let last_row = stream.row_at(row, reading.length?.saturating_sub(1));
        let events = &self.statements.events[first_event..];
        let is_guess = |kind: &EventKind| matches!(kind, EventKind::Test(test) if test.program.is_none() && test.verdict == TestVerdict::Skipped);
        Some(Diagnostic {
            line,
            stream: position.stream,
            rows: row..last_row + 1,
            tool,
            reading,
            column: None,
            takes_its_lines: events.is_empty()
                || !events.iter().flatten().all(|event| is_guess(&event.kind)),
            findings: first_finding..self.statements.findings.len(),
            events: first_event..self.statements.events.len(),
        })
    }

    pub(super) fn keep(&mut self, diagnostic: Diagnostic, streams: &Streams<'_>) {
        let mut events = self.statements.events[diagnostic.events.clone()].iter().flatten();
        let is_result = diagnostic.findings.is_empty()
            && events.any(|event| matches!(event.kind, EventKind::Test(_)));
        let state = match diagnostic {
            Diagnostic { reading: Reading { is_ignored: true, .. }, .. } => LineState::Ignored,
            Diagnostic { takes_its_lines: true, .. } if is_result => LineState::Result,
            Diagnostic { takes_its_lines: true, .. } => LineState::Taken,
            _ => LineState::Free,
        };
        for row in &streams.get(diagnostic.stream).rows[diagnostic.rows.clone()] {
            let known = &mut self.states[row.line as usize];
            *known = state.max(*known);
        }
        self.found.push(diagnostic);
    }
}
