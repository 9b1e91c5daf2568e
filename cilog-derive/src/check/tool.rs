//! Binds a tool's record and reads its meanings. Every alternative of either needs a clue to be searched for.

use cilog_grammar::{Clue, Expr, Grammar, Meanings, Reader, Reading, RuleId, clueless};

use super::find;
use crate::errors::Errors;
use crate::grammars;
use crate::model::{RuleName, Tool};

pub(crate) struct BoundTool<'g> {
    pub(crate) grammar: &'g Grammar,
    /// The rule of its record.
    pub(crate) rule: Option<RuleId>,
    pub(crate) meanings: Option<Meanings>,
    pub(crate) clues: Vec<(Clue, u64)>,
}

pub(crate) fn tool<'g>(
    tool: &Tool<'_>,
    grammar: &'g Grammar,
    errors: &mut Errors,
) -> BoundTool<'g> {
    let user = format!("the record of `{}`", tool.input.ident);
    let record = tool.rule.as_ref().and_then(|it| Some((find(grammar, it, &user, errors)?, it)));
    let mut clues =
        record.map(|(rule, named)| clues(rule, named, grammar, errors)).unwrap_or_default();
    let meanings = grammar.has_meanings().then(|| {
        let name = tool.attrs.setting("name", "tool", Some(grammar)).unwrap_or_default();
        let root = grammar.header("tool").and_then(|it| grammar.tool_rule(&it.value));
        let read = grammar.meanings(Reader::Tool, root.or_else(|| grammar.tool_rule(&name)));
        read.map_err(|faults| grammars::report(tool.attrs.grammar().as_ref(), faults, errors))
    });
    let meanings = meanings.and_then(Result::ok).filter(|it| !it.entries.is_empty());
    let entries = meanings.iter().flat_map(|it| &it.entries).filter(|it| it.is_searched());
    let entries = entries.filter_map(|it| it.rule).chain(record.map(|(rule, _)| rule));
    let dead = grammar.dead_errors(&Reading::Output(entries.collect()));
    grammars::report(tool.attrs.grammar().as_ref(), dead, errors);
    clues.extend(meanings.iter().flat_map(|it| grammar.clues_of_entries(&it.entries)));
    BoundTool { grammar, rule: record.map(|(rule, _)| rule), meanings, clues }
}

fn clues(
    rule: RuleId,
    named: &RuleName,
    grammar: &Grammar,
    errors: &mut Errors,
) -> Vec<(Clue, u64)> {
    let (clues, without) = grammar.clues(&grammar[rule].expr);
    for alternative in without {
        let name = match alternative {
            Expr::Rule(id) => format!("rule {}", grammar.cite(*id)),
            other => format!(
                "the alternative {} of rule {}",
                grammar.describe(other),
                grammar.cite(rule)
            ),
        };
        errors.at(named.span, clueless(&name));
    }
    clues
}
