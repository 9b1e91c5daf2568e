//! The fields of the kinds of a format without types: the author's own named rules inside a kind, and inside the layers around it.

use std::collections::BTreeMap;

use crate::{Expr, Grammar, Kinds, RuleId};

/// Rules in the order of the text, each with whether it can match more than once.
pub(crate) type Fields = Vec<(RuleId, bool)>;

/// `time` is the rules that hold a record's own time, which is no field.
pub(crate) fn by_kind(
    grammar: &Grammar,
    kinds: &Kinds,
    time: &[RuleId],
) -> BTreeMap<RuleId, Fields> {
    let mut finder = Finder { grammar, kinds, time, known: BTreeMap::new() };
    let mut all = BTreeMap::<RuleId, Fields>::new();
    for kind in kinds.with_inner(&[kinds.root]) {
        let outer = all.remove(&kind).unwrap_or_default();
        let fields = joined([outer, finder.within(&grammar[kind].expr)], true);
        for inner in kinds.alternatives(kind) {
            let known = all.remove(inner).unwrap_or_default();
            all.insert(*inner, joined([known, fields.clone()], false));
        }
        all.insert(kind, fields);
    }
    all
}

struct Finder<'g> {
    grammar: &'g Grammar,
    kinds: &'g Kinds,
    time: &'g [RuleId],
    known: BTreeMap<RuleId, Fields>,
}

impl Finder<'_> {
    fn within(&mut self, expr: &Expr) -> Fields {
        let mut children = || expr.children().iter().map(|it| self.within(it)).collect::<Vec<_>>();
        match expr {
            Expr::Seq(_) | Expr::Push(_) => joined(children(), true),
            Expr::Choice(_) | Expr::Repeat { max: Some(1), .. } => joined(children(), false),
            Expr::Repeat { .. } => {
                children().concat().into_iter().map(|(rule, _)| (rule, true)).collect()
            }
            Expr::Rule(id) => self.call(*id),
            _ => Fields::new(),
        }
    }

    fn call(&mut self, id: RuleId) -> Fields {
        let (grammar, rule) = (self.grammar, &self.grammar[id]);
        if self.kinds.is_kind(id) || rule.is_common() || self.time.contains(&id) {
            return Fields::new();
        } else if let Some(known) = self.known.get(&id) {
            return known.clone();
        }
        let reach = grammar.reach(id);
        let is_layer = reach.iter().any(|it| self.kinds.is_kind(*it) || self.time.contains(it));
        let mut fields =
            Fields::from_iter((rule.makes_pair(false) && !is_layer).then_some((id, false)));
        if !rule.hides_pairs(false) && !reach.contains(&id) {
            fields.extend(self.within(&rule.expr));
        }
        self.known.insert(id, fields.clone());
        fields
    }
}

/// Where the parts `follow` each other, a rule that is in two of them repeats.
fn joined(parts: impl IntoIterator<Item = Fields>, follow: bool) -> Fields {
    let mut all = Fields::new();
    for (rule, repeats) in parts.into_iter().flatten() {
        match all.iter_mut().find(|(known, _)| *known == rule) {
            Some((_, known)) => *known |= repeats || follow,
            None => all.push((rule, repeats)),
        }
    }
    all
}
