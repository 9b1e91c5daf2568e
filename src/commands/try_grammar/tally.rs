//! Runs the grammar on each record, and counts what became of it.

use std::collections::BTreeMap;

use cilog_core::Registry;
use cilog_grammar::{Attempt, Grammar, Kinds, MAX_DEPTH, RuleId, Taken};

use super::groups::{Groups, Key};
use super::near_miss::{NearMiss, NearMisses};
use super::shape::shape;
use super::shown::Excerpt;

pub(super) struct Tally<'g> {
    pub(super) grammar: &'g Grammar,
    pub(super) kinds: Kinds,
    near_misses: NearMisses<'g>,
    /// It masks the lines that are shown.
    registry: &'g Registry,
    /// How many records each alternative took.
    pub(super) counts: BTreeMap<RuleId, usize>,
    pub(super) failed: Groups,
    /// What fell to a catch-all after nearly matching an earlier alternative.
    pub(super) near: Groups,
    /// All else that fell to a catch-all.
    pub(super) caught: Groups,
}

impl<'g> Tally<'g> {
    pub(super) fn new(grammar: &'g Grammar, rule: RuleId, registry: &'g Registry) -> Self {
        let kinds = Kinds::new(grammar, rule);
        let near_misses = NearMisses::new(grammar, &kinds);
        let (counts, failed, near, caught) = Default::default();
        Self { grammar, kinds, near_misses, registry, counts, failed, near, caught }
    }

    pub(super) fn add(&mut self, line: usize, record: &str) {
        let attempt = self.grammar.run_rule(self.kinds.root, record);
        if attempt.end != Some(record.len()) {
            let mut reason = why(&attempt);
            if let Some(rule) = attempt.stopped_in().filter(|_| !attempt.too_deep) {
                let rule = &self.grammar[rule];
                reason += &format!(", in `{}` ({})", rule.name, rule.place);
            }
            if attempt.furthest == record.len() && self.matches_with_line_end(record) {
                reason += "; a record does not include its line end, so end it in `EOI`";
            }
            let key = Key { shape: shape(record, self.registry), reason: Some(reason) };
            return self
                .failed
                .add(key, || Excerpt::around(line, record, attempt.furthest, self.registry));
        }
        let taken = self.kinds.taken(&attempt.pairs, record.len());
        *self.counts.entry(taken.pair.rule).or_default() += 1;
        if self.kinds.is_catch_all(taken.pair.rule) {
            self.add_caught(line, record, &taken);
        }
    }

    fn matches_with_line_end(&self, record: &str) -> bool {
        self.grammar.run_rule(self.kinds.root, &format!("{record}\n")).end == Some(record.len() + 1)
    }

    fn add_caught(&mut self, line: usize, record: &str, Taken { pair, parent }: &Taken) {
        let shape = shape(&record[pair.start..pair.end], self.registry);
        let (before, text) = record.split_at(pair.start);
        let line = line + before.matches('\n').count();
        match parent.and_then(|parent| self.near_misses.find(parent, pair.rule, text)) {
            Some(NearMiss { rule, at, attempt }) => {
                let rule = &self.grammar[rule];
                let reason = format!("`{}` ({}) {}", rule.name, rule.place, why(&attempt));
                let key = Key { shape, reason: Some(reason) };
                self.near.add(key, || Excerpt::around(line, text, at, self.registry));
            }
            None => self
                .caught
                .add(Key { shape, reason: None }, || Excerpt::around(line, text, 0, self.registry)),
        }
    }
}

pub(super) fn why(attempt: &Attempt<'_>) -> String {
    if attempt.too_deep {
        format!("met text that nests deeper than {MAX_DEPTH} levels")
    } else if attempt.is_spent() {
        "backtracked past the limit of work".to_owned()
    } else {
        format!("expected {}", attempt.expected())
    }
}
