//! The records of a format that has a grammar and no types. The derive and the loader both fill this in.

use crate::matches::Meanings;
use crate::record::{AnyEntry, Field, Flatten, Object};
use crate::runtime::{Mark, Marks};
use crate::text::{LineRule, Piece};

#[allow(missing_docs, missing_debug_implementations)]
pub struct Untyped {
    pub starts: Option<LineRule>,
    /// One marks what summaries need, and the other the time, the kinds and the fields.
    pub for_summaries: &'static Meanings,
    pub for_entries: &'static Meanings,
    /// The first is the record itself.
    pub kinds: &'static [UntypedKind],
}

/// As `cilog-grammar`'s type of this name.
#[allow(missing_docs, missing_debug_implementations)]
pub struct UntypedKind {
    pub name: &'static str,
    pub is_innermost: bool,
    pub alternatives: &'static [(u32, usize)],
    pub fields: &'static [(&'static str, u32, bool)],
}

impl Untyped {
    pub(crate) fn for_each_entry(&self, piece: Piece<'_>, mut visit: impl FnMut(AnyEntry<'_>)) {
        let mut marks = Marks::default();
        piece.for_each(self.starts, |(line, _), text| {
            let scanned = self.for_entries.scan(text, !0, &mut marks);
            if scanned != Ok(text.len()) {
                return visit(AnyEntry::untyped(line, text, None, Err(scanned.err().flatten())));
            }
            let (kind, kind_text) = self.innermost_kind(text, &marks.0);
            let record = Record { kind, text, marks: &marks.0 };
            let time = self.for_entries.time(text, &marks);
            visit(AnyEntry::untyped(line, kind_text, time, Ok((kind.name, &record))));
        });
    }

    /// Follows a match down to its innermost alternative, and gives that one's text.
    fn innermost_kind<'t>(&self, text: &'t str, mut marks: &[Mark]) -> (&UntypedKind, &'t str) {
        let (mut kind, mut kind_text) = (&self.kinds[0], text);
        loop {
            let inner = marks.iter().enumerate().filter_map(|(position, mark)| {
                let (_, index) = kind.alternatives.iter().find(|(rule, _)| *rule == mark.rule)?;
                Some((position, mark, *index))
            });
            // A prefix may use the same rules, so the outermost of those that end last counts.
            let Some((position, mark, index)) = inner.rev().max_by_key(|(_, mark, _)| mark.end)
            else {
                return (kind, kind_text);
            };
            (kind, kind_text) = (&self.kinds[index], &text[mark.start..mark.end]);
            marks = &marks[position + 1..];
        }
    }
}

struct Record<'r> {
    kind: &'r UntypedKind,
    text: &'r str,
    marks: &'r [Mark],
}

impl Object for Record<'_> {
    fn fields(&self, _: bool, out: &mut Flatten<'_>) {
        for (key, rule, is_list) in self.kind.fields {
            let marks = self.marks.iter().filter(|mark| mark.rule == *rule);
            let mut texts = marks.map(|mark| &self.text[mark.start..mark.end]);
            match is_list {
                true => out.field(key, texts.collect::<Vec<_>>().data()),
                false => out.field(key, texts.next().data()),
            }
        }
    }
}
