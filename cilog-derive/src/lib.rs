//! The derives `Record`, `Format` and `Tool`. Use them through `cilog-core`.
//!
//! The stages: attributes (`attr`), the declared type (`model`), its binding to the grammar
//! (`check`, with `cilog_grammar::plan`), and code (`emit`). `expand` chains them.

#![forbid(unsafe_code)]

mod attr;
mod check;
mod emit;
mod errors;
mod expand;
mod grammars;
mod model;
#[cfg(test)]
mod snapshots;
mod strptime;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

/// Compiles a grammar's rule to a parser that fills this struct or enum.
///
/// The type, each variant and each field bind to the rule of their name:
///
/// ```
/// use std::net::IpAddr;
///
/// use cilog_core::Record;
///
/// #[derive(Debug, PartialEq, Record)]
/// #[cilog(grammar_inline = r#"
///     // include: <common>
///     login   = { user ~ " from " ~ address ~ (" after " ~ tries ~ " tries")? }
///     user    = { non_blank }
///     address = { ip_address }
///     tries   = { unsigned }
/// "#)]
/// struct Login<'a> {
///     user: &'a str,
///     address: IpAddr,
///     tries: Option<u32>,
/// }
///
/// let login = Login::parse("baker from 192.0.2.7 after 3 tries")?;
/// assert_eq!((login.user, login.tries), ("baker", Some(3)));
/// # Ok::<(), cilog_core::ParseError>(())
/// ```
///
/// | `#[cilog(..)]` | On | Meaning |
/// |---|---|---|
/// | `grammar = "toy.pest"` | the type | A file in the crate's `grammars/` folder |
/// | `grammar_inline = "line = { .. }"` | the type | The grammar itself, in place of a file |
/// | `rule = "name"` | the type, a variant, a field | The rule to bind; by default the name in snake case |
/// | `with = path` | a field | A function from `&str` to an `Option` or `Result` of the value; `str::parse` for any `FromStr` type |
/// | `format = "%d.%m.%Y %H:%M"` | a field | The spelling of a `Timestamp` or a `TimeOfDay`; needs the feature `strptime` |
///
/// A type that does not fit its rule fails `cargo check`.
#[proc_macro_derive(Record, attributes(cilog))]
pub fn derive_record(input: TokenStream) -> TokenStream {
    expand::record(&parse_macro_input!(input as DeriveInput)).into()
}

/// Declares a kind of log. The grammar can say the same in comments, such as `// detect: rule`; an attribute overrides that.
///
/// | `#[cilog(..)]` | Meaning | Default |
/// |---|---|---|
/// | `name = "toy"` | The name in `--format` and in JSON | the grammar's `// format:` |
/// | `grammar = "toy.pest"` | A file in the crate's `grammars/` folder | required, or `grammar_inline` |
/// | `record = Line` | The type of a record | none, if the grammar says `// format:`; its entries are then those of the loaded grammar |
/// | `system = "toy"` | The CI system, for one that has several formats | the name |
/// | `detect = "rule"` | A line that begins with this rule gives the format away | no such lines |
/// | `needs_marker` | Other programs write its prefix too, so only such a line claims a log | half of the lines parsing is enough |
/// | `starts = "rule"` | A record runs until the next line that begins with this rule | one record a line |
/// | `part = "rule"` | For a log of several jobs: a new one begins where this rule matches other text at a record's start than it last did | one job |
/// | `opens = "rule"`, `closes = "rule"` | The first and the last lines of a log, which tell logs apart that are joined | one log |
/// | `echoes = "rule"` | The echo of a command. After the first, a log that is cut off is told from the next | only a closed log is |
/// | `summary = Events` | The type that tells a `Job` what each record means | the grammar's meanings alone; without any, every record is output |
/// | `run = Layout` | The `RunLayout` that tells the jobs among a run's files | each file is a log |
/// | `drop = "rule"` | Cleaning first takes this rule's matches out, anywhere in a line | nothing |
/// | `keep_escapes` | Cleaning keeps terminal escapes | they are dropped |
#[proc_macro_derive(Format, attributes(cilog))]
pub fn derive_format(input: TokenStream) -> TokenStream {
    expand::format(&parse_macro_input!(input as DeriveInput)).into()
}

/// Declares what a family of programs prints inside any log.
///
/// | `#[cilog(..)]` | Meaning | Default |
/// |---|---|---|
/// | `name = "rust"` | The name in a registry | the grammar's `// tool:` |
/// | `grammar = "rust.pest"` | A file in the crate's `grammars/` folder | required, or `grammar_inline` |
/// | `record = Message` | The type of its messages, which implements `Diagnostic` | the grammar's meanings alone |
/// | `rule = "name"` | That type's rule | its name in snake case |
/// | `fallback` | It is tried only on lines that no other tool's record has matched | on every line |
#[proc_macro_derive(Tool, attributes(cilog))]
pub fn derive_tool(input: TokenStream) -> TokenStream {
    expand::tool(&parse_macro_input!(input as DeriveInput)).into()
}
