//! Finds the repeats that can read the same text again and again. Only those count their work against a limit.

use crate::{Expr, Grammar, RuleId};

/// A repeat of more rounds than this is a loop.
const FEW_ROUNDS: u32 = 16;
/// A rule that is tried this often for one try of another, without any loop, counts its calls.
const MANY_CALLS: u64 = 1 << 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Runs {
    Once,
    /// In a loop, which goes on after the text that this takes.
    InLoop,
    /// In a loop, which may give that text back.
    Again,
}

impl Grammar {
    pub(crate) fn meter(&mut self) {
        let start = |(id, _)| if self.counts_depth(id) { Runs::InLoop } else { Runs::Once };
        let mut runs: Vec<_> = self.rules().map(start).collect();
        let mut pending: Vec<_> = (0..runs.len()).collect();
        while let Some(index) = pending.pop() {
            walk(&mut self.rules[index].expr, runs[index], &mut |called, how| {
                pending.extend((how > runs[called.0]).then_some(called.0));
                runs[called.0] = how.max(runs[called.0]);
            });
        }
    }

    /// For each rule, whether calls without a loop can multiply to it, as in `a = { b ~ "x" | b }` many levels deep.
    pub(crate) fn often_called(&self) -> Vec<bool> {
        let mut order: Vec<_> = self.rules().map(|(id, _)| id).collect();
        order.sort_by_cached_key(|id| std::cmp::Reverse(self.reach(*id).len()));
        let mut calls = vec![1_u64; order.len()];
        for caller in order {
            let times = calls[caller.0];
            self[caller].expr.walk(&mut |expr| {
                if let Expr::Rule(id) = expr {
                    calls[id.0] = calls[id.0].saturating_add(times);
                }
            });
        }
        calls.into_iter().map(|calls| calls > MANY_CALLS).collect()
    }
}

fn walk(expr: &mut Expr, runs: Runs, call: &mut impl FnMut(RuleId, Runs)) {
    let given_back = if runs == Runs::Once { runs } else { Runs::Again };
    match expr {
        Expr::Rule(id) => call(*id, runs),
        Expr::Seq(items) => {
            for item in items {
                walk(item, runs, call);
            }
        }
        Expr::Choice(items) => {
            for item in items {
                walk(item, given_back, call);
            }
        }
        Expr::Push(inner) => walk(inner, runs, call),
        Expr::Ahead(inner) | Expr::Not(inner) => walk(inner, given_back, call),
        Expr::Repeat { expr, max, is_metered, .. } => {
            let is_loop = max.is_none_or(|max| max > FEW_ROUNDS);
            *is_metered = max.is_none() && runs == Runs::Again;
            walk(expr, if is_loop { given_back.max(Runs::InLoop) } else { given_back }, call);
        }
        _ => {}
    }
}
