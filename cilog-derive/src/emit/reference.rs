//! A format's reference parser: what `pest_derive` makes of the same grammar.

use cilog_grammar::{Grammar, Mode, Rule};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{format_ident, quote};

use super::rules::Rules;

/// An item of the format's impl.
pub(super) fn reference(grammar: &Grammar) -> TokenStream {
    let (parser, mut rules) = (parser(grammar), Rules::new(grammar));
    let mut examples = Vec::new();
    for (id, rule) in grammar.rules() {
        for example in &rule.examples {
            let (name, text, place) = (&rule.name, &example.text, example.place.to_string());
            let (scan, is_allowed) = (rules.function(id), grammar.allows(Some(&example.place)));
            examples.push(quote!(__engine::reference::Example {
                rule: #name, place: #place, text: #text, may_not_convert: #is_allowed,
                prefix: |__text| __engine::Cursor::prefix(__text, #scan),
            }));
        }
    }
    let recognisers = rules.finish();
    quote! {
        __engine::if_reference! {
            const REFERENCE: __Option<&'static __engine::reference::Reference> = {
                #[allow(unreachable_pub)]
                mod __pest { #parser }
                #recognisers
                Some(&__engine::reference::Reference { parse: __pest::parse, examples: &[#(#examples),*] })
            };
        }
    }
}

fn parser(grammar: &Grammar) -> TokenStream {
    let rules = || grammar.rules().map(|(_, rule)| rule);
    let mut text = grammar.source().text().to_owned();
    for rule in rules().filter(|it| it.mode == Mode::Silent) {
        text += &format!("\n{} = {{ {} }}", entry(rule), rule.name);
    }
    let input = quote!(#[grammar_inline = #text] struct Parser;);
    let generated = adapt(pest_generator::derive_parser(input, false));
    let names: Vec<_> = rules().map(|it| &it.name).collect();
    let entries: Vec<_> = rules().map(|it| format_ident!("r#{}", entry(it))).collect();
    quote! {
        use ::cilog_core::engine::reference::{Node, tree};
        struct Parser;
        #generated
        pub fn parse(rule: &str, text: &str) -> Option<Option<Node>> {
            let rule = match rule { #(#names => Rule::#entries,)* _ => return None };
            Some(tree::<Parser, _>(rule, text, |rule| match rule { #(Rule::#entries => #names,)* _ => "EOI" }))
        }
    }
}

/// Where a parse of `rule` starts. A silent rule gets a caller, whose pair tells where it ends.
fn entry(rule: &Rule) -> String {
    if rule.mode == Mode::Silent { format!("__whole_{}", rule.name) } else { rule.name.clone() }
}

/// Points `::pest` at core's, and drops the grammar's comments, which rustdoc could take for tests.
fn adapt(code: TokenStream) -> TokenStream {
    let mut adapted = Vec::new();
    for token in code {
        match token {
            TokenTree::Ident(name) if name == "pest" => {
                adapted.extend(quote!(cilog_core::engine::reference::pest));
            }
            TokenTree::Group(group) if is_doc(&group) => _ = adapted.pop(),
            TokenTree::Group(group) => {
                adapted.push(Group::new(group.delimiter(), adapt(group.stream())).into());
            }
            other => adapted.push(other),
        }
    }
    adapted.into_iter().collect()
}

fn is_doc(group: &Group) -> bool {
    group.delimiter() == Delimiter::Bracket
        && matches!(group.stream().into_iter().next(), Some(TokenTree::Ident(it)) if it == "doc")
}
