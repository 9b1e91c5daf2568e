//! Binds an enum's variants: every path through its rule must pass exactly one.

use cilog_grammar::plan::{Plan, Step, Target, spelling};
use cilog_grammar::{Expr, Grammar, RuleId, nearest};

use super::fields::untaken;
use super::recursion_message;
use crate::errors::Errors;
use crate::model::Record;

/// The plan, if it is sound, and the rule of each variant that has one.
pub(super) fn bind<'g>(
    record: &Record<'_>,
    rule: RuleId,
    grammar: &'g Grammar,
    errors: &mut Errors,
) -> (Option<Plan<'g>>, Vec<Option<RuleId>>) {
    let (plan, targets) = match plan(record, rule, grammar) {
        Ok(planned) => planned,
        Err(between) => {
            errors.at(record.ident.span(), recursion_message(grammar, between, record.ident));
            return (None, Vec::new());
        }
    };
    let before = errors.count();
    let takers = plan.takers();
    let mut unbound = unbound_alternatives(&plan);
    for (index, case) in
        record.cases.iter().enumerate().filter(|(index, _)| !takers.contains(index))
    {
        let name = &case.rule.name;
        // A misspelt variant leaves its alternative unbound too. That is one mistake.
        let names: Vec<String> =
            unbound.iter().map(|it| label(grammar, it).to_lowercase()).collect();
        let meant = nearest(&name.to_lowercase(), names.iter().map(String::as_str));
        let message = grammar.tag_refusal(rule, name).unwrap_or_else(|| match (record.cases[..index].iter().find(|it| it.rule.name == *name), meant) {
            (Some(twin), _) => format!(
                "variants `{}` and `{}` both bind rule `{name}`; remove one",
                twin.ident, case.ident
            ),
            (None, Some(meant)) if meant != name => {
                format!(
                    "rule {} has no alternative `{name}` for variant `{}`; did you mean `{}`?",
                    grammar.cite(rule),
                    case.ident,
                    if case.rule.name == case.kind() {
                        camel_case(meant)
                    } else {
                        meant.to_owned()
                    }
                )
            }
            _ if grammar.find(name).is_some_and(|it| grammar.reach(rule).contains(&it)) => {
                untaken(grammar, rule, name, &targets, &format!("variant `{}`", case.ident))
            }
            _ => format!(
                "rule {} has no alternative `{name}` for variant `{}`; add one, or remove the variant",
                grammar.cite(rule),
                case.ident
            ),
        });
        unbound.retain(|it| Some(label(grammar, it).to_lowercase().as_str()) != meant);
        if !case.rule.is_doubtful {
            errors.at(case.rule.span, message);
        }
    }
    // An attribute that could not be read may have named the alternative that is left over.
    let is_doubtful = record
        .cases
        .iter()
        .enumerate()
        .any(|(index, case)| case.rule.is_doubtful && !takers.contains(&index));
    if !takers.is_empty() && !is_doubtful {
        check_paths(
            record,
            &grammar.cite(rule),
            &plan,
            &unbound,
            grammar,
            errors,
            errors.count() > before,
        );
    }
    let rule_of = |(index, target): (usize, &Target)| match target {
        Target::Rule(id) if takers.contains(&index) => Some(*id),
        _ => None,
    };
    let rules = targets.iter().enumerate().map(rule_of).collect();
    ((errors.count() == before && !is_doubtful).then_some(plan), rules)
}

/// A unit variant that finds no rule looks for a string that spells it.
fn plan<'g>(
    record: &Record<'_>,
    rule: RuleId,
    grammar: &'g Grammar,
) -> Result<(Plan<'g>, Vec<Target>), RuleId> {
    let named = record.cases.iter().map(|case| grammar.find(&case.rule.name));
    let mut targets: Vec<_> = named.map(|it| it.map_or(Target::Nothing, Target::Rule)).collect();
    let takers = Plan::of(grammar, rule, &targets)?.takers();
    for (index, case) in record.cases.iter().enumerate() {
        if case.fields.is_empty() && !takers.contains(&index) {
            targets[index] = Target::Word(spelling(&case.rule.name));
        }
    }
    Ok((Plan::of(grammar, rule, &targets)?, targets))
}

fn check_paths(
    record: &Record<'_>,
    rule: &str,
    plan: &Plan<'_>,
    unbound: &[&Expr],
    grammar: &Grammar,
    errors: &mut Errors,
    has_failed: bool,
) {
    let ident = record.ident;
    for alternative in unbound {
        let fix = match alternative {
            Expr::Rule(_) | Expr::Literal(_) | Expr::Insensitive(_) => {
                format!("add `{}`", camel_case(label(grammar, alternative)))
            }
            _ => "give it a rule of its own, and add a variant of that name".to_owned(),
        };
        let lead = if matches!(alternative, Expr::Seq(_)) { "that begins with " } else { "" };
        let alternative = format!("{lead}{}", grammar.describe(alternative));
        errors.at(
            ident.span(),
            format!(
                "`{ident}` has no variant for the alternative {alternative} in rule {rule}; {fix}"
            ),
        );
    }
    let count = plan.count(None);
    if count.max > 1 {
        errors.at(ident.span(), format!("rule {rule} can match several variants of `{ident}` in a row; move the choice to a rule of its own, and hold a `Vec` of it in a struct"));
    } else if count.min == 0 && unbound.is_empty() && !has_failed {
        errors.at(ident.span(), format!("rule {rule} can match without any variant of `{ident}`; move the `?` out of the rule, and hold an `Option` of the enum"));
    }
}

fn unbound_alternatives<'g>(plan: &Plan<'g>) -> Vec<&'g Expr> {
    let mut unbound = Vec::new();
    plan.walk(&mut |it| {
        if let Step::Choice(alternatives) = &it.step {
            unbound.extend(alternatives.iter().filter(|it| it.is_plain()).map(|it| it.expr));
        }
    });
    unbound
}

fn label<'g>(grammar: &'g Grammar, alternative: &'g Expr) -> &'g str {
    match alternative {
        Expr::Rule(id) => &grammar[*id].name,
        Expr::Literal(text) | Expr::Insensitive(text) => text,
        _ => "",
    }
}

fn camel_case(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).map(str::chars);
    words
        .flat_map(|mut word| {
            word.next()
                .into_iter()
                .flat_map(char::to_uppercase)
                .chain(word.flat_map(char::to_lowercase))
        })
        .collect()
}
