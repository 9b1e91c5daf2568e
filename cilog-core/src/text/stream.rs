//! Gathers chunks of bytes into the text of whole records.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::lines::Lines;
use super::parts::{JobTexts, Parts};
use super::{Boundary, Cleaning, Frames, Phase, by_part, count_lines};
use crate::limits::{Limit, Overflow, Overflows, RECORD_BYTES};

/// A rule that is tried at the start of a line.
#[derive(Clone, Copy)]
#[allow(missing_debug_implementations)]
pub enum LineRule {
    /// As a part of a constant, such a rule is inlined where it is called.
    Compiled(fn(&str) -> Option<usize>),
    /// Made at run time.
    Loaded(&'static (dyn Fn(&str) -> Option<usize> + Sync + RefUnwindSafe)),
}

impl LineRule {
    /// How much of the line it matches, if it does.
    #[inline(always)]
    pub fn length(self, line: &str) -> Option<usize> {
        match self {
            Self::Compiled(rule) => rule(line),
            Self::Loaded(rule) => rule(line),
        }
    }
}

/// False if there is no rule.
#[inline(always)]
pub(crate) fn matches(rule: Option<LineRule>, line: &str) -> bool {
    match rule {
        Some(rule) => rule.length(line).is_some(),
        None => false,
    }
}

/// What a format says about its text, before any record is parsed.
#[derive(Clone, Copy, Default)]
#[allow(missing_docs)]
pub struct Layout {
    pub cleaning: Cleaning,
    pub starts: Option<LineRule>,
    pub part: Option<LineRule>,
    pub opens: Option<LineRule>,
    pub opening_bytes: &'static [u8],
    pub closes: Option<LineRule>,
    pub echoes: Option<LineRule>,
    /// How many bytes of some lines neither begin a job nor change the phase of this one. It may say too few.
    pub skip: Option<fn(&str, Phase) -> usize>,
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layout").finish_non_exhaustive()
    }
}

/// Some whole records.
#[derive(Debug, Clone, Copy)]
pub struct Piece<'t> {
    pub(crate) text: &'t str,
    pub(crate) first_line: usize,
}

impl<'t> Piece<'t> {
    /// Calls `visit` with each record's first and last line, and its text.
    #[inline]
    pub fn for_each(
        self,
        starts: Option<LineRule>,
        mut visit: impl FnMut((usize, usize), &'t str),
    ) {
        let mut frames = Frames::new(self.text, self.first_line);
        while let Some(frame) = frames.next(starts.map(as_test)) {
            visit((frame.line, frames.next_line() - 1), frame.text);
        }
    }
}

fn as_test(rule: LineRule) -> impl Fn(&str) -> bool {
    move |line| rule.length(line).is_some()
}

#[derive(Debug, Clone)]
pub(crate) struct Stream {
    lines: Lines,
    /// The last piece that was lent, then the lines of a record that may still grow. Its first boundary is that piece's start.
    jobs: JobTexts,
    lent: usize,
    /// The number of the first line that has not been lent.
    next_line: usize,
    overflows: Overflows,
}

impl Stream {
    /// A log that has the first of the layouts. Those that are joined to it may have any.
    pub(crate) fn new(layouts: Arc<[Layout]>) -> Self {
        Self {
            lines: Lines::default(),
            jobs: JobTexts {
                parts: Parts::new(layouts),
                text: String::new(),
                boundaries: Vec::new(),
            },
            lent: 0,
            next_line: 1,
            overflows: Overflows::default(),
        }
    }

    /// A log whose jobs are not told apart.
    pub(crate) fn undivided(layout: Layout) -> Self {
        Self::new([Layout { part: None, closes: None, echoes: None, ..layout }].into())
    }

    pub(crate) fn overflows(&self) -> &[Overflow] {
        &self.overflows.0
    }

    pub(crate) fn has_replaced_bytes(&self) -> bool {
        self.lines.has_replaced_bytes()
    }

    /// The records that are known to be whole after `chunk`.
    pub(crate) fn push(&mut self, chunk: &[u8], is_last: bool) -> Piece<'_> {
        let jobs = &mut self.jobs;
        jobs.text.drain(..self.lent);
        let (held, first_line) = (jobs.text.len(), self.next_line);
        jobs.boundaries.clear();
        jobs.boundaries.push(Boundary { part: jobs.parts.current(), offset: 0, line: first_line });
        self.lines.push(chunk, is_last, &mut self.overflows, &mut |raw, line| jobs.add(raw, line));

        let starts_of = |part| self.jobs.parts.layout(part).starts.map(as_test);
        let last_starts = starts_of(self.jobs.parts.current()).filter(|_| !is_last);
        let open = last_starts.and_then(|starts| self.open_record(held, starts));
        self.lent = open.unwrap_or(self.jobs.text.len());
        if self.lent > 0 {
            self.next_line =
                self.lines.ended() + 1 - count_lines(&self.jobs.text.as_bytes()[self.lent..]);
        }
        let text = &self.jobs.text[..self.lent];
        let long = by_part(text, &self.jobs.boundaries)
            .filter(|(_, piece)| piece.text.len() > RECORD_BYTES);
        for (part, piece) in long {
            let mut frames = Frames::new(piece.text, piece.first_line);
            for frame in
                std::iter::from_fn(|| frames.next(starts_of(part))).filter(|frame| frame.is_cut)
            {
                self.overflows.add(Limit::RecordBytes, frame.line, 1);
            }
        }
        Piece { text, first_line }
    }

    /// The same, with where each job's records begin, and the overflows that no job has taken yet.
    pub(crate) fn push_parts(
        &mut self,
        chunk: &[u8],
        is_last: bool,
    ) -> (&str, &[Boundary], &mut Overflows) {
        self.push(chunk, is_last);
        (&self.jobs.text[..self.lent], &self.jobs.boundaries, &mut self.overflows)
    }

    /// Where the last record begins, if later lines could join it. `held` bytes are one such record.
    fn open_record(&self, held: usize, starts: impl Fn(&str) -> bool) -> Option<usize> {
        let last_job = self.jobs.boundaries[1..].last().map(|boundary| boundary.offset);
        let mut start = self.jobs.text.len();
        let mut new_lines = self.jobs.text[last_job.unwrap_or(held)..].rsplit_terminator('\n');
        let found = new_lines.any(|line| {
            start -= line.len() + 1;
            starts(line)
        });
        let start = if found { start } else { (held > 0 && last_job.is_none()).then_some(0)? };
        let record = &self.jobs.text[start..self.jobs.text.len() - 1];
        (record.len() <= RECORD_BYTES || !record.contains('\n')).then_some(start)
    }
}

/// Frames records by a layout alone, as `cilog try` has.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Framer(Stream, Layout);

#[allow(missing_docs)]
impl Framer {
    pub fn new(layout: Layout) -> Self {
        Self(Stream::undivided(layout), layout)
    }

    /// Calls `visit` with the line number and the text of each record that `chunk` makes whole.
    pub fn push(&mut self, chunk: &[u8], is_last: bool, mut visit: impl FnMut(usize, &str)) {
        self.0.push(chunk, is_last).for_each(self.1.starts, |(line, _), text| visit(line, text));
    }

    pub fn overflows(&self) -> &[Overflow] {
        self.0.overflows()
    }

    pub fn has_replaced_bytes(&self) -> bool {
        self.0.has_replaced_bytes()
    }
}
