//! The bytes that a parser can step over in one run.

use crate::{ByteSet, CharSet, Expr, Grammar};

impl Grammar {
    /// The bytes that a repeat of `round` is sure to step over, and whether it takes nothing else.
    pub fn sure_steps(&self, round: &Expr) -> Option<(ByteSet, bool)> {
        let ascii = CharSet::from_ranges([('\0', '\x7f')]).bytes();
        let (class, barred) = match round {
            Expr::Choice(alternatives) => (alternatives.first()?.as_class()?, ByteSet::default()),
            Expr::Seq(items) => {
                let (last, lookaheads) = items.split_last()?;
                let barred =
                    lookaheads.iter().try_fold(ByteSet::default(), |all, item| match item {
                        Expr::Not(inner) => Some(all.union(self.needed_bytes(inner)?)),
                        _ => None,
                    });
                (last.as_class()?, barred?)
            }
            other => {
                let class = other.as_class()?;
                if class.is_bytewise() {
                    return Some((class.bytes(), true));
                }
                (class, ByteSet::default())
            }
        };
        let steps = class.bytes().without(barred);
        let is_whole_beyond_ascii =
            class.has_all_beyond_ascii() && !barred.meets(ascii.complement());
        Some((if is_whole_beyond_ascii { steps } else { steps.without(ascii.complement()) }, false))
    }

    /// Bytes of which `expr` needs one to be next, unless it is at the end of the text.
    fn needed_bytes(&self, expr: &Expr) -> Option<ByteSet> {
        match expr {
            Expr::End => Some(ByteSet::default()),
            _ if !self.is_nullable(expr) => Some(self.first_bytes(expr)),
            Expr::Rule(id) if !self.reach(*id).contains(id) => {
                self.needed_bytes(self.simplified(*id))
            }
            Expr::Choice(items) => items
                .iter()
                .try_fold(ByteSet::default(), |all, it| Some(all.union(self.needed_bytes(it)?))),
            // Either the first item takes text, or the rest begins here.
            Expr::Seq(items) => (0..items.len()).find_map(|index| {
                let before = self.first_bytes(&Expr::Seq(items[..index].to_vec()));
                Some(before.union(self.needed_bytes(&items[index])?))
            }),
            _ => None,
        }
    }
}
