//! Recognises terminal escapes. None spans a line end, so each line can be cleaned alone.

pub(super) const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;

/// The length of the escape that `text` begins with. A broken one is none, and stays in the text.
#[inline]
pub(super) fn length(text: &[u8]) -> Option<usize> {
    match text {
        [ESC, b'[', rest @ ..] => Some(2 + ended(rest, 0x20..=0x3f, 0x40..=0x7e)?),
        [ESC, b']' | b'_' | b'P', rest @ ..] => Some(2 + command(rest)?),
        // A character set, as in the colour reset `ESC ( B`.
        [ESC, b'(' | b')', b'0'..=b'9' | b'A'..=b'Z', ..] => Some(3),
        // Saving, restoring and moving the cursor; keypad modes; a reset.
        [ESC, b'7' | b'8' | b'D' | b'E' | b'M' | b'=' | b'>' | b'c', ..] => Some(2),
        [b'^', b'[', rest @ ..] => Some(2 + spelled(rest)?),
        _ => None,
    }
}

#[inline]
fn ended(
    text: &[u8],
    body: std::ops::RangeInclusive<u8>,
    last: std::ops::RangeInclusive<u8>,
) -> Option<usize> {
    let index = text.iter().position(|byte| !body.contains(byte))?;
    last.contains(&text[index]).then_some(index + 1)
}

/// A string for the terminal: a window title, the ends of a hyperlink, an image or a stamp.
fn command(text: &[u8]) -> Option<usize> {
    let index = memchr::memchr3(BELL, ESC, b'\n', text)?;
    match text[index..] {
        [BELL, ..] => Some(index + 1),
        [ESC, b'\\', ..] => Some(index + 2),
        _ => None,
    }
}

/// What follows an ESC that is spelled `^[`. Stricter, to spare patterns such as `^[[:alpha:]]`.
fn spelled(text: &[u8]) -> Option<usize> {
    match text {
        [b'(', b'B', b'^', b'[', ..] => Some(2),
        [b'[', b'm' | b'K', ..] => Some(2),
        [b'[', rest @ ..] if matches!(rest, [b'0'..=b'9' | b';' | b'?', ..]) => {
            let index = rest.iter().position(|byte| !matches!(byte, b'0'..=b'9' | b';' | b'?'))?;
            b"mKJHGABCDEFhl".contains(&rest[index]).then_some(index + 2)
        }
        _ => None,
    }
}
