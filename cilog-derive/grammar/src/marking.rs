//! A grammar in which some rules' matches are marked, and so have to stay calls.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Expr, Grammar, RuleId};

/// The rules that a parser marks. The default marks none.
#[derive(Debug, Clone, Default)]
pub struct Marking {
    indexes: BTreeMap<RuleId, u32>,
    /// Those, and the rules that call them at any depth.
    holders: BTreeSet<RuleId>,
}

impl Marking {
    /// A mark names its rule by the index in `marked`.
    pub fn new(grammar: &Grammar, marked: Vec<RuleId>) -> Self {
        let indexes: BTreeMap<RuleId, u32> = marked.into_iter().zip(0..).collect();
        let is_marked = |id: &RuleId| indexes.contains_key(id);
        let holds = |id: &RuleId| is_marked(id) || grammar.reach(*id).iter().any(is_marked);
        Self { holders: grammar.rules().map(|(id, _)| id).filter(holds).collect(), indexes }
    }

    /// The number in this rule's marks.
    pub fn index(&self, rule: RuleId) -> Option<u32> {
        self.indexes.get(&rule).copied()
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
