//! Follows the one rewrite of pest's optimiser that changes what a rule matches.
//!
//! It turns `(a ~ b)* ~ a` into `a ~ (b ~ a)*`, also where its earlier passes have made that shape.
//! So those passes are run here, on a copy in which each `*` is shielded from the last one.

use std::collections::HashMap;

use pest_meta::ast::{Expr, Rule};
use pest_meta::optimizer::{self, OptimizedExpr};

const FEW: u32 = 16;
const LONGEST: usize = 300;

/// The rules that pest rewrites so, each with the body that it then has.
pub(crate) fn rewritten_lists(rules: &[Rule]) -> HashMap<String, Expr> {
    let rules: Vec<Rule> = rules.iter().map(without_long_list).collect();
    let shielded =
        |rule: &Rule| Rule { expr: rule.expr.clone().map_bottom_up(shield), ..rule.clone() };
    let are_rewritten: Vec<_> = optimizer::optimize(rules.iter().map(shielded).collect())
        .iter()
        .map(|rule| has_shielded_list(&plain(&rule.expr)))
        .collect();
    if !are_rewritten.contains(&true) {
        return HashMap::new();
    }
    let optimized = optimizer::optimize(rules).into_iter().zip(are_rewritten);
    optimized.filter(|it| it.1).map(|(rule, _)| (rule.name, plain(&rule.expr))).collect()
}

/// The optimiser's time and stack grow with the square of a rule's length, so a list of thousands is not followed.
fn without_long_list(rule: &Rule) -> Rule {
    let is_long = size(&rule.expr) > LONGEST;
    let expr = if is_long { Expr::Ident("ANY".to_owned()) } else { rule.expr.clone() };
    Rule { name: rule.name.clone(), ty: rule.ty, expr }
}

fn size(expr: &Expr) -> usize {
    match expr {
        Expr::Seq(first, second) | Expr::Choice(first, second) => size(first) + size(second),
        Expr::PosPred(inner)
        | Expr::NegPred(inner)
        | Expr::Opt(inner)
        | Expr::Rep(inner)
        | Expr::RepOnce(inner)
        | Expr::Push(inner)
        | Expr::RepExact(inner, _)
        | Expr::RepMin(inner, _)
        | Expr::RepMax(inner, _)
        | Expr::RepMinMax(inner, ..) => size(inner),
        _ => 1,
    }
}

fn plain(expr: &OptimizedExpr) -> Expr {
    let inner = |expr| Box::new(plain(expr));
    match expr {
        OptimizedExpr::Str(text) => Expr::Str(text.clone()),
        OptimizedExpr::Insens(text) => Expr::Insens(text.clone()),
        OptimizedExpr::Range(from, to) => Expr::Range(from.clone(), to.clone()),
        OptimizedExpr::Ident(name) => Expr::Ident(name.clone()),
        OptimizedExpr::PeekSlice(start, end) => Expr::PeekSlice(*start, *end),
        OptimizedExpr::PosPred(expr) => Expr::PosPred(inner(expr)),
        OptimizedExpr::NegPred(expr) => Expr::NegPred(inner(expr)),
        OptimizedExpr::Seq(first, second) => Expr::Seq(inner(first), inner(second)),
        OptimizedExpr::Choice(first, second) => Expr::Choice(inner(first), inner(second)),
        OptimizedExpr::Opt(expr) => Expr::Opt(inner(expr)),
        OptimizedExpr::Rep(expr) => Expr::Rep(inner(expr)),
        OptimizedExpr::Push(expr) => Expr::Push(inner(expr)),
        OptimizedExpr::RestoreOnErr(expr) => plain(expr),
        OptimizedExpr::Skip(stops) => {
            let stops = stops.iter().map(|stop| Expr::NegPred(Box::new(Expr::Str(stop.clone()))));
            let any = Expr::Ident("ANY".to_owned());
            Expr::Rep(Box::new(stops.fold(any, |rest, stop| Expr::Seq(stop.into(), rest.into()))))
        }
        // Another crate of the build can turn on `grammar-extras`, whose parts are refused later.
        #[allow(unreachable_patterns)]
        _ => Expr::Skip(Vec::new()),
    }
}

/// `x*` becomes `x*??`. The optimiser unrolls a count to as many levels, so large ones are made small.
fn shield(expr: Expr) -> Expr {
    match expr {
        Expr::Rep(_) | Expr::RepMin(_, 0) => Expr::Opt(Box::new(Expr::Opt(Box::new(expr)))),
        Expr::RepExact(inner, count) => Expr::RepExact(inner, count.min(FEW)),
        Expr::RepMin(inner, min) => Expr::RepMin(inner, min.min(FEW)),
        Expr::RepMax(inner, max) => Expr::RepMax(inner, max.min(FEW)),
        Expr::RepMinMax(inner, min, max) => Expr::RepMinMax(inner, min.min(FEW), max.min(FEW)),
        other => other,
    }
}

fn has_shielded_list(expr: &Expr) -> bool {
    expr.iter_top_down().any(|expr| {
        if let Expr::Seq(list, last) = &expr
            && let Expr::Opt(list) = &**list
            && let Expr::Opt(list) = &**list
            && let Expr::Rep(round) = &**list
            && let Expr::Seq(first, _) = &**round
        {
            return first == last;
        }
        false
    })
}
