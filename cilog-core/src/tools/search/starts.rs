//! Finds clues by a line's first bytes.
//!
//! A line's first byte picks the few clues that can begin so. Each of those has a bit, and for each later place a
//! table says which of them allow a byte there. The bits that survive all places are the line's clues.

use std::sync::OnceLock;

use super::{Candidates, padded};

const PLACES: usize = 12;

/// For each place, the two ends of each range of bytes that can stand there.
type Sets = &'static [&'static [u8]];
/// The candidates of a line, and of the line before it.
type Pair = [Candidates; 2];

pub(super) struct Starts {
    clues: Vec<(Sets, Pair)>,
    /// By first byte. Most bytes begin no line of a log, so these are made when one does.
    pages: Box<[OnceLock<Vec<Page>>; 256]>,
}

/// Up to 64 clues that allow one first byte.
struct Page {
    /// For each later place and each byte, the clues that allow it. A byte beyond ASCII shares a row with one within.
    tables: [[u64; 128]; PLACES - 1],
    /// For each clue its candidates, and a bit for each clue that has the same.
    candidates: Vec<(Pair, u64)>,
}

impl Starts {
    pub(super) fn new(clues: Vec<(Sets, Pair)>) -> Self {
        Self { clues, pages: Box::new([const { OnceLock::new() }; 256]) }
    }

    /// The candidates at the start of `text`.
    #[inline(always)]
    pub(super) fn candidates(&self, text: &[u8]) -> Pair {
        let mut spare = None;
        let [first, later @ ..] = padded::<PLACES>(unindented(text), &mut spare);
        let mut all = Pair::default();
        for page in self.pages[usize::from(*first)].get_or_init(|| self.pages_of(*first)) {
            let mut clues = u64::MAX;
            for (table, byte) in page.tables.iter().zip(later) {
                clues &= table[usize::from(*byte) % 128];
            }
            while clues != 0 {
                let ([own, of_line_before], alike) =
                    page.candidates[clues.trailing_zeros() as usize];
                clues &= !alike;
                all[0] |= own;
                all[1] |= of_line_before;
            }
        }
        all
    }

    #[cold]
    fn pages_of(&self, first: u8) -> Vec<Page> {
        let allows_first = |(sets, _): &&(Sets, Pair)| {
            ranges(sets, 0).iter().any(|[from, to]| (*from..=*to).contains(&first))
        };
        let clues: Vec<_> = self.clues.iter().filter(allows_first).collect();
        clues.chunks(64).map(Page::new).collect()
    }
}

impl Page {
    fn new(clues: &[&(Sets, Pair)]) -> Self {
        let mut tables = [[0; 128]; PLACES - 1];
        for (place, table) in (1..).zip(&mut tables) {
            // Most clues are short, and past their ends they allow every byte.
            let ended = (0..).zip(clues).filter(|(_, (sets, _))| sets.len() <= place);
            table.fill(ended.map(|(index, _)| 1_u64 << index).sum());
            for (index, (sets, _)) in
                clues.iter().enumerate().filter(|(_, (sets, _))| place < sets.len())
            {
                for [from, to] in ranges(sets, place) {
                    let (from, to) = (usize::from(*from), usize::from(*to));
                    let within = from.min(128)..(to + 1).min(128);
                    let beyond = from.saturating_sub(128)..(to + 1).saturating_sub(128);
                    for rows in [within, beyond] {
                        for row in &mut table[rows] {
                            *row |= 1 << index;
                        }
                    }
                }
            }
        }
        let mut candidates = Vec::new();
        for (_, pair) in clues {
            let alike = (0..).zip(clues).filter(|(_, (_, other))| other == pair);
            candidates.push((*pair, alike.map(|(index, _)| 1_u64 << index).sum()));
        }
        Self { tables, candidates }
    }
}

/// Past its end, a clue allows any byte.
fn ranges(sets: Sets, place: usize) -> &'static [[u8; 2]] {
    sets.get(place).map_or(&[[0, u8::MAX]], |set| set.as_chunks().0)
}

#[inline(always)]
fn unindented(mut text: &[u8]) -> &[u8] {
    while let Some(rest) = text.strip_prefix(b"    ") {
        text = rest;
    }
    while let [b' ' | b'\t', rest @ ..] = text {
        text = rest;
    }
    text
}
