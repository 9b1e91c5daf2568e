//! The impls for a record.

use cilog_grammar::Expr;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{DeriveInput, Lifetime, parse_quote};

use super::rules::Rules;
use super::slot::Slot;
use super::{fill, flatten, shape};
use crate::check::{Bound, BoundCase};
use crate::model::{Case, Record};

/// A struct or variant, with all that is known of it.
pub(super) struct Part<'m> {
    pub(super) case: &'m Case<'m>,
    pub(super) bound: &'m BoundCase<'m>,
    /// `Self` or `Self::Variant`.
    pub(super) path: TokenStream,
    pub(super) slots: Vec<Slot<'m>>,
    /// For each field, whether its rule can hold the record's own again.
    pub(super) is_recursive: Vec<bool>,
}

impl<'m> Part<'m> {
    fn all(record: &'m Record<'m>, bound: &'m Bound<'m>, lifetime: &'m Lifetime) -> Vec<Self> {
        let (grammar, own) = (bound.grammar, bound.rule);
        let part = |(case, bound): (&'m Case<'m>, &'m BoundCase<'m>)| {
            let ident = case.ident;
            // A tuple struct and its field share their rule without being recursive.
            let recurses =
                |rule| (record.is_enum || !case.is_tuple) && grammar.reach(rule).contains(&own);
            Self {
                case,
                bound,
                path: if record.is_enum { quote!(Self::#ident) } else { quote!(Self) },
                slots: Slot::all(&case.fields, lifetime),
                is_recursive: bound.fields.iter().copied().map(recurses).collect(),
            }
        };
        record.cases.iter().zip(&bound.cases).map(part).collect()
    }

    /// Whether a record in this field lends its keys to this one. A recursive one would repeat them.
    pub(super) fn is_flat(&self, index: usize) -> bool {
        self.case.is_tuple || !self.is_recursive[index]
    }

    /// The field that the record's kind may come from.
    pub(super) fn kind_field(&self) -> Option<usize> {
        self.slots.len().checked_sub(1).filter(|last| self.is_flat(*last))
    }
}

pub(super) fn text_lifetime() -> Lifetime {
    Lifetime::new("'__text", Span::call_site())
}

pub(crate) fn record(record: &Record<'_>, bound: &Bound<'_>) -> TokenStream {
    let (ident, own) = (record.ident, record.lifetime);
    let lifetime = own.cloned().unwrap_or_else(text_lifetime);
    let parts = Part::all(record, bound, &lifetime);
    let mut rules = Rules::new(bound.grammar);
    let fill = |part: &Part<'_>, rules: &mut Rules<'_>| {
        fill::fill_case(&part.path, &part.slots, part.bound, part.kind_field(), rules)
    };

    let cursor = quote!(__c: &mut __engine::Cursor<#lifetime, __W>);
    let fresh = own.is_none().then(|| quote!(#lifetime,));
    let mut variants = TokenStream::new();
    for part in parts.iter().filter(|part| record.is_enum && part.bound.rule.is_some()) {
        let (name, body) = (fill::variant_function(part.case), fill(part, &mut rules));
        let is_layer = part.bound.rule.is_some_and(|rule| fill::is_layer(bound.grammar, rule));
        let always = is_layer.then(|| quote!((always)));
        variants.extend(quote!(#[inline #always] fn #name<#fresh __W: __engine::Watch>(#cursor) -> __Option<Self> { #body }));
    }
    let (matcher, is_short) = match &bound.choice {
        Some(plan) => fill::fill_enum(record, bound, plan, &mut rules),
        None => (fill(&parts[0], &mut rules), true),
    };
    // The layers of a line become one function, which builds the record in registers.
    let is_layer = bound.grammar.runs_to_end(&Expr::Rule(bound.rule))
        && !bound.grammar.counts_depth(bound.rule);
    let inline = if is_layer && is_short { quote!(#[inline(always)]) } else { quote!(#[inline]) };
    let (matcher, among) = match record.is_enum {
        true => (
            quote!(<Self as ::cilog_core::Value<#lifetime>>::match_among(__c, !0)),
            Some(
                quote!(#inline fn match_among<__W: __engine::Watch>(#cursor, __rules: u64) -> __Option<Self> { #matcher }),
            ),
        ),
        false => (matcher, None),
    };
    let (methods, shape) = (flatten::methods(record, &parts), shape::shape(record, bound, &parts));
    let (checks, recognisers) = (shape::checks(record, bound.grammar, &parts), rules.finish());
    let rule = &bound.grammar[bound.rule].name;
    let object_key = if record.is_enum { "kind" } else { "" };
    quote! {
        #recognisers
        #checks
        impl<#own> #ident<#own> { #variants }
        #[automatically_derived]
        impl<#lifetime> ::cilog_core::Value<#lifetime> for #ident<#own> {
            const SHAPE: __engine::Shape = #shape;
            #[inline]
            fn from_text(__text: &#lifetime str) -> __Option<Self> { __engine::Cursor::parse(__text) }
            #inline
            fn match_at<__W: __engine::Watch>(
                #cursor,
                _: &'static str,
                _: impl ::core::ops::FnOnce(&mut __engine::Cursor<#lifetime, __W>) -> bool,
            ) -> __Option<Self> {
                #matcher
            }
            #among
            #methods
        }
        #[automatically_derived]
        impl<#own> __engine::Object for #ident<#own> {
            fn fields(&self, __is_main: bool, __out: &mut __engine::Flatten<'_>) {
                ::cilog_core::Value::flatten(self, #object_key, __is_main, __out);
            }
        }
        #[automatically_derived]
        impl<#lifetime> ::cilog_core::Record<#lifetime> for #ident<#own> {
            const RULE: &'static str = #rule;
        }
    }
}

/// Stands beside an error, so that the users of the type report no more of them.
pub(crate) fn record_stub(input: &DeriveInput) -> TokenStream {
    let (ident, lifetime) = (&input.ident, text_lifetime());
    let mut with_text = input.generics.clone();
    with_text.params.insert(0, parse_quote!(#lifetime));
    let (with_text, ..) = with_text.split_for_impl();
    let (own, arguments, bounds) = input.generics.split_for_impl();
    quote! {
        impl #with_text ::cilog_core::Value<#lifetime> for #ident #arguments #bounds {
            const SHAPE: __engine::Shape = __engine::Shape::Invalid;
            fn from_text(_: &#lifetime str) -> __Option<Self> { None }
            fn to_data(&self) -> ::cilog_core::Data<'_> { ::cilog_core::Data::Null }
        }
        impl #own __engine::Object for #ident #arguments #bounds {
            fn fields(&self, _: bool, _: &mut __engine::Flatten<'_>) {}
        }
        impl #with_text ::cilog_core::Record<#lifetime> for #ident #arguments #bounds {
            const RULE: &'static str = "";
        }
    }
}
