//! Finds each colon that stands before a digit.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::{Candidates, padded, set_bits};

#[inline(always)]
pub(super) fn find<S: Simd>(
    simd: S,
    text: &[u8],
    [any, behind_letter]: [Candidates; 2],
    found: &mut impl FnMut(usize, Candidates),
) {
    if any.is_empty() && behind_letter.is_empty() {
        return;
    }
    for start in (0..text.len()).step_by(64) {
        let mut spare = None;
        let tile = padded::<65>(&text[start..], &mut spare);
        let (here, next) =
            (u8x64::from_slice(simd, &tile[..64]), u8x64::from_slice(simd, &tile[1..]));
        for at in set_bits((here.simd_eq(b':') & (next - b'0').simd_lt(10)).to_bitmask())
            .map(|bit| start + bit)
        {
            let mut candidates = any;
            if text.get(at.wrapping_sub(1)).is_some_and(u8::is_ascii_alphabetic) {
                candidates |= behind_letter;
            }
            if !candidates.is_empty() {
                found(at, candidates);
            }
        }
    }
}
