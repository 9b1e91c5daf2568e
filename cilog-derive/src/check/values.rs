//! Refuses values that do not convert, going by their types' names. The conformance test covers the other types.

use cilog_grammar::{CharSet, Clock, Expr, Grammar, Pair, Place, RuleId, Texts};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::spanned::Spanned;
use syn::{GenericArgument, LitStr, PathArguments, Type};

use super::{Bound, BoundCase};
use crate::errors::Errors;
use crate::model::Record;
use crate::strptime;

const CLOCKS: [(&str, Clock, &str); 3] = [
    ("Duration", Clock::Duration, "`1m3.5s`, `3 minutes`, `1:02:03` or bare seconds"),
    ("Timestamp", Clock::Timestamp, "`2025-01-02T03:04:05Z` or Unix seconds"),
    ("TimeOfDay", Clock::TimeOfDay, "`03:04:05.678`"),
];
const WITH: &str = "or convert it with `#[cilog(with = function)]`";

pub(super) fn check(record: &Record<'_>, bound: &Bound<'_>, errors: &mut Errors) {
    let grammar = bound.grammar;
    for (case, bound_case) in record.cases.iter().zip(&bound.cases) {
        for (field, &rule) in case.fields.iter().zip(&bound_case.fields) {
            if let Some(format) = &field.format {
                let is_timestamp = item(field.ty).is_some_and(|(_, name)| name == "Timestamp");
                check_format(
                    format,
                    is_timestamp,
                    &examples(grammar, bound.rule, bound_case, rule),
                    errors,
                );
            }
            let Some((item, name)) = item(field.ty).filter(|_| field.with.is_none()) else {
                continue;
            };
            let clock = CLOCKS.iter().find(|(known, ..)| *known == name);
            let converts = |text: &str| match clock {
                Some((_, clock, _)) => Some(Texts::of(*clock).has(text)),
                None => is_integer(&name, text),
            };
            if converts("").is_none() {
                continue;
            }
            let fix = match clock {
                Some((.., forms)) => format!("narrow the rule to text such as {forms}, {WITH}"),
                None => "widen the type, or correct the example".to_owned(),
            };
            let span = if case.is_tuple { case.ident.span() } else { field.member.span() };
            let mut refuse = |place: &Place, what: String| {
                if !grammar.allows(Some(place)) {
                    let message = format!(
                        "{place}: {what}, so such a line falls to a later alternative; {fix}"
                    );
                    let is_certain = clock.map_or(quote!(true), |_| is_ours(item, &name));
                    errors.at_if(span, message, is_certain);
                }
            };
            let rule_name = &grammar[rule].name;
            if clock.is_some_and(|(_, clock, _)| grammar.never_converts(rule, *clock)) {
                refuse(
                    &grammar[rule].place,
                    format!("no match of rule `{rule_name}` converts to a `{name}`"),
                );
                continue;
            }
            if let Some((digits, largest)) = too_many_digits(grammar, rule, &name)
                && !grammar.allows(Some(&grammar[rule].place))
            {
                let rule = grammar.cite(rule);
                errors.at(span, format!("rule {rule} has {digits} digits, but a `{name}` holds only up to {largest}, so most lines would not parse; widen the type"));
                continue;
            }
            for (place, text) in examples(grammar, bound.rule, bound_case, rule) {
                if converts(text) == Some(false) {
                    refuse(
                        place,
                        format!(
                            "in this example `{rule_name}` is {text:?}, which does not convert to a `{name}`"
                        ),
                    );
                }
            }
        }
    }
}

fn check_format(
    format: &LitStr,
    needs_date: bool,
    examples: &[(&Place, &str)],
    errors: &mut Errors,
) {
    if let Some(fault) = strptime::fault(&format.value(), needs_date) {
        return errors.at(format.span(), fault);
    }
    for (place, text) in examples {
        if let Some(fault) = strptime::fault_in(text, &format.value()) {
            errors.at(
                format.span(),
                format!("{place}: in this example {text:?} does not fit the format: {fault}"),
            );
        }
    }
}

/// The rule's fewest digits and the type's largest value, if the type holds under a third of the rule's shortest numbers.
///
/// That spares `ASCII_DIGIT{1, 3}` in a `u8`, and the ten digits of a Unix time in a `u32`.
fn too_many_digits(grammar: &Grammar, rule: RuleId, name: &str) -> Option<(usize, u128)> {
    let (sign, bits) = name.split_at_checked(1)?;
    let largest = u128::MAX >> (128 - bits.parse::<u32>().ok()? + u32::from(sign == "i"));
    let expr = Expr::Rule(rule);
    if !grammar.alphabet(&expr).is_within(&CharSet::of("0123456789")) {
        return None;
    }
    let digits = grammar.fewest_chars(&expr);
    let highest_first = grammar.first_bytes(&expr).iter().max()?.checked_sub(b'0')?;
    let numbers = f64::from(highest_first + 1) * 10_f64.powf(digits as f64 - 1.0);
    (largest as f64 * 3.0 < numbers).then_some((digits, largest))
}

/// The type of one match, and its name.
fn item(ty: &Type) -> Option<(&Type, String)> {
    let Type::Path(path) = ty else { return None };
    let last = path.path.segments.last()?;
    match &last.arguments {
        PathArguments::None => Some((ty, last.ident.to_string())),
        PathArguments::AngleBracketed(list)
            if ["Option", "Vec", "Box"].iter().any(|it| last.ident == it) =>
        {
            let GenericArgument::Type(inner) = list.args.first()? else { return None };
            item(inner)
        }
        _ => None,
    }
}

/// A user's own type can have the same name.
fn is_ours(ty: &Type, name: &str) -> TokenStream {
    let shape = format_ident!("{name}");
    quote! {
        use __engine::ForeignShape;
        ::core::matches!(<__engine::ShapeOf<#ty>>::SHAPE, __engine::Shape::#shape)
    }
}

/// Nothing if `name` is no integer type of a fixed size.
fn is_integer(name: &str, text: &str) -> Option<bool> {
    macro_rules! parse_as {
        ($($integer:ident),*) => {
            match name {
                $(stringify!($integer) => Some(text.parse::<$integer>().is_ok()),)*
                _ => None,
            }
        };
    }
    parse_as!(u8, u16, u32, u64, u128, i8, i16, i32, i64, i128)
}

/// The texts that the field of `rule` takes in examples. Those of a rule that serves other fields too may be meant for them.
fn examples<'g>(
    grammar: &'g Grammar,
    record: RuleId,
    case: &BoundCase<'_>,
    rule: RuleId,
) -> Vec<(&'g Place, &'g str)> {
    let callers =
        || grammar.rules().filter(|(_, it)| grammar.calls(&it.expr).contains(&rule)).count();
    let is_own = !grammar[rule].examples.is_empty() && !grammar[rule].is_common() && callers() == 1;
    let mut holders =
        Vec::from_iter([Some(record), case.rule, is_own.then_some(rule)].into_iter().flatten());
    holders.dedup();
    let mut texts = Vec::new();
    for (holder, example) in
        holders.into_iter().flat_map(|id| grammar[id].examples.iter().map(move |it| (id, it)))
    {
        let pairs = grammar.run_rule(holder, &example.text).pairs;
        let holds =
            |outer: &Pair, inner: &Pair| outer.start <= inner.start && inner.end <= outer.end;
        for (index, pair) in pairs.iter().enumerate().filter(|(_, it)| it.rule == rule) {
            let is_bound = |it: &&Pair| {
                holds(it, pair) && (Some(it.rule) == case.rule || case.fields.contains(&it.rule))
            };
            let owner = pairs[..index].iter().rfind(is_bound).map(|it| it.rule);
            if holder == rule || case.rule == Some(rule) || owner == case.rule {
                texts.push((&example.place, &example.text[pair.start..pair.end]));
            }
        }
    }
    texts
}
