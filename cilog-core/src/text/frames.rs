//! Cuts clean text into the texts of its records.

use crate::limits::RECORD_BYTES;

/// The text of one record.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub(crate) line: usize,
    pub(crate) text: &'a str,
    /// Whether the next line would have been part of it, but for [`RECORD_BYTES`].
    pub(crate) is_cut: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Frames<'a> {
    text: &'a str,
    /// Where the next line begins and ends, and its number.
    start: usize,
    end: usize,
    line: usize,
    /// Whether that line is already known to start a record.
    is_start: bool,
}

impl<'a> Frames<'a> {
    #[inline]
    pub(crate) fn new(text: &'a str, first_line: usize) -> Self {
        let mut frames = Self { text, start: 0, end: 0, line: first_line, is_start: false };
        frames.end = frames.line_end();
        frames
    }

    #[inline(always)]
    fn line_end(&self) -> usize {
        let rest = self.text.as_bytes().get(self.start..).unwrap_or_default();
        self.start + memchr::memchr(b'\n', rest).unwrap_or(rest.len())
    }

    #[inline(always)]
    fn peek(&self) -> Option<&'a str> {
        if self.start < self.text.len() { self.text.get(self.start..self.end) } else { None }
    }

    #[inline(always)]
    fn advance(&mut self) {
        self.start = self.end + 1;
        self.end = self.line_end();
        self.line += 1;
    }

    /// The number of the first line that has not been given out.
    #[inline(always)]
    pub(crate) fn next_line(&self) -> usize {
        self.line
    }

    /// Without `starts`, each line is a record. With it, so is each line that follows no start.
    #[inline(always)]
    pub(crate) fn next(&mut self, starts: Option<impl Fn(&str) -> bool>) -> Option<Frame<'a>> {
        let mut frame = Frame { line: self.line, text: self.peek()?, is_cut: false };
        let start = self.start;
        self.advance();
        if let Some(starts) = starts
            && (self.is_start || starts(frame.text))
        {
            while let Some(line) = self.peek() {
                self.is_start = starts(line);
                frame.is_cut = !self.is_start && self.end - start > RECORD_BYTES;
                if self.is_start || frame.is_cut {
                    break;
                }
                frame.text = &self.text[start..self.end];
                self.advance();
            }
        }
        Some(frame)
    }
}
