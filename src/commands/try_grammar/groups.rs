//! Counts records by their shape, in bounded memory.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::shown::Excerpt;

const MOST_GROUPS: usize = 20_000;

/// What the records of a group share.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub(super) shape: String,
    /// Why they stopped where the example does.
    pub(super) reason: Option<String>,
}

pub(super) struct Group {
    pub(super) count: usize,
    pub(super) example: Excerpt,
    /// What the example holds.
    pub(super) details: Option<String>,
}

impl Group {
    fn rank(&self) -> (Reverse<usize>, usize) {
        (Reverse(self.count), self.example.line)
    }
}

#[derive(Default)]
pub(super) struct Groups {
    groups: HashMap<Key, Group>,
    /// The records of all groups, also of forgotten ones.
    pub(super) total: usize,
    /// Whether rare groups were forgotten, so that a count may be too low.
    pub(super) is_pruned: bool,
}

impl Groups {
    pub(super) fn add(&mut self, key: Key, example: impl FnOnce() -> Excerpt) {
        self.add_with(key, None, example);
    }

    pub(super) fn add_with(
        &mut self,
        key: Key,
        details: Option<String>,
        example: impl FnOnce() -> Excerpt,
    ) {
        self.total += 1;
        self.groups
            .entry(key)
            .or_insert_with(|| Group { count: 0, example: example(), details })
            .count += 1;
        if self.groups.len() > MOST_GROUPS {
            let first_dropped = self.ranked()[MOST_GROUPS / 2].1.rank();
            self.groups.retain(|_, group| group.rank() < first_dropped);
            self.is_pruned = true;
        }
    }

    /// Most frequent first, and then in the log's order.
    pub(super) fn ranked(&self) -> Vec<(&Key, &Group)> {
        let mut ranked: Vec<_> = self.groups.iter().collect();
        ranked.sort_unstable_by_key(|(_, group)| group.rank());
        ranked
    }
}
