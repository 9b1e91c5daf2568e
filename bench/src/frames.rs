//! The peers' framing. It is on `memchr` for all, the fastest way that their users have at hand.

/// Visits each line with its number, and the offset at which it begins.
#[inline(always)]
pub fn lines<'a>(text: &'a str, mut visit: impl FnMut(usize, usize, &'a str)) {
    let (mut number, mut start) = (1, 0);
    while start < text.len() {
        let rest = &text.as_bytes()[start..];
        let end = start + memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        visit(number, start, &text[start..end]);
        (number, start) = (number + 1, end + 1);
    }
}

/// Visits records that run until the next line with a `head`, which is read only once.
///
/// Each line above the first head is a record without one.
#[inline(always)]
pub fn records<'a, H>(
    text: &'a str,
    mut head: impl FnMut(&'a str) -> Option<H>,
    mut visit: impl FnMut(usize, &'a str, Option<H>),
) {
    let mut open = None;
    let mut end = 0;
    lines(text, |number, start, line| {
        if let Some(head) = head(line) {
            if let Some((number, start, head)) = open.replace((number, start, head)) {
                visit(number, &text[start..end], Some(head));
            }
        } else if open.is_none() {
            visit(number, line, None);
        }
        end = start + line.len();
    });
    if let Some((number, start, head)) = open {
        visit(number, &text[start..end], Some(head));
    }
}
