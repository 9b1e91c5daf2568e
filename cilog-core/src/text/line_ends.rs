//! Finds line ends many at a time. A search for each one stops at a place that the processor cannot predict.
//!
//! With `memchr` for each line, `cilog parse` takes 8% longer and `cilog summary` 5%.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

const BLOCK: usize = 64;
/// One search goes on until it has this many ends. More would outrun the memory, and wait for it.
const ENOUGH: usize = 24;
/// Few blocks have more ends. Writing this many, whether or not they are there, takes no branch.
const USUAL: usize = 2;
/// An offset within one search fits 16 bits.
const MOST_BYTES: usize = 1 << 16;

/// Has room for a last block of nothing but ends.
type Offsets = [u16; 2 * BLOCK];

/// The offset of each LF in a text, and from then on its length.
#[derive(Debug, Clone)]
pub(super) struct LineEnds<'a> {
    text: &'a [u8],
    /// The bytes that were searched last, the offsets found in them, and how many are given out.
    start: usize,
    end: usize,
    offsets: Offsets,
    found: usize,
    given: usize,
}

impl<'a> LineEnds<'a> {
    #[inline]
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { text, start: 0, end: 0, offsets: [0; 2 * BLOCK], found: 0, given: 0 }
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> usize {
        if self.given == self.found && !self.search_on() {
            return self.text.len();
        }
        let offset = self.offsets[self.given % self.offsets.len()];
        self.given += 1;
        self.start + usize::from(offset)
    }

    /// False at the end of the text.
    #[inline(never)]
    fn search_on(&mut self) -> bool {
        (self.given, self.found) = (0, 0);
        while self.found == 0 && self.end < self.text.len() {
            let (rest, offsets) = (&self.text[self.end..], &mut self.offsets);
            let rest = &rest[..rest.len().min(MOST_BYTES)];
            let (searched, found) = dispatch!(Level::new(), simd => search(simd, rest, offsets));
            (self.start, self.end, self.found) = (self.end, self.end + searched, found);
        }
        self.found > 0
    }
}

/// How many bytes it has searched, and how many ends it has found.
#[inline(always)]
fn search<S: Simd>(simd: S, text: &[u8], offsets: &mut Offsets) -> (usize, usize) {
    let (mut start, mut found) = (0, 0);
    let mut last = [0; BLOCK];
    while start < text.len() && found < ENOUGH {
        let block = text[start..].first_chunk().unwrap_or_else(|| {
            last[..text.len() - start].copy_from_slice(&text[start..]);
            &last
        });
        let mut ends = u8x64::from_slice(simd, block).simd_eq(b'\n').to_bitmask();
        let count = ends.count_ones() as usize;
        let mut note = |offset: &mut u16| {
            *offset = (start + ends.trailing_zeros() as usize) as u16;
            ends &= ends.wrapping_sub(1);
        };
        for offset in &mut offsets[found..found + USUAL] {
            note(offset);
        }
        if count > USUAL {
            for offset in &mut offsets[found + USUAL..found + count] {
                note(offset);
            }
        }
        (start, found) = (start + BLOCK, found + count);
    }
    (start.min(text.len()), found)
}

#[cfg(test)]
mod tests {
    use super::LineEnds;

    #[test]
    fn agrees_with_memchr_on_lines_of_any_length() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (longest, lines) in [(1, 300), (3, 300), (70, 300), (300, 300), (200_000, 5)] {
            for _ in 0..20 {
                let lines: Vec<_> =
                    (0..rng.usize(..lines)).map(|_| "x".repeat(rng.usize(..longest))).collect();
                let text = lines.join("\n").into_bytes();
                let mut ends = LineEnds::new(&text);
                for expected in memchr::memchr_iter(b'\n', &text).chain([text.len(); 2]) {
                    assert_eq!(ends.next(), expected);
                }
            }
        }
    }
}
