//! Finds alternatives in an order that loses lines. pest never retries a choice that has succeeded.

use std::collections::BTreeSet;

use cilog_grammar::plan::{Plan, Step};
use cilog_grammar::{Example, Expr, Grammar, Reading, RuleId};
use proc_macro2::Span;

use crate::errors::Errors;
use crate::model::Record;

struct Alternative<'g> {
    expr: &'g Expr,
    /// Its first variant.
    span: Span,
    name: String,
    is_reported: bool,
}

pub(super) fn check(
    record: &Record<'_>,
    rule: RuleId,
    plan: &Plan<'_>,
    grammar: &Grammar,
    errors: &mut Errors,
) {
    plan.walk(&mut |it| {
        let Step::Choice(plans) = &it.step else { return };
        let describe = |plan: &Plan<'_>| match plan.expr {
            Expr::Rule(id) => grammar.cite(*id),
            other => format!("{} in rule {}", grammar.describe(other), grammar.cite(rule)),
        };
        let span = |plan: &Plan<'_>| {
            plan.takers().first().map_or(record.ident, |index| record.cases[*index].ident).span()
        };
        let mut alternatives: Vec<_> = (plans.iter())
            .map(|plan| Alternative {
                expr: plan.expr,
                span: span(plan),
                name: describe(plan),
                is_reported: false,
            })
            .collect();
        check_hidden(&mut alternatives, grammar, errors);
        check_short(&mut alternatives, grammar, errors);
        check_examples(&alternatives, grammar, errors);
    });
}

fn check_hidden(alternatives: &mut [Alternative<'_>], grammar: &Grammar, errors: &mut Errors) {
    for index in 0..alternatives.len() {
        let (earlier, later) = (&alternatives[index], &alternatives[index + 1..]);
        let hidden: Vec<_> =
            later.iter().filter(|it| grammar.hides(earlier.expr, it.expr)).collect();
        if hidden.first().is_some_and(|later| is_refused_already(later.expr, grammar)) {
            alternatives[index].is_reported = true;
        } else if let (Some(last), false) = (hidden.last(), earlier.is_reported) {
            let names: Vec<_> = hidden.iter().map(|it| grammar.describe(it.expr)).collect();
            let (names, last) = (cilog_grammar::or_list(&names), grammar.describe(last.expr));
            errors.at(earlier.span, format!("{} takes all that {names} would match, and is tried first; move it after {last} in the choice", earlier.name));
            alternatives[index].is_reported = true;
        }
    }
}

/// The grammar's own checks find most hidden alternatives, and one mistake gets one message.
fn is_refused_already(alternative: &Expr, grammar: &Grammar) -> bool {
    let dead = grammar.dead_parts(&Reading::Any);
    dead.iter().any(|part| part.expr == alternative && !grammar.allows(part.error.place.as_ref()))
}

fn check_short(alternatives: &mut [Alternative<'_>], grammar: &Grammar, errors: &mut Errors) {
    if !alternatives.iter().any(|it| grammar.runs_to_end(it.expr)) {
        return;
    }
    for index in 0..alternatives.len() {
        let (earlier, later) = (&alternatives[index], &alternatives[index + 1..]);
        if !earlier.is_reported
            && !grammar.runs_to_end(earlier.expr)
            && let Some(robbed) =
                later.iter().find(|it| grammar.may_take_from(earlier.expr, it.expr))
        {
            let robbed = grammar.describe(robbed.expr);
            errors.at(earlier.span, format!("{} can stop short of the end of the text, and a line that goes on is then lost, since {robbed} is not tried; end it with `~ EOI`", earlier.name));
            alternatives[index].is_reported = true;
        }
    }
}

fn check_examples(alternatives: &[Alternative<'_>], grammar: &Grammar, errors: &mut Errors) {
    for (index, later) in alternatives.iter().enumerate() {
        for (rule, Example { text, place }) in examples(later.expr, grammar, &mut BTreeSet::new()) {
            let takes = |it: &&Alternative<'_>| grammar.run(it.expr, text).end.is_some();
            if let Some(earlier) =
                alternatives[..index].iter().find(takes).filter(|it| !it.is_reported)
            {
                let name = &grammar[rule].name;
                errors.at(later.span, format!("{place}: this example of `{name}` is taken by the earlier alternative {}; try `{name}` first, or narrow the other rule", earlier.name));
            }
        }
    }
}

/// The examples of an alternative, and of the alternatives that it consists of.
fn examples<'g>(
    expr: &Expr,
    grammar: &'g Grammar,
    seen: &mut BTreeSet<RuleId>,
) -> Vec<(RuleId, &'g Example)> {
    match expr {
        Expr::Rule(id) if seen.insert(*id) => {
            let own = grammar[*id].examples.iter().map(|example| (*id, example));
            own.chain(examples(&grammar[*id].expr, grammar, seen)).collect()
        }
        Expr::Choice(items) => items.iter().flat_map(|it| examples(it, grammar, seen)).collect(),
        _ => Vec::new(),
    }
}
