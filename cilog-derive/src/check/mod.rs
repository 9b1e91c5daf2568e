//! Binds a declaration to its grammar, and reports where the two disagree.
//!
//! What depends on a field's type is checked later, by constants: see `emit::shape`.

mod fields;
mod format;
mod order;
mod tool;
mod values;
mod variants;

use cilog_grammar::plan::Plan;
use cilog_grammar::{Grammar, RuleId};

pub(crate) use self::format::{BoundFormat, format};
pub(crate) use self::tool::{BoundTool, tool};
use crate::errors::Errors;
use crate::model::{Case, Record, RuleName};

pub(crate) struct Bound<'g> {
    pub(crate) grammar: &'g Grammar,
    pub(crate) rule: RuleId,
    /// Where an enum's variants are taken.
    pub(crate) choice: Option<Plan<'g>>,
    pub(crate) cases: Vec<BoundCase<'g>>,
}

#[derive(Default)]
pub(crate) struct BoundCase<'g> {
    /// Nothing for a variant that is bound to a bare string.
    pub(crate) rule: Option<RuleId>,
    /// Where named fields are taken.
    pub(crate) plan: Option<Plan<'g>>,
    pub(crate) fields: Vec<RuleId>,
}

/// What a field's type is held against.
pub(crate) struct BoundField {
    /// Its place in its struct or variant.
    pub(crate) index: usize,
    pub(crate) rule: RuleId,
    pub(crate) within: RuleId,
    pub(crate) may_be_absent: bool,
    pub(crate) may_repeat: bool,
}

impl BoundField {
    pub(crate) fn new(index: usize, rule: RuleId, within: RuleId, plan: Option<&Plan<'_>>) -> Self {
        let count = plan.map(|plan| plan.count(Some(index)));
        let (may_be_absent, may_repeat) =
            count.map_or((false, false), |it| (it.min == 0, it.max > 1));
        Self { index, rule, within, may_be_absent, may_repeat }
    }
}

/// The fields of a failed record that do bind, so that the same build checks their types.
pub(crate) fn sound_fields(
    record: &Record<'_>,
    case: &Case<'_>,
    grammar: &Grammar,
) -> Vec<BoundField> {
    fields::sound(case, grammar).filter(|_| !record.is_broken).unwrap_or_default()
}

/// Nothing if no parser can be built. Mistakes of order leave one, so that its types are checked too.
pub(crate) fn record<'g>(
    record: &Record<'_>,
    grammar: &'g Grammar,
    errors: &mut Errors,
) -> Option<Bound<'g>> {
    let rule = find(grammar, &record.rule, &format!("`{}`", record.ident), errors)
        .filter(|_| !record.is_broken)?;
    let (choice, rules) = match record.is_enum {
        true => variants::bind(record, rule, grammar, errors),
        false => (None, vec![Some(rule)]),
    };
    let bind = |(case, rule): (_, Option<RuleId>)| match rule {
        Some(rule) => fields::bind(case, rule, grammar, errors),
        None => Some(BoundCase::default()),
    };
    let cases: Vec<_> = record.cases.iter().zip(rules).map(bind).collect();
    if record.is_enum {
        order::check(record, rule, choice.as_ref()?, grammar, errors);
    }
    let bound = Bound { grammar, rule, choice, cases: cases.into_iter().collect::<Option<_>>()? };
    values::check(record, &bound, errors);
    Some(bound)
}

fn find(grammar: &Grammar, rule: &RuleName, user: &str, errors: &mut Errors) -> Option<RuleId> {
    let found = grammar.find(&rule.name);
    if found.is_none() && !rule.is_doubtful {
        let advice = grammar.advice(&rule.name, "add that rule, or name another in `#[cilog(..)]`");
        errors.at(
            rule.span,
            format!("{} has no rule `{}` for {user}{advice}", grammar.source().name(), rule.name),
        );
    }
    found
}

fn recursion_message(grammar: &Grammar, between: RuleId, owner: &syn::Ident) -> String {
    format!(
        "rule {} is recursive, so `{owner}` would miss what its inner matches hold; bind it to a field of a record type, or repeat with `*`",
        grammar.cite(between)
    )
}
