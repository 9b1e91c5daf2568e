//! Keeps text from a log from acting as anything but text.

use std::borrow::Cow;

use unicode_width::UnicodeWidthChar;

/// A text that is from no summary, such as a message about an input, with `***` for each secret of a built-in shape.
///
/// ```
/// assert_eq!(cilog_report::masked("cannot read https://baker:rye@example.com/oven"), "cannot read https://baker:***@example.com/oven");
/// ```
pub fn masked(text: &str) -> Cow<'_, str> {
    cilog_core::Registry::new().mask(text)
}

/// One line that cannot move a cursor, reorder what is shown, or be a CI system's command.
///
/// GitHub also reads `::name::` as a command, but only at the start of a line, so put this after something else.
pub fn inert(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' => shown.push_str("    "),
            '\0'..='\x1f' => shown.extend(char::from_u32(0x2400 + u32::from(c))),
            _ if c.is_control() || reorders(c) => shown.push('\u{fffd}'),
            '[' if opens_command(&shown) => shown.push_str(" ["),
            _ => shown.push(c),
        }
    }
    shown
}

/// As [`inert`], with control characters and the marks that hide or reorder text spelled out, as a grammar would have them.
pub fn escaped(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        if c.is_control() || reorders(c) || matches!(c, '\u{200b}'..='\u{200d}') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    inert(&shown)
}

/// `##[`, `##vso[` and `##teamcity[`, which count anywhere in a line and in any case.
fn opens_command(before: &str) -> bool {
    before.trim_end_matches(char::is_alphabetic).ends_with("##")
}

pub(crate) fn reorders(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub(crate) fn width(text: &str) -> usize {
    text.chars().filter_map(char::width).sum()
}

/// Inert, and at most `columns` wide.
pub(crate) fn fitted(text: &str, columns: usize) -> String {
    let text = inert(text);
    if width(&text) <= columns { text } else { within(text.chars(), columns) + "…" }
}

/// The same, for a text whose end says most.
pub(crate) fn fitted_end(text: &str, columns: usize) -> String {
    let text = inert(text);
    if width(&text) <= columns {
        return text;
    }
    (within(text.chars().rev(), columns) + "…").chars().rev().collect()
}

/// Leaves room for an ellipsis.
fn within(chars: impl Iterator<Item = char>, columns: usize) -> String {
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used < columns
    };
    chars.take_while(fits).collect()
}

/// Inert, and exactly `columns` wide.
pub(crate) fn padded(text: &str, columns: usize) -> String {
    let text = fitted(text, columns);
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(&text))))
}

/// More backticks than any run of them in `text`, and at least `least`.
pub(crate) fn backticks(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

/// A Markdown code span, in which nothing is HTML, a link or a mention.
pub(crate) fn code(text: &str, columns: usize) -> String {
    let text = fitted(text.trim(), columns);
    let ticks = backticks(&text, 1);
    let gap = if text.is_empty() || text.contains('`') { " " } else { "" };
    format!("{ticks}{gap}{text}{gap}{ticks}")
}

/// The same in a table, which is split at bars before spans are read. A backslash would undo a bar's escape.
pub(crate) fn cell(text: &str, columns: usize) -> String {
    code(text, columns).replace("\\|", "\\ |").replace('|', "\\|")
}
