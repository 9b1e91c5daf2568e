//! Gathers errors and warnings, so that one build reports all that it can.

use std::fmt::Display;

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Attribute;

#[derive(Default)]
pub(crate) struct Errors {
    errors: Vec<syn::Error>,
    /// Code that makes the compiler itself warn or fail.
    late: Vec<TokenStream>,
}

impl Errors {
    pub(crate) fn at(&mut self, span: Span, message: impl Display) {
        self.errors.push(syn::Error::new(span, message));
    }

    pub(crate) fn push(&mut self, error: syn::Error) {
        self.errors.push(error);
    }

    /// An error that only the compiler can decide, as `condition` is a constant that depends on a type.
    pub(crate) fn at_if(&mut self, span: Span, message: impl Display, condition: TokenStream) {
        let message = message.to_string();
        self.late.push(quote_spanned! {span=>
            const _: () = ::core::assert!(!{ #condition }, "{}", #message);
        });
    }

    /// For what may be meant as it stands. A stable macro can warn only by using something deprecated.
    pub(crate) fn warn(&mut self, span: Span, message: impl Display) {
        let message = message.to_string();
        self.late.push(quote_spanned! {span=>
            const _: () = { #[deprecated = #message] const fn cilog_warning() {} cilog_warning() };
        });
    }

    pub(crate) fn count(&self) -> usize {
        self.errors.len()
    }

    /// The derive's output. Including `files` makes an edit to one of them rebuild the crate.
    pub(crate) fn beside(
        self,
        code: TokenStream,
        files: &[String],
        attributes: &[Attribute],
    ) -> TokenStream {
        let errors = self.errors.iter().map(syn::Error::to_compile_error);
        let late = self.late.iter().filter(|_| self.errors.is_empty());
        let allowed = attributes.iter().filter(|it| it.path().is_ident("allow"));
        quote! {
            #(#errors)*
            #(#allowed)*
            #[allow(clippy::all, clippy::pedantic, non_snake_case, unused, elided_lifetimes_in_paths)]
            const _: () = {
                use ::cilog_core::engine as __engine;
                use ::core::option::Option::{self as __Option, None, Some};
                #(const _: &[u8] = ::core::include_bytes!(#files);)*
                #(#late)*
                #code
            };
        }
    }
}
