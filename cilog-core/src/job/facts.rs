//! What a log says about its job.

use std::collections::BTreeMap;

use crate::limits::FACT_ITEMS;
use crate::model::Fact;

#[derive(Debug, Clone, Default)]
pub(super) struct Facts(BTreeMap<&'static str, Fact>);

impl Facts {
    pub(super) fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub(super) fn text(&self, key: &str) -> Option<&str> {
        if let Fact::Text(text) = self.0.get(key)? { Some(text) } else { None }
    }

    pub(super) fn set(&mut self, key: &'static str, value: String) {
        self.0.insert(key, Fact::Text(value));
    }

    /// False if the list is full.
    pub(super) fn add(&mut self, key: &'static str, item: String) -> bool {
        match self.0.entry(key).or_insert(Fact::List(Vec::new())) {
            Fact::List(items) => add_once(items, item),
            Fact::Text(_) => true,
        }
    }

    pub(super) fn finish(self) -> BTreeMap<String, Fact> {
        self.0.into_iter().map(|(key, fact)| (key.to_owned(), fact)).collect()
    }
}

/// False if the list is full.
pub(super) fn add_once(items: &mut Vec<String>, item: String) -> bool {
    let has_room = items.len() < FACT_ITEMS;
    if has_room && !items.contains(&item) {
        items.push(item);
    }
    has_room
}
