//! The second stage: runs the tools over a job's output, and tells what they find as events.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::event::{Event, Occurrence, Sink, Source};
use super::unwrap::OutputLine;
use crate::limits::{DIAGNOSTIC_LINES, EXCERPT_LINES};
use crate::model::Weight;
use crate::runtime::Marks;
use crate::tools::{Candidates, Finding, Line, Report, Role, Signal, Tools, Window};

/// The lines that are kept behind the scan, for excerpts and last words.
const BEHIND: usize = 80;
/// The window is scanned when it has this many lines.
const BATCH: usize = 1_500 + DIAGNOSTIC_LINES + BEHIND;

#[derive(Debug, Default)]
pub(super) struct Recogniser {
    tools: Arc<Tools>,
    window: Window,
    /// The index of the first line that has not been scanned.
    next: usize,
    /// How many of the window's last lines may still prove to be no output.
    held: usize,
    /// For each line of a batch, what its clues point to.
    candidates: Vec<Candidates>,
    earlier: Earlier,
    marks: Marks,
}

/// How far the diagnostics that began on earlier lines reach, by the numbers of their last lines.
#[derive(Debug, Default)]
struct Earlier {
    /// Any tool's record, and one that no tool may look into.
    known: usize,
    ignored: usize,
    /// The lines of diagnostics that their problems show.
    shown: Vec<RangeInclusive<usize>>,
    /// The problems that the scan is inside, with their tools.
    open: Vec<(Option<&'static str>, usize)>,
    /// Up to here, the lines are one run of output.
    joined: usize,
}

impl Recogniser {
    pub(super) fn new(tools: Arc<Tools>) -> Self {
        Self { tools, ..Self::default() }
    }

    #[inline]
    pub(super) fn push(&mut self, line: OutputLine<'_>, sink: &mut Sink<'_>) {
        self.held = 0;
        self.window.push(line.number, line.segment, line.role, line.text);
        if self.window.lines.len() >= BATCH {
            self.advance(sink);
        }
    }

    /// More held lines than any script has are output.
    pub(super) fn hold(&mut self, line: OutputLine<'_>, sink: &mut Sink<'_>) {
        let before = self.window.lines.len();
        self.window.push(line.number, line.segment, line.role, line.text);
        self.held += self.window.lines.len() - before;
        if self.held >= BATCH || (self.held == 1 && before >= BATCH) {
            self.held = 1;
            self.advance(sink);
        }
    }

    pub(super) fn drop_held(&mut self) {
        self.window.truncate(self.window.lines.len() - std::mem::take(&mut self.held));
    }

    pub(super) fn finish(mut self, sink: &mut Sink<'_>) {
        let end = self.window.lines.len();
        self.scan(end, sink);
        self.last_words(end, sink);
    }

    fn advance(&mut self, sink: &mut Sink<'_>) {
        self.scan(self.window.lines.len() - DIAGNOSTIC_LINES, sink);
        self.window.forget(self.next - BEHIND);
        self.next = BEHIND;
    }

    fn scan(&mut self, end: usize, sink: &mut Sink<'_>) {
        let tools = Arc::clone(&self.tools);
        let first = self.next;
        self.window.drop_overdrawn(first);
        tools.search().run(&self.window, first..end, &mut self.candidates);
        for index in first..end {
            let line = self.window.lines[index];
            if index > 0
                && (line.segment != self.window.lines[index - 1].segment || !line.is_the_jobs())
            {
                self.last_words(index, sink);
            }
            let candidates = self.candidates[index - first];
            if !candidates.is_empty() && line.is_the_jobs() && line.number > self.earlier.ignored {
                self.run_tools(&tools, candidates, index, sink);
            }
            if line.role > Role::Continuation {
                self.marked_line(index, sink);
            }
        }
        self.next = end;
    }

    /// The weightiest problem on a line counts, and among equals that of the tool added last.
    #[inline(never)]
    fn run_tools(
        &mut self,
        tools: &Tools,
        candidates: Candidates,
        index: usize,
        sink: &mut Sink<'_>,
    ) {
        let (end, number) = (self.run_end(index), self.window.lines[index].number);
        let mut best: Option<(Weight, Vec<Finding>, usize)> = None;
        for tool in tools.among(candidates) {
            if tool.is_fallback && number <= self.earlier.known {
                break;
            }
            let marks = std::mem::take(&mut self.marks);
            let mut report =
                Report::new(self.window.text(index..end), number, candidates.rules, marks);
            (tool.read)(&mut report);
            let Report { matched, limit, findings, signals, marks, .. } = report;
            self.marks = marks;
            limit.into_iter().for_each(|limit| _ = sink(Event::Overflow { line: number, limit }));
            let Some(matched) = matched else { continue };
            let last = self
                .window
                .index_near(index, self.window.offset(index) + matched.saturating_sub(1));
            self.earlier.known = self.earlier.known.max(self.window.lines[last].number);
            signals.into_iter().for_each(|signal| self.signal(signal, index..=last, sink));
            if let Some(weight) = findings.iter().map(|it| it.weight).min()
                && best.as_ref().is_none_or(|(old, ..)| weight <= *old)
            {
                best = Some((weight, findings, last));
            }
        }
        let Some((_, findings, last)) = best.filter(|_| number > self.earlier.ignored) else {
            return;
        };
        let are_several = findings.len() > 1;
        for finding in findings {
            let own = finding.span.clone().filter(|_| are_several);
            let lines = own.map_or(index..=last, |span| {
                self.window.index_of(span.start)
                    ..=self.window.index_of(span.start.max(span.end - 1))
            });
            let is_marked =
                self.window.lines[lines.clone()].iter().any(|line| line.role == Role::Error);
            let source = if is_marked { Source::Marked } else { Source::Tool };
            self.problem(finding, source, lines, sink);
        }
    }

    /// The index after the last line that a diagnostic at `index` can have.
    fn run_end(&mut self, index: usize) -> usize {
        let number = self.window.lines[index].number;
        let mut last = index + self.earlier.joined.saturating_sub(number);
        let reach = &self.window.lines[last..self.window.lines.len().min(index + DIAGNOSTIC_LINES)];
        last += reach.windows(2).take_while(|pair| pair[0].is_followed_by(&pair[1])).count();
        self.earlier.joined = self.window.lines[last].number;
        last + 1
    }

    fn signal(&mut self, signal: Signal, lines: RangeInclusive<usize>, sink: &mut Sink<'_>) {
        let Line { number: line, segment, .. } = self.window.lines[*lines.start()];
        sink(match signal {
            Signal::Passed(test) => Event::TestPassed { test, segment },
            Signal::Retrying => Event::Retry { line, segment },
            Signal::Tolerated => Event::Tolerated { line, segment },
            Signal::Succeeded => Event::Success { line },
            Signal::Ignore => {
                self.earlier.ignored = self.window.lines[*lines.end()].number;
                return self.window.lines[lines].iter_mut().for_each(|line| line.is_noise = true);
            }
        });
    }

    /// A line that the CI system marks is a problem, unless a tool's already shows it.
    fn marked_line(&mut self, index: usize, sink: &mut Sink<'_>) {
        let line = self.window.lines[index];
        let (weight, source) = match line.role {
            Role::Reason => (Weight::Decisive, Source::Reason),
            Role::Exit => (Weight::Echo, Source::Exit),
            _ if self.earlier.shown.iter().any(|it| it.contains(&line.number)) => return,
            _ if line.number <= self.earlier.known => (Weight::Echo, Source::Marked),
            _ => (Weight::Likely, Source::Marked),
        };
        let more = self.window.lines[index + 1..]
            .iter()
            .take(EXCERPT_LINES - 1)
            .take_while(|it| it.role == Role::Continuation)
            .count();
        self.problem(Finding::new(None, weight), source, index..=index + more, sink);
    }

    fn problem(
        &mut self,
        finding: Finding,
        source: Source,
        lines: RangeInclusive<usize>,
        sink: &mut Sink<'_>,
    ) {
        let (first, last) = (self.window.lines[*lines.start()], self.window.lines[*lines.end()]);
        let open = &mut self.earlier.open;
        open.retain(|(_, end)| *end >= first.number);
        if finding.tool.is_some() && open.iter().any(|(tool, _)| *tool == finding.tool) {
            return;
        }
        let (is_nested, weight) = (!open.is_empty(), finding.weight);
        open.extend((weight < Weight::Echo).then_some((finding.tool, last.number)));
        if weight == Weight::Echo && source != Source::Exit && !is_nested {
            self.last_words(*lines.start(), sink);
            self.window.lines[lines.clone()].iter_mut().for_each(|line| line.is_noise = true);
        }
        let key = finding.key.map(|it| self.window.index_of(it)).filter(|key| lines.contains(key));
        let key = key.unwrap_or(*lines.start());
        let excerpt = self.window.excerpt(self.window.lines_to_show(lines, key, weight), key);
        let (segment, lines) = (first.segment, (first.number, last.number));
        let occurrence = Occurrence { finding, source, segment, lines, is_nested, excerpt };
        // Of a repeat, a summary has only the key line's number.
        let shown = match sink(Event::Problem(occurrence)) {
            true => excerpt.first_line.max(first.number)..=excerpt.last_line.min(last.number),
            false => excerpt.line..=excerpt.line,
        };
        self.earlier.shown.retain(|it| *it.end() >= first.number);
        self.earlier.shown.extend((weight != Weight::Warning).then_some(shown));
    }

    /// Tells the job's last words before the line at `end`, which may be all that explains a failure.
    fn last_words(&self, end: usize, sink: &mut Sink<'_>) {
        if let Some((lines, key)) = self.window.last_words(end) {
            let (excerpt, until) =
                (self.window.excerpt(lines, key), self.window.lines[end - 1].number);
            sink(Event::LastWords { excerpt, until });
        }
    }
}
