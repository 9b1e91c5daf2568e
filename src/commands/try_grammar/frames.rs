//! Joins lines to records, as a format's `starts` does.

use cilog_core::limits::RECORD_BYTES;
use cilog_grammar::{Grammar, RuleId};

use super::tally::Tally;

pub(super) struct Frames<'g> {
    grammar: &'g Grammar,
    starts: Option<RuleId>,
    /// The first line's number and the text of a record that may go on.
    open: Option<(usize, String)>,
    /// The first record that passed [`RECORD_BYTES`].
    pub(super) first_split: Option<usize>,
}

impl<'g> Frames<'g> {
    pub(super) fn new(grammar: &'g Grammar, starts: Option<RuleId>) -> Self {
        Self { grammar, starts, open: None, first_split: None }
    }

    pub(super) fn push(&mut self, number: usize, line: &str, tally: &mut Tally<'_>) {
        if self.starts.is_some_and(|rule| self.grammar.run_rule(rule, line).end.is_some()) {
            self.close(tally);
            self.open = Some((number, line.to_owned()));
            return;
        }
        if let Some((first, text)) = &mut self.open {
            if text.len() + 1 + line.len() <= RECORD_BYTES {
                text.push('\n');
                text.push_str(line);
                return;
            }
            self.first_split.get_or_insert(*first);
            self.close(tally);
        }
        tally.add(number, line);
    }

    pub(super) fn close(&mut self, tally: &mut Tally<'_>) {
        if let Some((number, text)) = self.open.take() {
            tally.add(number, &text);
        }
    }
}
