//! Searches for every tool's clues at once, so that one more tool costs almost nothing a line.
//!
//! An automaton for some hundred literals takes a step a byte, and longer to build than a small log
//! takes to read. This looks at every second byte instead, and hashes the four that begin there.

use super::tool::AnyTool;

/// Something that the first line of a tool's record holds. The derive finds these in the grammar.
#[derive(Debug, Clone, Copy)]
pub enum Clue {
    /// Five bytes or more, in any case.
    Anywhere(&'static str),
    /// After the indentation, a byte of each set. A set is the two ends of each of its ranges.
    Start([&'static [u8]; 4]),
}

/// A bit a tool. Past 64 tools, several share one.
pub(super) type ToolSet = u64;

const HASH_BITS: u32 = 15;
const GRAM: usize = 4;

struct Probe {
    literal: &'static [u8],
    /// Where the hashed bytes are in the literal.
    offset: usize,
    tool: ToolSet,
    /// The next probe with the same hash; 0 for none.
    next: u16,
}

pub(super) struct Search {
    /// For each hash, its first probe, counted from 1.
    buckets: Box<[u16; 1 << HASH_BITS]>,
    probes: Vec<Probe>,
    /// For each of the first four bytes of a line, the clues that allow it there.
    starts: Box<[[u128; 256]; 4]>,
    start_tools: [ToolSet; 128],
    /// The tools that have too many clues to list.
    always: ToolSet,
}

pub(super) fn bit(tool: usize) -> ToolSet {
    1 << (tool % 64)
}

impl Search {
    pub(super) fn new(tools: &[AnyTool]) -> Self {
        let (buckets, starts) = (Box::new([0; 1 << HASH_BITS]), Box::new([[0; 256]; 4]));
        let mut search =
            Self { buckets, probes: Vec::new(), starts, start_tools: [0; 128], always: 0 };
        let mut slots = (0..128).cycle();
        for (index, clue) in tools
            .iter()
            .enumerate()
            .flat_map(|(index, tool)| tool.clues.iter().map(move |clue| (index, clue)))
        {
            match clue {
                Clue::Anywhere(literal) => search.add_literal(literal.as_bytes(), bit(index)),
                Clue::Start(sets) => search.add_start(sets, slots.next().unwrap_or(0), bit(index)),
            }
        }
        search
    }

    /// One of two neighbouring grams begins at an even place, wherever the literal is.
    fn add_literal(&mut self, literal: &'static [u8], tool: ToolSet) {
        let rarest = literal
            .windows(GRAM + 1)
            .enumerate()
            .max_by_key(|(_, bytes)| rarity(&bytes[..GRAM]).min(rarity(&bytes[1..])));
        let (Some((start, _)), true) = (rarest, self.probes.len() < usize::from(u16::MAX) - 2)
        else {
            return self.always |= tool;
        };
        for offset in [start, start + 1] {
            let bucket =
                &mut self.buckets[literal[offset..].first_chunk().map_or(0, |gram| hash(*gram))];
            self.probes.push(Probe { literal, offset, tool, next: *bucket });
            *bucket = self.probes.len() as u16;
        }
    }

    fn add_start(&mut self, sets: &[&[u8]; 4], slot: usize, tool: ToolSet) {
        self.start_tools[slot] |= tool;
        for (table, set) in self.starts.iter_mut().zip(sets) {
            for [from, to] in set.as_chunks().0 {
                table[usize::from(*from)..=usize::from(*to)]
                    .iter_mut()
                    .for_each(|clues| *clues |= 1 << slot);
            }
        }
    }

    /// The tools that have a clue at the start of `text`.
    #[inline]
    pub(super) fn at_start(&self, text: &[u8]) -> ToolSet {
        let indent = text.iter().position(|byte| !matches!(byte, b' ' | b'\t')).unwrap_or(0);
        let mut clues = match text[indent..].first_chunk::<4>() {
            Some(bytes) => self
                .starts
                .iter()
                .zip(bytes)
                .fold(!0, |clues, (table, byte)| clues & table[usize::from(*byte)]),
            None => self
                .starts
                .iter()
                .zip(&text[indent..])
                .fold(!0, |clues, (table, byte)| clues & table[usize::from(*byte)]),
        };
        let mut tools = self.always;
        while clues != 0 {
            tools |= self.start_tools[clues.trailing_zeros() as usize];
            clues &= clues - 1;
        }
        tools
    }

    /// Calls `found` with the offset of each literal in `text` and its tool, in no strict order.
    pub(super) fn anywhere(&self, text: &[u8], mut found: impl FnMut(usize, ToolSet)) {
        const STRIDE: usize = 8;
        let bucket = |at: usize, bytes: &[u8]| {
            bytes
                .get(at..)
                .and_then(<[u8]>::first_chunk)
                .map_or(0, |gram| self.buckets[hash(*gram)])
        };
        let mut start = 0;
        while start < text.len() {
            let is_clear = |block: &[u8; STRIDE + 2]| {
                bucket(0, block) | bucket(2, block) | bucket(4, block) | bucket(6, block) == 0
            };
            if !text[start..].first_chunk().is_some_and(is_clear) {
                for at in (start..start + STRIDE).step_by(2) {
                    self.confirm(bucket(at, text), text, at, &mut found);
                }
            }
            start += STRIDE;
        }
    }

    #[inline]
    fn confirm(
        &self,
        mut number: u16,
        text: &[u8],
        at: usize,
        found: &mut impl FnMut(usize, ToolSet),
    ) {
        while let Some(probe) = self.probes.get(usize::from(number).wrapping_sub(1)) {
            let start = at.wrapping_sub(probe.offset);
            let seen = text.get(start..start.wrapping_add(probe.literal.len()));
            if seen.is_some_and(|seen| {
                seen.iter().zip(probe.literal).all(|(a, b)| a | 0x20 == b | 0x20)
            }) {
                found(start, probe.tool);
            }
            number = probe.next;
        }
    }
}

#[inline(always)]
fn hash(gram: [u8; GRAM]) -> usize {
    ((u32::from_le_bytes(gram) | 0x2020_2020).wrapping_mul(0x9e37_79b1) >> (32 - HASH_BITS))
        as usize
}

/// A guess at how rare some bytes are in a log. Words are common; where they meet punctuation is less so.
fn rarity(gram: &[u8]) -> u32 {
    let of_byte = |(index, byte): (usize, &u8)| match byte {
        _ if gram[..index].contains(byte) => 1,
        b' ' | b'e' | b't' | b's' => 2,
        b'a' | b'i' | b'n' | b'o' | b'r' | b'l' | b'c' | b'/' | b'.' | b'-' | b'0'..=b'9' => 3,
        b'd' | b'p' | b'm' | b'u' | b'_' => 4,
        b'a'..=b'z' => 5,
        _ => 6,
    };
    gram.iter().enumerate().map(of_byte).sum()
}
