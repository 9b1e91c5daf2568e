//! Finds any of a thousand literals, in any case.
//!
//! An automaton for so many takes a step a byte, and longer to build than a small log takes to
//! read. This hashes a few bytes, a gram, at every second or fourth place instead.
//! With `aho-corasick`, `cilog summary` takes 1.6 times as long at best.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::{Candidates, padded, set_bits};

/// The grams that are hashed at once, four bytes apart, and the bytes that they cover.
const GRAMS: usize = 64;
const TILE: usize = 4 * GRAMS + 4;
/// Both filters fit in the processor's first cache.
const WORDS: usize = 1 << 12;

pub(super) struct Literals {
    short: Grams<4, 2>,
    long: Grams<8, 4>,
}

impl Literals {
    pub(super) fn new(literals: impl IntoIterator<Item = (&'static str, Candidates)>) -> Self {
        let (mut short, mut long) = (Grams::new(), Grams::new());
        for (literal, candidates) in literals {
            if !long.add(literal.as_bytes(), candidates) {
                short.add(literal.as_bytes(), candidates);
            }
        }
        Self { short, long }
    }

    /// Calls `found` with the offset of each literal in `text` and its candidates, in no strict order.
    #[inline(always)]
    pub(super) fn find<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        found: &mut impl FnMut(usize, Candidates),
    ) {
        self.short.find(simd, text, found);
        self.long.find(simd, text, found);
    }
}

/// Finds literals by four or eight of their bytes. Of `STRIDE` neighbouring grams, one is at a multiple of `STRIDE`.
struct Grams<const WIDTH: usize, const STRIDE: usize> {
    /// A Bloom filter, in which a hash picks a word and three bits of it.
    /// Only [`WORDS`] of them are ever touched. The others spare a check of each index.
    filter: Box<[u32]>,
    /// For each word, its first probe, counted from 1.
    chains: Vec<u32>,
    probes: Vec<Probe>,
}

struct Probe {
    /// The literal's first eight bytes as a word, in one case, and a mask of those that it has.
    head: (u64, u64),
    /// The next probe of the chain; 0 for none.
    next: u32,
    literal: &'static [u8],
    /// Where the hashed bytes are in the literal.
    offset: usize,
    candidates: Candidates,
}

impl<const WIDTH: usize, const STRIDE: usize> Grams<WIDTH, STRIDE> {
    fn new() -> Self {
        Self { filter: vec![0; 1 << u16::BITS].into(), chains: vec![0; WORDS], probes: Vec::new() }
    }

    #[inline(always)]
    fn hash(first: [u8; 4], second: [u8; 4]) -> u32 {
        let second =
            if WIDTH == 8 { folded(second).wrapping_mul(0x85eb_ca6b).rotate_left(15) } else { 0 };
        (folded(first) ^ second).wrapping_mul(0x9e37_79b1)
    }

    fn hash_at(text: &[u8]) -> u32 {
        let [a, b, c, d, second @ ..] = *padded::<8>(text, &mut None);
        Self::hash([a, b, c, d], second)
    }

    /// False if the literal is too short.
    fn add(&mut self, literal: &'static [u8], candidates: Candidates) -> bool {
        let rarities: Vec<u32> = literal.windows(WIDTH).map(rarity).collect();
        let rarest =
            rarities.windows(STRIDE).enumerate().max_by_key(|(_, grams)| grams.iter().min());
        for offset in rarest.iter().flat_map(|(start, _)| *start..start + STRIDE) {
            let hash = Self::hash_at(&literal[offset..]);
            let chain = &mut self.chains[word_of(hash)];
            self.filter[word_of(hash)] |= bits_of(hash);
            let head = (head_of(literal), u64::MAX >> (64 - 8 * literal.len().min(8)));
            self.probes.push(Probe { head, next: *chain, literal, offset, candidates });
            *chain = self.probes.len() as u32;
        }
        rarest.is_some()
    }

    #[inline(always)]
    fn find<S: Simd>(&self, simd: S, text: &[u8], found: &mut impl FnMut(usize, Candidates)) {
        let (mut hashes, mut indexes, mut words) = ([0; GRAMS], [0; GRAMS], [0; GRAMS]);
        for phase in (0..4).step_by(STRIDE) {
            for start in (phase..text.len()).step_by(4 * GRAMS) {
                let mut spare = None;
                let fours = padded::<TILE>(&text[start..], &mut spare).as_chunks().0;
                // A loop for each step, so that all but the middle one become vector instructions.
                for index in 0..GRAMS {
                    hashes[index] = Self::hash(fours[index], fours[index + 1]);
                    indexes[index] = word_of(hashes[index]) as u16;
                }
                self.look_up(&indexes, &mut words);
                for index in 0..GRAMS {
                    words[index] = bits_of(hashes[index]) & !words[index];
                }
                let mut passed = 0;
                for (index, missing) in words.as_chunks::<16>().0.iter().enumerate() {
                    passed |=
                        u32x16::from_slice(simd, missing).simd_eq(0).to_bitmask() << (16 * index);
                }
                for index in set_bits(passed) {
                    self.confirm(text, start + 4 * index, hashes[index], found);
                }
            }
        }
    }

    #[inline(never)]
    fn look_up(&self, indexes: &[u16; GRAMS], words: &mut [u32; GRAMS]) {
        let filter = &self.filter[..1 << u16::BITS];
        for (indexes, words) in
            indexes.as_chunks::<16>().0.iter().zip(words.as_chunks_mut::<16>().0)
        {
            for (index, word) in indexes.iter().zip(words) {
                *word = filter[usize::from(*index)];
            }
        }
    }

    /// Looks for the literals that have the gram at `place`.
    #[inline(never)]
    fn confirm(
        &self,
        text: &[u8],
        place: usize,
        hash: u32,
        found: &mut impl FnMut(usize, Candidates),
    ) {
        let mut number = self.chains[word_of(hash)];
        while let Some(probe) = self.probes.get((number as usize).wrapping_sub(1)) {
            let at = place.wrapping_sub(probe.offset);
            if let Some(text) = text.get(at..)
                && (head_of(text) ^ probe.head.0) & probe.head.1 == 0
                && begins_like(text, probe.literal)
            {
                found(at, probe.candidates);
            }
            number = probe.next;
        }
    }
}

#[inline(always)]
fn word_of(hash: u32) -> usize {
    (hash >> (32 - WORDS.ilog2())) as usize
}

#[inline(always)]
fn bits_of(hash: u32) -> u32 {
    1 << (hash >> 15 & 31) | 1 << (hash >> 10 & 31) | 1 << (hash >> 5 & 31)
}

/// In one case. Some marks become alike too, which only lets a tool run in vain.
#[inline(always)]
fn folded(bytes: [u8; 4]) -> u32 {
    u32::from_le_bytes(bytes) | 0x2020_2020
}

#[inline(always)]
fn head_of(text: &[u8]) -> u64 {
    u64::from_le_bytes(*padded(text, &mut None)) | 0x2020_2020_2020_2020
}

/// The literal has four bytes or more.
#[inline(always)]
fn begins_like(text: &[u8], literal: &[u8]) -> bool {
    let Some(text) = text.get(..literal.len()) else { return false };
    let last = |bytes: &[u8]| bytes.last_chunk().copied().map(folded);
    let mut fours = text.as_chunks().0.iter().zip(literal.as_chunks().0);
    last(text) == last(literal) && fours.all(|(a, b)| folded(*a) == folded(*b))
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
    let is_common = |word: &&[u8; 4]| gram.windows(4).any(|four| four == *word);
    gram.iter().enumerate().map(of_byte).sum::<u32>() >> u32::from(COMMON.iter().any(is_common))
}
