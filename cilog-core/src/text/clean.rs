//! Drops what is not the log's text: what its format names, BOMs, CRs at either end of a line, and terminal escapes.
//! A no-break space, which a web page has in place of a blank, becomes that blank again.

use std::borrow::Cow;
use std::fmt;
use std::panic::RefUnwindSafe;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::decode::decode;
use super::escapes::{self, ESC};

const BOM: &[u8] = "\u{feff}".as_bytes();
const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();

/// Gives some lines without what a format's `drop` rule matches.
pub type DropRule = &'static (dyn Fn(&str) -> Cow<'_, str> + Sync + RefUnwindSafe);

/// What a format says about cleaning.
#[derive(Clone, Copy, Default)]
#[allow(missing_docs)]
pub struct Cleaning {
    pub keeps_escapes: bool,
    pub drop: Option<DropRule>,
}

impl fmt::Debug for Cleaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cleaning").finish_non_exhaustive()
    }
}

impl Cleaning {
    /// Cleans a whole log. The result is the input itself where that needs no cleaning.
    pub(crate) fn clean(self, bytes: &[u8]) -> Cow<'_, str> {
        let text = decode(bytes);
        self.changed(&text).map_or(text, Cow::Owned)
    }

    /// The clean form of some lines, unless they are clean.
    pub(crate) fn changed(self, lines: &str) -> Option<String> {
        let (text, mut cleaned) = (self.dropped(lines), String::new());
        match drop_noise(&text, self.keeps_escapes, &mut cleaned) {
            0 if text.len() == lines.len() => None,
            rest => Some(cleaned + &text[rest..]),
        }
    }

    /// Cleans whole lines, onto the end of `out`.
    pub(super) fn clean_into(self, lines: &str, out: &mut String) {
        let lines = self.dropped(lines);
        let rest = drop_noise(&lines, self.keeps_escapes, out);
        out.push_str(&lines[rest..]);
    }

    pub(super) fn is_same_as(self, other: Self) -> bool {
        self.keeps_escapes == other.keeps_escapes
            && match (self.drop, other.drop) {
                (Some(one), Some(other)) => std::ptr::eq(one, other),
                (one, other) => one.is_none() && other.is_none(),
            }
    }

    pub(crate) fn dropped(self, lines: &str) -> Cow<'_, str> {
        self.drop.map_or(lines.into(), |drop| drop(lines))
    }
}

/// Copies the text up to its last noise, without the noise, and says where the clean rest begins.
fn drop_noise(text: &str, keeps_escapes: bool, out: &mut String) -> usize {
    let bytes = text.as_bytes();
    let (level, mut copied, mut at) = (Level::new(), 0, 0);
    while at < bytes.len() {
        at += dispatch!(level, simd => plain_length(simd, &bytes[at..]));
        if bytes[at..].starts_with(NO_BREAK_SPACE) {
            out.push_str(&text[copied..at]);
            out.push(' ');
            at += NO_BREAK_SPACE.len();
            copied = at;
            continue;
        }
        let (length, returns) = noise(&bytes[at..], keeps_escapes);
        // A CR draws over what is before it with what is after it, so it needs both.
        let is_at_edge = matches!(bytes.get(at + length), None | Some(b'\n'))
            || matches!(bytes.get(at.wrapping_sub(1)), None | Some(b'\n'));
        if length > returns || (length > 0 && is_at_edge) {
            out.push_str(&text[copied..at]);
            if !is_at_edge {
                out.extend(std::iter::repeat_n('\r', returns));
            }
            copied = at + length;
        }
        at += length.max(1);
    }
    copied
}

/// How many bytes come before the first that noise can begin with.
#[inline(always)]
fn plain_length<S: Simd>(simd: S, text: &[u8]) -> usize {
    const FIRST: [u8; 5] = [ESC, b'\r', b'^', BOM[0], NO_BREAK_SPACE[0]];
    let (blocks, tail) = text.as_chunks::<64>();
    for (index, block) in blocks.iter().enumerate() {
        let block = u8x64::from_slice(simd, block);
        let found = block.simd_eq(FIRST[0])
            | block.simd_eq(FIRST[1])
            | block.simd_eq(FIRST[2])
            | block.simd_eq(FIRST[3])
            | block.simd_eq(FIRST[4]);
        if found.any_true() {
            return index * 64 + found.to_bitmask().trailing_zeros() as usize;
        }
    }
    text.len() - tail.len() + tail.iter().take_while(|byte| !FIRST.contains(byte)).count()
}

/// The length of the run of escapes, BOMs and CRs that `text` begins with, and how many are CRs.
#[inline]
fn noise(text: &[u8], keeps_escapes: bool) -> (usize, usize) {
    let (mut length, mut returns) = (0, 0);
    loop {
        let rest = &text[length..];
        if rest.starts_with(b"\r") {
            (length, returns) = (length + 1, returns + 1);
        } else if rest.starts_with(BOM) {
            length += BOM.len();
        } else if !keeps_escapes && let Some(escape) = escapes::length(rest) {
            length += escape;
        } else {
            return (length, returns);
        }
    }
}
