//! Binds the rules that a format names, in its attributes or else in its grammar's header.

use cilog_grammar::{Grammar, LINE_RULES, Meanings, Reader, RuleId, Untyped};
use syn::spanned::Spanned;

use super::find;
use crate::errors::Errors;
use crate::grammars;
use crate::model::{Format, RuleName};

pub(crate) struct BoundFormat<'g> {
    pub(crate) grammar: &'g Grammar,
    pub(crate) line_rules: Vec<(&'static str, RuleId)>,
    pub(crate) meanings: Option<Meanings>,
    pub(crate) untyped: Option<Untyped>,
}

pub(crate) fn format<'g>(
    format: &Format<'_>,
    grammar: &'g Grammar,
    errors: &mut Errors,
) -> BoundFormat<'g> {
    let line_rule = |(key, _): (&'static str, _)| {
        let Some(name) = format.attrs.text(key) else {
            return Some((key, grammar.header_rule(key)?));
        };
        let named = RuleName { name: name.value(), span: name.span(), is_doubtful: false };
        let rule = find(grammar, &named, &format!("`{key}`"), errors)?;
        if let Some(fault) = grammar.line_rule_fault(key, rule) {
            errors.at(name.span(), fault);
        }
        Some((key, rule))
    };
    let line_rules: Vec<_> = LINE_RULES.into_iter().filter_map(line_rule).collect();
    // As when it is loaded, the record of a format without types is the rule `line`.
    let is_untyped = format.attrs.ty("record").is_none() && grammar.header("format").is_some();
    let line =
        RuleName { name: "line".to_owned(), span: format.input.ident.span(), is_doubtful: false };
    let record_rule = if is_untyped { Some(&line) } else { format.rule.as_ref() };
    if let Some(record) = record_rule.and_then(|named| grammar.find(&named.name)) {
        let rule = |key: &str| line_rules.iter().find(|it| it.0 == key).map(|it| it.1);
        let reading =
            grammar.as_format(record, rule, format.attrs.flag("keep_escapes", Some(grammar)));
        grammars::report(format.grammar.as_ref(), grammar.dead_errors(&reading), errors);
    }
    let meanings = record_rule.filter(|_| is_untyped || grammar.has_meanings()).and_then(|named| {
        let line = grammar.find("line").filter(|_| grammar.find(&named.name).is_none());
        let root = line.or_else(|| find(grammar, named, "the record", errors))?;
        let spans_lines = line_rules.iter().any(|(key, _)| *key == "starts");
        let has_summary_type = format.attrs.ty("summary").is_some();
        let read = grammar.meanings(Reader::Format { spans_lines, has_summary_type }, Some(root));
        read.map_err(|faults| grammars::report(format.grammar.as_ref(), faults, errors)).ok()
    });
    if let Some(meanings) = &meanings {
        grammars::warn(format.grammar.as_ref(), meanings.warnings.clone(), errors);
    }
    if is_untyped && let Some(summary) = format.attrs.ty("summary") {
        errors.at(
            summary.span(),
            "a `summary` type is told typed records; add `record = Line`, or remove it",
        );
    }
    let untyped =
        meanings.as_ref().filter(|_| is_untyped).map(|meanings| grammar.untyped(meanings));
    BoundFormat { grammar, line_rules, meanings, untyped }
}
