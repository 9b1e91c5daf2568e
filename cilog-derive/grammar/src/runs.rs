//! The bytes that a parser can step over in one run.

use crate::{ByteSet, CharSet, Expr, Grammar};

impl Expr {
    /// The word of a round such as `!"word" ~ ANY`, which is sure to step over all that comes before that word.
    pub fn stop_word(&self) -> Option<&str> {
        match self {
            Expr::Choice(alternatives) => alternatives.first()?.stop_word(),
            Expr::Seq(items) => {
                let [Expr::Not(guard), step] = &items[..] else { return None };
                let Expr::Literal(word) = &**guard else { return None };
                let is_any = step.as_class()?.bytes().complement() == ByteSet::default();
                (word.len() > 1 && is_any && step.as_class()?.is_bytewise()).then_some(word)
            }
            _ => None,
        }
    }
}

impl Grammar {
    /// The bytes that a repeat of `round` is sure to step over, and whether it takes nothing else.
    pub fn sure_steps(&self, round: &Expr) -> Option<(ByteSet, bool)> {
        let ascii = CharSet::from_ranges([('\0', '\x7f')]).bytes();
        if let Some(class) = round.as_class().filter(CharSet::is_bytewise) {
            return Some((class.bytes(), true));
        }
        let (class, barred) = self.guarded_class(round)?;
        let steps = class.bytes().without(barred);
        let is_whole_beyond_ascii =
            class.has_all_beyond_ascii() && !barred.meets(ascii.complement());
        Some((if is_whole_beyond_ascii { steps } else { steps.without(ascii.complement()) }, false))
    }

    /// A class of which `round` takes just one character, unless one of the bytes is next.
    fn guarded_class(&self, round: &Expr) -> Option<(CharSet, ByteSet)> {
        let mut barred = ByteSet::default();
        match round {
            Expr::Choice(alternatives) => {
                for alternative in alternatives {
                    if let Some((class, more)) = self.guarded_class(alternative) {
                        return Some((class, barred.union(more)));
                    }
                    barred = barred.union(self.needed_bytes(alternative)?);
                }
                None
            }
            Expr::Seq(items) => {
                let (last, lookaheads) = items.split_last()?;
                for lookahead in lookaheads {
                    let Expr::Not(inner) = lookahead else { return None };
                    barred = barred.union(self.needed_bytes(inner)?);
                }
                Some((last.as_class()?, barred))
            }
            other => Some((other.as_class()?, barred)),
        }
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
