//! Runs the tools over a job's output.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::findings::{Findings, Found, Source};
use super::report::Signal;
use super::search::Leads;
use super::window::{Line, Window};
use super::{Ending, Finding, Report, Tools, Voice, Weight, rank, signature};
use crate::Problem;
use crate::limits::{DIAGNOSTIC_LINES, EXCERPT_LINES, Limit, Overflows};

/// The lines that are kept behind the scan, for excerpts.
const BEHIND: usize = 80;
/// The window is scanned when it has this many lines.
const BATCH: usize = 1_500 + DIAGNOSTIC_LINES + BEHIND;

#[derive(Debug, Default)]
pub(crate) struct Scanner {
    tools: Arc<Tools>,
    window: Window,
    /// The index of the first line that has not been scanned.
    next: usize,
    /// For each line of a batch, what its clues point to.
    clues: Vec<Leads>,
    findings: Findings,
    /// How many of the window's last lines may still prove to be no output.
    held: usize,
    cover: Cover,
    /// What failed up to this line was forgiven, which counts once the scan is there.
    forgiven: Option<usize>,
}

/// How far earlier diagnostics reach, by the number of their last lines.
#[derive(Debug, Default)]
struct Cover {
    /// By any tool's record, and by one that no tool may look into.
    known: usize,
    ignored: usize,
    /// The lines of diagnostics that their problems show.
    shown: Vec<RangeInclusive<usize>>,
    /// The problems that the scan is inside, with their tools.
    open: Vec<(Option<&'static str>, usize)>,
    /// Up to here, the lines are one run of output.
    joined: usize,
}

impl Scanner {
    pub(crate) fn new(tools: Arc<Tools>) -> Self {
        Self { tools, ..Self::default() }
    }

    #[inline]
    pub(crate) fn push(&mut self, number: usize, stretch: u32, voice: Voice, text: &str) {
        self.held = 0;
        self.window.push(number, stretch, voice, text);
        if self.window.lines.len() >= BATCH {
            self.advance();
        }
    }

    /// Pushes output that can be dropped again, unless there is more of it than of any script.
    pub(crate) fn hold(&mut self, number: usize, stretch: u32, text: &str) {
        let before = self.window.lines.len();
        self.window.push(number, stretch, Voice::Output, text);
        self.held += self.window.lines.len() - before;
        if self.held >= BATCH || (self.held == 1 && before >= BATCH) {
            self.held = 1;
            self.advance();
        }
    }

    pub(crate) fn drop_held(&mut self) {
        self.window.truncate(self.window.lines.len() - std::mem::take(&mut self.held));
    }

    fn advance(&mut self) {
        self.scan(self.window.lines.len() - DIAGNOSTIC_LINES);
        self.window.forget(self.next - BEHIND);
        self.next = BEHIND;
    }

    pub(crate) fn forgive(&mut self, until: usize) {
        self.forgiven = Some(until);
    }

    /// The causes and the problems.
    pub(crate) fn finish(
        mut self,
        ending: &Ending,
        overflows: &mut Overflows,
    ) -> (Vec<Problem>, Vec<Problem>) {
        let end = self.window.lines.len();
        self.scan(end);
        self.lead_up(end);
        if let Some(until) = self.forgiven {
            self.findings.forgive(until);
        }
        if let Some((line, count)) = self.findings.left_out {
            overflows.add(Limit::Problems, line, count);
        }
        (rank::causes(&self.findings, ending, overflows), rank::problems(self.findings))
    }

    fn scan(&mut self, end: usize) {
        let tools = Arc::clone(&self.tools);
        let first = self.next;
        self.window.drop_overdrawn(first);
        tools.search().run(&self.window, first..end, &mut self.clues);
        for index in first..end {
            let line = self.window.lines[index];
            if index > 0
                && (line.stretch != self.window.lines[index - 1].stretch || !line.is_the_jobs())
            {
                self.lead_up(index);
            }
            let clued = self.clues[index - first];
            if !clued.is_empty() && line.is_the_jobs() && line.number > self.cover.ignored {
                self.run_tools(&tools, clued, index);
            }
            if line.voice > Voice::More {
                self.add_voiced(index);
            }
        }
        self.next = end;
    }

    /// The weightiest report about a line counts, and among equals that of the tool added last.
    #[inline(never)]
    fn run_tools(&mut self, tools: &Tools, clued: Leads, index: usize) {
        let (end, Line { number, stretch, .. }) = (self.run_end(index), self.window.lines[index]);
        let wants_passes = self.findings.last_with_failed_test == Some(stretch);
        let mut best: Option<(Finding, usize)> = None;
        for tool in tools.led_to(clued) {
            if tool.is_fallback && number <= self.cover.known {
                break;
            }
            let mut report = Report::new(self.window.text(index..end), clued.rules, wants_passes);
            (tool.read)(&mut report);
            let Report { matched: Some(matched), finding, signal, .. } = report else { continue };
            let last = self
                .window
                .index_near(index, self.window.offset(index) + matched.saturating_sub(1));
            self.cover.known = self.cover.known.max(self.window.lines[last].number);
            if let Some(signal) = signal {
                self.take_signal(signal, index..=last);
            }
            if let Some(finding) = finding
                && best.as_ref().is_none_or(|(old, _)| finding.weight <= old.weight)
            {
                best = Some((finding, last));
            }
        }
        if let Some((finding, last)) = best.filter(|_| number > self.cover.ignored) {
            let is_marked =
                self.window.lines[index..=last].iter().any(|line| line.voice == Voice::Error);
            self.add(finding, if is_marked { Source::Marked } else { Source::Tool }, index..=last);
        }
    }

    /// The index after the last line that a diagnostic at `index` can have.
    fn run_end(&mut self, index: usize) -> usize {
        let number = self.window.lines[index].number;
        let mut last = index + self.cover.joined.saturating_sub(number);
        let reach = &self.window.lines[last..self.window.lines.len().min(index + DIAGNOSTIC_LINES)];
        last += reach.windows(2).take_while(|pair| pair[0].is_followed_by(&pair[1])).count();
        self.cover.joined = self.window.lines[last].number;
        last + 1
    }

    fn take_signal(&mut self, signal: Signal, lines: RangeInclusive<usize>) {
        let (first, last) = (self.window.lines[*lines.start()], self.window.lines[*lines.end()]);
        match signal {
            Signal::Passed(test) => self.findings.pass(&test, first.stretch),
            Signal::Retrying => self.findings.retry(first.number, first.stretch),
            Signal::Succeeded => self.findings.add_success(first.number),
            Signal::Ignore => {
                self.cover.ignored = last.number;
                self.window.lines[lines].iter_mut().for_each(|line| line.is_noise = true);
            }
        }
    }

    /// A line that the CI system speaks of is a problem, unless a tool's already shows it.
    fn add_voiced(&mut self, index: usize) {
        let line = self.window.lines[index];
        let (weight, source) = match line.voice {
            Voice::Reason => (Weight::Decisive, Source::Reason),
            Voice::Exit => (Weight::Echo, Source::Exit),
            _ if self.cover.shown.iter().any(|it| it.contains(&line.number)) => return,
            _ if line.number <= self.cover.known => (Weight::Echo, Source::Marked),
            _ => (Weight::Likely, Source::Marked),
        };
        let more = self.window.lines[index + 1..]
            .iter()
            .take(EXCERPT_LINES - 1)
            .take_while(|it| it.voice == Voice::More)
            .count();
        self.add(Finding::new(None, weight), source, index..=index + more);
    }

    fn add(&mut self, finding: Finding, source: Source, lines: RangeInclusive<usize>) {
        let (first, last) = (self.window.lines[*lines.start()], self.window.lines[*lines.end()]);
        self.cover.open.retain(|(_, end)| *end >= first.number);
        if finding.tool.is_some() && self.cover.open.iter().any(|(tool, _)| *tool == finding.tool) {
            return;
        }
        let (is_nested, weight) = (!self.cover.open.is_empty(), finding.weight);
        if weight == Weight::Echo && source != Source::Exit && !is_nested {
            self.lead_up(*lines.start());
            self.window.lines[lines.clone()].iter_mut().for_each(|line| line.is_noise = true);
        }
        let key = finding
            .key
            .map(|it| self.window.index_of(it))
            .filter(|key| lines.contains(key))
            .unwrap_or(*lines.start());
        let excerpt = self.window.excerpt(lines, key, weight);
        if weight < Weight::Echo {
            self.cover.open.push((finding.tool, last.number));
        }
        let (signature, latest) =
            (signature::of(&finding, self.window.line(key)), (first.number, last.number));
        let key_line = self.window.lines[key].number;
        let mut shown = key_line..=key_line;
        if !self.findings.repeat((first.stretch, weight), signature, key_line, latest) {
            let problem = self.window.draft(finding, excerpt, key, signature);
            shown = problem.first_line.max(first.number)..=problem.last_line.min(last.number);
            self.findings.add(
                signature,
                Found {
                    problem,
                    weight,
                    source,
                    stretch: first.stretch,
                    latest,
                    is_nested,
                    is_mended: false,
                },
            );
        }
        self.cover.shown.retain(|it| *it.end() >= first.number);
        self.cover.shown.extend((weight != Weight::Warning).then_some(shown));
    }

    /// Keeps the job's last words before the line at `end`, which may be all that explains a failure.
    fn lead_up(&mut self, end: usize) {
        let Some((excerpt, key)) = self.window.lead_up(end) else { return };
        let (line, to) = (self.window.lines[key].number, self.window.lines[end - 1].number);
        match self.findings.lead_ups.back_mut() {
            Some((known_to, known)) if known.line == line => *known_to = to,
            _ => {
                let finding = Finding::new(None, Weight::Possible);
                let signature = signature::of(&finding, self.window.line(key));
                self.findings.add_lead_up(to, self.window.draft(finding, excerpt, key, signature));
            }
        }
    }
}
