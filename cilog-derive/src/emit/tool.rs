//! The impl for a tool.

use cilog_grammar::Clue;
use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use crate::check::BoundTool;
use crate::model::Tool;

pub(crate) fn tool(tool: &Tool<'_>, bound: Option<&BoundTool>) -> TokenStream {
    let (ident, attrs) = (&tool.input.ident, &tool.attrs);
    let Some(ty) = attrs.ty("record") else { return TokenStream::new() };
    let name = attrs.text("name").map(|it| it.value()).unwrap_or_default();
    let is_fallback = attrs.has("fallback");
    let clues = bound.iter().flat_map(|bound| &bound.clues).map(|(clue, rules)| match clue {
        Clue::Anywhere(text) => quote!((__engine::Clue::Anywhere(#text), #rules)),
        Clue::Start(sets) => {
            let sets = sets.iter().map(|set| {
                Literal::byte_string(
                    &set.ranges().into_iter().flat_map(<[u8; 2]>::from).collect::<Vec<_>>(),
                )
            });
            quote!((__engine::Clue::Start(&[#(#sets),*]), #rules))
        }
    });
    let check = bound.map(|BoundTool { fingerprint, mismatch, .. }| {
        let is_same = quote!(__engine::is_derived_from(&<<#ident as ::cilog_core::Tool>::Record<'static> as ::cilog_core::Value<'static>>::SHAPE, #fingerprint));
        quote_spanned!(ty.span()=> const _: () = ::core::assert!(#is_same, "{}", #mismatch);)
    });
    let record = quote_spanned!(ty.span()=> <fn(&'__text ()) -> #ty as __engine::Returns>::Output);
    quote! {
        #check
        #[automatically_derived]
        impl ::cilog_core::Tool for #ident {
            type Record<'__text> = #record;
            const NAME: &'static str = #name;
            const IS_FALLBACK: bool = #is_fallback;
            const CLUES: &'static [(__engine::Clue, u64)] = &[#(#clues),*];
            fn read(__report: &mut ::cilog_core::Report<'_>) { __report.read::<Self::Record<'_>>() }
        }
    }
}
