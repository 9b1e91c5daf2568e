//! Each derive, from its input to its code. Unlike the entry points, these run outside the compiler too.

use proc_macro2::TokenStream;
use syn::DeriveInput;

use crate::errors::Errors;
use crate::{check, emit, grammars, model};

pub(crate) fn record(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let record = model::Record::read(input, &mut errors);
    let loaded = grammars::load(record.grammar.as_ref(), &mut errors);
    let bound = loaded.grammar.as_deref().and_then(|it| check::record(&record, it, &mut errors));
    let code = match &bound {
        Some(bound) => emit::record(&record, bound),
        None => {
            let checks = loaded.grammar.as_deref().map(|it| emit::partial_checks(&record, it));
            checks.into_iter().chain([emit::record_stub(input)]).collect()
        }
    };
    errors.beside(code, &loaded.files, &input.attrs)
}

pub(crate) fn format(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let format = model::Format::read(input, &mut errors);
    let loaded = grammars::load(format.grammar.as_ref(), &mut errors);
    format.require(loaded.grammar.as_deref(), &mut errors);
    let bound = loaded.grammar.as_deref().map(|it| check::format(&format, it, &mut errors));
    errors.beside(emit::format(&format, bound.as_ref()), &loaded.files, &input.attrs)
}

pub(crate) fn tool(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let tool = model::Tool::read(input, &mut errors);
    let loaded = grammars::load(tool.attrs.grammar().as_ref(), &mut errors);
    tool.require(loaded.grammar.as_deref(), &mut errors);
    let bound = loaded.grammar.as_deref().map(|it| check::tool(&tool, it, &mut errors));
    errors.beside(emit::tool(&tool, bound.as_ref()), &loaded.files, &input.attrs)
}
