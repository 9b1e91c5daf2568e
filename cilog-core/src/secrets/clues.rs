//! Tells quickly that a line has no secret. Few lines have one, and a shape is tried at each of a line's words.

use std::collections::HashMap;

use cilog_meaning::entry_bits::SECRETS;
use foldhash::fast::FixedState;

use crate::tools::{AnyTool, Clue};

const HASH_BITS: u32 = 14;

/// The literals of which each secret's match has one, such as `://`, `password` and `ghp_`. The derive finds them.
#[derive(Debug)]
pub(super) struct Clues {
    /// Whether any literal begins with three bytes that have this hash.
    may_begin: Vec<bool>,
    by_start: HashMap<u32, Vec<&'static str>, FixedState>,
    /// Whether some shape has no literal of three bytes.
    is_in_any_line: bool,
}

impl Clues {
    pub(super) fn new(tools: &[AnyTool]) -> Self {
        let mut clues = Self {
            may_begin: vec![false; 1 << HASH_BITS],
            by_start: HashMap::default(),
            is_in_any_line: false,
        };
        for (clue, _) in
            tools.iter().flat_map(|tool| tool.clues).filter(|(_, entries)| *entries == SECRETS)
        {
            match clue {
                Clue::Anywhere(literal) if literal.len() >= 3 => {
                    let start = literal.bytes().take(3).rev().fold(0, with_byte_before);
                    clues.may_begin[hash(start)] = true;
                    clues.by_start.entry(start).or_default().push(literal);
                }
                _ => clues.is_in_any_line = true,
            }
        }
        clues
    }

    /// No secret's match can begin after this offset.
    pub(super) fn last_in(&self, line: &str) -> Option<usize> {
        if self.is_in_any_line {
            return Some(line.len());
        }
        let may_begin = &self.may_begin[..1 << HASH_BITS];
        let mut next_three = 0;
        for (index, byte) in line.bytes().enumerate().rev() {
            next_three = with_byte_before(next_three, byte);
            if may_begin[hash(next_three)] && self.is_at(next_three, &line.as_bytes()[index..]) {
                return Some(index);
            }
        }
        None
    }

    #[inline(never)]
    fn is_at(&self, start: u32, text: &[u8]) -> bool {
        let is_at_start = |literal: &&str| {
            text.get(..literal.len())
                .is_some_and(|text| text.eq_ignore_ascii_case(literal.as_bytes()))
        };
        self.by_start.get(&start).is_some_and(|literals| literals.iter().any(is_at_start))
    }
}

/// Three bytes as a number, in one case. The last of the old three drops out.
#[inline]
fn with_byte_before(bytes: u32, before: u8) -> u32 {
    bytes >> 8 | u32::from(before | 0x20) << 16
}

#[inline]
fn hash(three_bytes: u32) -> usize {
    (three_bytes.wrapping_mul(0x9e37_79b1) >> (32 - HASH_BITS)) as usize
}
