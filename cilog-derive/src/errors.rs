//! Gathers errors, so that one build reports all that it can.

use std::fmt::Display;

use proc_macro2::{Span, TokenStream};
use quote::quote;

#[derive(Default)]
pub(crate) struct Errors(Vec<syn::Error>);

impl Errors {
    pub(crate) fn at(&mut self, span: Span, message: impl Display) {
        self.0.push(syn::Error::new(span, message));
    }

    pub(crate) fn push(&mut self, error: syn::Error) {
        self.0.push(error);
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// The derive's output. Including `files` makes an edit to one of them rebuild the crate.
    pub(crate) fn beside(self, code: TokenStream, files: &[String]) -> TokenStream {
        let errors = self.0.iter().map(syn::Error::to_compile_error);
        quote! {
            #(#errors)*
            #[allow(clippy::all, clippy::pedantic, non_snake_case, unused, elided_lifetimes_in_paths)]
            const _: () = {
                use ::cilog_core::engine as __engine;
                use ::core::option::Option::{self as __Option, None, Some};
                #(const _: &[u8] = ::core::include_bytes!(#files);)*
                #code
            };
        }
    }
}
