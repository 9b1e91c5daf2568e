//! The steps that a compiled grammar is made of.
//!
//! Each says whether it matched. After a mismatch `pos` means nothing: whoever backtracks resets it.

use super::bytes::{
    Bytes, begins_like, begins_within, count_until, count_until_like, share_a_bit,
    share_a_bit_to_end,
};
use super::stack::Stack;
use super::watch::{Expected, Watch};
use crate::limits::{self, Limit};

#[derive(Debug)]
pub struct Cursor<'a, W> {
    pub(super) text: &'a str,
    pub pos: usize,
    /// Where the innermost variant of the record matched last begins and ends.
    pub kind: (usize, usize),
    /// Whether `~` skips whitespace here.
    pub skips: bool,
    depth: u32,
    /// How much more work the parts of a grammar that can backtrack may do.
    fuel: usize,
    /// The limit that the text has passed. The whole parse then fails, since backtracking would hide why.
    pub(crate) limit: Option<Limit>,
    pub(crate) watch: W,
    pub(super) stack: Option<Box<Stack>>,
}

impl<'a> Cursor<'a, ()> {
    /// The length of the start of `text` that `rule` matches.
    #[inline(always)]
    pub fn prefix(text: &'a str, rule: impl FnOnce(&mut Self) -> bool) -> Option<usize> {
        let mut cursor = Self::new(text, ());
        (rule(&mut cursor) && cursor.limit.is_none()).then_some(cursor.pos)
    }
}

impl<'a, W: Watch> Cursor<'a, W> {
    #[inline(always)]
    pub(crate) fn new(text: &'a str, watch: W) -> Self {
        let fuel = text.len().saturating_mul(limits::WORK_A_BYTE).saturating_add(limits::WORK);
        Self {
            text,
            pos: 0,
            kind: (0, 0),
            skips: true,
            depth: 0,
            fuel,
            limit: None,
            watch,
            stack: None,
        }
    }

    /// Always `Some`. A branch that is never taken costs less than an empty slice in its place.
    #[inline(always)]
    fn ahead(&self) -> Option<&'a [u8]> {
        self.text.as_bytes().get(self.pos..)
    }

    #[inline(always)]
    fn miss(&mut self, expected: Expected) -> bool {
        if W::IS_ON
            && let Some(notes) = self.watch.notes()
        {
            notes.miss(self.pos, expected);
        }
        false
    }

    #[inline(always)]
    fn advance(&mut self, bytes: usize) -> bool {
        self.pos += bytes;
        true
    }

    /// Fails, for the reason given.
    #[inline(always)]
    pub fn expected(&mut self, words: &'static str) -> bool {
        self.miss(Expected::Words(words))
    }

    /// The next byte, for a choice to dispatch on.
    #[inline(always)]
    pub fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.pos).copied()
    }

    /// Whether the next bytes have a bit in common in their tables, and so may begin an alternative.
    #[inline(always)]
    pub fn sieve<const N: usize, const M: usize>(&self, tables: &[&[u8; M]; N]) -> bool {
        W::IS_ON
            || self.ahead().is_none_or(|ahead| match ahead.first_chunk() {
                Some(next) => share_a_bit(next, tables),
                None => share_a_bit_to_end(ahead, tables),
            })
    }

    /// Runs `work` in a function of its own, on copies. Were it lent the cursor and the record's
    /// place, the caller could keep neither in registers, even on the lines that never come here.
    /// The copy has no stack.
    #[inline(always)]
    pub fn apart<R>(&mut self, work: impl FnOnce(&mut Self) -> Option<R>) -> Option<R> {
        #[inline(never)]
        fn call<C, R>(cursor: &mut C, work: impl FnOnce(&mut C) -> Option<R>) -> Option<R> {
            work(cursor)
        }
        let mut after = Self { watch: std::mem::take(&mut self.watch), stack: None, ..*self };
        let found = call(&mut after, work);
        (self.pos, self.kind, self.fuel, self.limit, self.watch) =
            (after.pos, after.kind, after.fuel, after.limit, after.watch);
        found
    }

    #[inline(always)]
    pub fn literal(&mut self, text: &'static str) -> bool {
        if self.ahead().is_some_and(|ahead| ahead.starts_with(text.as_bytes())) {
            self.advance(text.len())
        } else {
            self.miss(Expected::Literal(text))
        }
    }

    #[inline(always)]
    pub fn insensitive(&mut self, text: &'static str) -> bool {
        if self.ahead().is_some_and(|ahead| begins_like(ahead, text.as_bytes())) {
            self.advance(text.len())
        } else {
            self.miss(Expected::Literal(text))
        }
    }

    /// `N` ASCII characters, each within its own range.
    #[inline(always)]
    pub fn fixed<const N: usize>(&mut self, from: &[u8; N], to: &[u8; N]) -> bool {
        if W::IS_ON {
            return from.iter().zip(to).all(|(&from, &to)| match self.peek() {
                Some(byte) if (from, to).has(byte) => self.advance(1),
                _ => self.miss(Expected::Range(from, to)),
            });
        }
        self.ahead().is_some_and(|ahead| begins_within(ahead, from, to)) && self.advance(N)
    }

    /// One character of a set that has all beyond ASCII, or none.
    #[inline(always)]
    pub fn one(&mut self, set: impl Bytes, words: &'static str) -> bool {
        match self.peek() {
            Some(byte @ ..0x80) if set.has(byte) => self.advance(1),
            Some(byte) if set.has(byte) => self.advance(byte.leading_ones() as usize),
            _ => self.expected(words),
        }
    }

    /// One character of any set, given as sorted ranges.
    #[inline]
    pub fn one_of(&mut self, ranges: &[(u32, u32)], words: &'static str) -> bool {
        let is_member = |c: &char| {
            let index = ranges.partition_point(|(_, to)| *to < u32::from(*c));
            ranges.get(index).is_some_and(|(from, _)| *from <= u32::from(*c))
        };
        match self.text.get(self.pos..).and_then(|rest| rest.chars().next()).filter(is_member) {
            Some(c) => self.advance(c.len_utf8()),
            None => self.expected(words),
        }
    }

    /// Any number of bytes of a set that has all beyond ASCII, or none.
    #[inline(always)]
    pub fn run(&mut self, set: impl Bytes) -> bool {
        self.ahead().is_some_and(|ahead| self.advance(set.count(ahead)))
    }

    /// Any number of ASCII bytes of a set, as long as the [sieve](Self::sieve) lets nothing through.
    #[inline]
    pub fn run_sieved<const N: usize, const M: usize>(
        &mut self,
        set: impl Bytes,
        tables: &[&[u8; M]; N],
    ) -> bool {
        let ahead = self.ahead().filter(|_| !W::IS_ON).unwrap_or_default();
        let is_step = |next: &&[u8]| {
            set.has(next[0]) & next.first_chunk().is_some_and(|next| !share_a_bit(next, tables))
        };
        self.advance(ahead.windows(N).take_while(is_step).count())
    }

    /// Everything before the first of a few ASCII bytes.
    #[inline(always)]
    pub fn until<const N: usize>(&mut self, stops: &[u8; N]) -> bool {
        self.ahead().is_some_and(|ahead| self.advance(count_until(stops, ahead)))
    }

    /// Everything before the first place where `word` may begin.
    #[inline(always)]
    pub fn until_like(&mut self, word: &str) -> bool {
        self.ahead().is_some_and(|ahead| self.advance(count_until_like(word.as_bytes(), ahead)))
    }

    #[inline(always)]
    pub fn rest(&mut self) -> bool {
        self.pos = self.text.len();
        true
    }

    #[inline(always)]
    pub fn at_start(&mut self) -> bool {
        self.pos == 0 || self.expected("the start of the text")
    }

    #[inline(always)]
    pub fn at_end(&mut self) -> bool {
        self.pos == self.text.len() || self.expected("the end of the text")
    }

    /// Starts a lookahead.
    #[inline(always)]
    pub fn look(&mut self) -> usize {
        if W::IS_ON
            && let Some(notes) = self.watch.notes()
        {
            notes.quiet += 1;
        }
        self.pos
    }

    /// Ends a lookahead, and goes on at `pos`.
    #[inline(always)]
    pub fn resume(&mut self, pos: usize) {
        if W::IS_ON
            && let Some(notes) = self.watch.notes()
        {
            notes.quiet -= 1;
        }
        self.pos = pos;
    }

    /// Goes one level deeper.
    #[inline]
    pub fn enter(&mut self) -> bool {
        self.depth += 1;
        if self.depth > limits::DEPTH {
            self.limit = Some(Limit::Depth);
        }
        self.spend(1);
        self.limit.is_none()
    }

    /// Runs a repeat that may come over the same text again, and counts the bytes that it reads.
    #[inline(always)]
    pub fn metered(&mut self, repeat: impl FnOnce(&mut Self) -> bool) -> bool {
        let start = self.pos;
        let matches = self.limit.is_none() && repeat(self);
        self.spend(self.pos.saturating_sub(start));
        matches
    }

    #[inline(always)]
    pub(super) fn spend(&mut self, work: usize) {
        match self.fuel.checked_sub(work) {
            Some(fuel) => self.fuel = fuel,
            None => self.limit = self.limit.or(Some(Limit::Work)),
        }
    }

    #[inline]
    pub fn leave(&mut self) {
        self.depth -= 1;
    }

    /// A place to backtrack to, across captures.
    #[inline(always)]
    pub fn mark(&mut self) -> (usize, usize) {
        (self.pos, self.watch.noted())
    }

    #[inline(always)]
    pub fn rewind(&mut self, (pos, captures): (usize, usize)) {
        self.pos = pos;
        self.watch.forget(captures);
    }

    /// Notes that a field or variant took `rule`, from `start` to here.
    #[inline(always)]
    pub fn captured(&mut self, rule: &'static str, start: usize) -> bool {
        if W::IS_ON
            && let Some(notes) = self.watch.notes()
        {
            notes.captures.push((rule, start, self.pos));
        }
        true
    }

    #[inline(always)]
    pub(crate) fn scanned(&mut self, scan: impl FnOnce(&mut Self) -> bool) -> Option<&'a str> {
        let start = self.pos;
        if scan(self) { self.text.get(start..self.pos) } else { None }
    }

    /// Notes a value, from `start` to here, that did not convert.
    #[inline(always)]
    pub(crate) fn converted<T>(
        &mut self,
        rule: &'static str,
        start: usize,
        value: Option<T>,
    ) -> Option<T> {
        if W::IS_ON
            && value.is_none()
            && let Some(notes) = self.watch.notes()
        {
            notes.reject((rule, start, self.pos));
        }
        value
    }
}
