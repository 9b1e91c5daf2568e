//! Binds the rules that a format names.

use cilog_grammar::{Grammar, RuleId};

use super::{cite, find};
use crate::errors::Errors;
use crate::model::{Format, RuleName};

/// Lines with nothing in common. A rule that takes them all takes any log.
const UNRELATED_LINES: [&str; 5] = ["x", "Some words, and more.", "  0 [1] <2>", "#!?", "é\t中"];

pub(crate) struct BoundFormat<'g> {
    pub(crate) grammar: &'g Grammar,
    pub(crate) detect: Option<RuleId>,
    pub(crate) starts: Option<RuleId>,
    pub(crate) part: Option<RuleId>,
    pub(crate) opens: Option<RuleId>,
    pub(crate) closes: Option<RuleId>,
}

pub(crate) fn format<'g>(
    format: &Format<'_>,
    grammar: &'g Grammar,
    errors: &mut Errors,
) -> BoundFormat<'g> {
    let mut line_rule = |key: &str, consequence: &str| {
        let name = format.attrs.text(key)?;
        let named = RuleName { name: name.value(), span: name.span(), is_doubtful: false };
        let rule = find(grammar, &named, &format!("`{key}`"), errors)?;
        if UNRELATED_LINES.iter().all(|line| grammar.run_rule(rule, line).end.is_some()) {
            errors.at(
                name.span(),
                format!("rule {} accepts any line, {consequence}", cite(grammar, rule)),
            );
        }
        Some(rule)
    };
    BoundFormat {
        grammar,
        detect: line_rule(
            "detect",
            "so this format would claim every log; name a rule for lines that only this system writes",
        ),
        part: line_rule(
            "part",
            "so unrelated lines would start jobs; name a rule for the prefix that names the job",
        ),
        opens: line_rule(
            "opens",
            "so unrelated lines would start jobs; name a rule for the first lines of a log",
        ),
        closes: line_rule(
            "closes",
            "so a log that a job prints would end that job; name a rule for the last lines of a log",
        ),
        starts: line_rule(
            "starts",
            "so no record would span lines; name the rule of a record's prefix, or remove `starts`",
        ),
    }
}
