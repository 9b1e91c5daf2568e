//! Gathers chunks of bytes into the text of whole records.

use std::sync::Arc;

use super::lines::Lines;
use super::parts::Parts;
use super::{Boundary, Frames, by_part, count_lines};
use crate::limits::{Limit, Overflow, Overflows, RECORD_BYTES};

/// What a format says about its text, before any record is parsed.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Layout {
    pub(crate) keeps_escapes: bool,
    pub(crate) starts: Option<fn(&str) -> bool>,
    pub(crate) part: Option<fn(&str) -> Option<&str>>,
    pub(crate) opens: Option<fn(&str) -> bool>,
    pub(crate) closes: Option<fn(&str) -> bool>,
}

/// Some whole records.
#[derive(Debug, Clone, Copy)]
pub struct Piece<'t> {
    pub(crate) text: &'t str,
    pub(crate) first_line: usize,
}

type Starts<'r> = &'r dyn Fn(&str) -> bool;

#[derive(Debug, Clone)]
pub(crate) struct Stream {
    lines: Lines,
    /// The last piece that was lent, then the lines of a record that may still grow.
    text: String,
    lent: usize,
    /// The number of the first line that has not been lent.
    next_line: usize,
    overflows: Overflows,
    parts: Parts,
    /// The first is the start of the piece that was lent.
    boundaries: Vec<Boundary>,
}

impl Stream {
    /// A log that has the first of the layouts. Those that are joined to it may have any.
    pub(crate) fn new(layouts: Arc<[Layout]>) -> Self {
        Self {
            lines: Lines::new(layouts[0].keeps_escapes),
            text: String::new(),
            lent: 0,
            next_line: 1,
            overflows: Overflows::default(),
            parts: Parts::new(layouts),
            boundaries: Vec::new(),
        }
    }

    /// A log whose jobs are not told apart.
    pub(crate) fn undivided(layout: Layout) -> Self {
        Self::new([Layout { part: None, closes: None, ..layout }].into())
    }

    pub(crate) fn overflows(&self) -> &[Overflow] {
        &self.overflows.0
    }

    pub(crate) fn has_replaced_bytes(&self) -> bool {
        self.lines.has_replaced_bytes()
    }

    /// The records that are known to be whole after `chunk`.
    pub(crate) fn push(&mut self, chunk: &[u8], is_last: bool) -> Piece<'_> {
        self.push_with(chunk, is_last, None)
    }

    /// The same, with where each job's records begin.
    pub(crate) fn push_parts(&mut self, chunk: &[u8], is_last: bool) -> (&str, &[Boundary]) {
        self.push(chunk, is_last);
        (&self.text[..self.lent], &self.boundaries)
    }

    /// `starts` stands in for the layouts' own rule.
    fn push_with(&mut self, chunk: &[u8], is_last: bool, starts: Option<Starts<'_>>) -> Piece<'_> {
        self.text.drain(..self.lent);
        let (held, first_line, new_line) =
            (self.text.len(), self.next_line, self.lines.ended() + 1);
        self.lines.push(chunk, is_last, &mut self.text, &mut self.overflows);
        self.boundaries.clear();
        self.boundaries.push(Boundary { part: self.parts.current(), offset: 0, line: first_line });
        self.parts.split(&self.text[held..], (held, new_line), &mut self.boundaries);

        let starts_of = |part| {
            starts.or_else(|| self.parts.layout(part).starts.as_ref().map(|it| it as Starts<'_>))
        };
        let last_starts = starts_of(self.parts.current()).filter(|_| !is_last);
        let open = last_starts.and_then(|starts| self.open_record(held, starts));
        self.lent = open.unwrap_or(self.text.len());
        if self.lent > 0 {
            self.next_line =
                self.lines.ended() + 1 - count_lines(&self.text.as_bytes()[self.lent..]);
        }
        let text = &self.text[..self.lent];
        let long = by_part(text, &self.boundaries).filter(|(_, it)| it.text.len() > RECORD_BYTES);
        for (part, piece) in long {
            let mut frames = Frames::new(piece.text, piece.first_line);
            for frame in std::iter::from_fn(|| frames.next(starts_of(part))).filter(|it| it.is_cut)
            {
                self.overflows.add(Limit::RecordBytes, frame.line, 1);
            }
        }
        Piece { text, first_line }
    }

    /// Where the last record begins, if later lines could join it. `held` bytes are one such record.
    fn open_record(&self, held: usize, starts: Starts<'_>) -> Option<usize> {
        let last_job = self.boundaries[1..].last().map(|it| it.offset);
        let mut start = self.text.len();
        let mut new_lines = self.text[last_job.unwrap_or(held)..].rsplit_terminator('\n');
        let found = new_lines.any(|line| {
            start -= line.len() + 1;
            starts(line)
        });
        let start = if found { start } else { (held > 0 && last_job.is_none()).then_some(0)? };
        let record = &self.text[start..self.text.len() - 1];
        (record.len() <= RECORD_BYTES || !record.contains('\n')).then_some(start)
    }
}

/// Frames records by a rule that is known only at run time, as `cilog try` has.
pub struct Framer<'r> {
    stream: Stream,
    starts: Option<&'r dyn Fn(&str) -> bool>,
}

impl<'r> Framer<'r> {
    /// Without `starts`, each line is a record.
    pub fn new(starts: Option<&'r dyn Fn(&str) -> bool>) -> Self {
        Self { stream: Stream::undivided(Layout::default()), starts }
    }

    /// Calls `visit` with the line number and the text of each record that `chunk` makes whole.
    pub fn push(&mut self, chunk: &[u8], is_last: bool, mut visit: impl FnMut(usize, &str)) {
        let piece = self.stream.push_with(chunk, is_last, self.starts);
        let mut frames = Frames::new(piece.text, piece.first_line);
        while let Some(frame) = frames.next(self.starts) {
            visit(frame.line, frame.text);
        }
    }

    /// The limits that the log has passed so far.
    pub fn overflows(&self) -> &[Overflow] {
        self.stream.overflows()
    }

    /// Whether bytes that are not UTF-8 have been replaced so far.
    pub fn has_replaced_bytes(&self) -> bool {
        self.stream.has_replaced_bytes()
    }
}
