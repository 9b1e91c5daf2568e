//! By hand, on `memchr`. Each field runs to its delimiter, and its conversion checks it.

use memchr::{memchr, memchr2};

use super::{Access, converted};

#[inline]
pub(super) fn access(line: &str) -> Option<Access<'_>> {
    let (client, rest) = up_to(b' ', line)?;
    let (user, rest) = up_to(b' ', rest.strip_prefix(" - ")?)?;
    let (time, rest) = up_to(b']', rest.strip_prefix(" [")?)?;
    let (request, rest) = quoted(rest.strip_prefix("] ")?)?;
    let (status, rest) = rest.strip_prefix(' ')?.split_at_checked(3)?;
    let (bytes, rest) = up_to(b' ', rest.strip_prefix(' ')?)?;
    let (referrer, rest) = quoted(rest.strip_prefix(' ')?)?;
    let (agent, _) = quoted(rest.strip_prefix(' ')?)?;
    converted([client, user, time, request, status, bytes, referrer, agent])
}

#[inline(always)]
fn up_to(delimiter: u8, text: &str) -> Option<(&str, &str)> {
    Some(text.split_at(memchr(delimiter, text.as_bytes())?))
}

/// The text between the quotes, and what follows them.
#[inline(always)]
fn quoted(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('"')?;
    let mut end = 0;
    loop {
        end += memchr2(b'"', b'\\', text.as_bytes().get(end..)?)?;
        if text.as_bytes()[end] == b'"' {
            return Some((&text[..end], &text[end + 1..]));
        }
        end += 2;
    }
}
