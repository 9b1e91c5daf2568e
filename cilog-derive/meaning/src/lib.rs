//! What a grammar can say that its rules mean, in `/// means:` and `/// as:`. `docs/meanings.md` explains each word.
//!
//! `cilog-grammar` checks a grammar's comments against these lists, and `cilog-core` reads them by the same.
//! This crate is a part of cilog's implementation: its API can change in any release.

#![forbid(unsafe_code)]

mod capture;
mod facts;
mod meaning;
mod phrase;
pub mod sentence;
mod words;

pub use capture::Capture;
pub use facts::{FACT_KEYS, is_seconds};
pub use meaning::{Certainty, FolderChange, Keep, Lasting, Meaning, TestFlags, TestVerdict};
pub use phrase::{PHRASES, Phrase};
pub use words::{Category, Outcome, Weight};

/// What a grammar describes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// The lines of a CI system.
    Format,
    /// What a program prints inside any log.
    Tool,
}

/// Each entry of a tool has a bit, and its parser tries only the entries whose bits it is given.
///
/// Most entries share the low bits, and are tried on the lines that have their clues. The others are asked one kind of question.
pub mod entry_bits {
    /// How many bits the entries share that read lines of output.
    pub const SEARCHED_COUNT: u32 = 58;
    /// All of those bits.
    pub const SEARCHED: u64 = (1 << SEARCHED_COUNT) - 1;
    /// No entry has this bit. It stands in for [`WRAPPERS`] in the clues of an entry that says `wrapper likely`.
    pub const LIKELY_WRAPPERS: u64 = 1 << 58;
    /// Does a secret begin here?
    pub const SECRETS: u64 = 1 << 59;
    /// Is this path in a checkout, or does this command leave one?
    pub const WORKSPACES: u64 = 1 << 60;
    /// Does this line begin with a wrapper's prefix?
    pub const WRAPPERS: u64 = 1 << 61;
    /// Which category do this line's words suggest?
    pub const HINTS: u64 = 1 << 62;
    /// Which category has a failure of this command?
    pub const COMMANDS: u64 = 1 << 63;

    /// The first word of the meanings that answer each question.
    pub const BY_VERB: [(&str, u64); 5] = [
        ("secret", SECRETS),
        ("workspace", WORKSPACES),
        ("wrapper", WRAPPERS),
        ("suggests", HINTS),
        ("command", COMMANDS),
    ];
}
