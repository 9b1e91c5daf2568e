//! Turns diagnostics, and the lines that the CI system marks, into events.

use std::collections::HashMap;
use std::ops::Range;

use cilog_meaning::TestVerdict;
use foldhash::fast::FixedState;

use super::diagnostics::{Diagnostic, Diagnostics};
use super::notes::Notes;
use super::streams::{Row, Stream, Streams};
use crate::event::{
    Event, EventKind, Events, Excerpt, Finding, KeyLine, LinePrefix, Occurrence, Runner, Source,
    Texts,
};
use crate::limits::{EXCERPT_LINES, TEXT_BYTES};
use crate::model::Weight;
use crate::output::{Block, Role};
use crate::tools::{ReportedEvent, Statements, Tools};

/// A problem whose diagnostic the current line may still be in.
struct OpenProblem {
    program: Option<&'static str>,
    stream: u64,
    last_line: usize,
}

pub(super) struct EventWriter<'b> {
    block: &'b Block,
    tools: &'b Tools,
    events: Vec<Event>,
    notes: Notes<'b>,
    open_problems: Vec<OpenProblem>,
    /// For each runner, the line of its latest nested test or suite. A heading is sought back to there.
    last_tests: HashMap<Runner, usize, FixedState>,
    /// Whether the current line is one of the block's own. The lines before those are read only for their notes.
    is_own: bool,
}

impl<'b> EventWriter<'b> {
    pub(super) fn new(block: &'b Block, tools: &'b Tools) -> Self {
        let (events, open_problems, last_tests) = Default::default();
        let notes = Notes::new(block);
        Self { block, tools, events, notes, open_problems, last_tests, is_own: false }
    }

    pub(super) fn finish(mut self, texts: Texts) -> Events {
        if self.block.is_last {
            self.is_own = true;
            self.write_last_words(self.block.lines.len());
        }
        let last_message = self.notes.last_message_before(self.block.own.end);
        Events { list: self.events, texts, last_message }
    }

    fn push(&mut self, line: usize, runner: Runner, kind: EventKind) {
        if self.is_own {
            self.events.push(Event { line, runner, kind });
        }
    }

    pub(super) fn write_run(
        &mut self,
        run: Range<usize>,
        streams: &Streams<'_>,
        diagnostics: &mut Diagnostics<'_>,
    ) {
        let Diagnostics { found, statements, overflows, .. } = diagnostics;
        let lines = &self.block.lines;
        self.is_own = self.block.own.contains(&run.start);
        let begins_step = run.start > 0 && lines[run.start - 1].step != lines[run.start].step;
        if begins_step || !lines[run.start].is_from_program() {
            self.write_last_words(run.start);
        }
        self.events.reserve(statements.events.len() + statements.findings.len());
        let mut found = &found[..];
        for line in run.start..run.end.min(self.block.own.end) {
            self.is_own = line >= self.block.own.start;
            let position = streams.innermost(line);
            if position.stream != 0 {
                self.notes[line].prefix = streams.row(position).prefix;
            }
            let count = found.iter().take_while(|diagnostic| diagnostic.line == line).count();
            if count > 0 {
                self.write_line(&found[..count], streams, statements);
                found = &found[count..];
            }
            if self.block.lines[line].role > Role::Continuation {
                self.write_marked_line(line);
            }
        }
        for (line, limit) in overflows.drain(..) {
            self.is_own = self.block.own.contains(&line);
            self.push(line, Runner::default(), EventKind::Overflow(limit));
        }
    }

    /// `Weight` sorts the weightiest first. Of the tools that have read one line, the one with the weightiest problem reports it. Among equals that is the last.
    fn write_line(
        &mut self,
        diagnostics: &[Diagnostic],
        streams: &Streams<'_>,
        statements: &mut Statements,
    ) {
        let note = self.notes[diagnostics[0].line];
        if note.is_ignored {
            return;
        }
        let weight = |diagnostic: &Diagnostic| {
            let findings = statements.findings[diagnostic.findings.clone()].iter().flatten();
            findings.map(|finding| finding.weight).min()
        };
        let mut best: Option<(Weight, usize)> = None;
        for (index, diagnostic) in diagnostics.iter().enumerate() {
            if let Some(weight) = weight(diagnostic)
                && best.is_none_or(|(best, _)| weight <= best)
            {
                best = Some((weight, index));
            }
        }
        let best = best.map(|(_, index)| index);
        for (index, diagnostic) in diagnostics.iter().enumerate() {
            if Some(index) != best {
                let without_problems = Diagnostic { findings: 0..0, ..diagnostic.clone() };
                self.write_diagnostic(without_problems, note.is_taken, streams, statements);
            }
        }
        if let Some(best) = best {
            self.write_diagnostic(diagnostics[best].clone(), note.is_taken, streams, statements);
        }
    }

    /// Writes the diagnostic's events. If it `is_inside` another, its results are left out: those are some test's own output.
    fn write_diagnostic(
        &mut self,
        mut diagnostic: Diagnostic,
        is_inside: bool,
        streams: &Streams<'_>,
        statements: &mut Statements,
    ) {
        let stream = streams.get(diagnostic.stream);
        let rows = &stream.rows[diagnostic.rows.clone()];
        let runner = Runner { stream: stream.id, tool: diagnostic.tool };
        let has_problem = !diagnostic.findings.is_empty();
        for row in rows {
            let note = &mut self.notes[row.line as usize];
            note.is_taken |= diagnostic.takes_its_lines;
            note.is_ignored |= diagnostic.reading.is_ignored;
            note.is_noise |= diagnostic.reading.is_ignored;
        }
        if self.notes[diagnostic.line].is_ignored {
            diagnostic.findings = 0..0;
        }

        let mut is_aside = diagnostic.reading.is_aside;
        for index in diagnostic.events.clone() {
            let Some(ReportedEvent { mut kind, offset, failure }) = statements.events[index].take()
            else {
                continue;
            };
            if is_about_tests(&kind) {
                is_aside |= !has_problem;
                if is_inside {
                    continue;
                }
            }
            let row = stream.row_at(diagnostic.rows.start, offset);
            let line = stream.rows[row].line as usize;
            if let EventKind::Test(test) = &mut kind {
                let is_fine = matches!(test.verdict, TestVerdict::Passed | TestVerdict::Skipped);
                is_aside &= is_fine && test.program.is_some();
                if let Some(index) = failure.filter(|index| diagnostic.findings.contains(index))
                    && let Some(finding) = statements.findings[index].take()
                {
                    test.failure = self.occurrence_in(finding, &diagnostic, stream);
                }
                if test.flags.is_nested {
                    self.write_headings(
                        stream,
                        diagnostic.rows.start,
                        test.depth as usize,
                        runner,
                        &mut statements.texts,
                    );
                    self.last_tests.insert(runner, line);
                }
            } else if let EventKind::Suite { .. } = kind {
                self.last_tests.insert(runner, line);
            }
            self.push(line, runner, kind);
        }
        if is_aside {
            for row in rows {
                self.notes[row.line as usize].is_aside = true;
            }
        }
        for index in diagnostic.findings.clone() {
            if let Some(finding) = statements.findings[index].take()
                && let Some(occurrence) = self.occurrence_in(finding, &diagnostic, stream)
            {
                self.push(*occurrence.lines.start(), runner, EventKind::Problem(occurrence));
            }
        }
    }

    /// Mocha and Jest print a suite's name as a bare line, indented by two less than what the suite holds:
    ///
    /// ```text
    ///   Oven
    ///     when cold
    ///       ✓ heats
    /// ```
    fn write_headings(
        &mut self,
        stream: &Stream<'_>,
        row: usize,
        mut depth: usize,
        runner: Runner,
        texts: &mut Texts,
    ) {
        let last_test = self.last_tests.get(&runner).copied();
        let mut headings = Vec::new();
        for above in (0..row).rev() {
            let line = stream.rows[above].line as usize;
            if depth <= 2 || Some(line) <= last_test {
                break;
            }
            let text = stream.line(above);
            let name = text.trim_start();
            if !self.notes[line].is_taken
                && !name.is_empty()
                && text.len() - name.len() + 2 == depth
            {
                depth -= 2;
                headings.push((line, EventKind::Suite { name: texts.add(name), depth }));
            }
        }
        for (line, suite) in headings.into_iter().rev() {
            self.push(line, runner, suite);
        }
    }

    /// A line that the CI system marks is a problem too. If a tool knows the line, the mark only echoes that.
    fn write_marked_line(&mut self, line: usize) {
        let (weight, source) = match self.block.lines[line].role {
            Role::Reason => (Weight::Decisive, Source::Reason),
            Role::Exit => (Weight::Echo, Source::Exit),
            _ if self.notes[line].is_taken => (Weight::Echo, Source::Mark),
            _ => (Weight::Likely, Source::Mark),
        };
        let later = self.block.lines[line + 1..].iter().take(EXCERPT_LINES - 1);
        let last = line + later.take_while(|later| later.role == Role::Continuation).count();
        let key = KeyLine { line, prefix: LinePrefix::default(), column: 0 };
        if let Some(occurrence) =
            self.occurrence(Finding::new(None, weight), source, line..=last, key, 0)
        {
            self.push(line, Runner::default(), EventKind::Problem(occurrence));
        }
    }

    fn occurrence_in(
        &mut self,
        finding: Finding,
        diagnostic: &Diagnostic,
        stream: &Stream<'_>,
    ) -> Option<Box<Occurrence>> {
        let row_at = |offset: usize| stream.row_at(diagnostic.rows.start, offset);
        // Of several problems in one diagnostic, each has only its own lines.
        let rows = match &finding.span {
            Some(span) if diagnostic.findings.len() > 1 => {
                let last_byte = span.start.max(span.end.saturating_sub(1));
                row_at(span.start)..row_at(last_byte) + 1
            }
            _ => diagnostic.rows.clone(),
        };
        let key_row =
            finding.key_offset.map(row_at).filter(|row| rows.contains(row)).unwrap_or(rows.start);
        let Row { line, prefix, .. } = stream.rows[key_row];
        let mut key = KeyLine { line: line as usize, prefix, column: 0 };
        if key_row == diagnostic.rows.start && stream.line(key_row).len() > TEXT_BYTES {
            key.column = diagnostic.column.unwrap_or_else(|| {
                self.tools.column_of_error(diagnostic.tool, stream.text_from(key_row))
            });
        }
        let lines = stream.rows[rows].iter().map(|row| row.line as usize);
        self.occurrence(finding, Source::Tool, lines, key, stream.id)
    }

    /// `None` for a problem inside one of the same program, such as the inner exception of a chained traceback.
    fn occurrence(
        &mut self,
        finding: Finding,
        source: Source,
        lines: impl DoubleEndedIterator<Item = usize> + Clone,
        key: KeyLine,
        stream: u64,
    ) -> Option<Box<Occurrence>> {
        let (first, last) = (lines.clone().next()?, lines.clone().next_back()?);
        let is_nested = self.notes[first].is_in_problem;
        self.open_problems.retain(|open| open.last_line >= first);
        let is_same_program = |open: &OpenProblem| {
            open.program == finding.program && (open.stream == stream || open.stream == 0)
        };
        if is_nested && finding.program.is_some() && self.open_problems.iter().any(is_same_program)
        {
            return None;
        }
        if finding.weight < Weight::Echo {
            self.open_problems.push(OpenProblem {
                program: finding.program,
                stream,
                last_line: last,
            });
            for line in lines {
                self.notes[line].is_in_problem = true;
            }
        } else if finding.weight == Weight::Echo && source != Source::Exit && !is_nested {
            self.write_last_words(first);
            for line in lines {
                self.notes[line].is_noise = true;
            }
        }
        let excerpt =
            Excerpt { lines: self.block.excerpt_of(first..=last, key.line, finding.weight), key };
        Some(Box::new(Occurrence { finding, source, lines: first..=last, is_nested, excerpt }))
    }

    fn write_last_words(&mut self, ending: usize) {
        let streams =
            if self.block.has_streams { &self.notes.streams_before(ending)[..] } else { &[0] };
        for stream in streams {
            if let Some(words) = self.notes.last_words_before(ending, *stream) {
                self.push(words.until, Runner::default(), EventKind::LastWords(Box::new(words)));
            }
        }
    }
}

fn is_about_tests(kind: &EventKind) -> bool {
    use EventKind::{Package, PackageEnd, RunStart, Suite, Tally, Test};
    matches!(
        kind,
        RunStart | Package { .. } | PackageEnd { .. } | Suite { .. } | Test(_) | Tally(_)
    )
}
