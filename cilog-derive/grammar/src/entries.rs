//! The rules that a tool tries on a line of output.

use std::collections::BTreeSet;

use cilog_meaning::entry_bits;

use crate::overlap::Rivals;
use crate::{CLUE_BYTES, CharSet, Error, Expr, Grammar, Mode, Place, Rule, RuleId};

/// One thing that is tried at the start of a text.
#[derive(Debug, Clone)]
pub struct Entry {
    /// What it matches. For a rule that may begin anywhere, that includes what comes before.
    pub expr: Expr,
    /// Its rule, unless it is a nameless alternative.
    pub rule: Option<RuleId>,
    /// The [bit](Grammar::bit) of its clues.
    pub bit: u64,
    /// Where it is written.
    pub place: Place,
}

impl Entry {
    pub(crate) fn of(grammar: &Grammar, rule: RuleId) -> Self {
        let mut expr = Expr::Rule(rule);
        if grammar[rule].has("anywhere") {
            let in_line = Expr::Class(CharSet::any().without(&CharSet::of("\n")));
            let before = Expr::Seq(vec![Expr::Not(Box::new(expr.clone())), in_line]);
            expr = Expr::Seq(vec![before.repeat(0, None), expr]);
        }
        let inside = grammar.taken_by([&Expr::Rule(rule)]);
        let is_meant = |(verb, _): &(&str, u64)| inside.iter().any(|it| grammar[*it].means(verb));
        let asked = entry_bits::BY_VERB.into_iter().find(is_meant).map(|(_, bit)| bit);
        Self {
            expr,
            rule: Some(rule),
            bit: asked.unwrap_or(grammar.bit(rule)),
            place: grammar[rule].place.clone(),
        }
    }

    fn begins_anywhere(&self, grammar: &Grammar) -> bool {
        self.rule.is_some_and(|rule| grammar[rule].has("anywhere"))
    }

    /// Whether it runs on the lines that have its clues.
    pub fn is_searched(&self) -> bool {
        self.bit & entry_bits::SEARCHED != 0
    }

    /// In words for a message.
    pub fn name(&self, grammar: &Grammar) -> String {
        match self.rule {
            Some(rule) => format!("rule `{}`", grammar[rule].name),
            None => format!("the alternative {}", grammar.describe(&self.expr)),
        }
    }
}

impl Rule {
    /// Whether it is a choice and no more, so that each alternative can be an entry.
    fn only_groups(&self) -> bool {
        matches!(self.mode, Mode::Normal | Mode::Silent)
            && matches!(self.expr, Expr::Choice(_))
            && !["means", "as", "tool", "anywhere", "joins"].iter().any(|key| self.has(key))
            && self.examples.is_empty()
    }
}

impl Grammar {
    /// The rule that has a tool's name.
    pub fn tool_rule(&self, name: &str) -> Option<RuleId> {
        self.find(&name.replace(['-', '.'], "_"))
    }

    /// The alternatives of `root`, or without it each rule that has a meaning.
    pub fn entries(&self, root: Option<RuleId>) -> Vec<Entry> {
        let Some(root) = root else {
            let meant = self.rules().filter(|(_, rule)| rule.has("means"));
            return meant.map(|(id, _)| Entry::of(self, id)).collect();
        };
        if !self[root].only_groups() {
            return vec![Entry::of(self, root)];
        }
        let entries = |alternative: &Expr| match alternative {
            Expr::Rule(id) => self.entries(Some(*id)),
            other => vec![Entry { expr: other.clone(), rule: None, ..Entry::of(self, root) }],
        };
        self[root].expr.children().iter().flat_map(entries).collect()
    }

    pub(crate) fn entry_errors(&self, entries: &[Entry]) -> Vec<Error> {
        // Of an entry that may begin anywhere, this is the start of its own rule.
        let start =
            |entry: &Entry| self.fixed_start(&entry.rule.map_or(entry.expr.clone(), Expr::Rule));
        let rivals = Rivals::new(entries.iter().map(start).collect());
        let has_anywhere = entries.iter().any(|entry| entry.begins_anywhere(self));
        let mut errors = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let name = entry.name(self);
            let of_kind = |indexes: Vec<usize>| {
                let earlier = indexes.into_iter().map(|index| &entries[index]);
                earlier.filter(|other| {
                    other.bit == entry.bit || (other.is_searched() && entry.is_searched())
                })
            };
            if entry.is_searched() && !self.clues(&entry.expr).1.is_empty() {
                errors.push(Error::at(&entry.place, clueless(&name)));
            }
            if let Some(hiding) =
                of_kind(rivals.before(index)).find(|other| self.hides(&other.expr, &entry.expr))
            {
                let message = format!(
                    "{} takes all that {name} would match, and is tried first; put it later",
                    hiding.name(self)
                );
                errors.push(Error::at(&entry.place, message));
                continue;
            }
            for example in entry.rule.iter().flat_map(|rule| &self[*rule].examples) {
                let (lines, lower) = (example.lines(), example.text.to_ascii_lowercase());
                let columns = lower.char_indices().take(if has_anywhere { usize::MAX } else { 1 });
                let earlier: BTreeSet<usize> = columns
                    .flat_map(|(column, _)| rivals.for_text(&lower[column..], index))
                    .collect();
                let takes = |other: &&Entry| self.run(&other.expr, &lines).end.is_some();
                if let Some(taker) = of_kind(earlier.into_iter().collect()).find(takes) {
                    let message = format!(
                        "this example of {name} is taken by {}, which is tried first; put that later, or narrow it",
                        taker.name(self)
                    );
                    errors.push(Error::at(&example.place, message));
                }
            }
        }
        errors
    }
}

/// Why an entry of this name cannot be searched for.
pub fn clueless(name: &str) -> String {
    format!(
        "{name} would have to run on every line of output; begin it with a literal, or give its first line one of {CLUE_BYTES} bytes or more, or a colon and a number, before anything that can take a \"\\n\""
    )
}
