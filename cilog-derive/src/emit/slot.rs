//! The code for one field, which differs between our own types and those that `with` converts.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{GenericArgument, Lifetime, PathArguments, Type};

use crate::model::Field;

pub(super) struct Slot<'m> {
    pub(super) field: &'m Field<'m>,
    /// The variable that holds its matches, or a reference to it.
    pub(super) local: Ident,
    lifetime: &'m Lifetime,
}

/// How a `with` field's type is written.
#[derive(Clone, Copy)]
enum Holder {
    One,
    Option,
    Vec,
}

impl<'m> Slot<'m> {
    pub(super) fn all(fields: &'m [Field<'m>], lifetime: &'m Lifetime) -> Vec<Self> {
        let slot = |(index, field)| Self { field, local: format_ident!("__f{index}"), lifetime };
        fields.iter().enumerate().map(slot).collect()
    }

    /// An item of `engine::Field` for the field's type, called if there are `arguments`.
    ///
    /// Each use spans exactly the type, so that the compiler's errors about it merge into one.
    fn as_field(&self, item: &str, arguments: Option<TokenStream>) -> TokenStream {
        let (ty, lifetime) = (self.field.ty, self.lifetime);
        let mut spans = ty.to_token_stream().into_iter().map(|token| token.span());
        let first = spans.next().unwrap_or_else(Span::call_site);
        let last = spans.last().unwrap_or(first);
        let (open, item) = (quote_spanned!(first=> <), Ident::new(item, last));
        let arguments = arguments.map(|it| quote_spanned!(last=> (#it)));
        quote_spanned!(last=> #open #ty as __engine::Field<#lifetime>>::#item #arguments)
    }

    fn converted(&self) -> Option<(Holder, &'m Type)> {
        self.field.with.as_ref()?;
        if let Type::Path(path) = ungrouped(self.field.ty)
            && let Some(last) = path.path.segments.last()
            && let PathArguments::AngleBracketed(arguments) = &last.arguments
            && let Some(GenericArgument::Type(item)) = arguments.args.first()
            && (last.ident == "Option" || last.ident == "Vec")
        {
            return Some((if last.ident == "Vec" { Holder::Vec } else { Holder::Option }, item));
        }
        Some((Holder::One, self.field.ty))
    }

    pub(super) fn is_converted_list(&self) -> bool {
        matches!(self.converted(), Some((Holder::Vec, _)))
    }

    pub(super) fn declare(&self) -> TokenStream {
        let (local, start) = (&self.local, self.as_field("start", Some(quote!())));
        match self.converted() {
            None => quote!(let mut #local = #start;),
            Some((Holder::Vec, item)) => quote!(let mut #local = ::std::vec::Vec::<#item>::new();),
            Some((_, item)) => quote!(let mut #local = __Option::<#item>::None;),
        }
    }

    /// Matches `rule`, which `scan` recognises, into the field.
    pub(super) fn take(&self, rule: &str, scan: &Ident) -> TokenStream {
        let local = &self.local;
        let cursor = Ident::new("__c", Span::call_site());
        match (&self.field.with, self.converted()) {
            (Some(with), Some((_, item))) => {
                quote_spanned!(with.span()=> #cursor.take_with::<#item, _>(&mut #local, #rule, #scan, #with))
            }
            _ => self.as_field("take", Some(quote!(__c, &mut #local, #rule, #scan))),
        }
    }

    pub(super) fn finish(&self) -> TokenStream {
        let local = &self.local;
        let finish = self.as_field("finish", Some(quote!(#local)));
        match self.converted() {
            None => quote!(#finish?),
            Some((Holder::One, _)) => quote!(#local?),
            Some(_) => quote!(#local),
        }
    }

    pub(super) fn shape(&self) -> TokenStream {
        let Some((holder, item)) = self.converted() else {
            return self.as_field("SHAPE", None);
        };
        let item = quote!({ use __engine::ForeignShape; <__engine::ShapeOf<#item>>::SHAPE });
        match holder {
            Holder::One => item,
            Holder::Option => quote!(__engine::Shape::Optional(&const #item)),
            Holder::Vec => quote!(__engine::Shape::List(&const #item)),
        }
    }

    /// A method of `engine::Field` on the field; nothing for one that `with` converts.
    pub(super) fn call(&self, method: &str, arguments: &TokenStream) -> Option<TokenStream> {
        let local = &self.local;
        self.field.with.is_none().then(|| self.as_field(method, Some(quote!(#local, #arguments))))
    }

    /// The field's `Data`.
    pub(super) fn data(&self) -> TokenStream {
        let local = &self.local;
        let method = Ident::new("foreign_data", self.field.ty.span());
        let of = |value: TokenStream| quote!({ use __engine::{ByDebug, ByDisplay, ByValue}; (&&&__engine::Foreign(#value)).#method() });
        let item = of(quote!(__v));
        match self.converted() {
            None => self.call("data", &quote!()).unwrap_or_default(),
            Some((Holder::One, _)) => of(quote!(#local)),
            Some((Holder::Option, _)) => {
                quote!(match #local { Some(__v) => #item, None => ::cilog_core::Data::Null })
            }
            Some((Holder::Vec, _)) => quote!(__engine::ForeignList(#local, |__v| #item).data()),
        }
    }

    /// `Some` of the field's time if it is a timestamp named `time`.
    pub(super) fn own_time(&self) -> Option<TokenStream> {
        let (shape, data) = (self.shape(), self.data());
        (self.field.key == "time")
            .then(|| quote!((#shape).is_timestamp().then(|| (#data).timestamp())))
    }
}

/// Looks through the invisible brackets around a `macro_rules!` argument.
fn ungrouped(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => ungrouped(&group.elem),
        other => other,
    }
}
