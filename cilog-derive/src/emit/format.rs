//! The impl for a format. What is missing or wrong is left at its default, beside the error.

use cilog_grammar::{Grammar, RuleId};
use proc_macro2::TokenStream;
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
        quote!(fn driver() -> ::std::boxed::Box<dyn __engine::Driver> { __engine::drive::<Self, #ty>() })
    });
    let run = attrs.ty("run").map(|ty| {
        quote!(const RUN: __Option<__engine::AnyRunLayout> = Some(__engine::AnyRunLayout::of::<#ty>());)
    });
    let (methods, recognisers) = bound.map(line_rules).unwrap_or_default();
    quote! {
        #recognisers
        #[automatically_derived]
        impl #generics ::cilog_core::Format for #ident #arguments #bounds {
            type Record<'__text> = #record;
            const NAME: &'static str = #name;
            #system
            const KEEPS_ESCAPES: bool = #keeps_escapes;
            const NEEDS_MARKER: bool = #needs_marker;
            #methods
            #driver
            #run
        }
    }
}

fn line_rules(bound: &BoundFormat<'_>) -> (TokenStream, TokenStream) {
    let mut rules = Rules::new(bound.grammar);
    let item = |&(key, rule): &(&str, _)| {
        if key == "drop" {
            return drop_rule(bound.grammar, rule);
        }
        let (name, rule) = (format_ident!("{}", key.to_uppercase()), rules.function(rule));
        match key {
            "starts" => quote! {
                const SPANS_LINES: bool = true;
                #[inline]
                fn starts(__line: &str) -> bool { __engine::Cursor::prefix(__line, #rule).is_some() }
            },
            _ => {
                quote!(const #name: __Option<__engine::LineRule> = Some(&|__line| __engine::Cursor::prefix(__line, #rule));)
            }
        }
    };
    let mut methods: TokenStream = bound.line_rules.iter().map(item).collect();
    methods.extend(bound.meanings.iter().map(|it| {
        let meanings = meanings(bound.grammar, it);
        quote!(fn meanings() -> __Option<&'static __engine::Meanings> { Some(#meanings) })
    }));
    #[cfg(feature = "reference")]
    methods.extend(super::reference::reference(bound.grammar));
    (methods, rules.finish())
}

fn drop_rule(grammar: &Grammar, rule: RuleId) -> TokenStream {
    let (mut rules, first) = (Rules::metering(grammar), grammar.first_bytes_of(rule));
    let (rule, recognisers) = (rules.function(rule), rules.finish());
    quote! {
        const DROP: __Option<__engine::DropRule> = Some(&|__lines| {
            #recognisers
            __engine::drop_matches(__lines, &[#(#first),*], #rule)
        });
    }
}
