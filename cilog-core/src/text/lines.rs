//! Gathers chunks of bytes into whole lines.

use super::count_lines;
use super::decode::Text;
use crate::limits::{LINE_BYTES, Limit, Overflows, char_boundary_before};

/// Stays in the processor's cache while it is cleaned. Its text is far below [`LINE_BYTES`], so
/// only a line that spans pieces needs measuring.
const PIECE_BYTES: usize = 32 << 10;

/// Takes some whole lines, and the number of the first.
type Take<'t> = dyn FnMut(&str, usize) + 't;

#[derive(Debug, Clone, Default)]
pub(super) struct Lines {
    text: Text,
    splitter: Splitter,
}

#[derive(Debug, Clone, Default)]
struct Splitter {
    /// The start of a line whose end has not come, and whether it has reached the limit.
    partial: String,
    is_full: bool,
    /// How many lines have ended.
    ended: usize,
}

impl Lines {
    /// How many line ends have been given out.
    pub(super) fn ended(&self) -> usize {
        self.splitter.ended
    }

    pub(super) fn has_replaced_bytes(&self) -> bool {
        self.text.has_replaced_bytes
    }

    /// Gives the lines that `chunk` completes to `take`.
    pub(super) fn push(
        &mut self,
        chunk: &[u8],
        is_last: bool,
        overflows: &mut Overflows,
        take: &mut Take<'_>,
    ) {
        for piece in chunk.chunks(PIECE_BYTES) {
            self.splitter.push(self.text.push(piece), overflows, take);
        }
        if is_last {
            self.splitter.push(self.text.finish(), overflows, take);
            self.splitter.flush(take);
        }
    }
}

impl Splitter {
    fn push(&mut self, mut piece: &str, overflows: &mut Overflows, take: &mut Take<'_>) {
        if let Some(first_end) = memchr::memchr(b'\n', piece.as_bytes()) {
            self.hold(&piece[..first_end], overflows);
            self.partial.push('\n');
            self.flush(take);
            self.ended += 1;

            let last_end = memchr::memrchr(b'\n', piece.as_bytes()).unwrap_or(first_end);
            let lines = &piece[first_end + 1..=last_end];
            take(lines, self.ended + 1);
            self.ended += count_lines(lines.as_bytes());
            piece = &piece[last_end + 1..];
        }
        self.hold(piece, overflows);
    }

    fn hold(&mut self, text: &str, overflows: &mut Overflows) {
        let room = if self.is_full { 0 } else { LINE_BYTES - self.partial.len() };
        let kept = char_boundary_before(text, room);
        self.partial.push_str(&text[..kept]);
        if kept < text.len() {
            self.is_full = true;
            overflows.add(Limit::LineBytes, self.ended + 1, text.len() - kept);
        }
    }

    fn flush(&mut self, take: &mut Take<'_>) {
        take(&self.partial, self.ended + 1);
        self.partial.clear();
        self.is_full = false;
    }
}
