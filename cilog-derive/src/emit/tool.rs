//! The impl for a tool.

use cilog_grammar::{Clue, range_ends};
use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};
use syn::Type;
use syn::spanned::Spanned;

use super::meanings::meanings;
use crate::check::BoundTool;
use crate::model::Tool;

pub(crate) fn tool(tool: &Tool<'_>, bound: Option<&BoundTool<'_>>) -> TokenStream {
    let (ident, attrs, grammar) = (&tool.input.ident, &tool.attrs, bound.map(|it| it.grammar));
    let name = attrs.setting("name", "tool", grammar).unwrap_or_default();
    let is_fallback = attrs.flag("fallback", grammar);
    let clues = bound.iter().flat_map(|bound| &bound.clues).map(|(clue, rules)| match clue {
        Clue::Anywhere(text) => quote!((__engine::Clue::Anywhere(#text), #rules)),
        Clue::Place(is_behind_letter) => quote!((__engine::Clue::Place(#is_behind_letter), #rules)),
        Clue::Start(sets) | Clue::NextStart(sets) => {
            let kind =
                if matches!(clue, Clue::Start(_)) { quote!(Start) } else { quote!(NextStart) };
            let sets = sets.iter().map(|set| Literal::byte_string(&range_ends(*set)));
            quote!((__engine::Clue::#kind(&[#(#sets),*]), #rules))
        }
    });
    let meanings = bound.and_then(|bound| Some(meanings(bound.grammar, bound.meanings.as_ref()?)));
    let meanings = meanings.map_or(quote!(None), |it| quote!(Some(#it)));
    let ty = attrs.ty("record");
    let read =
        ty.as_ref().map_or(quote!(None), |_| quote!(Some(|__report| __report.read::<Self>())));
    let check = bound.zip(ty.as_ref()).and_then(|(bound, ty)| check_record(tool, bound, ty));
    let record = match ty {
        Some(ty) => {
            quote_spanned!(ty.span()=> <fn(&'__text ()) -> #ty as __engine::Returns>::Output)
        }
        None => quote!(::cilog_core::PlainLine<'__text>),
    };
    quote! {
        #check
        #[automatically_derived]
        impl ::cilog_core::Tool for #ident {
            type Record<'__text> = #record;
            const NAME: &'static str = #name;
            fn any() -> __engine::AnyTool {
                __engine::AnyTool {
                    name: #name,
                    is_fallback: #is_fallback,
                    clues: &[#(#clues),*],
                    meanings: #meanings,
                    read_record: #read,
                }
            }
        }
    }
}

fn check_record(tool: &Tool<'_>, bound: &BoundTool<'_>, ty: &Type) -> Option<TokenStream> {
    let (ident, fingerprint) = (&tool.input.ident, bound.grammar.fingerprint(bound.rule?));
    let mismatch = format!(
        "this record is not derived from rule {}; name its rule with `rule = \"...\"`",
        bound.grammar.cite(bound.rule?)
    );
    let is_same = quote!(__engine::is_derived_from(&<<#ident as ::cilog_core::Tool>::Record<'static> as ::cilog_core::Value<'static>>::SHAPE, #fingerprint));
    Some(quote_spanned!(ty.span()=> const _: () = ::core::assert!(#is_same, "{}", #mismatch);))
}
