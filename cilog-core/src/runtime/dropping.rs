//! Takes a rule's matches out of text, wherever in a line they are.

use std::borrow::Cow;

use super::bytes::count_until;
use super::{Cursor, Marks};

/// `text` without the matches of `rule`, each of which begins with one of the bytes `first`.
///
/// The rule sees one line at a time. A line on which it reaches a limit keeps the rest of its matches.
pub fn drop_matches<'t>(
    text: &'t str,
    first: &[u8],
    rule: impl Fn(&mut Cursor<'_, Marks>) -> bool,
) -> Cow<'t, str> {
    let few: Option<[u8; 4]> =
        (1..=4).contains(&first.len()).then(|| std::array::from_fn(|it| first[it % first.len()]));
    let find = |from: usize, to: usize| {
        let bytes = &text.as_bytes()[from..to];
        let others = match &few {
            Some(few) => count_until(few, bytes),
            None => bytes.iter().take_while(|byte| !first.contains(byte)).count(),
        };
        (others < bytes.len()).then_some(from + others)
    };
    let (mut kept, mut copied, mut end) = (String::new(), 0, 0);
    while let Some(mut at) = find(end, text.len()) {
        let start = memchr::memrchr(b'\n', &text.as_bytes()[..at]).map_or(0, |it| it + 1);
        end = memchr::memchr(b'\n', &text.as_bytes()[at..]).map_or(text.len(), |it| at + it);
        let mut cursor = Cursor::new(text[start..end].trim_end_matches('\r'), Marks::default());
        while cursor.limit.is_none() {
            (cursor.pos, cursor.stack) = (at - start, None);
            let matches = text.is_char_boundary(at) && rule(&mut cursor) && cursor.limit.is_none();
            if matches && start + cursor.pos > at {
                kept.push_str(&text[copied..at]);
                copied = start + cursor.pos;
            }
            let Some(next) = find(copied.max(at + 1).min(end), end) else { break };
            at = next;
        }
        end = text.len().min(end + 1);
    }
    if copied == 0 { text.into() } else { (kept + &text[copied..]).into() }
}
