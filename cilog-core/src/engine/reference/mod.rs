//! Holds a derived parser against the one that pest generates from the same grammar.

mod compare;
mod observe;
mod tree;

pub use compare::{Outcome, compare};
pub use observe::{Observed, observe};
pub use pest;
pub use tree::{Node, tree};

/// What `#[derive(Format)]` keeps of its grammar for the comparison.
#[derive(Debug)]
pub struct Reference {
    /// Runs pest's parser for a rule on the start of a text. Nothing if there is no such rule.
    pub parse: fn(rule: &str, text: &str) -> Option<Option<Node>>,
    pub examples: &'static [Example],
}

/// An `/// example:` of the grammar.
#[derive(Debug)]
pub struct Example {
    pub rule: &'static str,
    pub place: &'static str,
    pub text: &'static str,
    /// How much of a text the derive's recogniser for the rule takes.
    pub prefix: fn(&str) -> Option<usize>,
}
