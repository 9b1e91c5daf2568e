//! A record's shape as a constant, and the constants that check its fields' types against their rules.

use cilog_grammar::{CharSet, Expr, Grammar, RuleId};
use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::Lifetime;
use syn::spanned::Spanned;

use super::record::{Part, text_lifetime};
use super::slot::Slot;
use crate::check::{Bound, BoundField, sound_fields};
use crate::model::{Case, Record};

pub(super) fn shape(record: &Record<'_>, bound: &Bound<'_>, parts: &[Part<'_>]) -> TokenStream {
    let grammar = bound.grammar;
    let fields = |part: &Part<'_>| {
        let fields = part.slots.iter().zip(&part.bound.fields).zip(&part.is_recursive).map(
            |((slot, rule), is_recursive)| {
                let (key, rule, shape) = (&slot.field.key, &grammar[*rule].name, slot.shape());
                let shape = if *is_recursive {
                    quote!(__engine::Shape::Recursive(|| #shape))
                } else {
                    shape
                };
                quote!(__engine::FieldShape { key: #key, rule: #rule, shape: #shape })
            },
        );
        quote!(&[#(#fields),*])
    };
    let variants = parts.iter().map(|part| {
        let (kind, fields) = (part.case.kind(), fields(part));
        let rule = part.bound.rule.map_or("", |it| &grammar[it].name);
        quote!(__engine::VariantShape { kind: #kind, rule: #rule, fields: #fields })
    });
    let body = match record.is_enum {
        true if record.is_names() => quote!(Names(&[#(#variants),*])),
        true => quote!(Enum(&[#(#variants),*])),
        false => {
            let fields = fields(&parts[0]);
            quote!(Struct(#fields))
        }
    };
    let (ident, any) = (record.ident, record.lifetime.map(|_| quote!('_)));
    let (rule, fingerprint) = (&grammar[bound.rule].name, grammar.fingerprint(bound.rule));
    quote! {
        __engine::Shape::Record(&__engine::RecordShape { rule: #rule, fingerprint: #fingerprint, body: __engine::Body::#body, probe: __engine::probe!(#ident<#any>) })
    }
}

/// One free constant a field: unlike one inside a function, it is evaluated by `cargo check`.
pub(super) fn checks(record: &Record<'_>, grammar: &Grammar, parts: &[Part<'_>]) -> TokenStream {
    let (ident, forever) = (record.ident, Lifetime::new("'static", Span::call_site()));
    let lifetime = record.lifetime.map(|_| &forever);
    let mut checks = quote!(const __SHAPE: &__engine::Shape = &<#ident<#lifetime> as ::cilog_core::Value<'static>>::SHAPE;);
    for (variant, part) in parts.iter().enumerate() {
        for (index, (slot, &rule)) in part.slots.iter().zip(&part.bound.fields).enumerate() {
            let within = part.bound.rule.unwrap_or(rule);
            let field = BoundField::new(index, rule, within, part.bound.plan.as_ref());
            let site = site(part.case, &field, grammar);
            let shape = match part.is_recursive[index] {
                true => {
                    let shape = outside_the_impl(slot.shape(), record);
                    quote!(Some(#shape))
                }
                false => quote!(None),
            };
            let check = quote!(__engine::check_field(__SHAPE, (#variant, #index), #shape, &#site));
            checks.extend(refusal(part.case, index, &check));
        }
    }
    checks
}

/// The checks that need no parser, for a record that has other mistakes.
pub(crate) fn partial_checks(record: &Record<'_>, grammar: &Grammar) -> TokenStream {
    let (mut checks, lifetime) = (TokenStream::new(), lifetime_of(record));
    for case in &record.cases {
        let slots = Slot::all(&case.fields, &lifetime);
        for field in sound_fields(record, case, grammar) {
            let shape = outside_the_impl(slots[field.index].shape(), record);
            let site = site(case, &field, grammar);
            let check = quote!(__engine::check_alone(&#shape, &#site));
            checks.extend(refusal(case, field.index, &check));
        }
    }
    checks
}

fn lifetime_of(record: &Record<'_>) -> Lifetime {
    record.lifetime.cloned().unwrap_or_else(text_lifetime)
}

fn site(case: &Case<'_>, bound: &BoundField, grammar: &Grammar) -> TokenStream {
    let BoundField { index, rule, within, may_be_absent, may_repeat } = *bound;
    let declared = &case.fields[index];
    let field = match case.is_tuple {
        true => format!("the field of `{}`", case.ident),
        false => format!("field `{}`", declared.key),
    };
    let stray = match declared.with {
        Some(_) => Default::default(),
        None => stray_characters(grammar, rule),
    };
    // A time of day has a colon in its second or third place, unless it begins with a month's name. No timestamp has.
    let opening = declared.with.is_none().then(|| grammar.opening(&Expr::Rule(rule)));
    let is_no_time_of_day = opening.is_some_and(|[first, second, third, ..]| {
        !second.union(third).contains(b':') && !first.iter().any(|byte| byte.is_ascii_alphabetic())
    });
    let is_no_timestamp = opening.is_some_and(|[_, _, third, ..]| third.iter().eq([b':']));
    let is_tuple = case.is_tuple;
    let own_chars = grammar.alphabet_without_skips(&Expr::Rule(rule));
    let is_own_number = own_chars.is_within(&CharSet::of("0123456789+-.eE"));
    let whitespace_note = if is_own_number { grammar.whitespace_note(rule) } else { String::new() };
    let (name, fingerprint) = (&grammar[rule].name, grammar.fingerprint(rule));
    let (rule, within) = (grammar.cite(rule), grammar.cite(within));
    quote!(__engine::Site {
        field: #field, rule_name: #name, rule: #rule, within: #within,
        may_be_absent: #may_be_absent, may_repeat: #may_repeat, stray: [#(#stray),*],
        is_no_time_of_day: #is_no_time_of_day, is_no_timestamp: #is_no_timestamp,
        is_tuple: #is_tuple, whitespace_note: #whitespace_note, fingerprint: #fingerprint,
    })
}

/// Shows what `check` finds at the field's name.
fn refusal(case: &Case<'_>, index: usize, check: &TokenStream) -> TokenStream {
    let span = if case.is_tuple { case.ident.span() } else { case.fields[index].member.span() };
    quote_spanned!(span=> const _: () = __engine::refuse(#check);)
}

/// For an unsigned, a signed and a float type, a character of the rule that it cannot hold.
fn stray_characters(grammar: &Grammar, rule: RuleId) -> [String; 3] {
    let alphabet = grammar.alphabet(&Expr::Rule(rule));
    ["0123456789", "0123456789+-", "0123456789+-.eE"].map(|allowed| {
        let stray = alphabet.without(&CharSet::of(allowed));
        let readable = stray.chars().take(0x80).find(|c| c.is_ascii_alphabetic());
        // A number's `e` is rare, and it is the point that the author has overlooked.
        let point = stray.meets(&CharSet::of(".")).then_some('.');
        let is_numeric = alphabet.is_within(&CharSet::of("0123456789+-.eE"));
        let shown = point.filter(|_| is_numeric).or(readable).or_else(|| stray.chars().next());
        shown.map(|c| format!("{c:?}")).unwrap_or_default()
    })
}

/// A field's shape for a free constant. The lifetime keeps its name, so that errors about the type merge.
fn outside_the_impl(shape: TokenStream, record: &Record<'_>) -> TokenStream {
    let (lifetime, shape) = (lifetime_of(record), without_self(shape, record.ident));
    quote!({
        struct __Field<#lifetime>(&#lifetime ());
        impl<#lifetime> __Field<#lifetime> { const SHAPE: __engine::Shape = #shape; }
        __Field::SHAPE
    })
}

fn without_self(code: TokenStream, name: &Ident) -> TokenStream {
    let replace = |token: TokenTree| match token {
        TokenTree::Group(group) => {
            let mut replaced = Group::new(group.delimiter(), without_self(group.stream(), name));
            replaced.set_span(group.span());
            replaced.into()
        }
        TokenTree::Ident(it) if it == "Self" => name.clone().into(),
        other => other,
    };
    code.into_iter().map(replace).collect::<TokenStream>()
}
