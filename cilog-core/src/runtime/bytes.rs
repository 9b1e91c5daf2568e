//! Tests on many bytes at once, without a branch for each.
//!
//! These are inlined into every parser, so they use only the vector instructions that all of a platform's processors have.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

/// A set of bytes: one range, or a table.
pub trait Bytes: Copy {
    fn has(self, byte: u8) -> bool;

    /// How many of the first bytes of `text` are in the set.
    #[inline(always)]
    fn count(self, text: &[u8]) -> usize {
        count_one_by_one(self, text)
    }
}

impl Bytes for (u8, u8) {
    #[inline(always)]
    fn has(self, byte: u8) -> bool {
        byte.wrapping_sub(self.0) <= self.1 - self.0
    }

    #[inline]
    fn count(self, text: &[u8]) -> usize {
        match text.first_chunk().map(|next| outside(next, &[self.0; 16], &[self.1; 16])) {
            Some(others @ 1..) => others.trailing_zeros() as usize,
            _ => count_one_by_one(self, text),
        }
    }
}

impl Bytes for &[u8; 256] {
    #[inline(always)]
    fn has(self, byte: u8) -> bool {
        self[byte as usize] != b'.'
    }
}

#[inline(always)]
fn count_one_by_one(set: impl Bytes, text: &[u8]) -> usize {
    let mut count = 0;
    while count < text.len() && set.has(text[count]) {
        count += 1;
    }
    count
}

/// Whether `text` begins with `word`, in any case. Two bytes nearly always tell that it does not.
#[inline(always)]
pub(super) fn begins_like(text: &[u8], word: &[u8]) -> bool {
    #[inline(never)]
    fn are_alike(text: &[u8], word: &[u8]) -> bool {
        text.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word))
    }
    let folded = |two: &[u8; 2]| u16::from_le_bytes(*two) | 0x2020;
    word.first_chunk().is_none_or(|two| text.first_chunk().map(folded) == Some(folded(two)))
        && are_alike(text, word)
}

/// Whether `text` begins with `N` bytes that are each within their own range. `N` is at most 32.
#[inline(always)]
pub(super) fn begins_within<const N: usize>(text: &[u8], from: &[u8; N], to: &[u8; N]) -> bool {
    if N >= 16 {
        let Some(found) = text.first_chunk::<N>() else { return false };
        let first = outside(at(found, 0), at(from, 0), at(to, 0));
        first | outside(at(found, N - 16), at(from, N - 16), at(to, N - 16)) == 0
    } else if N > 3
        && let Some(found) = text.first_chunk()
    {
        outside(found, &padded(from, 0), &padded(to, 0xff)) == 0
    } else {
        text.first_chunk::<N>()
            .is_some_and(|found| (0..N).all(|index| (from[index], to[index]).has(found[index])))
    }
}

#[inline(always)]
fn at(bytes: &[u8], start: usize) -> &[u8; 16] {
    bytes[start..].first_chunk().unwrap_or(&[0; 16])
}

#[inline(always)]
fn padded(bytes: &[u8], filler: u8) -> [u8; 16] {
    let mut padded = [filler; 16];
    padded[..bytes.len()].copy_from_slice(bytes);
    padded
}

/// A bit for each byte that is not within its range. A debug build would gain nothing from a copy in each crate.
#[cfg_attr(not(debug_assertions), inline)]
fn outside(found: &[u8; 16], from: &[u8; 16], to: &[u8; 16]) -> u16 {
    dispatch!(const { Level::baseline() }, simd => {
        let (found, from, to) =
            (u8x16::from_slice(simd, found), u8x16::from_slice(simd, from), u8x16::from_slice(simd, to));
        !((found - from).saturating_sub(to - from).simd_eq(0).to_bitmask() as u16)
    })
}

/// How many bytes come before the first of `stops`. That is nearly always within a line, and too near for `memchr` to pay.
#[inline]
pub(super) fn count_until<const N: usize>(stops: &[u8; N], text: &[u8]) -> usize {
    let others_in =
        |block| stops.iter().fold(!0, |all, stop| all & outside(block, &[*stop; 16], &[*stop; 16]));
    for (index, block) in text.as_chunks::<16>().0.iter().enumerate() {
        let others = others_in(block);
        if others != !0 {
            return index * 16 + others.trailing_ones() as usize;
        }
    }
    // The last block overlaps the one before it, which has no stop.
    match text.last_chunk() {
        Some(block) => text.len() - 16 + others_in(block).trailing_ones() as usize,
        None => text.iter().take_while(|byte| stops.iter().all(|stop| stop != *byte)).count(),
    }
}

/// How many bytes come before the first place that has both the first and the last byte of `word`.
#[inline]
pub(super) fn count_until_like(word: &[u8], text: &[u8]) -> usize {
    let &[first, .., last] = word else { return 0 };
    let ends = text.get(word.len() - 1..).unwrap_or_default();
    let starts = &text[..ends.len()];
    let others_in = |starts, ends| {
        outside(starts, &[first; 16], &[first; 16]) | outside(ends, &[last; 16], &[last; 16])
    };
    for (index, (starts, ends)) in starts.as_chunks().0.iter().zip(ends.as_chunks().0).enumerate() {
        let others = others_in(starts, ends);
        if others != !0 {
            return index * 16 + others.trailing_ones() as usize;
        }
    }
    let count = match (starts.last_chunk(), ends.last_chunk()) {
        (Some(last_starts), Some(last_ends)) => {
            ends.len() - 16 + others_in(last_starts, last_ends).trailing_ones() as usize
        }
        _ => starts.iter().zip(ends).take_while(|pair| *pair != (&first, &last)).count(),
    };
    if count == ends.len() { text.len() } else { count }
}

/// Whether the bytes have a bit in common, each in its own table. A table has `M / 256` bytes for each, at most 8.
#[inline(always)]
pub(super) fn share_a_bit<const N: usize, const M: usize>(
    bytes: &[u8; N],
    tables: &[&[u8; M]; N],
) -> bool {
    let (mut shared, mut place, width) = (!0, 0, M / 256);
    while place < N {
        let (mut bits, start) = ([0; 8], usize::from(bytes[place]) * width);
        bits[..width].copy_from_slice(&tables[place][start..start + width]);
        shared &= u64::from_le_bytes(bits);
        place += 1;
    }
    shared != 0
}

/// The same for a text that ends first. No UTF-8 has the byte that stands for what is missing.
#[inline(never)]
pub(super) fn share_a_bit_to_end<const N: usize, const M: usize>(
    text: &[u8],
    tables: &[&[u8; M]; N],
) -> bool {
    share_a_bit(&std::array::from_fn(|place| text.get(place).copied().unwrap_or(0xff)), tables)
}

#[cfg(test)]
mod tests {
    use super::count_until_like;

    #[test]
    fn a_word_is_found_at_any_place_and_not_where_it_is_cut_off() {
        for word in ["ab", "é", "section_", "a word that is longer than one step"] {
            for (before, after) in
                (0..70).flat_map(|before| [0, 1, 20].map(|after| (before, after)))
            {
                let text =
                    ["x".repeat(before), word.into(), "x".repeat(after)].concat().into_bytes();
                assert_eq!(count_until_like(word.as_bytes(), &text), before);
                let cut = &text[..before + word.len() - 1];
                assert_eq!(count_until_like(word.as_bytes(), cut), cut.len());
            }
        }
    }
}
