//! Goes through a batch of lines in the log's order, and lets each tool read those that have its clues.

mod problems;
mod signals;

use std::ops::RangeInclusive;

use super::event::{Event, Sink};
use super::unwrap::{Layer, Layers};
use crate::meaning::Verdict;
use crate::runtime::Marks;
use crate::test_runs::Names;
use crate::tools::{AnyTool, Candidates, Finding, Mention, Report, Role, Signal, Tools};

/// What the diagnostics so far have made of a line.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Notes {
    /// Some tool's match has it.
    is_known: bool,
    /// A problem has it.
    is_in_problem: bool,
    /// No tool may look into it.
    is_ignored: bool,
    /// It is an echo, or ignored.
    is_noise: bool,
    /// It is not what a job dies of.
    is_aside: bool,
}

/// What the scan keeps from batch to batch.
#[derive(Debug, Default)]
pub(super) struct Earlier {
    /// One for each of the window's lines.
    pub(super) notes: Vec<Notes>,
    /// The lines of diagnostics that their problems show.
    shown: Vec<RangeInclusive<usize>>,
    /// The tools of the problems that the scan is inside, with their streams and last lines.
    open: Vec<(Option<&'static str>, u64, usize)>,
    /// The number of the last line that is neither noise nor an aside.
    said: usize,
    segment: u32,
    names: Names,
    marks: Marks,
}

pub(super) struct Scan<'s, 'k> {
    pub(super) tools: &'s Tools,
    pub(super) layers: &'s Layers,
    pub(super) earlier: &'s mut Earlier,
    pub(super) sink: &'s mut Sink<'k>,
}

/// What one tool makes of some lines of one layer.
struct Reading<'s> {
    layer: &'s Layer,
    lines: RangeInclusive<usize>,
    /// The tool's index.
    family: usize,
    findings: Vec<Finding>,
    signals: Vec<Signal<'s>>,
}

impl Reading<'_> {
    fn last_in_log(&self) -> usize {
        self.layer.index_in_log(*self.lines.end())
    }

    /// Any program could print what only looks like a test's result.
    fn is_sure(&self) -> bool {
        let is_guess = |it: &Signal<'_>| {
            matches!(it, Signal::Test(Mention { tool: None, verdict: Verdict::Skipped, .. }))
        };
        self.signals.is_empty() || !self.signals.iter().all(is_guess)
    }
}

impl<'s> Scan<'s, '_> {
    #[inline]
    pub(super) fn line(&mut self, index: usize) {
        let window = &self.layers.log.window;
        let line = window.lines[index];
        if line.segment != self.earlier.segment || !line.is_the_jobs() {
            self.last_words(index);
        }
        if line.segment != self.earlier.segment {
            self.earlier.segment = line.segment;
            self.earlier.names.clear();
            (self.sink)(Event::Segment(line.segment));
        }
        let mut candidates = Candidates::default();
        self.layers.of(index).for_each(|(layer, index)| candidates |= layer.candidates(index));
        if !candidates.is_empty() && line.is_the_jobs() && !self.earlier.notes[index].is_ignored {
            self.run_tools(candidates, index);
        }
        if line.role > Role::Continuation {
            self.marked_line(index);
        }
        let Notes { is_noise, is_aside, .. } = self.earlier.notes[index];
        if !is_noise
            && !is_aside
            && line.is_the_jobs()
            && window.offset(index + 1) > window.offset(index) + 1
        {
            self.earlier.said = line.number;
        }
    }

    /// The weightiest problem on a line counts, and among equals that of the tool added last.
    #[inline(never)]
    fn run_tools(&mut self, candidates: Candidates, index: usize) {
        let was_known = self.earlier.notes[index].is_known;
        let mut best: Option<Reading<'s>> = None;
        for (family, tool) in self.tools.among(candidates) {
            if tool.is_fallback && self.earlier.notes[index].is_known {
                break;
            }
            let Some(mut reading) = self.read(family, tool, index, was_known) else { continue };
            self.note(reading.layer, reading.lines.clone(), |notes| {
                notes.is_known |= reading.is_sure()
            });
            let weight = |it: &Reading<'_>| it.findings.iter().map(|it| it.weight).min();
            if weight(&reading)
                .is_some_and(|new| best.as_ref().and_then(weight).is_none_or(|old| new <= old))
            {
                let Some(beaten) = best.replace(reading) else { continue };
                reading = beaten;
            }
            reading.findings.clear();
            self.tell(reading, was_known);
        }
        best.into_iter().for_each(|reading| self.tell(reading, was_known));
    }

    /// A tool's reading of a line in the innermost layer in which it has one. A guessed prefix must gain lines, or for a fallback a place.
    fn read(
        &mut self,
        family: usize,
        tool: &AnyTool,
        index: usize,
        was_known: bool,
    ) -> Option<Reading<'s>> {
        let number = self.layers.log.window.lines[index].number;
        let mut guess: Option<Reading<'s>> = None;
        for (layer, index) in
            self.layers.of(index).filter(|(layer, _)| !(layer.is_guessed && was_known))
        {
            let candidates = layer.candidates(index);
            if candidates.has(family)
                && let Some(report) = tool.read(
                    layer.text_from(index),
                    number,
                    candidates.rules,
                    &mut self.earlier.marks,
                )
            {
                let Report { matched, limit, findings, signals, .. } = report;
                limit
                    .into_iter()
                    .for_each(|limit| _ = (self.sink)(Event::Overflow { line: number, limit }));
                let is_gain = !(tool.is_fallback && layer.is_guessed)
                    || findings.iter().any(|it| it.file.is_some());
                if let Some(matched) = matched.filter(|_| is_gain) {
                    let last = layer
                        .window
                        .index_near(index, layer.window.offset(index) + matched.saturating_sub(1));
                    let reading = Reading { layer, lines: index..=last, family, findings, signals };
                    if !layer.is_guessed || tool.is_fallback {
                        return guess
                            .filter(|it| it.last_in_log() > reading.last_in_log())
                            .or(Some(reading));
                    }
                    guess = Some(reading);
                }
            }
            // A fallback would read a wrapper's words as the program's.
            if !layer.is_guessed && (tool.is_fallback || layer.origin(index).is_certain) {
                break;
            }
        }
        guess
    }

    fn note(&mut self, layer: &Layer, lines: RangeInclusive<usize>, change: impl Fn(&mut Notes)) {
        lines.for_each(|index| change(&mut self.earlier.notes[layer.index_in_log(index)]));
    }

    /// The number in the log of a layer's line.
    fn number(&self, layer: &Layer, index: usize) -> usize {
        self.layers.log.window.lines[layer.index_in_log(index)].number
    }
}
