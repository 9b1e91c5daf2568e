//! The matches of the rules that have a meaning, or that one reads.

use super::{Cursor, Watch};
use crate::limits::Limit;

#[derive(Debug, Clone, Copy)]
pub struct Mark {
    /// The index of its rule among the marked ones.
    pub rule: u32,
    /// How many of the marks that follow are inside it.
    pub inner: u32,
    pub start: usize,
    pub end: usize,
}

/// Each mark comes before those inside it.
#[derive(Debug, Clone, Default)]
pub struct Marks(pub Vec<Mark>);

impl Watch for Marks {
    #[inline(always)]
    fn noted(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn forget(&mut self, kept: usize) {
        self.0.truncate(kept);
    }
}

impl<'a> Cursor<'a, Marks> {
    /// Where `scan`'s match of the start of `text` ends; else the limit that kept it from matching, if one did.
    #[inline(always)]
    pub fn marking(
        text: &'a str,
        marks: &mut Marks,
        scan: impl FnOnce(&mut Self) -> bool,
    ) -> Result<usize, Option<Limit>> {
        marks.0.clear();
        let mut cursor = Self::new(text, std::mem::take(marks));
        let matches = scan(&mut cursor) && cursor.limit.is_none();
        *marks = cursor.watch;
        if matches { Ok(cursor.pos) } else { Err(cursor.limit) }
    }

    /// Marks a match of `body`. After a mismatch the marks mean nothing: whoever backtracks rewinds them.
    #[inline(always)]
    pub fn marked(&mut self, rule: u32, body: impl FnOnce(&mut Self) -> bool) -> bool {
        let (index, start) = (self.watch.0.len(), self.pos);
        self.watch.0.push(Mark { rule, inner: 0, start, end: start });
        body(self) && {
            let inner = (self.watch.0.len() - index - 1) as u32;
            self.watch.0[index] = Mark { rule, inner, start, end: self.pos };
            true
        }
    }
}
