//! Which bytes a text can have at each of its first places, if an expression matches it.

use crate::{ByteSet, Expr, Grammar};

/// How many places are looked at.
pub const PREFIX_BYTES: usize = 12;

/// A bit for each place that a match may have reached. The last stands for all beyond the prefix.
type Places = u16;
const BEYOND: Places = 1 << PREFIX_BYTES;
/// Places only move on, so they have settled after one round more than there are places.
const SETTLED: u32 = PREFIX_BYTES as u32 + 1;

struct Prefix<'g> {
    grammar: &'g Grammar,
    sets: [ByteSet; PREFIX_BYTES],
    /// Bounds the work on a grammar with many paths. Past it, anything may follow.
    fuel: u32,
    /// The rounds that the first open-ended repeat is held to, until it is reached.
    rounds: Option<u32>,
    /// Whether the text can end within the prefix.
    may_end: bool,
}

impl Grammar {
    /// For a text that `expr` matches the start of, the bytes that each place may hold. Past its end that is `0xff`.
    ///
    /// There is an answer for each alternative of a choice, and for each length of the first repeat.
    /// That is more exact than one for all.
    pub fn prefixes(&self, expr: &Expr) -> Vec<[ByteSet; PREFIX_BYTES]> {
        match expr {
            Expr::Choice(alternatives) => {
                alternatives.iter().flat_map(|it| self.prefixes(it)).collect()
            }
            Expr::Rule(id) => self.prefixes(self.simplified(*id)),
            _ => {
                let mut all = Vec::new();
                for rounds in 0..=SETTLED {
                    let mut prefix = Prefix { rounds: Some(rounds), ..Prefix::new(self) };
                    all.push(prefix.sets_of(expr));
                    if prefix.rounds.is_some() {
                        break;
                    }
                }
                all.dedup();
                all
            }
        }
    }

    /// One answer for all of `expr`, in a text that may end anywhere and be followed by another.
    pub fn opening(&self, expr: &Expr) -> [ByteSet; PREFIX_BYTES] {
        Prefix { may_end: true, ..Prefix::new(self) }.sets_of(expr)
    }
}

impl<'g> Prefix<'g> {
    fn new(grammar: &'g Grammar) -> Self {
        Self { grammar, sets: Default::default(), fuel: 5_000, rounds: None, may_end: false }
    }

    fn sets_of(&mut self, expr: &Expr) -> [ByteSet; PREFIX_BYTES] {
        let ends = self.after(expr, 1);
        self.anything(ends);
        self.sets
    }

    fn after(&mut self, expr: &Expr, places: Places) -> Places {
        self.fuel = self.fuel.saturating_sub(1);
        if places & !BEYOND == 0 {
            return places;
        } else if self.fuel == 0 {
            return self.anything(places);
        }
        match expr {
            Expr::Literal(text) => {
                text.bytes().fold(places, |at, byte| self.step(at, ByteSet::from_iter([byte])))
            }
            Expr::Insensitive(text) => text.bytes().fold(places, |at, byte| {
                self.step(
                    at,
                    ByteSet::from_iter([byte.to_ascii_lowercase(), byte.to_ascii_uppercase()]),
                )
            }),
            Expr::Class(set) => {
                let (mut at, later_bytes) =
                    (self.step(places, set.bytes()), (0x80..=0xbf).collect());
                let most_later_bytes = if set.is_ascii() { 0 } else { 3 };
                for _ in 0..most_later_bytes {
                    at |= self.step(at, later_bytes);
                }
                at
            }
            Expr::Rule(id) => self.after(self.grammar.simplified(*id), places),
            Expr::Skip => {
                self.grammar.skip().map_or(places, |skip| places | self.after(skip, places))
            }
            Expr::Seq(items) => items.iter().fold(places, |at, item| self.after(item, at)),
            Expr::Choice(items) => {
                items.iter().fold(0, |ends, item| ends | self.after(item, places))
            }
            Expr::Repeat { expr, min, max, .. } => match self.rounds.take_if(|_| max.is_none()) {
                Some(rounds @ ..SETTLED) => self.repeat(
                    expr,
                    min.saturating_add(rounds),
                    Some(min.saturating_add(rounds)),
                    places,
                ),
                Some(_) => self.repeat(expr, SETTLED, None, places),
                None => self.repeat(expr, *min, *max, places),
            },
            Expr::Push(expr) => self.after(expr, places),
            Expr::Stack(_) => self.anything(places),
            Expr::End if self.may_end => self.anything(places),
            Expr::End => {
                let end = ByteSet::from_iter([0xff]);
                (0..PREFIX_BYTES).fold(places, |at, _| self.step(at, end));
                places & BEYOND
            }
            Expr::Start | Expr::Ahead(_) | Expr::Not(_) => places,
        }
    }

    fn repeat(&mut self, round: &Expr, min: u32, max: Option<u32>, mut at: Places) -> Places {
        let mut ends = 0;
        for rounds in 0..max.unwrap_or(SETTLED).min(SETTLED) {
            ends |= if rounds >= min { at } else { 0 };
            at = self.after(round, at);
        }
        ends | at
    }

    fn step(&mut self, places: Places, bytes: ByteSet) -> Places {
        for (_, set) in
            self.sets.iter_mut().enumerate().filter(|(place, _)| places >> place & 1 == 1)
        {
            *set = set.union(bytes);
        }
        (places & !BEYOND) << 1 | places & BEYOND
    }

    fn anything(&mut self, places: Places) -> Places {
        (0..PREFIX_BYTES).fold(places, |at, _| at | self.step(at, ByteSet::default().complement()))
    }
}
