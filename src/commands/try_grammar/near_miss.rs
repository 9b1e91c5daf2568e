//! Finds the alternative that a catch-all's text came closest to.

use std::collections::BTreeMap;

use cilog_grammar::{Attempt, Expr, Grammar, Kinds, RuleId};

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
                    let wording = wording(grammar, rule, &|it| kinds.is_kind(it));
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
            let is_near = attempt.end != Some(text.len())
                && is_near(&text[..attempt.furthest], &rival.wording);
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

pub(super) fn is_near(passed: &str, wording: &[&str]) -> bool {
    wording.iter().any(|words| passed.contains(words))
}

/// The literals of a match, but for those of optional parts, atomic values and the rules that are `apart`.
pub(super) fn wording<'g>(
    grammar: &'g Grammar,
    rule: RuleId,
    apart: &dyn Fn(RuleId) -> bool,
) -> Vec<&'g str> {
    let (mut wording, mut seen, mut pending) = (Vec::new(), vec![rule], vec![&grammar[rule].expr]);
    while let Some(expr) = pending.pop() {
        match expr {
            Expr::Literal(text) | Expr::Insensitive(text) => {
                wording.extend(
                    (text.len() >= WORDING_BYTES && text.trim().len() > 1).then_some(&text[..]),
                );
            }
            Expr::Rule(id)
                if !(apart(*id) || seen.contains(id) || grammar[*id].hides_pairs(false)) =>
            {
                seen.push(*id);
                pending.push(&grammar[*id].expr);
            }
            Expr::Not(_) | Expr::Repeat { min: 0, .. } => {}
            _ => pending.extend(expr.children()),
        }
    }
    wording
}
