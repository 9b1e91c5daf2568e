//! Finds clues by a line's first bytes. Each clue has a bit, and a table a place says which clues allow a byte there.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u64x8};

use super::{Candidates, padded, set_bits};

const PLACES: usize = 12;
/// A byte beyond ASCII shares its row with one within, which halves the tables.
const ROWS: usize = 128;
const CLUES: usize = 512;

type Sets = &'static [&'static [u8]];
/// The candidates of a line, and of the line before it.
type Pair = [Candidates; 2];

/// A bit for each clue of a page, in one line of the processor's cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Row([u64; CLUES / 64]);

struct Page {
    /// With a spare row, lest a run of one byte crowd into one set of the cache.
    tables: Vec<[Row; ROWS + 1]>,
    candidates: Vec<Pair>,
}

pub(super) struct Starts(Vec<Page>);

impl Starts {
    pub(super) fn new(clues: Vec<(Sets, Pair)>) -> Self {
        Self(clues.chunks(CLUES).map(Page::new).collect())
    }

    /// The candidates at the start of `text`.
    #[inline(always)]
    pub(super) fn candidates<S: Simd>(&self, simd: S, text: &[u8]) -> Pair {
        let mut spare = None;
        let start = padded::<PLACES>(unindented(simd, text), &mut spare);
        let mut all = Pair::default();
        for Page { tables, candidates } in &self.0 {
            let mut clues = u64x8::splat(simd, !0);
            for (table, byte) in tables[..PLACES].iter().zip(start) {
                clues &= u64x8::from_slice(simd, &table[usize::from(*byte) % ROWS].0);
            }
            for word in set_bits(clues.simd_ne(0).to_bitmask()) {
                for bit in set_bits(clues[word]) {
                    let [own, before] = candidates[word * 64 + bit];
                    all[0] |= own;
                    all[1] |= before;
                }
            }
        }
        all
    }
}

impl Page {
    fn new(clues: &[(Sets, Pair)]) -> Self {
        let table = |place: usize| {
            let mut any = Row::default();
            for (index, _) in clues.iter().enumerate().filter(|(_, (sets, _))| sets.len() <= place)
            {
                any.add(index);
            }
            let mut table = [any; ROWS + 1];
            for (index, (sets, _)) in clues.iter().enumerate() {
                for [from, to] in sets.get(place).map_or(&[][..], |set| set.as_chunks().0) {
                    (usize::from(*from)..=usize::from(*to))
                        .take(ROWS)
                        .for_each(|byte| table[byte % ROWS].add(index));
                }
            }
            table
        };
        Self {
            tables: (0..PLACES).map(table).collect(),
            candidates: clues.iter().map(|(_, candidates)| *candidates).collect(),
        }
    }
}

impl Row {
    fn add(&mut self, clue: usize) {
        self.0[clue / 64] |= 1 << (clue % 64);
    }
}

#[inline(always)]
fn unindented<S: Simd>(simd: S, mut text: &[u8]) -> &[u8] {
    loop {
        let next = u8x16::from_slice(simd, padded::<16>(text, &mut None));
        let blanks =
            (next.simd_eq(b' ') | next.simd_eq(b'\t')).to_bitmask().trailing_ones() as usize;
        text = &text[blanks..];
        if blanks < 16 {
            return text;
        }
    }
}
