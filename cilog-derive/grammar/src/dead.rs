//! Finds the parts of a grammar that can never match, by running it on all texts at once.
//!
//! In place of a position it has what is known of one: above all which characters can come next, since a repeat
//! stops only before one that it does not take. Whatever is not known is allowed, so a part that fails is sure to.

use std::collections::{BTreeMap, HashMap};

use crate::analysis::is_end;
use crate::texts::{self, States};
use crate::{CharSet, Expr, Grammar, RuleId, Texts};

/// Bounds the work on one grammar. Past it, nothing is called dead.
const FUEL: u32 = 2_000_000;
/// A longer count is followed only until nothing new comes of it.
const EXACT_ROUNDS: u32 = 64;

/// An expression's place in its grammar.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Part<'g>(pub(crate) &'g Expr);

impl PartialEq for Part<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Part<'_> {}

impl std::hash::Hash for Part<'_> {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        std::ptr::hash(self.0, hasher);
    }
}

/// What has limited the next character: a repeat, or an end of the text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Run<'g> {
    /// The outermost expression that ends in it.
    pub(crate) part: Part<'g>,
    pub(crate) rule: RuleId,
    pub(crate) takes_all: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reason<'g> {
    Eaten(Run<'g>),
    Barred,
    NotAtStart,
    Escape,
    /// The texts have no such character there.
    Character,
    /// The texts do not end there.
    End,
}

/// The terminal that fails, the rule that it stands in, and why.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Failure<'g> {
    pub(crate) terminal: Part<'g>,
    pub(crate) rule: RuleId,
    pub(crate) reason: Reason<'g>,
}

/// A rule's body, an alternative or a repeat's round, with the rule that it is in.
pub(crate) type Dead<'g> = (&'g Expr, RuleId, Failure<'g>);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Position<'g> {
    states: States,
    /// The text may also end.
    next: CharSet,
    /// The same once whitespace is skipped.
    after_skip: CharSet,
    run: Option<Run<'g>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Scope {
    rule: RuleId,
    skips: bool,
    /// Whether the text must end after the expression.
    is_last: bool,
    /// Whether it is in a lookahead, where failing can be the point.
    is_quiet: bool,
}

type Outcome<'g> = Result<Position<'g>, Failure<'g>>;

struct Search<'g, 't> {
    grammar: &'g Grammar,
    texts: &'t Texts,
    fuel: u32,
    known: HashMap<(Scope, Position<'g>), Outcome<'g>>,
    /// By address, each part that was tried: the order in which it first failed, or nothing once it has matched.
    tried: BTreeMap<*const Expr, Option<(u32, Dead<'g>)>>,
}

impl Grammar {
    /// The parts that fail wherever the `roots` try them on `texts`, each before those around it.
    /// With each root comes whether it must take all of the text.
    pub(crate) fn dead<'g>(&'g self, roots: &[(RuleId, bool)], texts: &Texts) -> Vec<Dead<'g>> {
        let mut search = Search {
            grammar: self,
            texts,
            fuel: FUEL,
            known: HashMap::new(),
            tried: BTreeMap::new(),
        };
        for &(rule, is_last) in roots {
            let states = match self[rule].has("anywhere") {
                true => States::default().complement(),
                false => texts::start(),
            };
            let scope = Scope { rule, skips: true, is_last, is_quiet: false };
            _ = search.call(rule, &Position::at(states), scope);
        }
        let mut dead: Vec<_> =
            search.tried.into_values().flatten().filter(|_| search.fuel > 0).collect();
        dead.sort_by_key(|(order, _)| *order);
        dead.into_iter().map(|(_, dead)| dead).collect()
    }
}

impl<'g> Position<'g> {
    fn at(states: States) -> Self {
        Self { states, next: CharSet::any(), after_skip: CharSet::any(), run: None }
    }

    fn unknown() -> Self {
        Self::at(States::default().complement())
    }

    fn or(self, other: Option<Self>) -> Self {
        let Some(other) = other else { return self };
        Self {
            states: self.states.union(other.states),
            next: self.next.union(&other.next),
            after_skip: self.after_skip.union(&other.after_skip),
            run: other.run.or(self.run),
        }
    }
}

impl<'g> Search<'g, '_> {
    fn after(&mut self, expr: &'g Expr, at: &Position<'g>, scope: Scope) -> Outcome<'g> {
        self.fuel = self.fuel.saturating_sub(1);
        let fail = |reason| Err(Failure { terminal: Part(expr), rule: scope.rule, reason });
        let inner = Scope { is_last: false, ..scope };
        let after = match expr {
            _ if self.fuel == 0 => return Ok(Position::unknown()),
            Expr::Rule(id) => {
                let mut after = self.call(*id, at, scope)?;
                if let Some(run) = after.run.as_mut().filter(|run| Some(**run) != at.run) {
                    let is_alias = std::ptr::eq(expr, &self.grammar[scope.rule].expr);
                    run.part = Part(expr);
                    run.rule = if is_alias && run.rule == *id { scope.rule } else { run.rule };
                }
                return Ok(after);
            }
            Expr::Seq(items) => {
                let last = items.iter().rposition(|it| !is_end(it)).unwrap_or(0);
                let is_last = scope.is_last || last + 1 < items.len();
                return items.iter().enumerate().try_fold(at.clone(), |at, (index, item)| {
                    self.after(item, &at, Scope { is_last: is_last && index >= last, ..scope })
                });
            }
            Expr::Choice(items) => {
                let outcomes: Vec<_> = items.iter().map(|it| self.part(it, at, scope)).collect();
                let joined =
                    outcomes.iter().flatten().fold(None, |all, it| Some(it.clone().or(all)));
                return joined.map_or_else(|| outcomes[0].clone(), Ok);
            }
            Expr::Push(expr) => return self.after(expr, at, scope),
            Expr::Repeat { expr: round, min, max, .. } => {
                self.repeat(expr, round, (*min, *max), at, inner)?
            }
            _ if is_end(expr) => match self.texts.may_end(at.states) {
                true => {
                    let run = Some(Run { part: Part(expr), rule: scope.rule, takes_all: true });
                    Position {
                        run,
                        next: CharSet::default(),
                        after_skip: CharSet::default(),
                        ..*at
                    }
                }
                false => return fail(Reason::End),
            },
            Expr::Ahead(expr) => {
                self.after(expr, at, Scope { is_quiet: true, ..inner })?;
                at.clone()
            }
            Expr::Not(expr) => self.without(expr, at.clone(), scope.skips),
            Expr::Start if !at.states.meets(texts::start()) => return fail(Reason::NotAtStart),
            Expr::Start => Position { states: texts::start(), ..at.clone() },
            Expr::Skip if !scope.skips => at.clone(),
            Expr::Skip => {
                let skip = self.grammar.skip().unwrap_or(expr);
                let states = self.after(skip, at, Scope { skips: false, ..inner })?.states;
                Position { states, next: at.after_skip.clone(), ..at.clone() }
            }
            Expr::Stack(_) => Position::unknown(),
            _ => match self.terminal(expr, at) {
                Ok(after) => after,
                Err(reason) => return fail(reason),
            },
        };
        if scope.is_last && !self.texts.may_end(after.states) {
            fail(Reason::End)
        } else {
            Ok(after)
        }
    }

    fn terminal(&self, expr: &Expr, at: &Position<'g>) -> Result<Position<'g>, Reason<'g>> {
        expr.classes().iter().try_fold(at.clone(), |at, class| {
            if !class.meets(&at.next) {
                return Err(at
                    .run
                    .filter(|_| !class.is_empty())
                    .map_or(Reason::Barred, Reason::Eaten));
            }
            match self.texts.after(at.states, &class.shared(&at.next)) {
                states if states != States::default() => Ok(Position::at(states)),
                _ if texts::is_in_escape(at.states) && !class.contains('\n') => Err(Reason::Escape),
                _ => Err(Reason::Character),
            }
        })
    }

    /// Tries something that can be dead by itself.
    fn part(&mut self, expr: &'g Expr, at: &Position<'g>, scope: Scope) -> Outcome<'g> {
        let (outcome, order) = (self.after(expr, at, scope), FUEL - self.fuel);
        match &outcome {
            _ if scope.is_quiet => {}
            Ok(_) => _ = self.tried.insert(expr, None),
            Err(failure) => {
                self.tried.entry(expr).or_insert(Some((order, (expr, scope.rule, *failure))));
                self.fuel = self.fuel.saturating_sub(1);
            }
        }
        outcome
    }

    fn call(&mut self, id: RuleId, at: &Position<'g>, outer: Scope) -> Outcome<'g> {
        let rule = &self.grammar[id];
        let scope = Scope { rule: id, skips: rule.skips().unwrap_or(outer.skips), ..outer };
        // One try from anywhere stands for all the calls of a recursive rule.
        let key = match self.grammar.counts_depth(id) {
            true => (Scope { is_last: false, ..scope }, Position::unknown()),
            false => (scope, at.clone()),
        };
        if let Some(outcome) = self.known.get(&key) {
            return outcome.clone();
        }
        self.known.insert(key.clone(), Ok(Position::unknown()));
        let outcome = self.part(&rule.expr, &key.1, key.0);
        self.known.insert(key, outcome.clone());
        outcome
    }

    fn repeat(
        &mut self,
        repeat: &'g Expr,
        round: &'g Expr,
        (min, max): (u32, Option<u32>),
        at: &Position<'g>,
        scope: Scope,
    ) -> Outcome<'g> {
        let (mut at, mut ends) = (at.clone(), None);
        for rounds in 0..max.unwrap_or(u32::MAX) {
            let is_open = rounds >= min.min(EXACT_ROUNDS);
            ends = if is_open { Some(at.clone().or(ends)) } else { ends };
            match self.part(round, &at, scope) {
                Err(failure) if rounds < min && !is_open => return Err(failure),
                Err(_) => return Ok(self.stopped(repeat, round, at.or(ends), scope)),
                Ok(next) if !is_open || max == Some(rounds + 1) => at = next,
                Ok(next) => match next.or(Some(at.clone())) {
                    wider if wider == at => break,
                    wider => at = wider,
                },
            }
        }
        let stopped = ends.map(|ends| self.stopped(repeat, round, ends, scope));
        Ok(match stopped {
            Some(stopped) if max.is_none() => stopped,
            stopped => at.or(stopped),
        })
    }

    fn stopped(
        &self,
        repeat: &'g Expr,
        round: &Expr,
        at: Position<'g>,
        scope: Scope,
    ) -> Position<'g> {
        let after = self.without(round, at.clone(), scope.skips);
        let takes_all = after.after_skip.without(&CharSet::of("\r\n")).is_empty();
        let run = Run { part: Part(repeat), rule: scope.rule, takes_all };
        let is_new = after.next != at.next || after.after_skip != at.after_skip;
        Position { run: if is_new { Some(run) } else { at.run }, ..after }
    }

    /// What more is known where `expr` fails.
    fn without(&self, expr: &Expr, mut at: Position<'g>, skips: bool) -> Position<'g> {
        let grammar = self.grammar;
        let skip = grammar.skip().filter(|_| skips);
        match expr {
            Expr::Seq(items) if skip.is_some() && items.len() == 2 && items[0] == Expr::Skip => {
                at.after_skip = at.after_skip.without(&self.sure(&items[1], skips));
            }
            _ => at.next = at.next.without(&self.sure(expr, skips)),
        }
        if grammar.skip().is_none_or(|skip| !self.first_chars(skip).meets(&at.next)) {
            at.after_skip = at.after_skip.shared(&at.next);
        }
        at
    }

    /// The characters before which `expr` is sure to match.
    fn sure(&self, expr: &Expr, skips: bool) -> CharSet {
        let grammar = self.grammar;
        match expr {
            Expr::Rule(id) if !grammar.counts_calls(*id) => {
                self.sure(&grammar[*id].expr, grammar[*id].skips().unwrap_or(skips))
            }
            Expr::Choice(items) => {
                items.iter().fold(CharSet::default(), |all, it| all.union(&self.sure(it, skips)))
            }
            Expr::Repeat { expr, min: 1, .. } | Expr::Push(expr) => self.sure(expr, skips),
            Expr::Seq(items) => {
                let mut allowed = CharSet::any();
                for (index, item) in items.iter().enumerate() {
                    let barred = match item {
                        Expr::Skip if !skips => continue,
                        Expr::Skip => grammar.skip().unwrap_or(item),
                        Expr::Not(barred) if !grammar.is_nullable(barred) => barred,
                        _ if items[index + 1..].iter().all(|it| grammar.is_infallible(it)) => {
                            return self.sure(item, skips).shared(&allowed);
                        }
                        _ => break,
                    };
                    allowed = allowed.without(&self.first_chars(barred));
                }
                CharSet::default()
            }
            _ => expr.as_class().unwrap_or_default(),
        }
    }

    fn first_chars(&self, expr: &Expr) -> CharSet {
        let bytes = self.grammar.first_bytes(expr).ranges().into_iter();
        let last = |byte: u8| if byte.is_ascii() { char::from(byte) } else { char::MAX };
        CharSet::from_ranges(bytes.map(|(from, to)| (from.min(0x80).into(), last(to))))
    }
}
