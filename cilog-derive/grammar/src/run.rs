//! Interprets a grammar, for examples at compile time and for `cilog try`.

use std::ops::Range;

use crate::{Expr, Grammar, MAX_DEPTH, RuleId, Stack};

/// How many expressions may be tried on a text, and how many more for each of its bytes.
const STEPS: (u64, u64) = (1 << 20, 1 << 9);

/// A rule's match, as pest would report it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pair {
    /// The rule.
    pub rule: RuleId,
    /// The offset of its first byte.
    pub start: usize,
    /// The offset after its last byte.
    pub end: usize,
}

/// How an expression fared on a text.
#[derive(Debug)]
pub struct Attempt<'g> {
    grammar: &'g Grammar,
    /// Where the match ends, if there is one.
    pub end: Option<usize>,
    /// The pairs of the match, each before those inside it.
    pub pairs: Vec<Pair>,
    /// The furthest offset at which something failed to match.
    pub furthest: usize,
    /// Whether the text nests past [`MAX_DEPTH`].
    pub too_deep: bool,
    /// How many more expressions may be tried.
    steps: u64,
    /// What failed there, with the rule that it stands in.
    missed: Vec<(&'g Expr, Option<RuleId>)>,
    /// Whether it has tried `PEEK` or `POP` on an empty stack, where pest panics.
    pub has_read_empty_stack: bool,
    /// Each text that was pushed, and the index of the one below it.
    pushed: Vec<(Range<usize>, Option<usize>)>,
    top: Option<usize>,
    /// The expressions that are a part of the match, if they are asked for.
    parts: Option<Vec<&'g Expr>>,
}

impl Attempt<'_> {
    /// What would have matched at [`Self::furthest`], in words.
    pub fn expected(&self) -> String {
        let mut words: Vec<String> = Vec::new();
        for (expr, _) in &self.missed {
            let word = self.grammar.describe(expr);
            if !words.contains(&word) {
                words.push(word);
            }
        }
        if words.is_empty() { self.grammar.describe(&Expr::End) } else { crate::or_list(&words) }
    }

    /// Whether it was stopped for taking too many steps.
    pub fn is_spent(&self) -> bool {
        self.steps == 0
    }

    /// The rule that was the first to fail at [`Self::furthest`].
    pub fn stopped_in(&self) -> Option<RuleId> {
        self.missed.first().and_then(|(_, rule)| *rule)
    }
}

/// What a rule inherits from its caller.
#[derive(Clone, Copy)]
struct Scope {
    rule: Option<RuleId>,
    skips: bool,
    hides_pairs: bool,
    /// Failures in a lookahead, or in skipped whitespace, are not what the text lacks.
    quiet: bool,
    depth: u32,
}

impl Grammar {
    /// Runs `expr` on the start of `text`.
    pub fn run<'g>(&'g self, expr: &'g Expr, text: &str) -> Attempt<'g> {
        self.attempt(text, |attempt, scope| attempt.expr(expr, text, 0, scope))
    }

    /// Runs `rule` on the start of `text`. If it stops short of the end, that counts as a failure there.
    pub fn run_rule(&self, rule: RuleId, text: &str) -> Attempt<'_> {
        self.attempt(text, |attempt, scope| {
            let end = attempt.rule(rule, text, 0, scope)?;
            attempt.expr(&Expr::End, text, end, Scope { rule: Some(rule), ..scope });
            Some(end)
        })
    }

    /// Whether `rule` gets to a verdict on `text` within so many steps. Backtracking can take exponential time.
    pub fn ends_within(&self, rule: RuleId, text: &str, steps: u64) -> bool {
        let attempt = self.attempt(text, |attempt, scope| {
            attempt.steps = steps;
            attempt.rule(rule, text, 0, scope)
        });
        !attempt.is_spent()
    }

    /// Where the match of `rule` ends, and every expression of the grammar that is a part of it.
    pub fn parts_of_match(&self, rule: RuleId, text: &str) -> Option<(usize, Vec<&Expr>)> {
        let attempt = self.attempt(text, |attempt, scope| {
            attempt.parts = Some(Vec::new());
            attempt.rule(rule, text, 0, scope)
        });
        attempt.end.zip(attempt.parts)
    }

    fn attempt<'g>(
        &'g self,
        text: &str,
        run: impl FnOnce(&mut Attempt<'g>, Scope) -> Option<usize>,
    ) -> Attempt<'g> {
        let (pairs, missed) = (Vec::new(), Vec::new());
        let mut attempt = Attempt {
            grammar: self,
            end: None,
            pairs,
            furthest: 0,
            steps: STEPS.0 + STEPS.1 * text.len() as u64,
            too_deep: false,
            missed,
            has_read_empty_stack: false,
            pushed: Vec::new(),
            top: None,
            parts: None,
        };
        let scope = Scope { rule: None, skips: true, hides_pairs: false, quiet: false, depth: 0 };
        attempt.end = run(&mut attempt, scope).filter(|_| !attempt.too_deep && !attempt.is_spent());
        attempt
    }
}

impl<'g> Attempt<'g> {
    fn expr(&mut self, expr: &'g Expr, text: &str, at: usize, scope: Scope) -> Option<usize> {
        self.steps = self.steps.checked_sub(1)?;
        let (pairs, pushed, top) = (self.pairs.len(), self.pushed.len(), self.top);
        let parts = self.parts.as_ref().map_or(0, Vec::len);
        if let Some(parts) = &mut self.parts {
            parts.push(expr);
        }
        let end = match expr {
            Expr::Rule(id) => self.rule(*id, text, at, scope),
            Expr::Skip => match self.grammar.skip().filter(|_| scope.skips) {
                Some(skip) => self.expr(skip, text, at, Scope { quiet: true, ..scope }),
                None => Some(at),
            },
            Expr::Seq(items) => {
                items.iter().try_fold(at, |at, item| self.expr(item, text, at, scope))
            }
            Expr::Choice(items) => items.iter().find_map(|item| self.expr(item, text, at, scope)),
            Expr::Repeat { expr, min, max, .. } => {
                let (mut end, mut rounds) = (at, 0);
                while Some(rounds) != *max
                    && let Some(next) = self.expr(expr, text, end, scope)
                {
                    (end, rounds) = (next, rounds.saturating_add(1));
                }
                (rounds >= *min).then_some(end)
            }
            Expr::Push(expr) => self.expr(expr, text, at, scope).inspect(|end| {
                self.pushed.push((at..*end, self.top));
                self.top = Some(self.pushed.len() - 1);
            }),
            _ => self.terminal(expr, text, at, scope),
        };
        if end.is_none() || matches!(expr, Expr::Ahead(_) | Expr::Not(_)) {
            self.pairs.truncate(pairs);
            self.pushed.truncate(pushed);
            self.top = top;
            if let Some(taken) = &mut self.parts {
                taken.truncate(parts);
            }
        }
        end
    }

    /// How much of the text from `at` on this use of the stack takes.
    fn stack(&mut self, stack: Stack, text: &str, at: usize) -> Option<usize> {
        let from_top = std::iter::successors(self.top, |index| self.pushed[*index].1);
        let wanted: Vec<_> = match stack {
            Stack::Drop => Vec::new(),
            Stack::Peek | Stack::Pop => {
                self.has_read_empty_stack |= self.top.is_none();
                vec![self.top?]
            }
            Stack::PeekAll | Stack::PopAll => from_top.collect(),
            Stack::Slice(start, end) => {
                let mut all: Vec<_> = from_top.collect();
                self.steps = self.steps.saturating_sub(all.len() as u64);
                all.reverse();
                let len = all.len() as i64;
                let index = |it: i64| {
                    Some(if it < 0 { len + it } else { it }).filter(|it| (0..=len).contains(it))
                };
                let range = index(start.into())?..index(end.map_or(len, i64::from))?;
                range.map(|index| all[index as usize]).collect()
            }
        };
        self.steps = self.steps.saturating_sub(wanted.len() as u64);
        let mut texts = wanted.iter().map(|index| &text[self.pushed[*index].0.clone()]);
        let rest = texts.try_fold(&text[at..], |rest, wanted| rest.strip_prefix(wanted))?;
        match stack {
            Stack::Pop | Stack::Drop => self.top = self.pushed[self.top?].1,
            Stack::PopAll => self.top = None,
            _ => {}
        }
        Some(text.len() - rest.len() - at)
    }

    fn terminal(&mut self, expr: &'g Expr, text: &str, at: usize, scope: Scope) -> Option<usize> {
        let rest = &text[at..];
        let quiet = Scope { quiet: true, ..scope };
        let taken = match expr {
            Expr::Literal(literal) => rest.starts_with(literal).then_some(literal.len()),
            Expr::Insensitive(literal) => rest
                .get(..literal.len())
                .filter(|it| it.eq_ignore_ascii_case(literal))
                .map(str::len),
            Expr::Class(set) => {
                rest.chars().next().filter(|c| set.contains(*c)).map(char::len_utf8)
            }
            Expr::Ahead(inner) => self.expr(inner, text, at, quiet).map(|_| 0),
            Expr::Not(inner) => self.expr(inner, text, at, quiet).is_none().then_some(0),
            Expr::Stack(stack) => self.stack(*stack, text, at),
            Expr::Start => (at == 0).then_some(0),
            _ => rest.is_empty().then_some(0),
        };
        if taken.is_none() && !scope.quiet && at >= self.furthest {
            if at > std::mem::replace(&mut self.furthest, at) {
                self.missed.clear();
            }
            if !self.missed.iter().rev().take(64).any(|(known, _)| std::ptr::eq(*known, expr)) {
                self.missed.push((expr, scope.rule));
            }
        }
        taken.map(|taken| at + taken)
    }

    fn rule(&mut self, id: RuleId, text: &str, start: usize, outer: Scope) -> Option<usize> {
        let rule = &self.grammar[id];
        let depth = outer.depth + u32::from(self.grammar.counts_depth(id));
        self.too_deep |= depth > MAX_DEPTH;
        if self.too_deep {
            return None;
        }
        let index = self.pairs.len();
        let makes_pair = rule.makes_pair(outer.hides_pairs);
        if makes_pair {
            self.pairs.push(Pair { rule: id, start, end: start });
        }
        let skips = rule.skips().unwrap_or(outer.skips);
        let hides_pairs = rule.hides_pairs(outer.hides_pairs);
        let scope = Scope { rule: Some(id), skips, hides_pairs, depth, quiet: outer.quiet };
        let end = self.expr(&rule.expr, text, start, scope);
        match end {
            Some(end) if makes_pair => self.pairs[index].end = end,
            Some(_) => {}
            None => self.pairs.truncate(index),
        }
        end
    }
}
