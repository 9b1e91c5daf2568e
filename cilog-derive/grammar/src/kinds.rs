//! Finds the choices that decide a line's kind. With no types to go by, these are the choices
//! of named rules that end a record, down to those whose alternatives are still whole messages.

use std::collections::{BTreeMap, BTreeSet};

use crate::{CharSet, Expr, Grammar, Pair, RuleId};

/// The kinds of a grammar's records.
#[derive(Debug)]
pub struct Kinds {
    /// The rule of a record.
    pub root: RuleId,
    /// Each kind's own alternatives, in the order in which they are tried.
    alternatives: BTreeMap<RuleId, Vec<RuleId>>,
    catch_alls: BTreeSet<RuleId>,
    /// The kinds that can match without any of their alternatives.
    innermost: BTreeSet<RuleId>,
}

/// The innermost alternative that took a record.
#[derive(Debug)]
pub struct Taken {
    /// Its match.
    pub pair: Pair,
    /// The kind among whose alternatives it is.
    pub parent: Option<RuleId>,
}

impl Kinds {
    /// The kinds of the records of `root`.
    pub fn new(grammar: &Grammar, root: RuleId) -> Self {
        let mut alternatives = BTreeMap::new();
        let (mut waiting, mut prefixed) = (vec![root], BTreeSet::new());
        while let Some(kind) = waiting.pop() {
            alternatives.entry(kind).or_insert_with(|| {
                let mut search = Search {
                    grammar,
                    is_root: kind == root,
                    path: vec![kind],
                    prefixed: &mut prefixed,
                };
                let mut found = search.ending(&grammar[kind].expr, true);
                let mut seen = BTreeSet::new();
                found.retain(|rule| seen.insert(*rule));
                // One value in several wordings is no choice of kinds.
                if kind != root && matches!(found[..], [only] if grammar[only].examples.is_empty())
                {
                    found.clear();
                }
                waiting.extend(&found);
                found
            });
        }
        let leaves = alternatives.iter().filter(|(_, inner)| inner.is_empty());
        // A rule that ends in `end_of_message` is a message, unless the record has no other way left.
        let is_last = |kind: &RuleId| *kind == root || alternatives[&root].last() == Some(kind);
        let is_catch_all = |kind: &RuleId| {
            let is_message =
                grammar.reach(*kind).iter().any(|it| grammar[*it].name == "end_of_message");
            !prefixed.contains(kind)
                && (is_last(kind) || !is_message)
                && takes_anything(grammar, *kind)
        };
        let catch_alls = leaves.map(|(kind, _)| *kind).filter(is_catch_all).collect();
        let is_innermost = |(kind, inner): &(&RuleId, &Vec<RuleId>)| {
            !always_calls(grammar, &grammar[**kind].expr, inner, &mut vec![**kind])
        };
        let innermost = alternatives.iter().filter(is_innermost).map(|(kind, _)| *kind).collect();
        Self { root, alternatives, catch_alls, innermost }
    }

    /// The kinds directly below this one.
    pub fn alternatives(&self, kind: RuleId) -> &[RuleId] {
        self.alternatives.get(&kind).map_or(&[], Vec::as_slice)
    }

    /// Whether it is a kind, or a group of them.
    pub fn is_kind(&self, rule: RuleId) -> bool {
        self.alternatives.contains_key(&rule)
    }

    /// Whether a record can have this kind, and none below it.
    pub fn is_innermost(&self, kind: RuleId) -> bool {
        self.innermost.contains(&kind)
    }

    /// Whether it takes any text.
    pub fn is_catch_all(&self, kind: RuleId) -> bool {
        self.catch_alls.contains(&kind)
    }

    /// These kinds and all below them, once each, every kind before its own alternatives.
    pub fn with_inner(&self, kinds: &[RuleId]) -> Vec<RuleId> {
        let mut found = Vec::new();
        let mut waiting: Vec<RuleId> = kinds.iter().rev().copied().collect();
        while let Some(kind) = waiting.pop() {
            if !found.contains(&kind) {
                found.push(kind);
                waiting.extend(self.alternatives(kind).iter().rev());
            }
        }
        found
    }

    /// Follows the pairs of a match of `len` bytes down to its innermost alternative.
    pub fn taken(&self, mut pairs: &[Pair], len: usize) -> Taken {
        let mut taken = Taken { pair: Pair { rule: self.root, start: 0, end: len }, parent: None };
        loop {
            let alternatives = self.alternatives(taken.pair.rule);
            let inner = pairs.iter().enumerate().filter(|(_, it)| alternatives.contains(&it.rule));
            // A prefix may use the same rules, so the outermost of those that end last counts.
            let Some((index, pair)) = inner.rev().max_by_key(|(_, it)| it.end) else {
                return taken;
            };
            taken = Taken { pair: *pair, parent: Some(taken.pair.rule) };
            pairs = &pairs[index + 1..];
        }
    }
}

/// Whether each match of `expr` holds one of the `rules`.
fn always_calls(grammar: &Grammar, expr: &Expr, rules: &[RuleId], seen: &mut Vec<RuleId>) -> bool {
    match expr {
        Expr::Rule(id) if rules.contains(id) => true,
        Expr::Rule(id) if !seen.contains(id) => {
            seen.push(*id);
            always_calls(grammar, &grammar[*id].expr, rules, seen)
        }
        Expr::Seq(items) => items.iter().any(|it| always_calls(grammar, it, rules, seen)),
        Expr::Choice(items) => items.iter().all(|it| always_calls(grammar, it, rules, seen)),
        Expr::Repeat { expr, min: 1.., .. } => always_calls(grammar, expr, rules, seen),
        _ => false,
    }
}

fn takes_anything(grammar: &Grammar, rule: RuleId) -> bool {
    let ascii: String = (' '..='~').rev().collect();
    let probes = ["x", "Some words, 12: [a/b] \"é\"", "-- ?", &ascii];
    probes.iter().all(|text| grammar.run_rule(rule, text).end == Some(text.len()))
}

/// Looks for one kind's alternatives.
struct Search<'g> {
    grammar: &'g Grammar,
    is_root: bool,
    /// The rules being searched, so that recursion ends.
    path: Vec<RuleId>,
    /// The alternatives that stand behind a prefix of their own.
    prefixed: &'g mut BTreeSet<RuleId>,
}

impl Search<'_> {
    /// The alternatives of the choice that `expr` ends in. `is_whole`: it is all of the kind's text.
    fn ending(&mut self, expr: &Expr, is_whole: bool) -> Vec<RuleId> {
        match expr {
            Expr::Rule(id) if !self.path.contains(id) && !self.grammar[*id].hides_pairs(false) => {
                self.path.push(*id);
                let found = self.ending(&self.grammar[*id].expr, is_whole);
                self.path.pop();
                found
            }
            Expr::Seq(items) => match self.parts(items)[..] {
                [] => Vec::new(),
                [only] => self.ending(only, is_whole),
                [.., last] => self.ending(last, false),
            },
            Expr::Repeat { expr, max: Some(1), .. } => self.ending(expr, is_whole),
            Expr::Choice(items) if self.is_root || is_whole || self.has_messages(items) => {
                items.iter().flat_map(|item| self.alternative(item)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The rule that names an alternative, or else the alternatives inside it.
    fn alternative(&mut self, expr: &Expr) -> Vec<RuleId> {
        let parts = match expr {
            Expr::Seq(items) => self.parts(items),
            _ => self.parts(std::slice::from_ref(expr)),
        };
        let inner = self.ending(expr, parts.len() == 1);
        match parts[..] {
            [.., Expr::Rule(id)] if !self.grammar[*id].makes_pair(false) => inner,
            [Expr::Rule(id)] => vec![*id],
            [.., Expr::Rule(id)] if inner.is_empty() && self.is_root => {
                self.prefixed.insert(*id);
                vec![*id]
            }
            _ => inner,
        }
    }

    /// A sequence without its lookaheads, and without the padding and end marks that close it.
    fn parts<'e>(&self, items: &'e [Expr]) -> Vec<&'e Expr> {
        let takes_text = |item: &&Expr| match item {
            Expr::Skip | Expr::Start | Expr::End | Expr::Ahead(_) | Expr::Not(_) => false,
            Expr::Rule(id) => self.grammar[*id].name != "end_of_message",
            Expr::Repeat { expr, .. } => {
                !expr.as_class().is_some_and(|set| set.is_within(&CharSet::of(" \t\r\n")))
            }
            _ => true,
        };
        items.iter().filter(takes_text).collect()
    }

    /// A choice between an end mark and something else is only a way to end one message.
    fn has_messages(&self, items: &[Expr]) -> bool {
        self.parts(items).len() == items.len() && items.iter().any(|it| self.is_message(it))
    }

    /// A value, such as a status, neither runs to the end of the text nor has examples of its own.
    fn is_message(&self, expr: &Expr) -> bool {
        let Expr::Rule(id) = expr else { return false };
        let rule = &self.grammar[*id];
        self.grammar.runs_to_end(expr) || !(rule.examples.is_empty() || rule.hides_pairs(false))
    }
}
