//! The cursor's steps that make values.

#![allow(missing_docs)]

use super::{Acc, Converted, Value};
use crate::runtime::{Cursor, Watch};

impl<'a> Cursor<'a, ()> {
    /// All of `text` as a record.
    #[inline(always)]
    pub fn parse<R: Value<'a>>(text: &'a str) -> Option<R> {
        Self::new(text, ()).whole_record()
    }
}

impl<'a, W: Watch> Cursor<'a, W> {
    /// Matches `rule`, which `scan` recognises, for a field with `#[cilog(with = ..)]`.
    #[inline]
    pub fn take_with<T, R: Converted<T>>(
        &mut self,
        into: &mut impl Acc<T>,
        rule: &'static str,
        scan: impl FnOnce(&mut Self) -> bool,
        with: impl FnOnce(&'a str) -> R,
    ) -> bool {
        let start = self.pos;
        let Some(text) = self.scanned(scan) else { return false };
        self.converted(rule, start, with(text).value()).is_some_and(|value| into.keep(value))
    }

    /// Matches the start of the text as a record. Of an enum's alternatives, only those of `rules` are tried.
    #[inline(always)]
    pub(crate) fn record<R: Value<'a>>(&mut self, rules: u64) -> Option<R> {
        R::match_among(self, rules).filter(|_| self.limit.is_none())
    }

    /// Matches all of the text as a record.
    #[inline(always)]
    pub(crate) fn whole_record<R: Value<'a>>(&mut self) -> Option<R> {
        let record = R::match_at(self, "", |_| false)?;
        if self.limit.is_none() && self.at_end() {
            return Some(record);
        }
        discard((record, self.pos));
        None
    }
}

/// Drops a copy, which the pair forces. A record that may be dropped in place cannot be built in registers.
#[cold]
#[inline(never)]
fn discard<R>(_: (R, usize)) {}
