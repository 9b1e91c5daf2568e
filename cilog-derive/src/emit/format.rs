//! The impl for a format. What is missing or wrong is left at its default, beside the error.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::rules::Rules;
use crate::check::BoundFormat;
use crate::model::Format;

pub(crate) fn format(format: &Format<'_>, bound: Option<&BoundFormat<'_>>) -> TokenStream {
    let (ident, attrs) = (&format.input.ident, &format.attrs);
    let (generics, arguments, bounds) = format.input.generics.split_for_impl();
    let name = attrs.text("name").map(|it| it.value()).unwrap_or_default();
    let system = attrs.text("system").map(|system| quote!(const SYSTEM: &'static str = #system;));
    let (keeps_escapes, needs_marker) = (attrs.has("keep_escapes"), attrs.has("needs_marker"));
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
    let detect = bound.detect.map(|rule| rules.function(rule)).map(|rule| {
        quote!(fn is_marker(__line: &str) -> bool { __engine::Cursor::prefix(__line, #rule).is_some() })
    });
    let starts = bound.starts.map(|rule| rules.function(rule)).map(|rule| {
        quote! {
            const SPANS_LINES: bool = true;
            #[inline]
            fn starts(__line: &str) -> bool { __engine::Cursor::prefix(__line, #rule).is_some() }
        }
    });
    let part = bound.part.map(|rule| rules.function(rule)).map(|rule| {
        quote! {
            const PART: __Option<fn(&str) -> __Option<&str>> =
                Some(|__text| __text.get(..__engine::Cursor::prefix(__text, #rule)?));
        }
    });
    let [opens, closes] = [(bound.opens, quote!(OPENS)), (bound.closes, quote!(CLOSES))].map(|(rule, name)| {
        let rule = rules.function(rule?);
        Some(quote! {
            const #name: __Option<fn(&str) -> bool> = Some(|__line| __engine::Cursor::prefix(__line, #rule).is_some());
        })
    });
    let methods = quote!(#detect #starts #part #opens #closes);
    #[cfg(feature = "reference")]
    let methods = TokenStream::from_iter([methods, super::reference::reference(bound.grammar)]);
    (methods, rules.finish())
}
