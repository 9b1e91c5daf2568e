//! Gathers chunks of bytes into clean, whole lines.

use super::clean::Cleaning;
use super::count_lines;
use super::decode::Text;
use crate::limits::{LINE_BYTES, Limit, Overflows};

/// Stays in the processor's cache while it is cleaned. Its text is far below [`LINE_BYTES`], so
/// only a line that spans pieces needs measuring.
const PIECE_BYTES: usize = 32 << 10;

#[derive(Debug, Clone, Default)]
pub(super) struct Lines {
    text: Text,
    splitter: Splitter,
}

#[derive(Debug, Clone, Default)]
struct Splitter {
    cleaning: Cleaning,
    /// The start of a line whose end has not come, and whether it has reached the limit.
    partial: String,
    is_full: bool,
    /// How many lines have ended.
    ended: usize,
}

impl Lines {
    pub(super) fn new(cleaning: Cleaning) -> Self {
        Self { splitter: Splitter { cleaning, ..Splitter::default() }, ..Self::default() }
    }

    /// How many line ends have been given out.
    pub(super) fn ended(&self) -> usize {
        self.splitter.ended
    }

    pub(super) fn has_replaced_bytes(&self) -> bool {
        self.text.has_replaced_bytes
    }

    /// Appends the lines that `chunk` completes to `out`.
    pub(super) fn push(
        &mut self,
        chunk: &[u8],
        is_last: bool,
        out: &mut String,
        overflows: &mut Overflows,
    ) {
        for piece in chunk.chunks(PIECE_BYTES) {
            self.splitter.push(self.text.push(piece), out, overflows);
        }
        if is_last {
            self.splitter.push(self.text.finish(), out, overflows);
            self.splitter.flush(out);
        }
    }
}

impl Splitter {
    fn push(&mut self, mut piece: &str, out: &mut String, overflows: &mut Overflows) {
        if let Some(end) = memchr::memchr(b'\n', piece.as_bytes()) {
            self.hold(&piece[..end], overflows);
            self.flush(out);
            // From the first line end, which `flush` left out, to the last.
            let last = memchr::memrchr(b'\n', piece.as_bytes()).unwrap_or(end);
            let lines = &piece[end..=last];
            self.cleaning.clean_into(lines, out);
            self.ended += count_lines(lines.as_bytes());
            piece = &piece[last + 1..];
        }
        self.hold(piece, overflows);
    }

    fn hold(&mut self, text: &str, overflows: &mut Overflows) {
        let room = if self.is_full { 0 } else { LINE_BYTES - self.partial.len() };
        let kept = (0..=room.min(text.len())).rfind(|end| text.is_char_boundary(*end)).unwrap_or(0);
        self.partial.push_str(&text[..kept]);
        if kept < text.len() {
            self.is_full = true;
            overflows.add(Limit::LineBytes, self.ended + 1, text.len() - kept);
        }
    }

    fn flush(&mut self, out: &mut String) {
        self.cleaning.clean_into(&self.partial, out);
        self.partial.clear();
        self.is_full = false;
    }
}
