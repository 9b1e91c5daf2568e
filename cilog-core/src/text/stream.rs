//! Gathers chunks of bytes into the text of whole records.

use super::lines::Lines;
use super::parts::Parts;
use super::{Boundary, Frames, count_lines};
use crate::limits::{Limit, Overflow, Overflows, RECORD_BYTES};
use crate::{Format, Plain};

/// What a format says about its text, before any record is parsed.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) keeps_escapes: bool,
    pub(crate) starts: Option<fn(&str) -> bool>,
    pub(crate) part: Option<fn(&str) -> Option<&str>>,
}

impl Layout {
    pub(crate) fn of<F: Format>() -> Self {
        Self {
            keeps_escapes: F::KEEPS_ESCAPES,
            starts: F::SPANS_LINES.then_some(F::starts),
            part: F::PART,
        }
    }
}

/// Some whole records.
#[derive(Debug, Clone, Copy)]
pub struct Piece<'t> {
    pub(crate) text: &'t str,
    pub(crate) first_line: usize,
}

trait Starts: Fn(&str) -> bool + Copy {}

impl<F: Fn(&str) -> bool + Copy> Starts for F {}

#[derive(Debug, Clone)]
pub(crate) struct Stream {
    layout: Layout,
    lines: Lines,
    /// The last piece that was lent, then the lines of a record that may still grow.
    text: String,
    lent: usize,
    /// The number of the first line that has not been lent.
    next_line: usize,
    overflows: Overflows,
    parts: Parts,
    boundaries: Vec<Boundary>,
}

impl Stream {
    pub(crate) fn new(layout: Layout) -> Self {
        let lines = Lines::new(layout.keeps_escapes);
        Self {
            layout,
            lines,
            text: String::new(),
            lent: 0,
            next_line: 1,
            overflows: Overflows::default(),
            parts: Parts::default(),
            boundaries: Vec::new(),
        }
    }

    pub(crate) fn overflows(&self) -> &[Overflow] {
        &self.overflows.0
    }

    /// The records that are known to be whole after `chunk`.
    pub(crate) fn push(&mut self, chunk: &[u8], is_last: bool) -> Piece<'_> {
        self.push_with(chunk, is_last, self.layout.starts)
    }

    fn push_with(&mut self, chunk: &[u8], is_last: bool, starts: Option<impl Starts>) -> Piece<'_> {
        self.text.drain(..self.lent);
        let held = self.text.len();
        self.lines.push(chunk, is_last, &mut self.text, &mut self.overflows);
        let open = starts.filter(|_| !is_last).and_then(|starts| self.open_record(held, starts));
        self.lent = open.unwrap_or(self.text.len());

        let piece = Piece { text: &self.text[..self.lent], first_line: self.next_line };
        if self.lent > 0 {
            self.next_line =
                self.lines.ended() + 1 - count_lines(&self.text.as_bytes()[self.lent..]);
        }
        if piece.text.len() > RECORD_BYTES {
            let mut frames = Frames::new(piece.text, piece.first_line);
            for frame in std::iter::from_fn(|| frames.next(starts)).filter(|it| it.is_cut) {
                self.overflows.add(Limit::RecordBytes, frame.line, 1);
            }
        }
        piece
    }

    /// The same, with where each job's records begin.
    pub(crate) fn push_parts(&mut self, chunk: &[u8], is_last: bool) -> (&str, &[Boundary]) {
        let first_line = self.push(chunk, is_last).first_line;
        let text = &self.text[..self.lent];
        self.parts.split(Piece { text, first_line }, &self.layout, &mut self.boundaries);
        (text, &self.boundaries)
    }

    /// Where the last record begins, if later lines could join it. `held` bytes are one such record.
    fn open_record(&self, held: usize, starts: impl Starts) -> Option<usize> {
        let mut start = self.text.len();
        let mut new_lines = self.text[held..].rsplit_terminator('\n');
        let found = new_lines.any(|line| {
            start -= line.len() + 1;
            starts(line)
        });
        let start = if found { start } else { (held > 0).then_some(0)? };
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
        Self { stream: Stream::new(Layout::of::<Plain>()), starts }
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
}
