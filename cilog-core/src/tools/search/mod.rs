//! Searches for every tool's clues at once, so that one more tool costs almost nothing a line.

mod literals;
mod places;
mod starts;

use std::collections::HashMap;
use std::ops::{BitOrAssign, Range};

use fearless_simd::{Level, dispatch};

use self::literals::Literals;
use self::starts::Starts;
use super::AnyTool;
use super::window::Window;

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

/// What is worth trying on a line: a bit for each tool, and for each rule. Several may share one.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Candidates {
    tools: u64,
    pub(crate) rules: u64,
}

impl Candidates {
    pub(crate) fn is_empty(self) -> bool {
        self.tools == 0
    }

    pub(crate) fn has(self, tool: usize) -> bool {
        self.tools >> (tool % 64) & 1 == 1
    }

    /// The indexes of its tools, in order, in a list of `count`.
    #[inline]
    pub(super) fn tools(self, count: usize) -> impl Iterator<Item = usize> {
        let mut next = 0;
        std::iter::from_fn(move || {
            let index = next + self.tools.rotate_right(next as u32).trailing_zeros() as usize;
            next = index + 1;
            (index < count && !self.is_empty()).then_some(index)
        })
    }
}

impl BitOrAssign for Candidates {
    fn bitor_assign(&mut self, other: Self) {
        (self.tools, self.rules) = (self.tools | other.tools, self.rules | other.rules);
    }
}

/// A literal or a place that was found, and where in a window.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Hit {
    pub(crate) line: usize,
    pub(crate) column: usize,
    pub(crate) candidates: Candidates,
}

/// Many rules have the same clue.
type Merged<K, V> = HashMap<K, V, foldhash::fast::FixedState>;

pub(crate) struct Search {
    literals: Literals,
    starts: Starts,
    /// Those of any place, and of one behind a letter.
    places: [Candidates; 2],
    fallbacks: u64,
}

impl Search {
    pub(super) fn new(tools: &[AnyTool]) -> Self {
        let (mut literals, mut starts) =
            (Merged::<_, Candidates>::default(), Merged::<_, [Candidates; 2]>::default());
        let (mut places, mut fallbacks) = ([Candidates::default(); 2], 0);
        for (index, tool) in tools.iter().enumerate() {
            fallbacks |= u64::from(tool.is_fallback) << (index % 64);
            for (clue, rules) in tool.clues {
                let found = Candidates { tools: 1 << (index % 64), rules: *rules };
                match *clue {
                    Clue::Anywhere(literal) => *literals.entry(literal).or_default() |= found,
                    Clue::Start(sets) => starts.entry(sets).or_default()[0] |= found,
                    Clue::NextStart(sets) => starts.entry(sets).or_default()[1] |= found,
                    Clue::Place(is_behind_letter) => places[usize::from(is_behind_letter)] |= found,
                }
            }
        }
        Self {
            literals: Literals::new(literals),
            starts: Starts::new(starts.into_iter().collect()),
            places,
            fallbacks,
        }
    }

    /// Whether a line has a clue of a fallback, which is a sign of trouble behind any prefix.
    pub(crate) fn has_fallback(&self, candidates: Candidates) -> bool {
        candidates.tools & self.fallbacks != 0
    }

    /// Finds the clues that can be anywhere in these lines. They hold whatever prefix comes off.
    pub(crate) fn within(&self, window: &Window, lines: Range<usize>, hits: &mut Vec<Hit>) {
        let (mut line, start) = (lines.start, window.offset(lines.start));
        let text = window.text(lines).as_bytes();
        hits.clear();
        let mut add = |at, candidates| {
            line = window.index_near(line, start + at);
            hits.push(Hit { line, column: start + at - window.offset(line), candidates });
        };
        dispatch!(Level::new(), simd => {
            self.literals.find(simd, text, &mut add);
            places::find(simd, text, self.places, &mut add);
        });
    }

    /// Gives each of these lines the candidates of its own start, and of the next line's.
    pub(crate) fn starts(
        &self,
        window: &Window,
        lines: Range<usize>,
        candidates: &mut Vec<Candidates>,
    ) {
        candidates.clear();
        dispatch!(Level::new(), simd => {
            let [mut own, _] = self.starts.candidates(simd, window.bytes_from(lines.start));
            for index in lines {
                let [next, ahead] = self.starts.candidates(simd, window.bytes_from(index + 1));
                own |= ahead;
                candidates.push(std::mem::replace(&mut own, next));
            }
        });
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
