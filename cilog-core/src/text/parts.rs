//! Tells the jobs of a stream apart: by a name that begins each line, or where one log is joined to another.

use std::sync::Arc;

use super::{Layout, Piece, count_lines};

/// After a line that cannot be skipped, this many are looked at one by one.
const RUN: usize = 24;

#[derive(Debug, Clone)]
pub(super) struct Parts {
    /// Those of the first log, and of any that can be joined to it.
    layouts: Arc<[Layout]>,
    job: Part,
    /// What the `part` rule matched last, and on how many lines.
    key: Option<(String, usize)>,
    /// Whether the job has had a line of its `closes` rule.
    is_closed: bool,
}

/// A job's number, and the index of its layout.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Part {
    pub(crate) number: usize,
    pub(crate) layout: usize,
}

/// Where the records of one job begin, within a text.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Boundary {
    pub(crate) part: Part,
    pub(super) offset: usize,
    pub(super) line: usize,
}

impl Parts {
    pub(super) fn new(layouts: Arc<[Layout]>) -> Self {
        Self { layouts, job: Part::default(), key: None, is_closed: false }
    }

    pub(super) fn current(&self) -> Part {
        self.job
    }

    pub(super) fn layout(&self, part: Part) -> &Layout {
        &self.layouts[part.layout]
    }

    /// Adds a boundary for each job that begins in these lines, the first of which is at `offset` and has the number `line`.
    pub(super) fn split(
        &mut self,
        text: &str,
        (offset, line): (usize, usize),
        boundaries: &mut Vec<Boundary>,
    ) {
        let layout = self.layout(self.job);
        if layout.part.is_none() && layout.closes.is_none() {
            return;
        }
        let (mut at, mut counted) = (0, (0, line));
        while at < text.len() {
            at += self.layout(self.job).skip.map_or(0, |skip| skip(&text[at..], self.is_closed));
            for next in super::lines(text.get(at..).unwrap_or_default()).take(RUN) {
                if let Some(layout) = self.next_job(next) {
                    self.job = Part { number: self.job.number + 1, layout };
                    self.is_closed = false;
                    let key = self.layouts[layout].part.and_then(|part| next.get(..part(next)?));
                    self.key = key.map(|key| (key.to_owned(), 1));
                    counted = (at, counted.1 + count_lines(&text.as_bytes()[counted.0..at]));
                    boundaries.push(Boundary {
                        part: self.job,
                        offset: offset + at,
                        line: counted.1,
                    });
                }
                let closes = self.layout(self.job).closes;
                self.is_closed =
                    self.is_closed || closes.is_some_and(|closes| closes(next).is_some());
                at += next.len() + 1;
            }
        }
    }

    /// The layout of the job that this line begins, if it begins one.
    #[inline]
    fn next_job(&mut self, line: &str) -> Option<usize> {
        let opens = |layout: &Layout| layout.opens.is_some_and(|opens| opens(line).is_some());
        if self.has_new_key(line) || (self.is_closed && opens(self.layout(self.job))) {
            return Some(self.job.layout);
        }
        // A line behind this format's prefix was printed by the job, whatever it looks like.
        if !self.is_closed
            || self.layout(self.job).starts.is_some_and(|starts| starts(line).is_some())
        {
            return None;
        }
        self.layouts.iter().position(opens)
    }

    #[inline]
    fn has_new_key(&mut self, line: &str) -> bool {
        let layout = &self.layouts[self.job.layout];
        let Some(key) = layout.part.and_then(|part| line.get(..part(line)?)) else { return false };
        match &mut self.key {
            Some((known, lines)) if known == key => *lines += 1,
            _ if layout.starts.is_some_and(|starts| starts(line).is_none()) => {}
            // A prompt or a misread BOM before the first line is no part of a name.
            Some((known, 1)) if self.job.number == 0 && known.ends_with(key) => {
                self.key = Some((key.to_owned(), 2))
            }
            Some(_) => return true,
            None => self.key = Some((key.to_owned(), 1)),
        }
        false
    }
}

/// The records of each job in `text`.
pub(crate) fn by_part<'t>(
    text: &'t str,
    boundaries: &'t [Boundary],
) -> impl Iterator<Item = (Part, Piece<'t>)> {
    let ends = boundaries.iter().skip(1).map(|next| next.offset).chain([text.len()]);
    boundaries.iter().zip(ends).map(|(start, end)| {
        (start.part, Piece { text: &text[start.offset..end], first_line: start.line })
    })
}
