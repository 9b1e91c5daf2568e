//! Cuts clean text into the texts of its records.

use super::line_ends::LineEnds;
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
    ends: LineEnds<'a>,
    /// The next line, where it begins, and its number.
    ahead: Option<&'a str>,
    start: usize,
    line: usize,
    /// Whether that line is already known to start a record.
    is_start: bool,
}

impl<'a> Frames<'a> {
    #[inline]
    pub(crate) fn new(text: &'a str, line: usize) -> Self {
        let ends = LineEnds::new(text.as_bytes());
        let mut frames = Self { text, ends, ahead: None, start: 0, line, is_start: false };
        frames.look_at(0);
        frames
    }

    #[inline(always)]
    fn look_at(&mut self, start: usize) {
        self.start = start;
        self.ahead =
            if start < self.text.len() { self.text.get(start..self.ends.next()) } else { None };
    }

    #[inline(always)]
    fn pass(&mut self, line: &str) {
        self.line += 1;
        self.look_at(self.start + line.len() + 1);
    }

    /// The number of the first line that has not been given out.
    #[inline(always)]
    pub(crate) fn next_line(&self) -> usize {
        self.line
    }

    /// Without `starts`, each line is a record. With it, so is each line that follows no start.
    #[inline(always)]
    pub(crate) fn next(&mut self, starts: Option<impl Fn(&str) -> bool>) -> Option<Frame<'a>> {
        let mut frame = Frame { line: self.line, text: self.ahead?, is_cut: false };
        let start = self.start;
        self.pass(frame.text);
        if let Some(starts) = starts
            && (self.is_start || starts(frame.text))
        {
            while let Some(line) = self.ahead {
                self.is_start = starts(line);
                let end = self.start + line.len();
                frame.is_cut = !self.is_start && end - start > RECORD_BYTES;
                if self.is_start || frame.is_cut {
                    break;
                }
                frame.text = &self.text[start..end];
                self.pass(line);
            }
        }
        Some(frame)
    }
}
