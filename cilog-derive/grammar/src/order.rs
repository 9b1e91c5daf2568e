//! Finds the alternatives of a record that lose lines. pest never retries a choice that has succeeded.

use std::collections::BTreeSet;

use crate::analysis::is_end;
use crate::overlap::Rivals;
use crate::{Error, Expr, Grammar, RuleId};

/// A sample has at most so many bytes, and is made in at most so many steps.
const SAMPLE_BYTES: usize = 500;
const SAMPLE_STEPS: usize = 5_000;
/// A choice's catch-all is among its last few alternatives.
const LAST_FEW: usize = 8;

impl Grammar {
    /// For each choice that a record of `root` can end in: the alternatives that stop short, and the examples that an earlier one takes.
    pub(crate) fn order_errors(&self, root: RuleId) -> Vec<Error> {
        let (mut errors, mut seen) = (Vec::new(), BTreeSet::from([root]));
        let mut pending = vec![(root, &self[root].expr)];
        while let Some((rule, expr)) = pending.pop() {
            match expr {
                Expr::Rule(id) if seen.insert(*id) && !self[*id].is_common() => {
                    pending.push((*id, &self[*id].expr))
                }
                Expr::Seq(items) => {
                    let last = items.iter().rfind(|item| !is_end(item) && **item != Expr::Skip);
                    pending.extend(last.map(|last| (rule, last)));
                }
                Expr::Choice(alternatives) => {
                    errors.extend(self.short_alternatives(rule, alternatives));
                    errors.extend(self.taken_examples(alternatives));
                    pending.extend(alternatives.iter().map(|alternative| (rule, alternative)));
                }
                _ => {}
            }
        }
        errors
    }

    /// Each error has a line that proves it.
    fn short_alternatives(&self, owner: RuleId, alternatives: &[Expr]) -> Vec<Error> {
        let mut errors = Vec::new();
        for (index, alternative) in
            alternatives.iter().enumerate().filter(|(_, expr)| !self.runs_to_end(expr))
        {
            let longer = self.sample(alternative) + " …";
            let is_cut = self.run(alternative, &longer).end.is_some_and(|end| end < longer.len());
            let mut later = alternatives[index + 1..].iter().rev().take(LAST_FEW);
            if is_cut
                && let Some(robbed) =
                    later.find(|later| self.run(later, &longer).end == Some(longer.len()))
            {
                let (rule, name) = self.name_in(owner, alternative);
                errors.push(Error::at(&self[rule].place, format!(
                    "{name} can stop short of the end of the text, and a line that goes on is then lost, since {} is not tried; end it with `~ EOI`, or with `~ ANY*` if more may follow",
                    self.describe(robbed)
                )));
            }
        }
        errors
    }

    fn taken_examples(&self, alternatives: &[Expr]) -> Vec<Error> {
        let rivals = Rivals::new(
            alternatives.iter().map(|alternative| self.fixed_start(alternative)).collect(),
        );
        let mut errors = Vec::new();
        for (index, alternative) in alternatives.iter().enumerate() {
            let Expr::Rule(rule) = alternative else { continue };
            for example in &self[*rule].examples {
                let earlier = rivals.for_text(&example.text.to_ascii_lowercase(), index);
                let takes = |earlier: &&Expr| self.run(earlier, &example.text).end.is_some();
                if let Some(earlier) = earlier.iter().map(|index| &alternatives[*index]).find(takes)
                {
                    errors.push(Error::at(&example.place, format!(
                        "this example of rule `{}` is taken by {}, which is tried first; put that later, or narrow it",
                        self[*rule].name,
                        self.describe(earlier)
                    )));
                }
            }
        }
        errors
    }

    fn name_in(&self, owner: RuleId, alternative: &Expr) -> (RuleId, String) {
        match alternative {
            Expr::Rule(id) if !self[*id].is_common() => (*id, format!("rule `{}`", self[*id].name)),
            other => (
                owner,
                format!("in rule `{}`, the alternative {}", self[owner].name, self.describe(other)),
            ),
        }
    }

    /// A short text that `expr` is likely to match. It takes no heed of lookaheads.
    pub(crate) fn sample(&self, expr: &Expr) -> String {
        let (mut text, mut pending) = (String::new(), vec![expr]);
        for _ in 0..SAMPLE_STEPS {
            match pending.pop().filter(|_| text.len() < SAMPLE_BYTES) {
                None => break,
                Some(Expr::Literal(literal) | Expr::Insensitive(literal)) => text.push_str(literal),
                Some(Expr::Class(set)) => {
                    text.extend("1xX".chars().find(|c| set.contains(*c)).or(set.chars().next()))
                }
                Some(Expr::Rule(id)) => pending.push(&self[*id].expr),
                Some(Expr::Seq(items)) => pending.extend(items.iter().rev()),
                Some(Expr::Choice(items)) => pending.extend(items.first()),
                Some(Expr::Repeat { expr, min, .. }) => {
                    pending.extend(std::iter::repeat_n(&**expr, SAMPLE_BYTES.min(*min as usize)))
                }
                Some(Expr::Push(expr)) => pending.push(expr),
                Some(_) => {}
            }
        }
        text
    }
}
