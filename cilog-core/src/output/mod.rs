//! A job's own lines, without the CI system's prefixes, in blocks that can be read on any thread.

mod excerpt;
mod transcript;
mod writer;

use std::ops::Range;

pub(crate) use self::transcript::Transcript;
pub(crate) use self::writer::BlockWriter;

/// What the CI system says of a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// A program of the job printed it.
    Output,
    /// It is the second or a later line of an `Error`, an `Exit` or a `Reason`.
    Continuation,
    /// A program printed it, and the CI system marks it as an error.
    Error,
    /// The CI system reports that something failed, as with an exit code.
    Exit,
    /// The CI system gives its own reason for the failure, such as a timeout.
    Reason,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Line {
    /// Its number in the log.
    pub(crate) number: usize,
    /// Where it begins in the block's text.
    start: u32,
    /// This goes up wherever a step starts or ends, so two lines with one value are in the same step. It is no index.
    pub(crate) step: u32,
    /// Where the CI system itself runs steps or jobs side by side, a hash of the name that it gives this one's. Else 0.
    pub(crate) stream: u32,
    pub(crate) role: Role,
}

/// The [`Line::stream`] of a line that stands in for one of another job.
pub(crate) const OTHER_JOB: u32 = u32::MAX;
/// That of a line which names its own job, in a log of several.
pub(crate) const JOB_STREAM: u32 = 1;

impl Line {
    /// Whether a program of the job wrote it, and not the CI system.
    pub(crate) fn is_from_program(&self) -> bool {
        self.role < Role::Exit
    }

    /// Whether one diagnostic can have both lines.
    fn is_followed_by(&self, next: &Self) -> bool {
        next.number == self.number + 1
            && next.step == self.step
            && self.is_from_program()
            && next.is_from_program()
    }
}

/// Some lines of a job, as one text that a grammar can run over. Within a block, a line is known by its index.
///
/// Blocks overlap. Each line is the own line of one block, and its neighbours have it as context.
#[derive(Debug, Clone, Default)]
pub(crate) struct Block {
    /// Every line ends in LF, and none in a blank.
    text: String,
    pub(crate) lines: Vec<Line>,
    pub(crate) own: Range<usize>,
    /// Whether the job's output ends with it.
    pub(crate) is_last: bool,
    /// Whether any line may have a [stream](Line::stream).
    pub(crate) has_streams: bool,
}

impl Block {
    /// Where a line begins in the text. The index may be past the last line.
    #[inline]
    pub(crate) fn offset(&self, index: usize) -> usize {
        self.lines.get(index).map_or(self.text.len(), |line| line.start as usize)
    }

    /// Some lines, each with its LF.
    #[inline]
    pub(crate) fn text(&self, lines: Range<usize>) -> &str {
        &self.text[self.offset(lines.start)..self.offset(lines.end)]
    }

    /// One line, without its LF.
    #[inline]
    pub(crate) fn line(&self, index: usize) -> &str {
        &self.text[self.offset(index)..self.offset(index + 1) - 1]
    }

    /// The index of the line that has the byte at `offset`. It is found faster if it is near the line `guess`.
    #[inline]
    pub(crate) fn index_at(&self, offset: usize, guess: usize) -> usize {
        const NEAR_BYTES: usize = 2048;
        let mut index = guess;
        if offset.abs_diff(self.offset(guess)) > NEAR_BYTES {
            return self.index_at_or_after(0, offset);
        }
        while self.offset(index) > offset {
            index -= 1;
        }
        while self.offset(index + 1) <= offset {
            index += 1;
        }
        index
    }

    /// The runs of lines that follow each other in one step. No diagnostic reaches from one into the next.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let mut start = 0;
        self.lines.chunk_by(Line::is_followed_by).map(move |run| {
            start += run.len();
            start - run.len()..start
        })
    }

    /// Leaves of each line what a terminal would show after a progress meter has drawn over it.
    pub(crate) fn drop_overdrawn_text(&mut self) {
        let mut text = String::new();
        let mut copied = 0;
        let mut index = 0;
        while let Some(found) = memchr::memchr(b'\r', &self.text.as_bytes()[copied..]) {
            let overdrawn = self.index_at_or_after(index, copied + found);
            let (start, end) = (self.offset(overdrawn), self.offset(overdrawn + 1) - 1);
            self.move_lines(index..overdrawn + 1, copied - text.len());
            text.push_str(&self.text[copied..start]);
            text.push_str(last_drawn(&self.text[start..end]));
            (copied, index) = (end, overdrawn + 1);
        }
        if index > 0 {
            self.move_lines(index..self.lines.len(), copied - text.len());
            self.text = text + &self.text[copied..];
        }
    }

    fn index_at_or_after(&self, first: usize, offset: usize) -> usize {
        first + self.lines[first..].partition_point(|line| line.start as usize <= offset) - 1
    }

    /// Notes that these lines begin so many bytes earlier.
    fn move_lines(&mut self, lines: Range<usize>, bytes: usize) {
        for line in &mut self.lines[lines] {
            line.start -= bytes as u32;
        }
    }
}

/// What a progress meter drew last on a line, without the blanks at its end.
pub(crate) fn last_drawn(line: &str) -> &str {
    line.rsplit('\r').map(str::trim_ascii_end).find(|part| !part.is_empty()).unwrap_or_default()
}
