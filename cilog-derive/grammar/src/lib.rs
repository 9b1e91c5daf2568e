//! Loads, joins and analyses `.pest` files, for cilog's derive and for `cilog try`.
//!
//! A [`Source`] is the joined text, and a [`Grammar`] its checked rules. This crate is a part of
//! cilog's implementation: its API can change in any release.

#![forbid(unsafe_code)]

mod analysis;
mod chars;
mod clues;
mod error;
mod examples;
mod expr;
mod link;
mod load;
mod lower;
mod overlap;
pub mod plan;
mod prefix;
mod rewrite;
mod run;
mod simplify;
mod source;
mod validate;

pub use chars::{ByteSet, CharSet};
pub use clues::{CLUE_BYTES, Clue};
pub use error::{Error, Place, nearest, or_list};
pub use examples::Example;
pub use expr::{Expr, Grammar, Mode, Rule, RuleId};
pub use prefix::PREFIX_BYTES;
pub use run::{Attempt, Pair};
pub use source::Source;

/// How deep a recursive rule may nest. Generated parsers have the same limit.
pub const MAX_DEPTH: u32 = 128;
