//! The latest lines of a job's output, as one text that a grammar can run over.

use std::ops::Range;

use crate::limits::TEXT_BYTES;

/// What the CI system says of a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Output,
    /// A later line of any of the following.
    Continuation,
    Error,
    Exit,
    Reason,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Line {
    pub(crate) number: usize,
    /// Where it begins in the text.
    start: usize,
    /// The log is cut into segments wherever a step starts or ends. This numbers them.
    pub(crate) segment: u32,
    pub(crate) role: Role,
}

impl Line {
    /// Whether the job wrote it, and not the CI system.
    pub(crate) fn is_the_jobs(&self) -> bool {
        self.role < Role::Exit
    }

    pub(crate) fn is_followed_by(&self, next: &Self) -> bool {
        next.number == self.number + 1
            && next.segment == self.segment
            && self.is_the_jobs()
            && next.is_the_jobs()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Window {
    text: String,
    pub(crate) lines: Vec<Line>,
}

impl Window {
    /// A line is cut just past what a summary keeps, which also bounds the work of a grammar on it.
    #[inline]
    pub(crate) fn push(&mut self, number: usize, segment: u32, role: Role, mut text: &str) {
        if self.lines.last().is_some_and(|last| last.number >= number) {
            return self.mark_again(number, role);
        }
        if text.len() > TEXT_BYTES {
            text = last_drawn(text);
            text = (TEXT_BYTES + 1..text.len()).find_map(|end| text.get(..end)).unwrap_or(text);
        }
        self.lines.push(Line { number, start: self.text.len(), segment, role });
        self.text.push_str(text);
        self.text.push('\n');
    }

    /// Leaves of each line from `first` on what a terminal would show. One search of them all is the faster.
    pub(crate) fn drop_overdrawn(&mut self, first: usize) {
        if memchr::memchr(b'\r', self.bytes_from(first)).is_none() {
            return;
        }
        let (mut drawn, start) = (String::new(), self.offset(first));
        for index in first..self.lines.len() {
            let line = &self.text[self.offset(index)..self.offset(index + 1) - 1];
            self.lines[index].start = start + drawn.len();
            drawn.extend([last_drawn(line), "\n"]);
        }
        self.text.replace_range(start.., &drawn);
    }

    #[cold]
    fn mark_again(&mut self, number: usize, role: Role) {
        if let Ok(index) = self.lines.binary_search_by_key(&number, |line| line.number) {
            self.lines[index].role = self.lines[index].role.max(role);
        }
    }

    #[inline]
    pub(crate) fn offset(&self, index: usize) -> usize {
        self.lines.get(index).map_or(self.text.len(), |line| line.start)
    }

    /// Some lines, each with its LF.
    #[inline]
    pub(crate) fn text(&self, lines: Range<usize>) -> &str {
        &self.text[self.offset(lines.start)..self.offset(lines.end)]
    }

    #[inline]
    pub(crate) fn bytes_from(&self, index: usize) -> &[u8] {
        &self.text.as_bytes()[self.offset(index)..]
    }

    pub(crate) fn line(&self, index: usize) -> &str {
        self.text(index..index + 1).trim_ascii_end().trim_end()
    }

    pub(crate) fn is_blank(&self, index: usize) -> bool {
        self.line(index).is_empty()
    }

    /// The line that holds the byte at `offset`.
    pub(crate) fn index_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.start <= offset).saturating_sub(1)
    }

    /// The same, and faster if it is one of the few lines from `guess` on.
    #[inline]
    pub(crate) fn index_near(&self, guess: usize, offset: usize) -> usize {
        const FEW: usize = 8;
        let near = self.lines[guess..].first_chunk::<FEW>();
        match near.map(|lines| lines.iter().filter(|line| line.start <= offset).count()) {
            Some(count @ 1..FEW) => guess + count - 1,
            _ => self.index_at(offset),
        }
    }

    /// The line that holds the byte at an address in memory.
    pub(crate) fn index_of(&self, address: usize) -> usize {
        self.index_at(address.wrapping_sub(self.text.as_ptr().addr()))
    }

    /// For each line, the index after the last of its run of output.
    pub(crate) fn run_ends(&self, ends: &mut Vec<u32>) {
        ends.clear();
        for run in self.lines.chunk_by(Line::is_followed_by) {
            ends.resize(ends.len() + run.len(), (ends.len() + run.len()) as u32);
        }
    }

    pub(crate) fn truncate(&mut self, count: usize) {
        self.text.truncate(self.offset(count));
        self.lines.truncate(count);
    }

    pub(crate) fn forget(&mut self, count: usize) {
        let bytes = self.offset(count);
        self.text.drain(..bytes);
        self.lines.drain(..count);
        self.lines.iter_mut().for_each(|line| line.start -= bytes);
    }
}

/// What a terminal is left showing of a line that a progress meter drew over.
pub(crate) fn last_drawn(line: &str) -> &str {
    if memchr::memchr(b'\r', line.as_bytes()).is_none() {
        return line;
    }
    line.rsplit('\r').find(|part| !part.trim().is_empty()).unwrap_or_default()
}
