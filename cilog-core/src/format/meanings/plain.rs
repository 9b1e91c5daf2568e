//! A shortcut for the commonest record: one that is only output, like the record before it.
//!
//! What the meanings do depends on which rules have matched and on which flags hold, and not on the text. So where those
//! are as they were for the last plain record, the same rule is the output, and no condition needs to be tested again.

use super::values::RecordCaptures;
use crate::matches::Match;

/// What the meanings of the current record have done so far.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Effects {
    #[default]
    Nothing,
    /// They gave the match of this rule, which starts at this offset, as output.
    Output {
        rule: Option<usize>,
        start: usize,
    },
    Other,
}

#[derive(Clone, Default)]
pub(super) struct PlainRecord {
    /// Each marked rule, and how many are inside it. It is empty before the first plain record.
    shape: Vec<(u32, u32)>,
    flags: u64,
    pub(super) captures: RecordCaptures,
    /// The position of the output among the marks.
    pub(super) output: usize,
}

impl Effects {
    pub(super) fn add_output(&mut self, matched: Match<'_>) {
        *self = match self {
            Self::Nothing => Self::Output { rule: matched.index(), start: matched.span().start },
            _ => Self::Other,
        };
    }
}

impl PlainRecord {
    #[inline]
    pub(super) fn fits(&self, whole: Match<'_>, flags: u64) -> bool {
        self.flags == flags && !self.shape.is_empty() && whole.has_shape(&self.shape)
    }

    /// Takes a record as the new model, if it was only output.
    pub(super) fn learn(
        &mut self,
        whole: Match<'_>,
        flags: u64,
        captures: RecordCaptures,
        effects: Effects,
    ) {
        let Effects::Output { rule, start } = effects else { return };
        let is_output =
            |matched: &Match<'_>| matched.index() == rule && matched.span().start == start;
        let mut candidates =
            whole.descendants().enumerate().filter(|(_, matched)| is_output(matched));
        if let (Some((output, _)), None) = (candidates.next(), candidates.next()) {
            self.shape.clear();
            self.shape.extend(whole.shape());
            (self.flags, self.captures, self.output) = (flags, captures, output);
        }
    }
}
