//! Compares two alternatives of a choice, a character at a time.

use std::collections::HashMap;

use crate::analysis::is_end;
use crate::{Expr, Grammar};

/// Bounds the work on one pair. Past it, the answer is the one that raises no error.
const FUEL: u32 = 2_000;

/// What is left of an alternative, last item first.
type Rest = Vec<Expr>;

/// A later alternative is compared with at most so many earlier ones.
const MOST_RIVALS: usize = 100;

/// The alternatives of a choice by their [fixed starts](Grammar::fixed_start). In a list of thousands, few are rivals.
pub(crate) struct Rivals {
    starts: Vec<String>,
    by_start: HashMap<String, Vec<usize>>,
}

impl Rivals {
    pub(crate) fn new(starts: Vec<String>) -> Self {
        let mut by_start: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, start) in starts.iter().enumerate() {
            by_start.entry(start.clone()).or_default().push(index);
        }
        Self { starts, by_start }
    }

    /// The earlier alternatives that can match wherever this one does, in order.
    pub(crate) fn before(&self, index: usize) -> Vec<usize> {
        self.for_text(&self.starts[index], index)
    }

    /// Those before `end` that can match at the start of a text in lower case.
    pub(crate) fn for_text(&self, text: &str, end: usize) -> Vec<usize> {
        let mut rivals = Vec::new();
        for length in 0..=text.len().min(FIXED_BYTES) {
            if let Some(indexes) = text.get(..length).and_then(|start| self.by_start.get(start)) {
                rivals.extend(indexes.iter().take_while(|index| **index < end).take(MOST_RIVALS));
            }
        }
        rivals.sort_unstable();
        rivals
    }
}

/// A fixed start is cut after so many bytes.
const FIXED_BYTES: usize = 200;

impl Grammar {
    /// The text that every match of `expr` begins with, in lower case.
    pub(crate) fn fixed_start(&self, expr: &Expr) -> String {
        let (mut start, mut pending) = (String::new(), vec![expr]);
        while let Some(next) = pending.pop().filter(|_| start.len() < FIXED_BYTES) {
            match next {
                Expr::Literal(text) | Expr::Insensitive(text) => {
                    start += &text.to_ascii_lowercase()
                }
                Expr::Rule(id) if !self.counts_calls(*id) => pending.push(&self[*id].expr),
                Expr::Seq(items) => pending.extend(items.iter().rev()),
                _ => break,
            }
        }
        while start.len() > FIXED_BYTES {
            start.pop();
        }
        start
    }

    /// Whether `earlier` is sure to match wherever `later` does.
    pub fn hides(&self, earlier: &Expr, later: &Expr) -> bool {
        self.may_begin_alike(earlier, later)
            && self.covers(vec![earlier.clone()], vec![later.clone()], &mut { FUEL })
    }

    /// Whether some text that `later` matches may begin with a match of `earlier`.
    pub fn may_take_from(&self, earlier: &Expr, later: &Expr) -> bool {
        self.may_begin_alike(earlier, later)
            && self.meets(vec![earlier.clone()], vec![later.clone()], &mut { FUEL })
    }

    fn may_begin_alike(&self, a: &Expr, b: &Expr) -> bool {
        self.is_nullable(a) || self.is_nullable(b) || self.first_bytes(a).meets(self.first_bytes(b))
    }

    fn covers(&self, mut a: Rest, mut b: Rest, fuel: &mut u32) -> bool {
        while spend(fuel) {
            if self.are_infallible(&a.iter().rev().collect::<Vec<_>>()) {
                return true;
            }
            if a.last() == b.last() {
                a.pop();
                b.pop();
            } else if !self.open(&mut a) && !self.open(&mut b) {
                match (a.pop(), b.pop()) {
                    (Some(Expr::Class(x)), Some(Expr::Class(y))) if y.is_within(&x) => {}
                    (Some(x), Some(y)) if is_end(&x) && is_end(&y) => {}
                    // Only the first alternative is sure to be tried.
                    (Some(Expr::Choice(options)), Some(y)) => {
                        let tried = if a.is_empty() { &options[..] } else { &options[..1] };
                        return tried.iter().any(|x| self.covers(with(&a, x), with(&b, &y), fuel));
                    }
                    (Some(x), Some(Expr::Choice(options))) => {
                        return options
                            .iter()
                            .all(|y| self.covers(with(&a, &x), with(&b, y), fuel));
                    }
                    _ => return false,
                }
            }
        }
        false
    }

    fn meets(&self, mut a: Rest, mut b: Rest, fuel: &mut u32) -> bool {
        while spend(fuel) {
            if !self.open(&mut a) && !self.open(&mut b) {
                match (a.pop(), b.pop()) {
                    (Some(Expr::Class(x)), Some(Expr::Class(y))) if x.meets(&y) => {}
                    (Some(Expr::Class(_)), Some(Expr::Class(_))) => return false,
                    (Some(Expr::Class(_)), Some(y)) if is_end(&y) => return false,
                    (Some(Expr::Choice(options)), Some(y)) => {
                        return options.iter().any(|x| self.meets(with(&a, x), with(&b, &y), fuel));
                    }
                    (Some(x), Some(Expr::Choice(options))) => {
                        return options.iter().any(|y| self.meets(with(&a, &x), with(&b, y), fuel));
                    }
                    _ => return true,
                }
            }
        }
        false
    }

    /// Replaces the next item by its parts, if it has any.
    fn open(&self, rest: &mut Rest) -> bool {
        let parts: Vec<Expr> = match rest.last() {
            Some(Expr::Rule(id)) => vec![self.simplified(*id).clone()],
            Some(Expr::Seq(items)) => items.clone(),
            Some(text @ (Expr::Literal(_) | Expr::Insensitive(_))) => {
                text.classes().into_iter().map(Expr::Class).collect()
            }
            Some(Expr::Repeat { max: Some(0), .. }) => Vec::new(),
            Some(Expr::Repeat { expr, min: min @ 1.., max, .. }) => {
                vec![(**expr).clone(), (**expr).clone().repeat(min - 1, max.map(|max| max - 1))]
            }
            _ => return false,
        };
        rest.pop();
        rest.extend(parts.into_iter().rev());
        true
    }
}

fn with(rest: &Rest, next: &Expr) -> Rest {
    rest.iter().chain([next]).cloned().collect()
}

fn spend(fuel: &mut u32) -> bool {
    *fuel = fuel.saturating_sub(1);
    *fuel > 0
}
