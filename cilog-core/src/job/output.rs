//! How a record's text reaches the search for causes.

use super::{Job, State};
use crate::model::ErrorMark;
use crate::output::Role;
use crate::text::count_lines;

/// Text, given without the CI system's prefix. It may span lines, and keeps its line numbers if it is
/// a slice of the record. A first line that is given to none of these is never a problem. Any later
/// lines of the record that are left over count as output, since a job prints them without a prefix.
impl<'r> Job<'r> {
    #[inline]
    pub(crate) fn new(
        state: &'r mut State,
        lines: (usize, usize),
        record: &'r str,
        kind_span: (usize, usize),
    ) -> Self {
        Self { state, lines, record, kind_span, given_until: lines.0 }
    }

    /// All of the current record.
    pub(crate) fn record(&self) -> &'r str {
        self.record
    }

    /// What the current record's kind matched, as in its JSON.
    #[inline]
    pub fn text(&self) -> &'r str {
        self.record.get(self.kind_span.0..self.kind_span.1).unwrap_or(self.record)
    }

    /// What the job's own programs printed. It is searched for errors.
    #[inline]
    pub fn output(&mut self, text: &str) {
        self.give(Role::Output, text);
    }

    /// Text that the CI system marks as an error, whether or not the job fails.
    pub fn error(&mut self, text: &str) {
        self.give(Role::Error, text);
    }

    /// The CI system's own reason for the failure, such as a timeout. It is the first cause.
    pub fn reason(&mut self, text: &str) {
        self.give(Role::Reason, text);
    }

    /// A line that only reports that something failed, such as an exit code. It is a cause only for want of a better one.
    pub fn exit_line(&mut self, text: &str) {
        self.give(Role::Exit, text);
    }

    /// Text that is output, unless [`Self::not_output`] is called before any other text is given.
    pub fn maybe_output(&mut self, text: &str) {
        for (number, text) in (self.lines.0..=self.lines.1).zip(text.split('\n')) {
            self.state.analysis.push_tentative(number, self.state.steps.changes, text);
            self.list(number, text);
            self.given_until = number;
        }
    }

    /// That text, and the later lines of this record, are the CI system's own: its JSON, say, or its echo of a script.
    pub fn not_output(&mut self) {
        self.state.analysis.drop_tentative();
        self.given_until = self.lines.1;
    }

    #[inline]
    pub(crate) fn output_later_lines(&mut self) {
        if self.given_until < self.lines.1 {
            let given = self.given_until - self.lines.0 + 1;
            self.output(self.record.splitn(given + 1, '\n').nth(given).unwrap_or_default());
        }
    }

    #[inline]
    fn give(&mut self, role: Role, text: &str) {
        let (first, last) = self.lines;
        if role != Role::Output && self.state.error_mark.is_none() {
            let text = self.kept(text.lines().next().unwrap_or_default().trim_end());
            self.state.error_mark = Some(ErrorMark { line: first, text });
        }
        if first == last {
            self.state.analysis.push(first, self.state.steps.changes, role, text);
            self.list(first, text);
        } else {
            self.give_lines(role, text);
        }
    }

    fn give_lines(&mut self, role: Role, text: &str) {
        let (first, last) = self.lines;
        let offset = text.as_ptr().addr().wrapping_sub(self.record.as_ptr().addr());
        let first = first + self.record.as_bytes().get(..offset).map_or(0, count_lines);
        for (number, text) in (first..=last).zip(text.split('\n')) {
            let role = if number == first { role } else { role.min(Role::Continuation) };
            self.state.analysis.push(number, self.state.steps.changes, role, text);
            self.list(number, text);
            self.given_until = self.given_until.max(number);
        }
    }

    #[inline]
    fn list(&mut self, number: usize, text: &str) {
        if let Some(listing) = &mut self.state.listing {
            listing.give(number, text);
        }
    }
}
