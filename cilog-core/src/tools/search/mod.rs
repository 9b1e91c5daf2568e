//! Searches for every tool's clues at once, so that one more tool costs almost nothing a line.

mod literals;
mod places;
mod starts;

use std::collections::HashMap;
use std::ops::BitOrAssign;

use cilog_meaning::entry_bits;
use fearless_simd::{Level, dispatch};

use self::literals::Literals;
use self::starts::Starts;
use super::AnyTool;
use crate::output::Block;

/// Something that the first line of a tool's record holds. The derive finds these in the grammar.
#[derive(Debug, Clone, Copy)]
pub enum Clue {
    /// Five bytes or more of one line, in any case.
    Anywhere(&'static str),
    /// After the indentation, a byte of each set. A set is the two ends of each of its ranges.
    Start(&'static [&'static [u8]]),
    /// The same, on the next line.
    NextStart(&'static [&'static [u8]]),
    /// A colon before a digit, as in `oven.c:12`; and whether a letter must stand before it.
    Place(bool),
}

/// What is worth trying on a line: a bit for each tool, and for each entry. Several may share one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Candidates {
    tools: u64,
    pub(crate) rules: u64,
}

impl Candidates {
    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.tools == 0
    }

    #[inline]
    pub(crate) fn has(self, tool: usize) -> bool {
        self.tools & tool_bit(tool) != 0
    }

    #[inline]
    pub(crate) fn has_wrapper(self) -> bool {
        self.rules & (entry_bits::WRAPPERS | entry_bits::LIKELY_WRAPPERS) != 0
    }

    /// Whether it has a wrapper whose prefix needs no proof.
    #[inline]
    pub(crate) fn has_certain_wrapper(self) -> bool {
        self.rules & entry_bits::WRAPPERS != 0
    }

    /// Those of these tools' indexes that it has, in order.
    #[inline]
    fn among(self, indexes: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
        let mut next = indexes.start;
        std::iter::from_fn(move || {
            let index = next + self.tools.rotate_right(next as u32).trailing_zeros() as usize;
            next = index + 1;
            (index < indexes.end && !self.is_empty()).then_some(index)
        })
    }
}

impl BitOrAssign for Candidates {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.tools |= other.tools;
        self.rules |= other.rules;
    }
}

#[inline]
fn tool_bit(tool: usize) -> u64 {
    1 << (tool % 64)
}

/// Many rules have the same clue.
type Merged<K, V> = HashMap<K, V, foldhash::fast::FixedState>;

pub(crate) struct Search {
    literals: Literals,
    starts: Starts,
    /// The candidates of any place, and of one behind a letter.
    places: [Candidates; 2],
    first_fallback: usize,
    tool_count: usize,
    fallback_bits: u64,
}

impl Search {
    /// The tools that are not `wanted` give only their wrappers' clues.
    pub(super) fn new(tools: &[AnyTool], is_wanted: impl Fn(&AnyTool) -> bool) -> Self {
        let mut literals = Merged::<_, Candidates>::default();
        let mut starts = Merged::<_, [Candidates; 2]>::default();
        let mut places = [Candidates::default(); 2];
        for (index, tool) in tools.iter().enumerate() {
            for &(clue, rules) in tool.clues {
                let found = match rules {
                    entry_bits::WRAPPERS | entry_bits::LIKELY_WRAPPERS => {
                        Candidates { tools: 0, rules }
                    }
                    entry_bits::SECRETS => continue,
                    _ if is_wanted(tool) => Candidates { tools: tool_bit(index), rules },
                    _ => continue,
                };
                match clue {
                    Clue::Anywhere(literal) => *literals.entry(literal).or_default() |= found,
                    Clue::Start(sets) => starts.entry(sets).or_default()[0] |= found,
                    Clue::NextStart(sets) => starts.entry(sets).or_default()[1] |= found,
                    Clue::Place(is_behind_letter) => places[usize::from(is_behind_letter)] |= found,
                }
            }
        }
        let first_fallback = tools.partition_point(|tool| !tool.is_fallback);
        Self {
            literals: Literals::new(literals),
            starts: Starts::new(starts.into_iter().collect()),
            places,
            first_fallback,
            tool_count: tools.len(),
            fallback_bits: (first_fallback..tools.len())
                .fold(0, |bits, index| bits | tool_bit(index)),
        }
    }

    /// The indexes of the candidates that are no fallbacks.
    #[inline]
    pub(crate) fn tools_among(
        &self,
        candidates: Candidates,
    ) -> impl Iterator<Item = usize> + use<> {
        candidates.among(0..self.first_fallback)
    }

    #[inline]
    pub(crate) fn fallbacks_among(
        &self,
        candidates: Candidates,
    ) -> impl Iterator<Item = usize> + use<> {
        candidates.among(self.first_fallback..self.tool_count)
    }

    #[inline]
    pub(crate) fn has_fallback(&self, candidates: Candidates) -> bool {
        candidates.tools & self.fallback_bits != 0
    }

    /// For each line, the candidates of the clues that can stand anywhere in it. They hold whatever prefix comes off.
    pub(crate) fn clues_within_lines(&self, block: &Block) -> Vec<Candidates> {
        let mut lines = vec![Candidates::default(); block.lines.len()];
        let (mut line, mut bytes_of_line) = (0, 0..0);
        self.find(block.text(0..block.own.end).as_bytes(), |offset, candidates| {
            if !bytes_of_line.contains(&offset) {
                line = block.index_at(offset, line);
                bytes_of_line = block.offset(line)..block.offset(line + 1);
            }
            lines[line] |= candidates;
        });
        lines
    }

    /// Where in a line a tool has clues, in order.
    pub(crate) fn offsets_of_clues(&self, tool: usize, line: &str) -> Vec<usize> {
        let mut offsets = Vec::new();
        self.find(line.as_bytes(), |offset, candidates| {
            if candidates.has(tool) {
                offsets.push(offset);
            }
        });
        offsets.sort_unstable();
        offsets
    }

    #[inline]
    fn find(&self, text: &[u8], mut found: impl FnMut(usize, Candidates)) {
        dispatch!(Level::new(), simd => {
            self.literals.find(simd, text, &mut found);
            places::find(simd, text, self.places, &mut found);
        });
    }

    /// Adds to each line, which is given by its offset in `text`, the candidates of its own start and of the next line's.
    pub(crate) fn add_clues_at_starts<'c>(
        &self,
        text: &str,
        lines: impl Iterator<Item = (usize, &'c mut Candidates)>,
    ) {
        let mut none = Candidates::default();
        let mut line_before = &mut none;
        for (start, candidates) in lines {
            let [own, of_line_before] = self.starts.candidates(&text.as_bytes()[start..]);
            *line_before |= of_line_before;
            *candidates |= own;
            line_before = candidates;
        }
    }
}

#[inline(always)]
fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The first `N` bytes, with line ends for those that are missing.
#[inline(always)]
fn padded<'b, const N: usize>(text: &'b [u8], spare: &'b mut Option<[u8; N]>) -> &'b [u8; N] {
    text.first_chunk().unwrap_or_else(|| {
        let spare = spare.insert([b'\n'; N]);
        spare[..text.len()].copy_from_slice(text);
        spare
    })
}
