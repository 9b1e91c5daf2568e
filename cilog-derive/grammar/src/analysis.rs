//! What can be known of an expression without running it.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::{ByteSet, CharSet, Expr, Grammar, RuleId, Stack};

/// One entry a rule, found as fixed points, since rules can be recursive.
#[derive(Debug, Default)]
pub(crate) struct Facts {
    calls: Vec<BTreeSet<RuleId>>,
    nullable: Vec<bool>,
    stalls: Vec<bool>,
    changes_stack: Vec<bool>,
    first: Vec<ByteSet>,
    infallible: Vec<bool>,
    runs_to_end: Vec<bool>,
    pub(crate) guarded: Vec<bool>,
    often_called: Vec<bool>,
    pub(crate) simplified: Vec<Expr>,
}

impl Grammar {
    pub(crate) fn analyse(&mut self) {
        self.facts.calls = self.rules.iter().map(|rule| self.calls(&rule.expr)).collect();
        self.settle(false, |facts| &mut facts.nullable, Self::is_nullable);
        self.settle(false, |facts| &mut facts.stalls, Self::may_stall);
        self.settle(false, |facts| &mut facts.changes_stack, Self::changes_stack);
        self.settle(ByteSet::default(), |facts| &mut facts.first, Self::first_bytes);
        self.settle(false, |facts| &mut facts.runs_to_end, Self::runs_to_end);
        self.settle(false, |facts| &mut facts.infallible, Self::is_infallible);
        self.facts.guarded = self.rules().map(|(id, _)| self.leads_a_cycle(id)).collect();
        self.facts.often_called = self.often_called();
        self.meter();
    }

    fn settle<T: Copy + PartialEq>(
        &mut self,
        initial: T,
        table: fn(&mut Facts) -> &mut Vec<T>,
        compute: fn(&Self, &Expr) -> T,
    ) {
        *table(&mut self.facts) = vec![initial; self.rules.len()];
        let mut changed = true;
        while changed {
            changed = false;
            for index in (0..self.rules.len()).rev() {
                let value = compute(self, &self.rules[index].expr);
                changed |= std::mem::replace(&mut table(&mut self.facts)[index], value) != value;
            }
        }
    }

    /// The rules that `expr` calls directly.
    pub fn calls(&self, expr: &Expr) -> BTreeSet<RuleId> {
        let mut calls = BTreeSet::new();
        expr.walk(&mut |it| match (it, &self.skip) {
            (Expr::Rule(id), _) => drop(calls.insert(*id)),
            (Expr::Skip, Some(skip)) => calls.extend(self.calls(skip)),
            _ => {}
        });
        calls
    }

    /// The rules that `rule` calls, at any depth. It is among them only if it is recursive.
    pub fn reach(&self, rule: RuleId) -> BTreeSet<RuleId> {
        self.reach_through(rule, |_| true)
    }

    fn reach_through(&self, rule: RuleId, passable: impl Fn(RuleId) -> bool) -> BTreeSet<RuleId> {
        let mut reached = BTreeSet::new();
        let mut pending = vec![rule];
        while let Some(caller) = pending.pop() {
            let called = self.facts.calls[caller.0].iter().copied();
            pending.extend(called.filter(|id| reached.insert(*id) && passable(*id)));
        }
        reached
    }

    /// Every cycle has a first rule by name, whichever grammar includes it.
    fn leads_a_cycle(&self, rule: RuleId) -> bool {
        self.reach_through(rule, |other| self[other].name > self[rule].name).contains(&rule)
    }

    /// Whether entering this rule counts towards [`crate::MAX_DEPTH`].
    pub fn counts_depth(&self, rule: RuleId) -> bool {
        self.facts.guarded[rule.0]
    }

    /// Whether each call of this rule counts as work, and as a level of depth while it runs.
    pub fn counts_calls(&self, rule: RuleId) -> bool {
        self.counts_depth(rule) || self.facts.often_called[rule.0]
    }

    /// Whether `expr` may match without taking text.
    pub fn is_nullable(&self, expr: &Expr) -> bool {
        is_nullable(expr, &self.facts.nullable, true)
    }

    /// The same, but for uses of the stack. Those count as work, which ends a loop of them.
    pub(crate) fn may_stall(&self, expr: &Expr) -> bool {
        is_nullable(expr, &self.facts.stalls, false)
    }

    /// Whether any rule pushes. If none does, the stack is always empty.
    pub fn has_stack(&self) -> bool {
        self.facts.changes_stack.contains(&true)
    }

    /// Whether whoever backtracks over `expr` has to restore the stack.
    pub fn changes_stack(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Push(_) | Expr::Stack(Stack::Pop | Stack::Drop | Stack::PopAll) => true,
            Expr::Rule(id) => self.facts.changes_stack[id.0],
            Expr::Skip => self.skip.iter().any(|it| self.changes_stack(it)),
            _ => expr.children().iter().any(|it| self.changes_stack(it)),
        }
    }

    /// The bytes that a match which takes text may begin with.
    pub fn first_bytes(&self, expr: &Expr) -> ByteSet {
        let of_all = |items: &[Expr]| {
            items.iter().map(|it| self.first_bytes(it)).fold(ByteSet::default(), ByteSet::union)
        };
        match expr {
            Expr::Literal(text) => text.bytes().take(1).collect(),
            Expr::Insensitive(text) => {
                let first = text.bytes().take(1);
                first.flat_map(|it| [it.to_ascii_lowercase(), it.to_ascii_uppercase()]).collect()
            }
            Expr::Class(set) => set.bytes(),
            Expr::Rule(id) => self.facts.first[id.0],
            Expr::Skip => of_all(self.skip.as_slice()),
            Expr::Seq(items) => of_all(leading(items, |it| self.is_nullable(it))),
            Expr::Choice(_) | Expr::Repeat { .. } | Expr::Push(_) => of_all(expr.children()),
            Expr::Stack(_) => ByteSet::default().complement(),
            Expr::Start | Expr::End | Expr::Ahead(_) | Expr::Not(_) => ByteSet::default(),
        }
    }

    /// Whether `expr` is sure to match, whatever the text.
    pub fn is_infallible(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Literal(text) | Expr::Insensitive(text) => text.is_empty(),
            Expr::Rule(id) => self.facts.infallible[id.0],
            Expr::Skip => true,
            Expr::Seq(items) => self.are_infallible(&items.iter().collect::<Vec<_>>()),
            Expr::Choice(items) => items.iter().any(|it| self.is_infallible(it)),
            Expr::Repeat { expr, min, .. } => *min == 0 || self.is_infallible(expr),
            Expr::Ahead(expr) | Expr::Push(expr) => self.is_infallible(expr),
            Expr::Class(_) | Expr::Start | Expr::End | Expr::Not(_) | Expr::Stack(_) => false,
        }
    }

    pub(crate) fn are_infallible(&self, sequence: &[&Expr]) -> bool {
        let mut at_end = false;
        sequence.iter().all(|item| {
            let passes = self.is_infallible(item) || (at_end && is_end(item));
            at_end |= self.runs_to_end(item);
            passes
        })
    }

    /// Whether every match of `expr` is sure to end at the end of the text.
    pub fn runs_to_end(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Rule(id) => self.facts.runs_to_end[id.0],
            Expr::Seq(items) => items.iter().any(|it| self.runs_to_end(it)),
            Expr::Choice(items) => items.iter().all(|it| self.runs_to_end(it)),
            Expr::Repeat { expr, max: None, .. } if takes_any(expr) => true,
            // `ANY*`, as it is unrolled where whitespace is skipped.
            Expr::Repeat { expr, min: 0, max: Some(1), .. } => {
                matches!(expr.children(), [first, _] if takes_any(first) && self.runs_to_end(expr))
            }
            Expr::Repeat { expr, min, .. } => *min > 0 && self.runs_to_end(expr),
            Expr::Push(expr) => self.runs_to_end(expr),
            other => is_end(other),
        }
    }

    /// Every character that a match of `expr` may hold.
    pub fn alphabet(&self, expr: &Expr) -> CharSet {
        let mut alphabet = CharSet::default();
        self.gather(expr, true, &mut BTreeSet::new(), &mut alphabet);
        alphabet
    }

    /// The same, if no `WHITESPACE` or `COMMENT` were skipped.
    pub fn alphabet_without_skips(&self, expr: &Expr) -> CharSet {
        let mut alphabet = CharSet::default();
        self.gather(expr, false, &mut BTreeSet::new(), &mut alphabet);
        alphabet
    }

    /// No match of `expr` has fewer characters.
    pub fn fewest_chars(&self, expr: &Expr) -> usize {
        match expr {
            Expr::Literal(text) | Expr::Insensitive(text) => text.chars().count(),
            Expr::Class(_) => 1,
            Expr::Rule(id) if !self.reach(*id).contains(id) => self.fewest_chars(&self[*id].expr),
            Expr::Seq(items) => {
                items.iter().map(|item| self.fewest_chars(item)).fold(0, usize::saturating_add)
            }
            Expr::Choice(items) => {
                items.iter().map(|item| self.fewest_chars(item)).min().unwrap_or(0)
            }
            Expr::Repeat { expr, min, .. } => self.fewest_chars(expr).saturating_mul(*min as usize),
            _ => 0,
        }
    }

    fn gather(
        &self,
        expr: &Expr,
        skips: bool,
        seen: &mut BTreeSet<(RuleId, bool)>,
        into: &mut CharSet,
    ) {
        let chars = match expr {
            Expr::Literal(text) => CharSet::of(text),
            Expr::Insensitive(text) => {
                CharSet::of(&(text.to_ascii_lowercase() + &text.to_ascii_uppercase()))
            }
            Expr::Class(set) => set.clone(),
            Expr::Stack(Stack::Drop) => return,
            Expr::Stack(_) => CharSet::any(),
            Expr::Rule(id) if seen.insert((*id, skips)) => {
                return self.gather(
                    self.simplified(*id),
                    self[*id].skips().unwrap_or(skips),
                    seen,
                    into,
                );
            }
            Expr::Skip if skips => {
                if let Some(skip) = &self.skip {
                    self.gather(skip, false, seen, into);
                }
                return;
            }
            Expr::Ahead(_) | Expr::Not(_) => return,
            _ => {
                for child in expr.children() {
                    self.gather(child, skips, seen, into);
                }
                return;
            }
        };
        *into = into.union(&chars);
    }

    /// A hash of a rule and all that it reaches. It is equal in two grammars that share the rule.
    pub fn fingerprint(&self, rule: RuleId) -> u64 {
        let mut rules: Vec<_> =
            self.reach(rule).into_iter().chain([rule]).map(|id| &self[id]).collect();
        rules.sort_by_key(|rule| &rule.name);
        let mut hasher = DefaultHasher::new();
        for rule in rules {
            (&rule.name, rule.mode).hash(&mut hasher);
            rule.expr.walk(&mut |expr| match expr {
                Expr::Rule(id) => self[*id].name.hash(&mut hasher),
                Expr::Repeat { min, max, .. } => (min, max).hash(&mut hasher),
                _ if expr.children().is_empty() => expr.hash(&mut hasher),
                _ => (std::mem::discriminant(expr), expr.children().len()).hash(&mut hasher),
            });
        }
        hasher.finish()
    }
}

fn is_nullable(expr: &Expr, rules: &[bool], stack: bool) -> bool {
    let inner = |expr| is_nullable(expr, rules, stack);
    match expr {
        Expr::Literal(text) | Expr::Insensitive(text) => text.is_empty(),
        Expr::Class(_) => false,
        Expr::Rule(id) => rules[id.0],
        Expr::Seq(items) => items.iter().all(inner),
        Expr::Choice(items) => items.iter().any(inner),
        Expr::Repeat { expr, min, .. } => *min == 0 || inner(expr),
        Expr::Push(expr) => inner(expr),
        Expr::Stack(_) => stack,
        Expr::Start | Expr::End | Expr::Skip | Expr::Ahead(_) | Expr::Not(_) => true,
    }
}

/// The items of a sequence that can run before any text is taken.
pub(crate) fn leading(items: &[Expr], is_nullable: impl Fn(&Expr) -> bool) -> &[Expr] {
    items.iter().position(|it| !is_nullable(it)).map_or(items, |last| &items[..=last])
}

fn takes_any(expr: &Expr) -> bool {
    match expr {
        Expr::Class(set) => *set == CharSet::any(),
        Expr::Seq(items) => matches!(&items[..], [Expr::Skip, item] if takes_any(item)),
        _ => false,
    }
}

pub(crate) fn is_end(expr: &Expr) -> bool {
    match expr {
        Expr::Not(inner) => matches!(**inner, Expr::Class(_)) && takes_any(inner),
        other => *other == Expr::End,
    }
}
