//! The limits that keep the loading of any grammar quick. `docs/limits.md` states them.

use pest::iterators::Pairs;
use pest_meta::parser::Rule as Meta;

use crate::{Error, Expr, Grammar, RuleId, Source};

/// Of a grammar and the files that it includes.
const MOST_BYTES: usize = 4 << 20;
/// The alternatives of all its rules together. A rule without a choice has one.
const MOST_ALTERNATIVES: usize = 25_000;
/// Of one rule: brackets inside one another, and operators in a row.
const DEEPEST_BRACKETS: usize = 64;
const LONGEST_SEQUENCE: usize = 500;
/// Rules that each call the next.
const LONGEST_CHAIN: usize = 200;
/// The count in `a{n}`.
pub(crate) const MOST_ROUNDS: u32 = 65_536;

fn refusal(source: &Source, offset: usize, message: String) -> Vec<Error> {
    vec![Error::at(&source.place(offset), message)]
}

/// What must hold before pest's reader is run, as that calls itself for each bracket and each escape.
pub(crate) fn check_text(source: &Source) -> Result<(), Vec<Error>> {
    let text = source.text();
    if text.len() > MOST_BYTES {
        let message = format!(
            "the grammar is larger than the limit of {} MiB; split it into several tools",
            MOST_BYTES >> 20
        );
        return Err(refusal(source, 0, message));
    }
    let (mut depth, mut escapes, mut quote) = (0_usize, 0, None);
    let mut offset = 0;
    while let Some(rest @ [byte, ..]) = text.as_bytes().get(offset..) {
        match (quote, byte) {
            (Some(_), b'\\') => (escapes, offset) = (escapes + 1, offset + 1),
            (Some(open), _) if open == *byte => quote = None,
            (Some(_), _) => {}
            (None, b'"' | b'\'') => (quote, escapes) = (Some(*byte), 0),
            (None, _) if rest.starts_with(b"//") => {
                offset += rest.iter().take_while(|byte| **byte != b'\n').count()
            }
            (None, _) if *byte == b'(' || rest.starts_with(b"/*") => depth += 1,
            (None, _) if *byte == b')' || rest.starts_with(b"*/") => {
                depth = depth.saturating_sub(1)
            }
            _ => {}
        }
        if depth > DEEPEST_BRACKETS {
            let message = format!(
                "brackets nest deeper than the limit of {DEEPEST_BRACKETS}; give the inner parts rules of their own"
            );
            return Err(refusal(source, offset.min(text.len()), message));
        } else if escapes > LONGEST_SEQUENCE {
            let message = format!(
                "a string has more escapes than the limit of {LONGEST_SEQUENCE}; split it with `~`"
            );
            return Err(refusal(source, offset.min(text.len()), message));
        }
        offset += 1;
    }
    Ok(())
}

pub(crate) fn check_pairs(source: &Source, pairs: Pairs<'_, Meta>) -> Result<(), Vec<Error>> {
    let (mut alternatives, mut in_a_row) = (0, 0);
    for pair in pairs.flatten() {
        match pair.as_rule() {
            Meta::choice_operator | Meta::assignment_operator => {
                (alternatives, in_a_row) = (alternatives + 1, 0)
            }
            Meta::term => in_a_row += pair.clone().into_inner().len(),
            _ => {}
        }
        let message = if alternatives > MOST_ALTERNATIVES {
            format!(
                "the grammar has more rules and alternatives than the limit of {MOST_ALTERNATIVES}; split it into several tools"
            )
        } else if in_a_row > LONGEST_SEQUENCE {
            format!(
                "a sequence has more parts than the limit of {LONGEST_SEQUENCE}; give some of them a rule of their own"
            )
        } else {
            continue;
        };
        return Err(refusal(source, pair.as_span().start(), message));
    }
    Ok(())
}

impl Grammar {
    /// The checks that follow call themselves for each rule of a chain.
    pub(crate) fn check_chains(&self) -> Result<(), Vec<Error>> {
        let mut lengths = vec![None; self.rules.len()];
        for (id, rule) in self.rules() {
            if self.chain_from(id, 1, &mut lengths) > LONGEST_CHAIN {
                let message = format!(
                    "rule `{}` begins a chain of calls that is longer than the limit of {LONGEST_CHAIN}; list the alternatives in one rule",
                    rule.name
                );
                return Err(vec![Error::at(&rule.place, message)]);
            }
        }
        Ok(())
    }

    /// A call back into the chain counts as nothing.
    fn chain_from(&self, rule: RuleId, depth: usize, lengths: &mut [Option<usize>]) -> usize {
        if let Some(length) = lengths[rule.0] {
            return length;
        } else if depth > LONGEST_CHAIN {
            return 1;
        }
        lengths[rule.0] = Some(0);
        let mut longest = 0;
        self[rule].expr.walk(&mut |expr| {
            if let Expr::Rule(called) = expr {
                longest = longest.max(self.chain_from(*called, depth + 1, lengths));
            }
        });
        lengths[rule.0] = Some(longest + 1);
        longest + 1
    }
}
