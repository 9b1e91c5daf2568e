//! Cuts a job's lines into blocks. The cuts depend on the lines alone, so neither chunks nor threads change a result.

use super::{Block, Line, Role};
use crate::limits::{DIAGNOSTIC_BYTES, DIAGNOSTIC_LINES};

/// A block has this many own lines. Fewer would spend more time on the overlap, and more would take more memory.
const OWN_LINES: usize = 4_000;
/// A block of long lines ends sooner, when it has this many bytes from its first own line on.
const MOST_BYTES: usize = 1 << 20;

/// Most jobs have no more. Growing to this from nothing would copy their text twice.
const FIRST_BYTES: usize = 256 << 10;

#[derive(Debug, Clone, Default)]
pub(crate) struct BlockWriter {
    block: Block,
    /// Where the block's first own line begins.
    own_offset: usize,
    /// How many of the last lines may still prove to be the CI system's own.
    tentative: usize,
    /// That of the lines that are added.
    stream: u32,
}

impl BlockWriter {
    #[inline]
    pub(crate) fn in_stream(&mut self, stream: u32) {
        self.stream = stream;
        self.block.has_streams |= stream != 0;
    }

    /// The number and the step of the last line.
    pub(crate) fn last(&self) -> Option<(usize, u32)> {
        self.block.lines.last().map(|line| (line.number, line.step))
    }

    #[inline]
    pub(crate) fn push(&mut self, number: usize, step: u32, role: Role, text: &str) {
        self.tentative = 0;
        self.add(number, step, role, text);
    }

    /// Adds a line that [`Self::drop_tentative`] takes out again, unless an ordinary line is pushed before.
    pub(crate) fn push_tentative(&mut self, number: usize, step: u32, text: &str) {
        let count = self.block.lines.len();
        self.add(number, step, Role::Output, text);
        self.tentative += self.block.lines.len() - count;
    }

    pub(crate) fn drop_tentative(&mut self) {
        let kept = self.block.lines.len() - std::mem::take(&mut self.tentative);
        self.block.text.truncate(self.block.offset(kept));
        self.block.lines.truncate(kept);
    }

    #[inline]
    fn add(&mut self, number: usize, step: u32, role: Role, text: &str) {
        let block = &mut self.block;
        match block.lines.last() {
            Some(last) if last.number >= number => return self.raise_role(number, role),
            Some(_) => {}
            None => {
                block.text.reserve(FIRST_BYTES);
                block.lines.reserve(FIRST_BYTES / 100);
            }
        }
        block.lines.push(Line {
            number,
            start: block.text.len() as u32,
            step,
            stream: self.stream,
            role,
        });
        block.text.push_str(text.trim_ascii_end());
        block.text.push('\n');
    }

    /// A format may give a line as output, and then again as an error.
    #[cold]
    fn raise_role(&mut self, number: usize, role: Role) {
        if let Ok(index) = self.block.lines.binary_search_by_key(&number, |line| line.number) {
            self.block.lines[index].role = self.block.lines[index].role.max(role);
        }
    }

    /// A block waits for tentative lines to be settled, but not for more than any script has.
    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        let room = if self.tentative > 0 { 2 } else { 1 };
        self.block.lines.len() >= self.block.own.start + room * OWN_LINES + DIAGNOSTIC_LINES
            || self.block.text.len() >= self.own_offset + room * MOST_BYTES
    }

    /// Takes the full block. Its last lines stay, as the next block's first own lines and as their context.
    pub(crate) fn cut(&mut self) -> Block {
        let mut full = std::mem::take(&mut self.block);
        full.own.end = overlap_before(&full, full.lines.len()).max(full.own.start + 1);
        let first = overlap_before(&full, full.own.end);

        let next = &mut self.block;
        next.text.reserve(full.text.len().min(2 * MOST_BYTES) + FIRST_BYTES / 2);
        next.text.push_str(full.text(first..full.lines.len()));
        next.lines.reserve(OWN_LINES + 2 * DIAGNOSTIC_LINES);
        next.lines.extend(&full.lines[first..]);
        next.move_lines(0..next.lines.len(), full.offset(first));
        next.has_streams = full.has_streams;
        next.own.start = full.own.end - first;
        (self.own_offset, self.tentative) = (next.offset(next.own.start), 0);
        full
    }

    /// Takes the job's last block.
    pub(crate) fn finish(&mut self) -> Block {
        let mut last = std::mem::take(self).block;
        (last.own.end, last.is_last) = (last.lines.len(), true);
        last
    }
}

/// The index of the first line from which a diagnostic can reach the line at `end`.
fn overlap_before(block: &Block, end: usize) -> usize {
    let mut first = end.saturating_sub(DIAGNOSTIC_LINES);
    while block.offset(end) - block.offset(first) > DIAGNOSTIC_BYTES {
        first += 1;
    }
    first
}
