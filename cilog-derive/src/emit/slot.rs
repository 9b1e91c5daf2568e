//! The code for one field, which differs between our own types and those that `with` converts.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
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

    /// At the type's own tokens, so that the compiler reports a type that is no field type there.
    fn as_field(&self) -> TokenStream {
        let (ty, lifetime) = (self.field.ty, self.lifetime);
        quote!(<#ty as __engine::Field<#lifetime>>)
    }

    fn converted(&self) -> Option<(Holder, &'m Type)> {
        self.field.with.as_ref()?;
        if let Type::Path(path) = self.field.ty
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
        let (local, field) = (&self.local, self.as_field());
        match self.converted() {
            None => quote!(let mut #local = #field::start();),
            Some((Holder::Vec, item)) => quote!(let mut #local = ::std::vec::Vec::<#item>::new();),
            Some((_, item)) => quote!(let mut #local = __Option::<#item>::None;),
        }
    }

    /// Matches `rule`, which `scan` recognises, into the field.
    pub(super) fn take(&self, rule: &str, scan: &Ident) -> TokenStream {
        let (local, field) = (&self.local, self.as_field());
        let cursor = Ident::new("__c", Span::call_site());
        match (&self.field.with, self.converted()) {
            (Some(with), Some((_, item))) => {
                quote_spanned!(with.span()=> #cursor.take_with::<#item, _>(&mut #local, #rule, #scan, #with))
            }
            _ => quote!(#field::take(__c, &mut #local, #rule, #scan)),
        }
    }

    pub(super) fn finish(&self) -> TokenStream {
        let (local, field) = (&self.local, self.as_field());
        match self.converted() {
            None => quote!(#field::finish(#local)?),
            Some((Holder::One, _)) => quote!(#local?),
            Some(_) => quote!(#local),
        }
    }

    pub(super) fn shape(&self) -> TokenStream {
        let Some((holder, item)) = self.converted() else {
            let field = self.as_field();
            return quote!(#field::SHAPE);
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
        let (local, field, method) = (&self.local, self.as_field(), format_ident!("{method}"));
        self.field.with.is_none().then(|| quote!(#field::#method(#local, #arguments)))
    }

    /// The field's `Data`.
    pub(super) fn data(&self) -> TokenStream {
        let local = &self.local;
        let of = |value: TokenStream| quote!({ use __engine::{ByDebug, ByDisplay, ByValue}; (&&&__engine::Foreign(#value)).foreign_data() });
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
