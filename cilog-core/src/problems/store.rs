//! Holds a job's problems in bounded memory, and finds the one that a new occurrence repeats.

use std::collections::{BTreeMap, HashMap, VecDeque};

use foldhash::fast::FixedState;

use super::found::Found;
use crate::event::Source;
use crate::limits::{Limit, Overflows, PROBLEMS, REPEATS};
use crate::model::Weight;

/// Past [`PROBLEMS`], this many of each step and weight are still kept, since one of them may be the cause.
const UNLISTED_IN_GROUP: usize = 40;
/// The number of such groups that are kept, from the latest steps. Warnings go first.
const UNLISTED_GROUPS: usize = 100;

#[derive(Debug, Clone, Default)]
pub(super) struct Store {
    /// The first [`PROBLEMS`], in order.
    listed: Vec<Found>,
    /// Their indexes, by step and identity.
    by_identity: HashMap<(u32, u64), usize, FixedState>,
    /// Warnings, and the problems past the limit, by step and weight.
    unlisted: BTreeMap<(u32, Weight), VecDeque<Found>>,
    pub(super) overflows: Overflows,
}

impl Store {
    pub(super) fn all(&self) -> impl Iterator<Item = &Found> {
        self.listed.iter().chain(self.unlisted.values().flatten())
    }

    /// Those of this step and of later ones.
    pub(super) fn since(&mut self, step: u32) -> impl Iterator<Item = &mut Found> {
        let listed = self.listed.iter_mut().rev().take_while(move |found| found.step >= step);
        listed
            .chain(self.unlisted.range_mut((step, Weight::Decisive)..).flat_map(|(_, group)| group))
    }

    pub(super) fn find(&mut self, step: u32, weight: Weight, identity: u64) -> Option<&mut Found> {
        match self.by_identity.get(&(step, identity)) {
            Some(index) => Some(&mut self.listed[*index]),
            None => self
                .unlisted
                .get_mut(&(step, weight))?
                .iter_mut()
                .find(|found| found.identity == identity),
        }
    }

    /// `other_identity` is one under which a listed problem can be found too.
    pub(super) fn add(&mut self, found: Found, other_identity: u64) {
        if found.weight() != Weight::Warning {
            if self.listed.len() < PROBLEMS {
                self.by_identity.insert((found.step, found.identity), self.listed.len());
                self.by_identity.entry((found.step, other_identity)).or_insert(self.listed.len());
                self.listed.push(found);
                return;
            }
            self.overflows.add(Limit::Problems, found.line, 1);
        }
        if self.unlisted.len() > UNLISTED_GROUPS {
            let oldest_warnings =
                self.unlisted.keys().find(|(_, weight)| *weight == Weight::Warning);
            if let Some(key) = oldest_warnings.or(self.unlisted.keys().next()).copied() {
                self.unlisted.remove(&key);
            }
        }
        let group = self.unlisted.entry((found.step, found.weight())).or_default();
        if group.len() == UNLISTED_IN_GROUP {
            // The ranking wants the first errors that decide a step, and the last of all others.
            if found.weight() <= Weight::Recap && found.source != Source::Reason {
                return;
            }
            group.pop_front();
        }
        group.push_back(found);
    }

    pub(super) fn take_last_warning_of(&mut self, test: &str, step: u32) -> Option<Found> {
        let warnings = self.unlisted.get_mut(&(step, Weight::Warning))?;
        warnings.remove(warnings.iter().rposition(|warning| warning.test() == Some(test))?)
    }

    /// After this, nothing can be added.
    pub(super) fn forget_until(&mut self, line: usize) {
        self.listed.retain(|found| found.latest_start > line);
        for group in self.unlisted.values_mut() {
            group.retain(|found| found.latest_start > line);
        }
    }

    /// The listed problems in order. One that several steps have is listed once, with the later ones as its repeats.
    pub(super) fn into_list(mut self) -> Vec<Found> {
        let mut list: Vec<Found> = Vec::new();
        let mut indexes = HashMap::with_hasher(FixedState::default());
        self.listed.sort_by_key(|found| found.line);
        for found in self.listed {
            let index = *indexes.entry(found.identity).or_insert(list.len());
            match list.get_mut(index) {
                Some(first) => {
                    first.repeats.push(found.line);
                    first.repeats.extend(&found.repeats);
                    first.repeats.truncate(REPEATS);
                }
                None => list.push(found),
            }
        }
        list
    }
}
