//! Says so where `WHITESPACE` may be behind a mistake, since nothing in a rule shows that it is skipped.

use crate::{Expr, Grammar, RuleId};

impl Grammar {
    /// A clause to end a message about `rule` with. It is empty unless that rule, or one inside it, skips anything.
    pub fn whitespace_note(&self, rule: RuleId) -> String {
        let skipped = self.find("WHITESPACE").or(self.find("COMMENT"));
        let has_skip = |id: &RuleId| {
            let mut has_skip = false;
            self[*id].expr.walk(&mut |expr| has_skip |= *expr == Expr::Skip);
            has_skip
        };
        let is_atomic = self[rule].skips() == Some(false);
        let skipping =
            [rule].into_iter().chain(self.reach(rule)).find(has_skip).filter(|_| !is_atomic);
        let Some((skipped, skipping)) = skipped.zip(skipping) else { return String::new() };
        format!(
            ". Note that rule `{}` skips {} at each `~` and between repeats; `@` or `$` before its `{{` stops that",
            self[skipping].name,
            self.cite(skipped)
        )
    }
}
