//! Keeps two tests apart whose ids differ only in a secret.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::Secrets;

/// Numbers the tests of one job that have the same masked id: `logs_in[token=***]`, `logs_in[token=***] #2`.
///
/// A hash of the secret would tell them apart too, but would let a reader test guesses at it.
#[derive(Debug, Clone, Default)]
pub(crate) struct TestIds {
    /// Each test's number, by the hash of its real id. Only tests with a secret are here.
    numbers: HashMap<u64, u32, FixedState>,
    /// How many tests have each masked id, by its hash.
    counts: HashMap<u64, u32, FixedState>,
}

impl TestIds {
    pub(crate) fn mask(&mut self, id: &mut String, secrets: &Secrets) {
        let Cow::Owned(mut masked) = secrets.mask(id) else { return };
        let hasher = FixedState::default();
        let number = *self.numbers.entry(hasher.hash_one(&*id)).or_insert_with(|| {
            let count = self.counts.entry(hasher.hash_one(&masked)).or_default();
            *count += 1;
            *count
        });
        if number > 1 {
            masked += &format!(" #{number}");
        }
        *id = masked;
    }
}
