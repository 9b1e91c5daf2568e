//! A format that has a grammar and no types.

use cilog_core::AnyFormat;
use cilog_core::engine::{Untyped, UntypedKind};
use cilog_grammar::{Grammar, Meanings};

use crate::loaded::leak;
use crate::parser::Parser;

/// The format of a grammar whose meanings have been checked.
pub fn format(grammar: &Grammar, name: &'static str, meanings: Meanings) -> AnyFormat {
    let rules = Parser::format_rules(grammar);
    let system = grammar.header("system").map_or(name, leak);
    let untyped = grammar.untyped(&meanings);
    let records = Untyped {
        starts: rules.starts,
        for_summaries: Parser::meanings(grammar, &meanings),
        for_entries: Parser::meanings(grammar, &untyped.parser),
        kinds: Vec::from_iter(untyped.kinds.into_iter().map(leak_kind)).leak(),
    };
    AnyFormat::new(name, system, &rules, Box::leak(Box::new(records)))
}

fn leak_kind(kind: cilog_grammar::UntypedKind) -> UntypedKind {
    let fields = kind.fields.into_iter().map(|(key, mark, is_list)| (&*key.leak(), mark, is_list));
    UntypedKind {
        name: kind.name.leak(),
        is_innermost: kind.is_innermost,
        alternatives: kind.alternatives.leak(),
        fields: Vec::from_iter(fields).leak(),
    }
}
