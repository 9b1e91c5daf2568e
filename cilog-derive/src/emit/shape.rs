//! A record's shape as a constant, and the constants that check its fields' types against their rules.

use cilog_grammar::{CharSet, Grammar, RuleId};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Lifetime;
use syn::spanned::Spanned;

use super::record::Part;
use crate::check::{Bound, cite};
use crate::model::Record;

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
            let field = match part.case.is_tuple {
                true => format!("the field of `{}`", part.case.ident),
                false => format!("field `{}`", slot.field.key),
            };
            let (cited, within) =
                (cite(grammar, rule), cite(grammar, part.bound.rule.unwrap_or(rule)));
            let count = part.bound.plan.as_ref().map(|plan| plan.count(Some(index)));
            let (may_be_absent, may_repeat) =
                count.map_or((false, false), |it| (it.min == 0, it.max > 1));
            let stray = if slot.field.with.is_some() {
                Default::default()
            } else {
                stray_characters(grammar, rule)
            };
            let fingerprint = grammar.fingerprint(rule);
            let shape = match part.is_recursive[index] {
                true => {
                    let shape = outside_the_impl(slot.shape(), record);
                    quote!(Some(#shape))
                }
                false => quote!(None),
            };
            let site = quote!(__engine::Site {
                index: (#variant, #index), field: #field, rule: #cited, within: #within,
                may_be_absent: #may_be_absent, may_repeat: #may_repeat, stray: [#(#stray),*],
                fingerprint: #fingerprint, shape: #shape,
            });
            let check = quote!(__engine::check_field(__SHAPE, &#site));
            let span =
                if part.case.is_tuple { part.case.ident.span() } else { slot.field.member.span() };
            checks.extend(quote_spanned!(span=> const _: () = __engine::refuse(#check);));
        }
    }
    checks
}

/// For an unsigned, a signed and a float type, a character of the rule that it cannot hold.
fn stray_characters(grammar: &Grammar, rule: RuleId) -> [String; 3] {
    let alphabet = grammar.alphabet(rule);
    ["0123456789", "0123456789+-", "0123456789+-.eE"].map(|allowed| {
        let stray = alphabet.without(&CharSet::of(allowed));
        let readable = stray.chars().take(0x80).find(|c| c.is_ascii_alphabetic());
        let shown = readable.or_else(|| stray.chars().next());
        shown.map(|c| format!("{c:?}")).unwrap_or_default()
    })
}

/// Replaces what only the record's impl can name: `Self`, and its lifetime.
fn outside_the_impl(code: TokenStream, record: &Record<'_>) -> TokenStream {
    use proc_macro2::{Group, Ident, TokenTree};
    let mut follows_quote = false;
    let replace = |token: TokenTree| {
        let is_lifetime = std::mem::replace(
            &mut follows_quote,
            matches!(&token, TokenTree::Punct(it) if it.as_char() == '\''),
        );
        match token {
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), outside_the_impl(group.stream(), record)).into()
            }
            TokenTree::Ident(name) if is_lifetime => Ident::new("static", name.span()).into(),
            TokenTree::Ident(name) if name == "Self" => record.ident.clone().into(),
            other => other,
        }
    };
    code.into_iter().map(replace).collect::<TokenStream>()
}
