//! A rule's body with the places marked where a field or a variant takes a match.

use std::collections::BTreeSet;

use crate::{Expr, Grammar, RuleId};

/// An expression, and what is taken inside it.
pub struct Plan<'g> {
    /// The part of the grammar.
    pub expr: &'g Expr,
    /// What to do there.
    pub step: Step<'g>,
}

/// A node of a [`Plan`].
pub enum Step<'g> {
    /// Nothing inside is taken.
    Plain,
    /// The field or variant of this index takes a rule.
    Take(usize),
    /// The variant of this index takes a bare string.
    Word(usize),
    /// Each in turn.
    Seq(Vec<Plan<'g>>),
    /// The first that matches.
    Choice(Vec<Plan<'g>>),
    /// A repetition.
    Repeat {
        /// One round.
        plan: Box<Plan<'g>>,
        /// The fewest rounds.
        min: u32,
        /// The most rounds, if there is a limit.
        max: Option<u32>,
    },
    /// A rule in between that counts depth or switches whitespace.
    Within(RuleId, Box<Plan<'g>>),
    /// Implicit whitespace or comments, in which something is taken.
    Skip(Box<Plan<'g>>),
    /// `PUSH(..)`
    Push(Box<Plan<'g>>),
}

/// What a field or variant takes.
#[derive(Clone, PartialEq)]
pub enum Target {
    /// A match of this rule.
    Rule(RuleId),
    /// An alternative that spells this name.
    Word(String),
    /// Nothing, as for a name that binds no rule.
    Nothing,
}

/// How often something can match: 0, 1, or 2 for more.
#[derive(Clone, Copy)]
pub struct Count {
    /// At least.
    pub min: u32,
    /// At most.
    pub max: u32,
}

impl<'g> Plan<'g> {
    /// Fails with a recursive rule between `rule` and a target, whose matches would be missed.
    pub fn of(grammar: &'g Grammar, rule: RuleId, targets: &[Target]) -> Result<Self, RuleId> {
        let hidden = grammar[rule].hides_pairs(false);
        let mut planner = Planner {
            grammar,
            targets,
            inlined: vec![(rule, hidden)],
            empty: BTreeSet::new(),
            cycles: BTreeSet::new(),
        };
        let plan = planner.alternative(&grammar[rule].expr, hidden)?;
        if planner.cycles.contains(&(rule, hidden)) && !plan.is_plain() {
            Err(rule)
        } else {
            Ok(plan)
        }
    }

    /// Whether nothing inside is taken.
    pub fn is_plain(&self) -> bool {
        matches!(self.step, Step::Plain)
    }

    /// The plans directly inside.
    pub fn children(&self) -> &[Self] {
        match &self.step {
            Step::Seq(plans) | Step::Choice(plans) => plans,
            Step::Repeat { plan, .. }
            | Step::Within(_, plan)
            | Step::Skip(plan)
            | Step::Push(plan) => std::slice::from_ref(plan),
            Step::Plain | Step::Take(_) | Step::Word(_) => &[],
        }
    }

    /// Visits this plan, and then all inside it.
    pub fn walk<'p>(&'p self, visit: &mut impl FnMut(&'p Self)) {
        visit(self);
        for child in self.children() {
            child.walk(visit);
        }
    }

    /// The fields or variants that take something in here.
    pub fn takers(&self) -> BTreeSet<usize> {
        let mut takers = BTreeSet::new();
        self.walk(&mut |plan| {
            if let Step::Take(index) | Step::Word(index) = plan.step {
                takers.insert(index);
            }
        });
        takers
    }

    /// How often the field or variant `index` takes something; without one, all of them together.
    pub fn count(&self, index: Option<usize>) -> Count {
        let counts = self.children().iter().map(|it| it.count(index));
        let (min, max) = match self.step {
            Step::Take(own) | Step::Word(own) if index.is_none_or(|index| index == own) => (1, 1),
            Step::Choice(_) => {
                counts.fold((2, 0), |(min, max), it| (it.min.min(min), it.max.max(max)))
            }
            Step::Repeat { min, max, .. } => counts
                .fold((min.min(2), max.unwrap_or(2).min(2)), |(min, max), it| {
                    (min * it.min, max * it.max)
                }),
            _ => counts.fold((0, 0), |(min, max), it| (min + it.min, max + it.max)),
        };
        Count { min: min.min(2), max: max.min(2) }
    }
}

/// A rule, and whether pairs are hidden in its body. It holds other targets in each case.
type Call = (RuleId, bool);

struct Planner<'g, 't> {
    grammar: &'g Grammar,
    targets: &'t [Target],
    inlined: Vec<Call>,
    /// Rules that are known to hold no target.
    empty: BTreeSet<Call>,
    /// Rules that were met again inside themselves.
    cycles: BTreeSet<Call>,
}

impl<'g> Planner<'g, '_> {
    fn alternative(&mut self, expr: &'g Expr, hidden: bool) -> Result<Plan<'g>, RuleId> {
        if let Expr::Literal(text) | Expr::Insensitive(text) = expr
            && let Some(index) =
                self.targets.iter().position(|it| *it == Target::Word(spelling(text)))
        {
            return Ok(Plan { expr, step: Step::Word(index) });
        }
        self.plan(expr, hidden)
    }

    fn plan(&mut self, expr: &'g Expr, hidden: bool) -> Result<Plan<'g>, RuleId> {
        let step = match expr {
            Expr::Rule(id) => return self.call(expr, *id, hidden),
            Expr::Seq(items) => {
                Step::Seq(items.iter().map(|it| self.plan(it, hidden)).collect::<Result<_, _>>()?)
            }
            Expr::Choice(items) => {
                let mut alternatives = Vec::new();
                for item in items {
                    match self.alternative(item, hidden)? {
                        Plan { step: Step::Choice(group), .. } => alternatives.extend(group),
                        other => alternatives.push(other),
                    }
                }
                Step::Choice(alternatives)
            }
            Expr::Repeat { expr, min, max, .. } => {
                Step::Repeat { plan: Box::new(self.plan(expr, hidden)?), min: *min, max: *max }
            }
            Expr::Push(expr) => Step::Push(Box::new(self.plan(expr, hidden)?)),
            // Where pairs are hidden, an atomic rule is running and nothing is skipped.
            Expr::Skip => match self.grammar.skip().filter(|_| !hidden) {
                Some(skip) => Step::Skip(Box::new(self.plan(skip, hidden)?)),
                None => Step::Plain,
            },
            _ => Step::Plain,
        };
        let plan = Plan { expr, step };
        Ok(if plan.children().iter().all(Plan::is_plain) {
            Plan { expr, step: Step::Plain }
        } else {
            plan
        })
    }

    fn call(&mut self, expr: &'g Expr, id: RuleId, hidden: bool) -> Result<Plan<'g>, RuleId> {
        let rule = &self.grammar[id];
        let target = self.targets.iter().position(|it| *it == Target::Rule(id));
        if let Some(index) = target.filter(|_| rule.makes_pair(hidden)) {
            return Ok(Plan { expr, step: Step::Take(index) });
        }
        let hidden = rule.hides_pairs(hidden);
        if self.inlined.contains(&(id, hidden)) {
            self.cycles.insert((id, hidden));
        } else if !self.empty.contains(&(id, hidden)) {
            self.inlined.push((id, hidden));
            let body = self.plan(&rule.expr, hidden)?;
            self.inlined.pop();
            match body.is_plain() {
                true => _ = self.empty.insert((id, hidden)),
                false if self.cycles.contains(&(id, hidden)) => return Err(id),
                false if has_scope(self.grammar, id) => {
                    return Ok(Plan { expr, step: Step::Within(id, Box::new(body)) });
                }
                false => return Ok(Plan { expr, step: body.step }),
            }
        }
        Ok(Plan { expr, step: Step::Plain })
    }
}

/// Whether running a rule's body takes more than running its expression.
pub fn has_scope(grammar: &Grammar, rule: RuleId) -> bool {
    grammar.counts_calls(rule) || (grammar.skip().is_some() && grammar[rule].skips().is_some())
}

/// `INFRA_FAILURE`, `infra failure` and `InfraFailure` are spelled alike.
pub fn spelling(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
