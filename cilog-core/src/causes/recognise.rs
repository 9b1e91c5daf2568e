//! The second stage: runs the tools over a job's output, a batch of lines at a time, and tells what they find as events.

use std::sync::Arc;

use super::event::Sink;
use super::scan::{Earlier, Scan};
use super::unwrap::{GivenLine, Layers};
use crate::limits::DIAGNOSTIC_LINES;
use crate::tools::Tools;

/// The lines that are kept behind the scan, for excerpts and last words.
const BEHIND: usize = 80;
/// The window is scanned when it has this many lines.
pub(super) const BATCH: usize = 2_500 + DIAGNOSTIC_LINES + BEHIND;

#[derive(Debug, Default)]
pub(super) struct Recogniser {
    pub(super) tools: Arc<Tools>,
    layers: Layers,
    /// The index of the first line that has not been scanned.
    next: usize,
    /// How many of the window's last lines may still prove to be no output.
    held: usize,
    earlier: Earlier,
}

impl Recogniser {
    pub(super) fn new(tools: Arc<Tools>) -> Self {
        Self { tools, ..Self::default() }
    }

    fn len(&self) -> usize {
        self.layers.log.window.lines.len()
    }

    #[inline]
    pub(super) fn push(&mut self, line: GivenLine<'_>, sink: &mut Sink<'_>) {
        self.held = 0;
        self.layers.log.window.push(line.number, line.segment, line.role, line.text);
        if self.len() >= BATCH {
            self.advance(sink);
        }
    }

    /// More held lines than any script has are output.
    pub(super) fn hold(&mut self, line: GivenLine<'_>, sink: &mut Sink<'_>) {
        let before = self.len();
        self.layers.log.window.push(line.number, line.segment, line.role, line.text);
        self.held += self.len() - before;
        if self.held >= BATCH || (self.held == 1 && before >= BATCH) {
            self.held = 1;
            self.advance(sink);
        }
    }

    pub(super) fn drop_held(&mut self) {
        let kept = self.len() - std::mem::take(&mut self.held);
        self.layers.truncate(kept);
        self.earlier.notes.truncate(kept);
    }

    pub(super) fn finish(&mut self, sink: &mut Sink<'_>) {
        let end = self.len();
        self.scan(end, sink).last_words(end);
    }

    fn advance(&mut self, sink: &mut Sink<'_>) {
        let end = self.len() - DIAGNOSTIC_LINES;
        self.scan(end, sink);
        self.layers.forget(end - BEHIND);
        self.earlier.notes.drain(..end - BEHIND);
        self.next = BEHIND;
    }

    fn scan<'s, 'k>(&'s mut self, end: usize, sink: &'s mut Sink<'k>) -> Scan<'s, 'k> {
        self.layers.prepare(self.next..end, &self.tools);
        self.earlier.notes.resize(self.len(), Default::default());
        let mut scan =
            Scan { tools: &self.tools, layers: &self.layers, earlier: &mut self.earlier, sink };
        (self.next..end).for_each(|index| scan.line(index));
        scan
    }
}
