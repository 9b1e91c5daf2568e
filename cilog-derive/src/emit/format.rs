//! The impl for a format. What is missing or wrong is left at its default, beside the error.

use cilog_grammar::{Grammar, RuleId, Untyped, UntypedKind};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::meanings::meanings;
use super::rules::Rules;
use crate::check::BoundFormat;
use crate::model::Format;

pub(crate) fn format(format: &Format<'_>, bound: Option<&BoundFormat<'_>>) -> TokenStream {
    let (ident, attrs) = (&format.input.ident, &format.attrs);
    let (generics, arguments, bounds) = format.input.generics.split_for_impl();
    let grammar = bound.map(|it| it.grammar);
    let name = attrs.setting("name", "format", grammar).unwrap_or_default();
    let system = attrs
        .setting("system", "system", grammar)
        .map(|it| quote!(const SYSTEM: &'static str = #it;));
    let [keeps_escapes, needs_marker] =
        ["keep_escapes", "needs_marker"].map(|it| attrs.flag(it, grammar));
    let record = match attrs.ty("record") {
        Some(ty) => {
            quote_spanned!(ty.span()=> <fn(&'__text ()) -> #ty as __engine::Returns>::Output)
        }
        None => quote!(::cilog_core::PlainLine<'__text>),
    };
    let driver = attrs.ty("summary").filter(|_| attrs.ty("record").is_some()).map(|ty| {
        quote!(fn driver() -> ::std::boxed::Box<dyn __engine::Driver> { use __engine::NoClone; __engine::drive::<Self, #ty>(<__engine::CloneOf<#ty>>::CLONE) })
    });
    let run = attrs.ty("run").map(|ty| quote!(run: Some(__engine::AnyRunLayout::of::<#ty>()),));
    let (line_rules, recognisers) = bound.map(line_rules).unwrap_or_default();
    let methods = bound.map(methods);
    quote! {
        #recognisers
        #[automatically_derived]
        impl #generics ::cilog_core::Format for #ident #arguments #bounds {
            type Record<'__text> = #record;
            const NAME: &'static str = #name;
            #system
            const RULES: __engine::FormatRules = __engine::FormatRules {
                keeps_escapes: #keeps_escapes,
                needs_marker: #needs_marker,
                #line_rules
                #run
                ..__engine::FormatRules::NONE
            };
            #methods
            #driver
        }
    }
}

/// The fields of `FormatRules` that name rules, and the functions that those call.
fn line_rules(bound: &BoundFormat<'_>) -> (TokenStream, TokenStream) {
    let mut rules = Rules::new(bound.grammar);
    let mut fields = TokenStream::new();
    for &(key, rule) in &bound.line_rules {
        if key == "drop" {
            fields.extend(drop_rule(bound.grammar, rule));
            continue;
        }
        if key == "opens" {
            let bytes = Literal::byte_string(&bound.grammar.first_bytes_of(rule));
            fields.extend(quote!(opening_bytes: #bytes,));
        }
        // Most of these rules begin with the same stamp. Once they are inlined, a line's stamp is tested once.
        let (key, matcher) = (format_ident!("{key}"), rules.inlined(rule));
        fields.extend(quote! {
            #key: Some({
                #[inline(always)]
                fn __rule(__line: &str) -> __Option<usize> {
                    __engine::Cursor::prefix(__line, #[inline(always)] |__c| #matcher)
                }
                __engine::LineRule::Compiled(__rule)
            }),
        });
    }
    (fields, rules.finish())
}

fn methods(bound: &BoundFormat<'_>) -> TokenStream {
    let mut methods = TokenStream::new();
    if let Some(of_grammar) = &bound.meanings {
        let meanings = meanings(bound.grammar, of_grammar);
        methods.extend(
            quote!(fn meanings() -> __Option<&'static __engine::Meanings> { Some(#meanings) }),
        );
    }
    methods.extend(bound.untyped.as_ref().map(|records| untyped(bound.grammar, records)));
    #[cfg(feature = "reference")]
    methods.extend(super::reference::reference(bound.grammar));
    methods
}

fn untyped(grammar: &Grammar, untyped: &Untyped) -> TokenStream {
    let parser = meanings(grammar, &untyped.parser);
    let kinds =
        untyped.kinds.iter().map(|UntypedKind { name, is_innermost, alternatives, fields }| {
            let alternatives = alternatives.iter().map(|(mark, index)| quote!((#mark, #index)));
            let fields = fields.iter().map(|(key, mark, is_list)| quote!((#key, #mark, #is_list)));
            quote!(__engine::UntypedKind {
                name: #name,
                is_innermost: #is_innermost,
                alternatives: &[#(#alternatives),*],
                fields: &[#(#fields),*],
            })
        });
    quote! {
        fn untyped() -> __Option<&'static __engine::Untyped> {
            static __UNTYPED: ::std::sync::OnceLock<__engine::Untyped> = ::std::sync::OnceLock::new();
            let __meanings = Self::meanings()?;
            Some(__UNTYPED.get_or_init(|| __engine::Untyped {
                starts: Self::RULES.starts,
                for_summaries: __meanings,
                for_entries: #parser,
                kinds: &[#(#kinds),*],
            }))
        }
    }
}

fn drop_rule(grammar: &Grammar, rule: RuleId) -> TokenStream {
    let (mut rules, first) = (Rules::metering(grammar), grammar.first_bytes_of(rule));
    let (rule, recognisers) = (rules.function(rule), rules.finish());
    quote! {
        drop: Some(&|__lines| {
            #recognisers
            __engine::drop_matches(__lines, &[#(#first),*], #rule)
        }),
    }
}
