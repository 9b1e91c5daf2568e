//! Rules out all the alternatives of a long choice at once, from the next eight bytes and without a branch.
//!
//! Most lines of a log are none of a format's messages, and their first byte alone is too
//! common to tell, or for the processor to predict.

use cilog_grammar::{ByteSet, PREFIX_BYTES};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

pub(super) type Prefix = [ByteSet; PREFIX_BYTES];

/// A table has a byte an entry, and so a bit for each of this many groups of alternatives.
const GROUPS: usize = 8;
/// Fewer alternatives are as quickly tried.
const FEWEST: usize = 6;
/// A sieve that lets more through only adds work.
const USEFUL: f64 = 0.2;

/// A guess at the share of texts that have such a prefix.
fn share(prefix: &Prefix) -> f64 {
    prefix.iter().map(|set| (f64::from(set.count()) / 32.0).min(1.0)).product()
}

fn joined(a: &Prefix, b: &Prefix) -> Prefix {
    std::array::from_fn(|place| a[place].union(b[place]))
}

/// A check that passes wherever one of the prefixes is next.
pub(super) fn sieve(mut prefixes: Vec<Prefix>) -> Option<TokenStream> {
    if prefixes.len() < FEWEST {
        return None;
    }
    prefixes.sort_by(|a, b| share(b).total_cmp(&share(a)));
    let mut groups = [Prefix::default(); GROUPS];
    for prefix in &prefixes {
        let growth = |group: &Prefix| share(&joined(group, prefix)) - share(group);
        let group = groups.iter_mut().min_by(|a, b| growth(a).total_cmp(&growth(b)))?;
        *group = joined(group, prefix);
    }
    let table = |place: usize| {
        let bits = |byte| {
            (0..)
                .zip(&groups)
                .map(|(bit, group)| u8::from(group[place].contains(byte)) << bit)
                .sum()
        };
        (0..=0xff).map(bits).collect::<Vec<u8>>()
    };
    let tables = Literal::byte_string(&(0..PREFIX_BYTES).flat_map(table).collect::<Vec<_>>());
    (groups.iter().map(share).sum::<f64>() < USEFUL).then(|| quote!(__c.sieve(#tables)))
}
