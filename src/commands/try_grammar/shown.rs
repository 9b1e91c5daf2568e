//! The part of a record that is shown around a place in it.

use unicode_width::UnicodeWidthStr;

use cilog_core::Registry;
use cilog_report::escaped;

const LINE_CHARS: usize = 100;
const CHARS_BEFORE_CARET: usize = 70;

/// One line of a record.
pub(super) struct Excerpt {
    pub(super) line: usize,
    pub(super) text: String,
    /// The column of the place that it was cut around.
    pub(super) caret: usize,
}

impl Excerpt {
    /// The surroundings of the offset `at`, in a record that begins on `first_line`.
    pub(super) fn around(first_line: usize, record: &str, at: usize, registry: &Registry) -> Self {
        let (before, after) = record.split_at(at);
        let line = first_line + before.matches('\n').count();
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.split('\n').next().unwrap_or_default();
        // Neither the place nor a cut may split a secret.
        let whole = format!("{before}{after}");
        let whole = registry.mask(&whole);
        let same = whole.char_indices().zip(before.chars()).take_while(|((_, a), b)| a == b).last();
        let (before, after) = whole.split_at(same.map_or(0, |((at, c), _)| at + c.len_utf8()));
        let mut text = match before.char_indices().nth_back(CHARS_BEFORE_CARET) {
            Some((cut, c)) => format!("…{}", escaped(&before[cut + c.len_utf8()..])),
            None => escaped(before),
        };
        let caret = text.width();
        match after.char_indices().nth(LINE_CHARS.saturating_sub(caret).max(20)) {
            Some((cut, _)) => text.extend([&escaped(&after[..cut]), "…"]),
            None => text.push_str(&escaped(after)),
        }
        Self { line, text, caret }
    }
}
