//! Binds a tool's rule, every alternative of which needs a clue to be searched for.

use cilog_grammar::{CLUE_BYTES, Clue, Expr, Grammar};

use super::{cite, find};
use crate::errors::Errors;
use crate::model::Tool;

pub(crate) struct BoundTool {
    pub(crate) clues: Vec<(Clue, u64)>,
    pub(crate) fingerprint: u64,
    /// What to say if the record's type is derived from another rule.
    pub(crate) mismatch: String,
}

pub(crate) fn tool(tool: &Tool<'_>, grammar: &Grammar, errors: &mut Errors) -> Option<BoundTool> {
    let named = tool.rule.as_ref()?;
    let rule = find(grammar, named, &format!("the record of `{}`", tool.input.ident), errors)?;
    let (clues, clueless) = grammar.clues(rule);
    for alternative in clueless {
        let name = match alternative {
            Expr::Rule(id) => format!("rule {}", cite(grammar, *id)),
            other => format!(
                "the alternative {} of rule {}",
                grammar.describe(other),
                cite(grammar, rule)
            ),
        };
        errors.at(named.span, format!(
            "{name} would have to run on every line of output; begin it with a literal, or give its first line one of {CLUE_BYTES} bytes or more, before anything that can take a \"\\n\""
        ));
    }
    let mismatch = format!(
        "this record is not derived from rule {}; name its rule with `rule = \"...\"`",
        cite(grammar, rule)
    );
    Some(BoundTool { clues, fingerprint: grammar.fingerprint(rule), mismatch })
}
