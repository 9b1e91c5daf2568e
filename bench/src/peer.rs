//! What all the parsers of one format have in common.

use std::fmt::Debug;
use std::hint::black_box;

use cilog_core::Format;

/// A parser that gives the records of `F` without cilog's derive.
pub(crate) trait Peer<F: Format> {
    const NAME: &'static str;

    /// Visits each record's line number, text and value.
    fn read<'a>(text: &'a str, visit: impl FnMut(usize, &'a str, Option<F::Record<'a>>));

    fn pass(text: &str) {
        Self::read(text, |line, text, record| {
            black_box(&(line, text, record));
        });
    }

    /// Panics at the first record that differs from the derive's.
    fn check<'a>(text: &'a str)
    where
        F::Record<'a>: PartialEq + Debug,
    {
        let mut expected = F::entries(text).map(|entry| (entry.line, entry.text, entry.record));
        Self::read(text, |line, text, record| {
            assert_eq!(Some((line, text, record)), expected.next(), "{} differs", Self::NAME);
        });
        assert_eq!(None, expected.next(), "{} ends early", Self::NAME);
    }
}

/// Reads all of a text as `F`, and discards the records.
pub fn pass<F: Format>(text: &str) {
    for entry in F::entries(text) {
        black_box(&entry);
    }
}

/// The parsers of one benchmark format. Each reads all of a text, and discards the records.
#[derive(Debug, Clone, Copy)]
pub struct Passes {
    /// cilog's derive.
    pub derive: fn(&str),
    /// `pest_derive` on the same grammar, with a walk of its pairs.
    pub pest: fn(&str),
    /// The `regex` crate.
    pub regex: fn(&str),
    /// The `winnow` crate.
    pub winnow: fn(&str),
    /// A hand-written parser.
    pub by_hand: fn(&str),
    /// Panics unless all five give equal records.
    pub check: fn(&str),
}
