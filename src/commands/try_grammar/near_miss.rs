//! Finds the alternative that a catch-all's text came closest to.

use std::collections::BTreeMap;

use cilog_grammar::{Attempt, Expr, Grammar, RuleId};

use super::kinds::Kinds;

/// Fewer bytes of an alternative's wording turn up by chance.
const WORDING_BYTES: usize = 4;

/// A kind that was tried before the catch-all.
struct Rival<'g> {
    rule: RuleId,
    /// What stands between the start of the catch-all's text and this kind.
    prefix: Expr,
    wording: Vec<&'g str>,
}

pub(super) struct NearMiss<'g> {
    pub(super) rule: RuleId,
    /// Where it stopped in the catch-all's text.
    pub(super) at: usize,
    pub(super) attempt: Attempt<'g>,
}

pub(super) struct NearMisses<'g> {
    grammar: &'g Grammar,
    /// By the catch-all's parent and the catch-all.
    rivals: BTreeMap<(RuleId, RuleId), Vec<Rival<'g>>>,
}

impl<'g> NearMisses<'g> {
    pub(super) fn new(grammar: &'g Grammar, kinds: &Kinds) -> Self {
        let mut rivals = BTreeMap::new();
        for parent in kinds.with_inner(&[kinds.root]) {
            let alternatives = kinds.alternatives(parent);
            for catch_all in alternatives.iter().filter(|kind| kinds.is_catch_all(**kind)) {
                let before = alternatives.iter().take_while(|kind| *kind != catch_all);
                let earlier = kinds.with_inner(&before.copied().collect::<Vec<_>>());
                let shared = prefix(grammar, parent, *catch_all);
                let rival = |rule| {
                    let mut prefix = prefix(grammar, parent, rule);
                    prefix.drain(..prefix.iter().zip(&shared).take_while(|(a, b)| a == b).count());
                    let (mut seen, mut wording) = (vec![rule], Vec::new());
                    collect_wording(grammar, kinds, &grammar[rule].expr, &mut seen, &mut wording);
                    Rival { rule, prefix: Expr::Seq(prefix), wording }
                };
                rivals.insert((parent, *catch_all), earlier.into_iter().map(rival).collect());
            }
        }
        Self { grammar, rivals }
    }

    /// The rival that got furthest in `text`. It must have passed some of its own wording, since
    /// a rule that searches a line gets to the end of any.
    pub(super) fn find(
        &self,
        parent: RuleId,
        catch_all: RuleId,
        text: &str,
    ) -> Option<NearMiss<'g>> {
        let misses = self.rivals.get(&(parent, catch_all))?.iter().filter_map(|rival| {
            let start = self.grammar.run(&rival.prefix, text).end?;
            let text = &text[start..];
            let attempt = self.grammar.run_rule(rival.rule, text);
            let passed = &text[..attempt.furthest];
            let is_near = attempt.end != Some(text.len())
                && passed.len() >= WORDING_BYTES
                && rival.wording.iter().any(|words| passed.contains(words));
            is_near.then_some(NearMiss { rule: rival.rule, at: start + attempt.furthest, attempt })
        });
        misses.rev().max_by_key(|miss| miss.at)
    }
}

/// What must match between the start of `outer` and a call of `inner`.
fn prefix(grammar: &Grammar, outer: RuleId, inner: RuleId) -> Vec<Expr> {
    steps_to(grammar, &grammar[outer].expr, inner, &mut vec![outer]).unwrap_or_default()
}

fn steps_to(
    grammar: &Grammar,
    expr: &Expr,
    goal: RuleId,
    seen: &mut Vec<RuleId>,
) -> Option<Vec<Expr>> {
    match expr {
        Expr::Rule(id) if *id == goal => Some(Vec::new()),
        Expr::Rule(id) if !seen.contains(id) => {
            seen.push(*id);
            steps_to(grammar, &grammar[*id].expr, goal, seen)
        }
        Expr::Seq(items) => items.iter().enumerate().rev().find_map(|(index, item)| {
            Some([&items[..index], &steps_to(grammar, item, goal, seen)?].concat())
        }),
        Expr::Ahead(_) | Expr::Not(_) => None,
        _ => expr.children().iter().find_map(|child| steps_to(grammar, child, goal, seen)),
    }
}

/// The literals of a match, but for those of optional parts, other kinds and atomic values.
fn collect_wording<'g>(
    grammar: &'g Grammar,
    kinds: &Kinds,
    expr: &'g Expr,
    seen: &mut Vec<RuleId>,
    wording: &mut Vec<&'g str>,
) {
    match expr {
        Expr::Literal(text) | Expr::Insensitive(text) => {
            if text.len() >= WORDING_BYTES && text.trim().len() > 1 {
                wording.push(text);
            }
        }
        Expr::Rule(id) => {
            if !(kinds.is_kind(*id) || seen.contains(id) || grammar[*id].hides_pairs(false)) {
                seen.push(*id);
                collect_wording(grammar, kinds, &grammar[*id].expr, seen, wording);
            }
        }
        Expr::Not(_) | Expr::Repeat { min: 0, .. } => {}
        _ => {
            for child in expr.children() {
                collect_wording(grammar, kinds, child, seen, wording);
            }
        }
    }
}
