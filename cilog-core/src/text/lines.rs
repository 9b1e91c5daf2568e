//! Gathers chunks of bytes into clean, whole lines.

use super::clean::clean_into;
use super::count_lines;
use super::decode::Decoder;
use crate::limits::{LINE_BYTES, Limit, Overflows};

#[derive(Debug, Clone, Default)]
pub(super) struct Lines {
    decoder: Decoder,
    splitter: Splitter,
}

#[derive(Debug, Clone, Default)]
struct Splitter {
    keeps_escapes: bool,
    /// The start of a line whose end has not come.
    partial: Vec<u8>,
    /// How many lines have ended.
    ended: usize,
}

impl Lines {
    pub(super) fn new(keeps_escapes: bool) -> Self {
        Self { splitter: Splitter { keeps_escapes, ..Splitter::default() }, ..Self::default() }
    }

    /// How many line ends have been given out.
    pub(super) fn ended(&self) -> usize {
        self.splitter.ended
    }

    /// Appends the lines that `chunk` completes to `out`.
    pub(super) fn push(
        &mut self,
        chunk: &[u8],
        is_last: bool,
        out: &mut String,
        overflows: &mut Overflows,
    ) {
        let splitter = &mut self.splitter;
        // A line within one piece is within the limit, so only `partial` needs measuring.
        for piece in self.decoder.push(chunk, is_last).chunks(LINE_BYTES) {
            splitter.push(piece, out, overflows);
        }
        if is_last {
            splitter.flush(out);
        }
    }
}

impl Splitter {
    fn push(&mut self, mut piece: &[u8], out: &mut String, overflows: &mut Overflows) {
        if let Some(end) = memchr::memchr(b'\n', piece) {
            self.hold(&piece[..end], overflows);
            self.flush(out);
            // From the first line end, which `flush` left out, to the last.
            let last = memchr::memrchr(b'\n', piece).unwrap_or(end);
            let lines = &piece[end..=last];
            clean_into(lines, self.keeps_escapes, out);
            self.ended += count_lines(lines);
            piece = &piece[last + 1..];
        }
        self.hold(piece, overflows);
    }

    fn hold(&mut self, bytes: &[u8], overflows: &mut Overflows) {
        let (kept, excess) = bytes.split_at(bytes.len().min(LINE_BYTES - self.partial.len()));
        self.partial.extend_from_slice(kept);
        if !excess.is_empty() {
            overflows.add(Limit::LineBytes, self.ended + 1, excess.len());
        }
    }

    fn flush(&mut self, out: &mut String) {
        clean_into(&self.partial, self.keeps_escapes, out);
        self.partial.clear();
    }
}
