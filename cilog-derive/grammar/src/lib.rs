//! Loads, joins and analyses `.pest` files, for cilog's derive, for loading and for `cilog try`.
//!
//! A [`Source`] is the joined text, and a [`Grammar`] its checked rules. This crate is a part of
//! cilog's implementation: its API can change in any release.

#![forbid(unsafe_code)]

mod analysis;
mod captures;
mod chars;
mod clues;
mod dead;
mod directives;
mod entries;
mod error;
mod examples;
mod expr;
mod fields;
mod kinds;
mod limits;
mod link;
mod load;
mod lower;
mod marking;
mod meanings;
mod meter;
mod misspelt;
mod never_matches;
mod order;
mod overlap;
pub mod plan;
mod prefix;
mod rewrite;
mod run;
mod runs;
mod sentences;
mod simplify;
mod source;
mod start_clues;
mod syntax;
mod texts;
mod tree;
mod until;
mod untyped;
mod validate;
mod vocabulary;
mod whitespace;

pub use chars::{ByteSet, CharSet};
pub use cilog_meaning::Side;
pub use clues::{CLUE_BYTES, Clue, range_ends};
pub use directives::{Directive, LINE_RULES};
pub use entries::{Entry, clueless};
pub use error::{Error, Place, advice, nearest, or_list};
pub use examples::Example;
pub use expr::{Expr, Grammar, Mode, Rule, RuleId, Stack};
pub use kinds::{Kinds, Taken};
pub use marking::Marking;
pub use meanings::{Meanings, Reader};
pub use never_matches::{DeadPart, Reading};
pub use prefix::PREFIX_BYTES;
pub use run::{Attempt, Pair};
pub use source::Source;
pub use texts::{Clock, Texts};
pub use untyped::{Untyped, UntypedKind};

/// How deep a recursive rule may nest. Generated parsers have the same limit.
pub const MAX_DEPTH: u32 = 128;
