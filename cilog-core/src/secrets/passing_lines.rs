//! Masks a log's lines as they pass. Each waits for the next, which may show that it is a part of a private key.

use super::private_keys::{self, Block};
use super::{Secrets, replace};
use crate::model::OutputLine;

#[derive(Debug, Default)]
pub(crate) struct LineMasker {
    /// The line above the waiting one, not masked.
    before: String,
    waiting: Option<(usize, OutputLine)>,
    block: Block,
}

impl LineMasker {
    /// Takes a line with the part of its job, or `None` at the end. It gives the line before that.
    pub(crate) fn exchange(
        &mut self,
        next: Option<(usize, OutputLine)>,
        secrets: &Secrets,
    ) -> Option<(usize, OutputLine)> {
        let (part, mut line) = std::mem::replace(&mut self.waiting, next)?;
        if secrets.are_shown {
            return Some((part, line));
        }
        let after = self.waiting.as_ref().map_or("", |(_, after)| &after.text);
        let mut spans = secrets.find_in_line(&line.text);
        let of_key =
            private_keys::find_among(&[&self.before, &line.text, after], 1..2, &mut self.block);
        spans.extend(of_key.into_iter().map(|(_, span)| span));
        self.before.clone_from(&line.text);
        if !spans.is_empty() {
            line.text = replace(&line.text, &spans);
        }
        Some((part, line))
    }
}
