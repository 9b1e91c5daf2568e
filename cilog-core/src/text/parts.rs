//! Tells the jobs of a stream apart: by a name that begins each line, or where one log is joined to another.

use std::sync::{Arc, OnceLock};

use super::{Layout, LineRule, Piece, count_lines, matches};

/// After a line that cannot be skipped, this many are looked at one by one.
const LINES_AFTER_SKIP: usize = 24;
/// A CI system may write this many lines after the one that closes its log.
const TRAILING_LINES: usize = 20;
/// The last line of a log is no longer than this. Another log may be glued to it.
const LAST_LINE_BYTES: usize = 1_000;
/// A rule with so many first bytes takes nearly any.
const ANY_BYTE: usize = 200;

#[derive(Debug, Clone)]
pub(super) struct Parts {
    /// Those of the first log, and of any that can be joined to it.
    layouts: Arc<[Layout]>,
    /// For each byte, the indexes of the layouts whose logs can begin with it. It is made when it is first needed.
    by_first_byte: OnceLock<Vec<Vec<usize>>>,
    job: Part,
    phase: Phase,
    /// What the `part` rule matched last, and on how many lines.
    key: Option<(String, usize)>,
}

/// How far a job's log has come. That decides what an opening line means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// No command has run, so an opening line is the job's own.
    Head,
    /// The last line echoed a command, such as `+ cat old.log`. An opening line now is that command's output.
    AfterCommand,
    /// An opening line means that this log was cut off, and that the next begins.
    Running,
    /// The log closed so many lines ago.
    Closed(usize),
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
        Self {
            layouts,
            by_first_byte: OnceLock::new(),
            job: Part::default(),
            phase: Phase::Head,
            key: None,
        }
    }

    pub(super) fn current(&self) -> Part {
        self.job
    }

    pub(super) fn layout(&self, part: Part) -> &Layout {
        &self.layouts[part.layout]
    }

    /// Goes through some whole lines up to the first job that begins in them, and says at which byte it does.
    pub(super) fn find_next_job(&mut self, text: &str) -> Option<usize> {
        let layout = *self.layout(self.job);
        if layout.part.is_none() && layout.closes.is_none() && layout.echoes.is_none() {
            return None;
        }
        let mut offset = 0;
        while offset < text.len() {
            if let Some(skip) = layout.skip {
                offset += skip(&text[offset..], self.phase);
            }
            for line in super::lines(text.get(offset..).unwrap_or_default()).take(LINES_AFTER_SKIP)
            {
                if let Some((column, next_layout)) = self.job_in_line(line, &layout) {
                    self.job = Part { number: self.job.number + 1, layout: next_layout };
                    (self.phase, self.key) = (Phase::Head, None);
                    return Some(offset + column);
                }
                offset += line.len() + 1;
            }
        }
        None
    }

    /// The column at which a job begins in this line, and that job's layout.
    fn job_in_line(&mut self, line: &str, layout: &Layout) -> Option<(usize, usize)> {
        if self.has_new_key(line, layout) {
            return Some((0, self.job.layout));
        }
        if let Some(next) = self.opened_by(line, layout) {
            return Some((0, next));
        }
        let closes = matches(layout.closes, line);
        self.phase = match self.phase {
            // Where a log's first line closes the one before, no line is known to be near its end.
            _ if closes && matches(layout.opens, line) => Phase::Closed(TRAILING_LINES + 1),
            _ if closes => Phase::Closed(0),
            _ if matches(layout.echoes, line) => Phase::AfterCommand,
            Phase::AfterCommand if matches(layout.opens, line) => Phase::Head,
            Phase::AfterCommand => Phase::Running,
            Phase::Closed(lines) => Phase::Closed(lines + 1),
            same => same,
        };
        match self.phase {
            Phase::Closed(0) => self.glued_opening(line, layout.closes),
            Phase::Closed(..=TRAILING_LINES) => self.glued_opening(line, layout.starts),
            _ => None,
        }
    }

    /// The layout of the job that begins with this line, if one does.
    fn opened_by(&self, line: &str, layout: &Layout) -> Option<usize> {
        // What a job prints stands behind its format's prefix, if that has one. So it looks like no opening line.
        let has_prefix = layout.starts.is_some();
        let (own_format_may_open, others_may_open) = match self.phase {
            Phase::Head => (false, false),
            Phase::Closed(_) => (true, true),
            Phase::AfterCommand | Phase::Running if has_prefix => {
                (true, !matches(layout.starts, line))
            }
            Phase::AfterCommand => (false, false),
            Phase::Running => (true, false),
        };
        if own_format_may_open && matches(layout.opens, line) {
            // Mock repeats its first line within one log. Such a line both opens and closes, and begins no second log.
            return (!matches(layout.closes, line)).then_some(self.job.layout);
        }
        if others_may_open { self.layout_opened_by(line) } else { None }
    }

    fn layout_opened_by(&self, line: &str) -> Option<usize> {
        self.layouts_beginning_as(line).find(|index| matches(self.layouts[*index].opens, line))
    }

    /// The layouts whose logs can begin with the first byte of this text.
    fn layouts_beginning_as(&self, text: &str) -> impl Iterator<Item = usize> {
        let by_first_byte = self.by_first_byte.get_or_init(|| {
            let mut table = vec![Vec::new(); 256];
            for (index, layout) in self.layouts.iter().enumerate() {
                for byte in layout.opening_bytes {
                    table[usize::from(*byte)].push(index);
                }
            }
            table
        });
        text.as_bytes()
            .first()
            .into_iter()
            .flat_map(|byte| &by_first_byte[usize::from(*byte)])
            .copied()
    }

    /// `cat` glues a log to one that lacks its last line end: `Finished: FAILUREStarted by user ada`.
    ///
    /// The text before the opening must match `last_line` on its own.
    fn glued_opening(&self, line: &str, last_line: Option<LineRule>) -> Option<(usize, usize)> {
        if !matches(last_line, line) {
            return None;
        }
        for (column, _) in line.char_indices().skip(1).take(LAST_LINE_BYTES) {
            let rest = &line[column..];
            let opens = |index: &usize| matches(self.layouts[*index].opens, rest);
            // A log that can begin with any word, such as a job's name, does not show where it is glued on.
            let has_fixed_start =
                |index: &usize| self.layouts[*index].opening_bytes.len() < ANY_BYTE;
            if let Some(layout) =
                self.layouts_beginning_as(rest).filter(has_fixed_start).find(opens)
                && matches(last_line, &line[..column])
            {
                return Some((column, layout));
            }
        }
        None
    }

    #[inline]
    fn has_new_key(&mut self, line: &str, layout: &Layout) -> bool {
        let Some(key) = layout.part.and_then(|part| line.get(..part.length(line)?)) else {
            return false;
        };
        match &mut self.key {
            Some((known, lines)) if known == key => *lines += 1,
            _ if layout.starts.is_some() && !matches(layout.starts, line) => {}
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

/// Clean text, divided into jobs as it comes.
#[derive(Debug, Clone)]
pub(super) struct JobTexts {
    pub(super) parts: Parts,
    pub(super) text: String,
    pub(super) boundaries: Vec<Boundary>,
}

impl JobTexts {
    /// Cleans some whole lines, the first of which has the number `line`. Each job's are cleaned as its own format wants.
    pub(super) fn add(&mut self, mut raw: &str, mut line: usize) {
        let mut cleaning = self.parts.layout(self.parts.current()).cleaning;
        let mut start = self.text.len();
        cleaning.clean_into(raw, &mut self.text);
        // The number of the first line of `raw`, which `line` runs ahead of.
        let mut raw_line = line;
        while let Some(length) = self.parts.find_next_job(&self.text[start..]) {
            let offset = start + length;
            line += count_lines(&self.text.as_bytes()[start..offset]);
            let part = self.parts.current();
            self.boundaries.push(Boundary { part, offset, line });
            start = offset;

            let wanted = self.parts.layout(part).cleaning;
            if !wanted.is_same_as(cleaning) {
                // A line that two jobs share stays as the first has cleaned it.
                let is_glued = offset > 0 && !self.text[..offset].ends_with('\n');
                let rest_of_line =
                    self.text[offset..].split_inclusive('\n').next().map_or(0, str::len);
                self.text.truncate(if is_glued { offset + rest_of_line } else { offset });
                let done = line - raw_line + usize::from(is_glued);
                raw = &raw[raw.split_inclusive('\n').take(done).map(str::len).sum()..];
                (cleaning, raw_line) = (wanted, raw_line + done);
                cleaning.clean_into(raw, &mut self.text);
            }
        }
    }
}
