//! The derives `Record`, `Format` and `Tool`. Use them through `cilog-core`, whose traits of those names have examples.
//!
//! The stages: attributes (`attr`), the declared type (`model`), its binding to the grammar
//! (`check`, with `cilog_grammar::plan`), and code (`emit`).

#![forbid(unsafe_code)]

mod attr;
mod check;
mod emit;
mod errors;
mod grammars;
mod model;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

use crate::errors::Errors;

/// Compiles a grammar's rule to a parser that fills this struct or enum.
///
/// | `#[cilog(..)]` | On | Meaning |
/// |---|---|---|
/// | `grammar = "toy.pest"` | the type | A file in the crate's `grammars/` folder |
/// | `rule = "name"` | the type, a variant, a field | The rule to bind; by default the name in snake case |
/// | `with = path` | a field | A function from `&str` to an `Option` or `Result` of the value |
///
/// A type that does not fit its rule fails `cargo check`.
#[proc_macro_derive(Record, attributes(cilog))]
pub fn derive_record(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let mut errors = Errors::default();
    let record = model::Record::read(&input, &mut errors);
    let loaded = grammars::load(record.grammar.as_ref(), &mut errors);
    let bound = loaded.grammar.as_deref().and_then(|it| check::record(&record, it, &mut errors));
    let code = match &bound {
        Some(bound) => emit::record(&record, bound),
        None => {
            let checks = loaded.grammar.as_deref().map(|it| emit::partial_checks(&record, it));
            checks.into_iter().chain([emit::record_stub(&input)]).collect()
        }
    };
    errors.beside(code, &loaded.files).into()
}

/// Declares a kind of log.
///
/// | `#[cilog(..)]` | Meaning | Default |
/// |---|---|---|
/// | `name = "toy"` | The name in `--format` and in JSON | required |
/// | `grammar = "toy.pest"` | A file in the crate's `grammars/` folder | required |
/// | `record = Line` | The type of a record | required |
/// | `system = "toy"` | The CI system, for one that has several formats | the name |
/// | `detect = "rule"` | A line that begins with this rule gives the format away | no such lines |
/// | `needs_marker` | Other programs write its prefix too, so only such a line claims a log | half of the lines parsing is enough |
/// | `starts = "rule"` | A record runs until the next line that begins with this rule | one record a line |
/// | `part = "rule"` | For a log of several jobs: a new one begins where this rule matches other text at a record's start than it last did | one job |
/// | `opens = "rule"`, `closes = "rule"` | The first and the last lines of a log, which tell logs apart that are joined | one log |
/// | `summary = Events` | The type that tells a `Job` what each record means | every record is output |
/// | `run = Layout` | The `RunLayout` that tells the jobs among a run's files | each file is a log |
/// | `keep_escapes` | Cleaning keeps terminal escapes | they are dropped |
#[proc_macro_derive(Format, attributes(cilog))]
pub fn derive_format(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let mut errors = Errors::default();
    let format = model::Format::read(&input, &mut errors);
    let loaded = grammars::load(format.grammar.as_ref(), &mut errors);
    let bound = loaded.grammar.as_deref().map(|it| check::format(&format, it, &mut errors));
    errors.beside(emit::format(&format, bound.as_ref()), &loaded.files).into()
}

/// Declares what a family of programs prints inside any log.
///
/// | `#[cilog(..)]` | Meaning | Default |
/// |---|---|---|
/// | `name = "rust"` | The name in a registry | required |
/// | `grammar = "rust.pest"` | A file in the crate's `grammars/` folder | required |
/// | `record = Message` | The type of its messages, which implements `Diagnostic` | required |
/// | `rule = "name"` | That type's rule | its name in snake case |
/// | `fallback` | It is tried only on lines that no other tool's record has matched | on every line |
#[proc_macro_derive(Tool, attributes(cilog))]
pub fn derive_tool(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let mut errors = Errors::default();
    let tool = model::Tool::read(&input, &mut errors);
    let loaded = grammars::load(tool.attrs.text("grammar").as_ref(), &mut errors);
    let bound = loaded.grammar.as_deref().and_then(|it| check::tool(&tool, it, &mut errors));
    errors.beside(emit::tool(&tool, bound.as_ref()), &loaded.files).into()
}
