//! Finds the grammars that would never end, and the alternatives behind one that cannot fail.

use std::collections::BTreeSet;

use crate::analysis::leading;
use crate::{Error, Expr, Grammar, RuleId};

impl Grammar {
    pub(crate) fn validate(&self) -> Result<(), Vec<Error>> {
        let mut errors = Vec::new();
        let mut in_cycles = BTreeSet::new();
        for (id, rule) in self.rules() {
            let name = &rule.name;
            let mut fail = |message: String| errors.push(Error::at(&rule.place, message));
            if rule.is_skipped() && self.may_stall(&rule.expr) {
                fail(format!(
                    "rule `{name}` can match nothing, so skipping it would never end; make it take at least one character"
                ));
            }
            rule.expr.walk(&mut |expr| match expr {
                Expr::Repeat { expr: round, max: None, .. } if self.may_stall(round) => fail(format!(
                    "in rule `{name}`, the repeat that begins with {} can go on without advancing and would never end; make each round take at least one character",
                    self.describe(round.children().last().filter(|_| self.skip().is_some()).unwrap_or(round))
                )),
                Expr::Choice(alternatives) => {
                    let earlier = &alternatives[..alternatives.len() - 1];
                    if let Some(sure) = earlier.iter().find(|alternative| self.is_infallible(alternative)) {
                        fail(format!(
                            "in rule `{name}`, {}{} cannot fail, so the alternatives after it are never tried; put it last",
                            if matches!(sure, Expr::Rule(_)) { "" } else { "the part that begins with " },
                            self.describe(sure)
                        ));
                    }
                }
                _ => {}
            });
            let mut path = Vec::new();
            if !in_cycles.contains(&id)
                && self.leads_to(&rule.expr, id, &mut path, &mut BTreeSet::new())
            {
                let between: String =
                    path.iter().map(|rule| format!("{} -> ", self[*rule].name)).collect();
                fail(format!(
                    "rule `{name}` is left-recursive ({name} -> {between}{name}) and would never end; begin it with something that takes text, as in `item ~ (\",\" ~ item)*`"
                ));
                in_cycles.extend(path);
            }
        }
        errors.dedup();
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    /// Whether `expr` can call `rule` before it takes any text. If so, `path` has the rules between.
    fn leads_to(
        &self,
        expr: &Expr,
        rule: RuleId,
        path: &mut Vec<RuleId>,
        seen: &mut BTreeSet<RuleId>,
    ) -> bool {
        let items = match expr {
            Expr::Rule(id) if *id == rule => return true,
            Expr::Rule(id) if seen.insert(*id) => {
                path.push(*id);
                let leads = self.leads_to(&self[*id].expr, rule, path, seen);
                path.pop_if(|_| !leads);
                return leads;
            }
            Expr::Seq(items) => leading(items, |item| self.may_stall(item)),
            _ => expr.children(),
        };
        items.iter().any(|item| self.leads_to(item, rule, path, seen))
    }
}
