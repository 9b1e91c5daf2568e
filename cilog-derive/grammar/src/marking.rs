//! A grammar in which some rules' matches are marked, and so have to stay calls.

use std::collections::BTreeSet;

use crate::{Expr, Grammar, RuleId};

/// The rules that a parser marks. The default marks none.
#[derive(Debug, Clone, Default)]
pub struct Marking {
    marked: Vec<RuleId>,
    /// Those, and the rules that call them at any depth.
    holders: BTreeSet<RuleId>,
}

impl Marking {
    /// A mark names its rule by the index in `marked`.
    pub fn new(grammar: &Grammar, marked: Vec<RuleId>) -> Self {
        let holds = |id: &RuleId| {
            marked.contains(id) || grammar.reach(*id).iter().any(|it| marked.contains(it))
        };
        Self { holders: grammar.rules().map(|(id, _)| id).filter(holds).collect(), marked }
    }

    /// The number in this rule's marks.
    pub fn index(&self, rule: RuleId) -> Option<u32> {
        self.marked.iter().position(|it| *it == rule).map(|index| index as u32)
    }

    /// Whether running `expr` can leave marks.
    pub fn is_in(&self, grammar: &Grammar, expr: &Expr) -> bool {
        !self.holders.is_empty() && !grammar.calls(expr).is_disjoint(&self.holders)
    }

    /// As [`Grammar::simplify`], with every mark kept.
    pub fn simplify(&self, grammar: &Grammar, expr: &Expr) -> Expr {
        grammar.simplify_keeping(expr, &self.holders)
    }
}
