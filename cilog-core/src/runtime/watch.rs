//! What a parse notes on its way. The first parse of a text notes nothing.

use std::fmt;

/// `()` for speed, [`Notes`] to explain a failure, or `Marks` for a grammar's meanings.
pub trait Watch: Default {
    /// Whether it takes [`Notes`].
    const IS_ON: bool = false;

    #[inline(always)]
    fn notes(&mut self) -> Option<&mut Notes> {
        None
    }

    /// How many matches it has noted.
    #[inline(always)]
    fn noted(&self) -> usize {
        0
    }

    /// Keeps only that many of them.
    #[inline(always)]
    fn forget(&mut self, _kept: usize) {}
}

impl Watch for () {}

impl Watch for Notes {
    const IS_ON: bool = true;

    fn notes(&mut self) -> Option<&mut Notes> {
        Some(self)
    }

    fn noted(&self) -> usize {
        self.captures.len()
    }

    fn forget(&mut self, kept: usize) {
        self.captures.truncate(kept);
    }
}

/// A rule that a field or variant took, and its start and end.
pub type Capture = (&'static str, usize, usize);

#[derive(Debug, Default)]
pub struct Notes {
    pub(crate) furthest: usize,
    pub(crate) expected: Vec<Expected>,
    /// A value that did not convert, with no progress since.
    pub(crate) bad_value: Option<Capture>,
    pub(crate) first_bad_value: Option<Capture>,
    /// How many lookaheads are running. What fails in one is not what the text lacks.
    pub(crate) quiet: u32,
    /// Each capture after those inside it.
    pub(crate) captures: Vec<Capture>,
}

impl Notes {
    pub(crate) fn miss(&mut self, at: usize, expected: Expected) {
        if self.quiet > 0 || at < self.furthest {
            return;
        }
        if at > self.furthest {
            self.furthest = at;
            self.expected.clear();
            self.bad_value = None;
        }
        if !self.expected.contains(&expected) {
            self.expected.push(expected);
        }
    }

    pub(crate) fn reject(&mut self, value: Capture) {
        self.first_bad_value.get_or_insert(value);
        if value.2 >= self.furthest {
            self.furthest = value.2;
            self.bad_value = Some(value);
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Expected {
    Literal(&'static str),
    Words(&'static str),
    Range(u8, u8),
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Literal(text) => write!(f, "{text:?}"),
            Self::Words(words) => f.write_str(words),
            Self::Range(b'0', b'9') => f.write_str("a digit"),
            Self::Range(from, to) if from == to => write!(f, "{:?}", char::from(from).to_string()),
            Self::Range(from, to) => write!(f, "{:?}..{:?}", char::from(from), char::from(to)),
        }
    }
}
