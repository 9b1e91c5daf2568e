//! Rules out all the alternatives of a long choice at once, from the next few bytes and without a branch.
//!
//! Most lines of a log are none of a format's messages, and their first byte alone is too
//! common to tell, or for the processor to predict.

use cilog_grammar::{ByteSet, PREFIX_BYTES};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

type Prefix = [ByteSet; PREFIX_BYTES];

/// A table's entries have a bit for each group of alternatives, and no more bits than this.
const MOST_GROUPS: usize = 64;
/// Fewer alternatives are as quickly tried.
const FEWEST: usize = 6;
/// Lines begin with the same few words far more often than by chance.
const FEWEST_PLACES: usize = 4;
/// Each place costs a step on every line, so one more must rule out about this share of lines.
const WORTH_A_PLACE: f64 = 0.002;

/// The tables of a check that passes wherever one of the prefixes is next.
pub(super) fn sieve(mut prefixes: Vec<Prefix>) -> Option<TokenStream> {
    if prefixes.len() < FEWEST {
        return None;
    }
    let shares = Shares::new();
    prefixes.sort_by_cached_key(|it| std::cmp::Reverse(shares.of(it).to_bits()));
    let count = prefixes.len().next_power_of_two().clamp(8, MOST_GROUPS);
    let mut groups = vec![Prefix::default(); count];
    for prefix in &prefixes {
        let growth = |group: &Prefix| shares.of(&joined(group, prefix)) - shares.of(group);
        let (best, _) = groups.iter().map(growth).enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
        groups[best] = joined(&groups[best], prefix);
    }
    let cost = |places: usize| {
        groups.iter().map(|it| shares.of(&it[..places])).sum::<f64>()
            + places as f64 * WORTH_A_PLACE
    };
    let places = (FEWEST_PLACES..=PREFIX_BYTES).min_by(|a, b| cost(*a).total_cmp(&cost(*b)))?;
    let tables = (0..places).map(|place| table(&groups, place));
    Some(quote!(&[#(#tables),*]))
}

fn joined(a: &Prefix, b: &Prefix) -> Prefix {
    std::array::from_fn(|place| a[place].union(b[place]))
}

/// For each byte, the groups that allow it at this place.
fn table(groups: &[Prefix], place: usize) -> Literal {
    let mut bits = [0_u64; 256];
    for (bit, group) in groups.iter().enumerate() {
        for byte in group[place].iter() {
            bits[usize::from(byte)] |= 1 << bit;
        }
    }
    let row = |bits: u64| bits.to_le_bytes().into_iter().take(groups.len() / 8);
    Literal::byte_string(&bits.into_iter().flat_map(row).collect::<Vec<_>>())
}

/// Guesses how common each kind of byte is in a log.
struct Shares([(ByteSet, f64); 5]);

impl Shares {
    fn new() -> Self {
        let set = |bytes: std::ops::RangeInclusive<u8>| bytes.collect::<ByteSet>();
        let (lower, upper, digits) = (set(b'a'..=b'z'), set(b'A'..=b'Z'), set(b'0'..=b'9'));
        let marks = set(b'!'..=b'~').without(lower.union(upper).union(digits));
        Self([
            (set(b' '..=b' '), 0.17),
            (lower, 0.019),
            (upper, 0.003),
            (digits, 0.01),
            (marks, 0.005),
        ])
    }

    /// The share of texts that begin with a byte of each set.
    fn of(&self, sets: &[ByteSet]) -> f64 {
        let of_set = |set: &ByteSet| -> f64 {
            self.0
                .iter()
                .map(|(kind, each)| f64::from(kind.count() - kind.without(*set).count()) * each)
                .sum()
        };
        sets.iter().map(of_set).product()
    }
}
