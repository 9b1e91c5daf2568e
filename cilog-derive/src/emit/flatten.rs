//! The methods that give a record's kind, time and fields.

use proc_macro2::TokenStream;
use quote::quote;

use super::record::Part;
use super::slot::Slot;
use crate::model::Record;

pub(super) fn methods(record: &Record<'_>, parts: &[Part<'_>]) -> TokenStream {
    let over_cases = |body: &dyn Fn(&Part<'_>) -> TokenStream| {
        let arms = parts.iter().map(|part| {
            let (path, body) = (&part.path, body(part));
            let (members, locals) = (
                part.slots.iter().map(|it| &it.field.member),
                part.slots.iter().map(|it| &it.local),
            );
            quote!(#path { #(#members: #locals),* } => { #body })
        });
        quote!(match self { #(#arms)* })
    };
    if record.is_names() {
        let name = over_cases(&|part| {
            let kind = part.case.kind();
            quote!(#kind)
        });
        return quote!(fn to_data(&self) -> ::cilog_core::Data<'_> { ::cilog_core::Data::Text(#name) });
    }
    let data = match &parts[0].slots[..] {
        // A list's items are lent, so a `with` field that is one cannot be returned as data.
        [slot] if !record.is_enum && parts[0].case.is_tuple && !slot.is_converted_list() => {
            over_cases(&|_| slot.data())
        }
        _ => quote!(::cilog_core::Data::object(self)),
    };
    let flatten = over_cases(&|part| flatten(part, record.is_enum));
    let kind = over_cases(&|part| kind(part, record.is_enum));
    let time = over_cases(&time);
    let has_kind = match record.is_enum {
        true => quote!(true),
        false => {
            over_cases(&|part| of_kind_field(part, "has_kind").unwrap_or_else(|| quote!(false)))
        }
    };
    quote! {
        fn to_data(&self) -> ::cilog_core::Data<'_> { #data }
        #[inline]
        fn flatten(&self, __key: &'static str, __is_main: bool, __out: &mut __engine::Flatten<'_>) { #flatten }
        #[inline]
        fn kind(&self) -> __Option<&'static str> { #kind }
        #[inline]
        fn has_kind(&self) -> bool { #has_kind }
        #[inline]
        fn time_field(&self) -> __Option<__Option<::cilog_core::Timestamp>> { #time }
    }
}

fn of_kind_field(part: &Part<'_>, method: &str) -> Option<TokenStream> {
    part.slots[part.kind_field()?].call(method, &quote!())
}

fn kind(part: &Part<'_>, is_variant: bool) -> TokenStream {
    let own = part.case.kind();
    match (of_kind_field(part, "kind"), is_variant) {
        (Some(inner), true) => quote!(#inner.or(Some(#own))),
        (Some(inner), false) => inner,
        (None, true) => quote!(Some(#own)),
        (None, false) => quote!(None),
    }
}

fn time(part: &Part<'_>) -> TokenStream {
    let inner = part.slots.iter().enumerate().filter(|(index, _)| part.is_flat(*index));
    let times = part
        .slots
        .iter()
        .filter_map(Slot::own_time)
        .chain(inner.filter_map(|(_, slot)| slot.call("inner_time", &quote!())));
    quote!(#(if let __t @ Some(_) = #times { return __t; })* None)
}

fn flatten(part: &Part<'_>, is_variant: bool) -> TokenStream {
    let kind = part.case.kind();
    let variant = is_variant.then(|| quote!(let __key = __out.variant(__key, #kind, __is_main);));
    // Settled before any inner record can claim the place.
    let lifted = part.slots.iter().find(|it| it.field.key == "time").map(Slot::shape);
    let lifted = lifted.map(|shape| quote!(let __lifted = __out.lifts((#shape).is_timestamp());));
    let fields = part.slots.iter().enumerate().map(|(index, slot)| {
        let name = &slot.field.key;
        let key = if name.is_empty() { quote!(__key) } else { quote!(#name) };
        let is_main =
            if part.kind_field() == Some(index) { quote!(__is_main) } else { quote!(false) };
        let flat =
            slot.call("flatten", &quote!(#key, #is_main, __out)).filter(|_| part.is_flat(index));
        let data = slot.data();
        let give = flat.unwrap_or_else(|| quote!(__out.field(#key, #data)));
        if name == "time" { quote!(if !__lifted { #give; }) } else { quote!(#give;) }
    });
    quote!(#variant #lifted #(#fields)*)
}
