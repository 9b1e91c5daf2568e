//! Gathers errors and warnings, so that one build reports all that it can.

use std::fmt::Display;

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Attribute;

#[derive(Default)]
pub(crate) struct Errors {
    errors: Vec<syn::Error>,
    warnings: Vec<TokenStream>,
}

impl Errors {
    pub(crate) fn at(&mut self, span: Span, message: impl Display) {
        self.errors.push(syn::Error::new(span, message));
    }

    pub(crate) fn push(&mut self, error: syn::Error) {
        self.errors.push(error);
    }

    /// A stable macro can warn only by using something deprecated. The `condition` is a constant.
    pub(crate) fn warn(
        &mut self,
        span: Span,
        message: impl Display,
        condition: Option<TokenStream>,
    ) {
        let message = message.to_string();
        self.warnings.push(match condition {
            None => quote_spanned! {span=>
                const _: () = { #[deprecated = #message] const fn cilog_warning() {} cilog_warning() };
            },
            Some(condition) => quote_spanned! {span=>
                const _: () = {
                    struct If<const APPLIES: bool>;
                    impl If<true> { #[deprecated = #message] const fn cilog_warning() {} }
                    impl If<false> { const fn cilog_warning() {} }
                    If::<{ #condition }>::cilog_warning()
                };
            },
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
        let warnings = self.warnings.iter().filter(|_| self.errors.is_empty());
        let allowed = attributes.iter().filter(|it| it.path().is_ident("allow"));
        quote! {
            #(#errors)*
            #(#allowed)*
            #[allow(clippy::all, clippy::pedantic, non_snake_case, unused, elided_lifetimes_in_paths)]
            const _: () = {
                use ::cilog_core::engine as __engine;
                use ::core::option::Option::{self as __Option, None, Some};
                #(const _: &[u8] = ::core::include_bytes!(#files);)*
                #(#warnings)*
                #code
            };
        }
    }
}
