//! With `regex`: one pattern, with a group for each field.

use std::sync::LazyLock;

use regex::Regex;

use super::{Access, converted};

static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    let quoted = r#""([^"\\]*(?:\\.[^"\\]*)*)""#;
    let pattern = format!(
        r"^([^ ]+) - ([^ ]+) \[([^\]]+)\] {quoted} ([0-9]{{3}}) ([0-9]+) {quoted} {quoted}"
    );
    Regex::new(&pattern).unwrap()
});

#[inline]
pub(super) fn access(line: &str) -> Option<Access<'_>> {
    converted(PATTERN.captures(line)?.extract().1)
}
