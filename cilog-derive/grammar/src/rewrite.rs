//! Finds the one rewrite of pest's optimiser that changes what a rule matches.
//!
//! It turns `(a ~ b)* ~ a` into `a ~ (b ~ a)*`, also where its earlier passes have made that shape.
//! So those passes are run here, on a copy in which each `*` is shielded from the last one.

use std::collections::HashSet;

use pest_meta::ast::{Expr, Rule};
use pest_meta::optimizer::{self, OptimizedExpr};

/// The names of the rules that pest would rewrite so.
pub(crate) fn rewritten_lists(rules: &[Rule]) -> HashSet<String> {
    let shielded =
        |rule: &Rule| Rule { expr: rule.expr.clone().map_bottom_up(shield), ..rule.clone() };
    optimizer::optimize(rules.iter().map(shielded).collect())
        .into_iter()
        .filter(|rule| rule.expr.iter_top_down().any(|it| is_shielded_list(&it)))
        .map(|rule| rule.name)
        .collect()
}

/// `x*` becomes `x*??`.
fn shield(expr: Expr) -> Expr {
    match expr {
        Expr::Rep(_) | Expr::RepMin(_, 0) => Expr::Opt(Box::new(Expr::Opt(Box::new(expr)))),
        other => other,
    }
}

fn is_shielded_list(expr: &OptimizedExpr) -> bool {
    if let OptimizedExpr::Seq(list, last) = expr
        && let OptimizedExpr::Opt(list) = &**list
        && let OptimizedExpr::Opt(list) = &**list
        && let OptimizedExpr::Rep(round) = &**list
        && let OptimizedExpr::Seq(first, _) = &**round
    {
        return first == last;
    }
    false
}
