//! Finds the endless grammars that pest's own checks let through.

use std::collections::BTreeSet;

use crate::analysis::leading;
use crate::{Error, Expr, Grammar, RuleId};

impl Grammar {
    pub(crate) fn validate(&self) -> Result<(), Vec<Error>> {
        let mut errors = Vec::new();
        let mut cycles = Vec::new();
        for (id, rule) in self.rules() {
            let name = &rule.name;
            let mut stalls = rule.is_skipped() && self.may_stall(&rule.expr);
            rule.expr.walk(&mut |it| {
                stalls |=
                    matches!(it, Expr::Repeat { expr, max: None, .. } if self.may_stall(expr));
            });
            if stalls {
                let message = format!(
                    "rule `{name}` can repeat without advancing and would never end; make each round take at least one character"
                );
                errors.push(Error::at(&rule.place, message));
            }
            let leads =
                |from: RuleId, to| self.begins_with(&self[from].expr, to, &mut BTreeSet::new());
            if self.counts_depth(id)
                && leads(id, id)
                && !cycles.iter().any(|&known| leads(known, id) && leads(id, known))
            {
                cycles.push(id);
                let message = format!(
                    "rule `{name}` is left-recursive and would never end; begin it with something that takes text"
                );
                errors.push(Error::at(&rule.place, message));
            }
        }
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    fn begins_with(&self, expr: &Expr, rule: RuleId, seen: &mut BTreeSet<RuleId>) -> bool {
        match expr {
            Expr::Rule(id) => {
                *id == rule || (seen.insert(*id) && self.begins_with(&self[*id].expr, rule, seen))
            }
            Expr::Seq(items) => leading(items, |it| self.may_stall(it))
                .iter()
                .any(|it| self.begins_with(it, rule, seen)),
            _ => expr.children().iter().any(|it| self.begins_with(it, rule, seen)),
        }
    }
}
