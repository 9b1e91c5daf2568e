//! Binds the fields of a struct or variant, and explains why a rule cannot be taken.

use std::collections::BTreeSet;

use cilog_grammar::plan::{Plan, Target};
use cilog_grammar::{Expr, Grammar, Mode, RuleId};

use super::{BoundCase, BoundField, recursion_message};
use crate::errors::Errors;
use crate::model::{Case, Field};
use cilog_grammar::advice;

const SKIPPED: &str =
    "it is only skipped, as `WHITESPACE` or `COMMENT`; match it by name in a `$` rule";

pub(super) fn bind<'g>(
    case: &Case<'_>,
    rule: RuleId,
    grammar: &'g Grammar,
    errors: &mut Errors,
) -> Option<BoundCase<'g>> {
    // An attribute that could not be read may have been the `with` that a field's type needs.
    let is_sure = !case.fields.iter().any(|field| field.rule.is_doubtful);
    if case.is_tuple {
        return is_sure.then(|| BoundCase { rule: Some(rule), plan: None, fields: vec![rule] });
    }
    let found: Vec<_> = case.fields.iter().map(|field| grammar.find(&field.rule.name)).collect();
    let targets: Vec<_> = found.iter().map(|it| it.map_or(Target::Nothing, Target::Rule)).collect();
    let plan = Plan::of(grammar, rule, &targets)
        .map_err(|between| {
            errors.at(case.ident.span(), recursion_message(grammar, between, case.ident))
        })
        .ok()?;
    let takers = plan.takers();
    let is_mistake =
        |(index, field): &(usize, &Field<'_>)| !takers.contains(index) && !field.rule.is_doubtful;
    for (index, field) in case.fields.iter().enumerate().filter(is_mistake) {
        let name = &field.rule.name;
        let message = match case.fields[..index].iter().find(|it| it.rule.name == *name) {
            Some(twin) => format!(
                "fields `{}` and `{}` both bind rule `{name}`; give each a rule of its own, such as `{} = {{ {name} }}`",
                twin.key, field.key, field.key
            ),
            None => untaken(grammar, rule, name, &targets, &format!("field `{}`", field.key)),
        };
        errors.at(field.rule.span, message);
    }
    let fields = found.into_iter().flatten().collect();
    (is_sure && takers.len() == case.fields.len()).then_some(BoundCase {
        rule: Some(rule),
        plan: Some(plan),
        fields,
    })
}

/// The fields that bind, whatever is wrong with the others.
pub(super) fn sound(case: &Case<'_>, grammar: &Grammar) -> Option<Vec<BoundField>> {
    let within = grammar.find(&case.rule.name).filter(|_| !case.rule.is_doubtful)?;
    if case.is_tuple {
        let is_sure = !case.fields[0].rule.is_doubtful;
        return is_sure.then(|| vec![BoundField::new(0, within, within, None)]);
    }
    let found: Vec<_> = case.fields.iter().map(|field| grammar.find(&field.rule.name)).collect();
    let targets: Vec<_> = found.iter().map(|it| it.map_or(Target::Nothing, Target::Rule)).collect();
    let plan = Plan::of(grammar, within, &targets).ok()?;
    let takers = plan.takers().into_iter().filter(|index| !case.fields[*index].rule.is_doubtful);
    takers.map(|index| Some(BoundField::new(index, found[index]?, within, Some(&plan)))).collect()
}

/// Why `taker` never gets a match of the rule `name` inside `within`.
pub(super) fn untaken(
    grammar: &Grammar,
    within: RuleId,
    name: &str,
    targets: &[Target],
    taker: &str,
) -> String {
    let reach = grammar.reach(within);
    let Some(wanted) = grammar.find(name).filter(|it| reach.contains(it)) else {
        if let Some(refusal) = grammar.tag_refusal(within, name) {
            return refusal;
        }
        let free = reach.iter().filter(|id| !targets.contains(&Target::Rule(**id)));
        let fix = "use a rule of that name there, or bind another with `#[cilog(rule = \"...\")]`";
        let advice = advice(name, free.map(|id| grammar[*id].name.as_str()), fix);
        return format!(
            "{taker} finds no rule `{name}` inside rule {}{advice}",
            grammar.cite(within)
        );
    };
    let holds = |id: RuleId| {
        id != wanted
            && (id == within || reach.contains(&id))
            && consumed(grammar, id).contains(&wanted)
    };
    let sibling =
        reach.iter().copied().find(|id| targets.contains(&Target::Rule(*id)) && holds(*id));
    let atomic = [within]
        .into_iter()
        .chain(reach.iter().copied())
        .find(|id| grammar[*id].hides_pairs(false) && holds(*id));
    let why = if grammar[wanted].mode == Mode::Silent {
        "that rule is silent; remove its `_`".to_owned()
    } else if !consumed(grammar, within).contains(&wanted) {
        format!(
            "rule {} only looks ahead at it, with `&` or `!`; match it outside the lookahead",
            grammar.cite(within)
        )
    } else if atomic.is_some_and(|it| grammar[it].is_skipped()) {
        SKIPPED.to_owned()
    } else if let Some(atomic) = atomic.filter(|it| sibling.is_none() || *it == within) {
        format!(
            "it is inside the atomic rule {}, which hides its parts; write `$` there in place of `@`",
            grammar.cite(atomic)
        )
    } else if let Some(sibling) = sibling {
        format!(
            "it is inside {}, which is already bound; move it into a record for that rule",
            grammar.cite(sibling)
        )
    } else {
        SKIPPED.to_owned()
    };
    format!("{taker} can never capture rule {}: {why}", grammar.cite(wanted))
}

/// The rules that can take text inside `rule`: those outside every lookahead.
fn consumed(grammar: &Grammar, rule: RuleId) -> BTreeSet<RuleId> {
    let mut found = BTreeSet::new();
    let mut pending = vec![&grammar[rule].expr];
    while let Some(expr) = pending.pop() {
        match expr {
            Expr::Rule(id) if found.insert(*id) => pending.push(&grammar[*id].expr),
            Expr::Skip => pending.extend(grammar.skip()),
            Expr::Ahead(_) | Expr::Not(_) => {}
            _ => pending.extend(expr.children()),
        }
    }
    found
}
