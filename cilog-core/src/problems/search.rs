//! Searches for every tool's clues at once, so that one more tool costs almost nothing a line.
//!
//! An automaton for a thousand literals takes a step a byte, and longer to build than a small log
//! takes to read. This hashes a few bytes at every second or fourth place instead.

use std::ops::BitOrAssign;

use super::tool::AnyTool;

/// Something that the first line of a tool's record holds. The derive finds these in the grammar.
#[derive(Debug, Clone, Copy)]
pub enum Clue {
    /// Five bytes or more, in any case.
    Anywhere(&'static str),
    /// After the indentation, a byte of each set. A set is the two ends of each of its ranges.
    Start([&'static [u8]; 4]),
}

/// What is worth trying on a line: a bit for each tool, and for each rule. Several may share one.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Leads {
    tools: u64,
    pub(super) rules: u64,
}

impl Leads {
    pub(super) fn is_empty(self) -> bool {
        self.tools == 0
    }

    pub(super) fn has(self, tool: usize) -> bool {
        self.tools >> (tool % 64) & 1 == 1
    }
}

impl BitOrAssign for Leads {
    fn bitor_assign(&mut self, other: Self) {
        (self.tools, self.rules) = (self.tools | other.tools, self.rules | other.rules);
    }
}

pub(super) struct Search {
    short: Grams<4, 2>,
    long: Grams<8, 4>,
    starts: Starts,
}

impl Search {
    pub(super) fn new(tools: &[AnyTool]) -> Self {
        let (mut short, mut long, mut starts) = (Grams::new(), Grams::new(), Vec::new());
        for (index, tool) in tools.iter().enumerate() {
            for (clue, rules) in tool.clues {
                let leads = Leads { tools: 1 << (index % 64), rules: *rules };
                match *clue {
                    Clue::Anywhere(literal) => {
                        _ = long.add(literal.as_bytes(), leads)
                            || short.add(literal.as_bytes(), leads)
                    }
                    Clue::Start(sets) => starts.push((sets, leads)),
                }
            }
        }
        Self { short, long, starts: Starts::new(starts) }
    }

    /// The leads at the start of `text`.
    #[inline]
    pub(super) fn at_start(&self, text: &[u8]) -> Leads {
        let indent = text.iter().position(|byte| !matches!(byte, b' ' | b'\t')).unwrap_or(0);
        self.starts.leads(padded(&text[indent..]))
    }

    /// Calls `found` with the offset of each literal in `text` and its leads, in no strict order.
    pub(super) fn anywhere(&self, text: &[u8], mut found: impl FnMut(usize, Leads)) {
        let mut start = 0;
        while start < text.len() {
            start += self.clear_blocks(&text[start..]);
            self.short.confirm(text, start, &mut found);
            self.long.confirm(text, start, &mut found);
            start += BLOCK;
        }
    }

    /// The length of the blocks at the start of `text` in which no probe's gram begins.
    #[inline(never)]
    fn clear_blocks(&self, text: &[u8]) -> usize {
        let (short, long, mut rest) = (&self.short, &self.long, text);
        while let Some(block) = rest.first_chunk::<{ BLOCK + 4 }>() {
            let (front, back) = (folded(block), folded(&block[4..]));
            let marks = short.mark(front)
                | short.mark(front >> 16)
                | short.mark(back)
                | short.mark(back >> 16);
            if (marks | long.mark(front) | long.mark(back)) & 1 == 1 {
                break;
            }
            rest = &rest[BLOCK..];
        }
        text.len() - rest.len()
    }
}

/// The first eight bytes, in one case.
#[inline(always)]
fn folded(text: &[u8]) -> u64 {
    u64::from_le_bytes(padded(text)) | 0x2020_2020_2020_2020
}

/// The first `N` bytes, with line ends for those that are missing.
#[inline(always)]
fn padded<const N: usize>(text: &[u8]) -> [u8; N] {
    match text.first_chunk() {
        Some(bytes) => *bytes,
        None => std::array::from_fn(|index| text.get(index).copied().unwrap_or(b'\n')),
    }
}

/// The bytes that the search steps over at once.
const BLOCK: usize = 8;
const HASH_BITS: u32 = 18;
/// The hashes that share a word of the filter share a chain of probes.
const WORDS: usize = 1 << (HASH_BITS - 6);

/// Finds literals by four or eight of their bytes. Of `STRIDE` neighbouring grams, one is at a multiple of `STRIDE`.
struct Grams<const WIDTH: usize, const STRIDE: usize> {
    filter: Box<[u64; WORDS]>,
    /// For each word, its first probe, counted from 1.
    chains: Vec<u32>,
    probes: Vec<Probe>,
}

struct Probe {
    hash: u32,
    /// The next probe of the chain; 0 for none.
    next: u32,
    literal: &'static [u8],
    /// Where the hashed bytes are in the literal.
    offset: usize,
    leads: Leads,
}

impl<const WIDTH: usize, const STRIDE: usize> Grams<WIDTH, STRIDE> {
    fn new() -> Self {
        Self { filter: Box::new([0; WORDS]), chains: vec![0; WORDS], probes: Vec::new() }
    }

    #[inline(always)]
    fn hash(folded: u64) -> u32 {
        match WIDTH {
            4 => (folded as u32).wrapping_mul(0x9e37_79b1) >> (32 - HASH_BITS),
            _ => (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS)) as u32,
        }
    }

    /// False if the literal is too short.
    fn add(&mut self, literal: &'static [u8], leads: Leads) -> bool {
        let rarities: Vec<u32> = literal.windows(WIDTH).map(rarity).collect();
        let rarest =
            rarities.windows(STRIDE).enumerate().max_by_key(|(_, grams)| grams.iter().min());
        for offset in rarest.iter().flat_map(|(start, _)| *start..start + STRIDE) {
            let hash = Self::hash(folded(&literal[offset..]));
            let chain = &mut self.chains[hash as usize / 64];
            self.filter[hash as usize / 64] |= 1 << (hash % 64);
            self.probes.push(Probe { hash, next: *chain, literal, offset, leads });
            *chain = self.probes.len() as u32;
        }
        rarest.is_some()
    }

    /// The lowest bit says whether a probe has this gram's hash.
    #[inline(always)]
    fn mark(&self, folded: u64) -> u64 {
        let hash = Self::hash(folded);
        self.filter[hash as usize / 64] >> (hash % 64)
    }

    /// Looks for the literals whose grams begin in the block at `start`.
    #[inline(always)]
    fn confirm(&self, text: &[u8], start: usize, found: &mut impl FnMut(usize, Leads)) {
        for index in 0..BLOCK / STRIDE {
            let gram = folded(text.get(start + index * STRIDE..).unwrap_or_default());
            if self.mark(gram) & 1 == 0 {
                continue;
            }
            let hash = Self::hash(gram);
            let mut number = self.chains[hash as usize / 64];
            while let Some(probe) = self.probes.get((number as usize).wrapping_sub(1)) {
                let at = (start + index * STRIDE).wrapping_sub(probe.offset);
                let is_alike =
                    |seen: &[u8]| seen.iter().zip(probe.literal).all(|(a, b)| a | 0x20 == b | 0x20);
                if probe.hash == hash
                    && text.get(at..at.wrapping_add(probe.literal.len())).is_some_and(is_alike)
                {
                    found(at, probe.leads);
                }
                number = probe.next;
            }
        }
    }
}

/// Parts of the words that build logs are full of.
const COMMON: [&[u8; 4]; 12] = [
    b"test", b" tes", b"java", b"ning", b"ing ", b"xamp", b"skip", b"pack", b"file", b"spec",
    b"uild", b"ompi",
];

/// A guess at how rare some bytes are in a log. Words are common; where they meet punctuation is less so.
fn rarity(gram: &[u8]) -> u32 {
    let of_byte = |(index, byte): (usize, &u8)| match byte {
        _ if index > 0 && gram[index - 1] == *byte => 1,
        b' ' | b'e' | b't' | b's' => 2,
        b'a' | b'i' | b'n' | b'o' | b'r' | b'l' | b'c' | b'/' | b'.' | b'-' | b'0'..=b'9' => 3,
        b'd' | b'p' | b'm' | b'u' | b'_' => 4,
        b'a'..=b'z' => 5,
        _ => 6,
    };
    let is_common = |word: &&[u8; 4]| gram.windows(4).any(|it| it == *word);
    gram.iter().enumerate().map(of_byte).sum::<u32>() >> u32::from(COMMON.iter().any(is_common))
}

type Sets = [&'static [u8]; 4];

/// Finds clues by a line's first bytes. Each has a bit, and a table a byte says which clues allow it there.
struct Starts {
    /// The clues in words of 64, and for each word its four tables.
    tables: Vec<[[u64; 256]; 4]>,
    leads: Vec<Leads>,
}

impl Starts {
    fn new(mut clues: Vec<(Sets, Leads)>) -> Self {
        clues.sort_unstable_by_key(|(sets, _)| *sets);
        clues.dedup_by(|(sets, leads), (kept, all)| {
            if sets == kept {
                *all |= *leads;
            }
            sets == kept
        });
        let mut tables = vec![[[0; 256]; 4]; clues.len().div_ceil(64)];
        for (index, (sets, _)) in clues.iter().enumerate() {
            for (table, set) in tables[index / 64].iter_mut().zip(sets) {
                for [from, to] in set.as_chunks().0 {
                    table[usize::from(*from)..=usize::from(*to)]
                        .iter_mut()
                        .for_each(|clues| *clues |= 1 << (index % 64));
                }
            }
        }
        Self { tables, leads: clues.into_iter().map(|(_, leads)| leads).collect() }
    }

    #[inline]
    fn leads(&self, [a, b, c, d]: [u8; 4]) -> Leads {
        let mut all = Leads::default();
        for (word, [first, second, third, fourth]) in self.tables.iter().enumerate() {
            let mut clues = first[usize::from(a)]
                & second[usize::from(b)]
                & third[usize::from(c)]
                & fourth[usize::from(d)];
            while clues != 0 {
                all |= self.leads[word * 64 + clues.trailing_zeros() as usize];
                clues &= clues - 1;
            }
        }
        all
    }
}
