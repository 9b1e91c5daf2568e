//! Rewrites that keep what an expression matches, though not which rules it passes through.

use std::collections::BTreeSet;

use crate::{Expr, Grammar, RuleId};

impl Grammar {
    pub(crate) fn simplify_rules(&mut self) {
        let mut order: Vec<RuleId> = self.rules().map(|(id, _)| id).collect();
        // A rule that is not recursive reaches more rules than any that it calls.
        order.sort_by_cached_key(|id| self.reach(*id).len());
        self.facts.simplified = self.rules().map(|(id, _)| Expr::Rule(id)).collect();
        for id in order {
            self.facts.simplified[id.0] = self.simplify(&self[id].expr);
        }
    }

    /// A rule's body after [`Self::simplify`].
    pub fn simplified(&self, rule: RuleId) -> &Expr {
        &self.facts.simplified[rule.0]
    }

    /// Inlines rules of fixed width, flattens sequences, and folds all that takes one character into classes.
    pub fn simplify(&self, expr: &Expr) -> Expr {
        self.simplify_keeping(expr, &BTreeSet::new())
    }

    /// The same, but the `kept` rules stay calls outside lookaheads.
    pub(crate) fn simplify_keeping(&self, expr: &Expr, kept: &BTreeSet<RuleId>) -> Expr {
        let inner = |expr: &Expr| self.simplify_keeping(expr, kept);
        match expr {
            Expr::Rule(id) if is_fixed(self.simplified(*id)) && !kept.contains(id) => {
                self.simplified(*id).clone()
            }
            Expr::Seq(items) => sequence(items.iter().map(inner).collect()),
            Expr::Choice(items) => choice(items.iter().map(inner).collect()),
            Expr::Repeat { expr, min: 1, max: Some(1), .. } => inner(expr),
            &Expr::Repeat { ref expr, min, max, is_metered } => {
                Expr::Repeat { expr: Box::new(inner(expr)), min, max, is_metered }
            }
            Expr::Push(expr) => Expr::Push(Box::new(inner(expr))),
            Expr::Ahead(inner) => Expr::Ahead(Box::new(self.simplify(inner))),
            Expr::Not(inner) => Expr::Not(Box::new(self.simplify(inner))),
            _ => expr.clone(),
        }
    }
}

fn is_fixed(expr: &Expr) -> bool {
    match expr {
        Expr::Literal(_) | Expr::Insensitive(_) | Expr::Class(_) => true,
        Expr::Seq(items) => items.len() <= 16 && items.iter().all(is_fixed),
        Expr::Repeat { expr, min, max, .. } => *max == Some(*min) && is_fixed(expr),
        _ => false,
    }
}

fn sequence(items: Vec<Expr>) -> Expr {
    let flat = items.into_iter().flat_map(|item| match item {
        Expr::Seq(inner) => inner,
        other => vec![other],
    });
    let mut folded: Vec<Expr> = Vec::new();
    for mut item in flat {
        // `!"x" ~ ANY` is a class.
        while let (Some(Expr::Not(barred)), Expr::Class(set)) = (folded.last(), &mut item)
            && let Some(barred) = barred.as_class()
        {
            *set = set.without(&barred);
            folded.pop();
        }
        folded.push(item);
    }
    single(folded, Expr::Seq)
}

fn choice(items: Vec<Expr>) -> Expr {
    let mut folded: Vec<Expr> = Vec::new();
    for item in items {
        match (folded.last_mut(), item.as_class()) {
            (Some(last), Some(set)) if last.as_class().is_some() => {
                *last = Expr::Class(set.union(&last.as_class().unwrap_or_default()));
            }
            _ => folded.push(item),
        }
    }
    single(folded, Expr::Choice)
}

fn single(mut items: Vec<Expr>, many: fn(Vec<Expr>) -> Expr) -> Expr {
    if items.len() == 1 { items.remove(0) } else { many(items) }
}
