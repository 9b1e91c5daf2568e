//! What the derive rules out before it runs a rule must never be a text that the rule matches.

use cilog_grammar::{ByteSet, Clue, Expr, Grammar, PREFIX_BYTES, RuleId};

pub(crate) struct Filters {
    prefixes: Vec<[ByteSet; PREFIX_BYTES]>,
    /// `None` if the rule could not be a tool's.
    clues: Option<Vec<(Clue, u64)>>,
}

impl Filters {
    pub(crate) fn of(grammar: &Grammar, rule: RuleId) -> Self {
        let (clues, clueless) = grammar.clues(&grammar[rule].expr);
        Self {
            prefixes: grammar.prefixes(&Expr::Rule(rule)),
            clues: clueless.is_empty().then_some(clues),
        }
    }

    pub(crate) fn let_through(&self, text: &str) -> Result<(), String> {
        let has_clue = |(clue, _): &(Clue, u64)| match clue {
            Clue::Anywhere(literal) => text.to_ascii_lowercase().contains(literal),
            Clue::Place(is_behind_letter) => text.match_indices(':').any(|(at, _)| {
                let is_digit = text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
                is_digit
                    && (!is_behind_letter
                        || text[..at].ends_with(|c: char| c.is_ascii_alphabetic()))
            }),
            Clue::Start(sets) => fits(text.trim_start_matches([' ', '\t']), sets),
            Clue::NextStart(sets) => text
                .split_once('\n')
                .is_some_and(|(_, next)| fits(next.trim_start_matches([' ', '\t']), sets)),
        };
        let padded = || text.bytes().chain([0xff; PREFIX_BYTES]);
        if !self
            .prefixes
            .iter()
            .any(|sets| padded().zip(sets).all(|(byte, set)| set.contains(byte)))
        {
            Err("it matches, but has none of the rule's prefixes".into())
        } else if self.clues.as_ref().is_some_and(|clues| !clues.iter().any(has_clue)) {
            Err("it matches, but has none of the rule's clues".into())
        } else {
            Ok(())
        }
    }
}

fn fits(text: &str, sets: &[ByteSet]) -> bool {
    text.bytes().chain(std::iter::repeat(b'\n')).zip(sets).all(|(byte, set)| set.contains(byte))
}
