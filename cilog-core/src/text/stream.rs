//! Gathers chunks of bytes into the text of whole records.

use super::lines::Lines;
use super::parts::Parts;
use super::{Boundary, Frames, count_lines};
use crate::Format;
use crate::limits::{Limit, Overflow, Overflows, RECORD_BYTES};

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
        self.text.drain(..self.lent);
        let held = self.text.len();
        self.lines.push(chunk, is_last, &mut self.text, &mut self.overflows);
        let open = if is_last { None } else { self.open_record(held) };
        self.lent = open.unwrap_or(self.text.len());

        let piece = Piece { text: &self.text[..self.lent], first_line: self.next_line };
        if self.lent > 0 {
            self.next_line =
                self.lines.ended() + 1 - count_lines(&self.text.as_bytes()[self.lent..]);
        }
        if piece.text.len() > RECORD_BYTES {
            let mut frames = Frames::new(piece.text, piece.first_line);
            for frame in
                std::iter::from_fn(|| frames.next(self.layout.starts)).filter(|it| it.is_cut)
            {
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
    fn open_record(&self, held: usize) -> Option<usize> {
        let starts = self.layout.starts?;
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
