//! Finds a prefix that no grammar knows, by the run of lines that share it apart from its digits.
//!
//! ```text
//! shelf 9> Traceback (most recent call last):
//! shelf 9>   File "oven.py", line 3, in bake
//! shelf 10> ValueError: too cold
//! ```

use std::ops::Range;

use super::streams::{LINES_THAT_PROVE_A_PREFIX, Stream};

/// A prefix ends in one of these.
fn can_end_prefix(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'|' | b'>' | b']' | b':')
}

/// The rows that begin with the same word as `row` and follow each other, and all that they share.
pub(super) fn around<'s>(
    stream: &'s Stream<'_>,
    row: usize,
    is_free: impl Fn(usize) -> bool,
) -> Option<(Range<usize>, &'s str)> {
    let line = stream.line(row);
    let unindented = line.trim_ascii_start();
    let indentation = line.len() - unindented.len();
    // These begin the lines of a diff, of a shell's trace and of a stack.
    if unindented.starts_with(['+', '-'])
        || (indentation > 0 && unindented.starts_with(char::is_alphabetic))
    {
        return None;
    }
    let first_word = &line[..indentation + unindented.bytes().position(can_end_prefix)? + 1];
    let has_first_word = |other: usize| {
        is_free(other) && alike(first_word, stream.line(other)).in_prefix == first_word.len()
    };
    let mut rows = row..row + 1;
    while rows.start > 0 && has_first_word(rows.start - 1) {
        rows.start -= 1;
    }
    while rows.end < stream.rows.len() && has_first_word(rows.end) {
        rows.end += 1;
    }
    if rows.clone().filter(|row| !stream.line(*row).is_empty()).count() < LINES_THAT_PROVE_A_PREFIX
    {
        return None;
    }
    let mut shared = line;
    for other in rows.clone() {
        if shared.len() == first_word.len() {
            break;
        }
        shared = &shared[..alike(shared, stream.line(other)).in_prefix];
    }
    let length = shared.bytes().rposition(can_end_prefix).map_or(0, |last| last + 1);
    Some((rows, without_place(&shared[..length])))
}

/// How much of a line of that run is the prefix.
pub(super) fn length_in(line: &str, prefix: &str) -> usize {
    alike(prefix, line).in_line
}

/// The diagnostics of one file all begin with `oven.c:12:`, but that is no prefix.
fn without_place(prefix: &str) -> &str {
    let is_before_number = |bytes: &[u8]| matches!(bytes, [letter, b':' | b'(', b'0'..=b'9'] if letter.is_ascii_alphabetic());
    let mut length = 0;
    for word in prefix.split_inclusive([' ', '\t']) {
        if word.contains('.')
            && word.as_bytes().windows(3).any(is_before_number)
            && word.trim_end().ends_with(':')
        {
            break;
        }
        length += word.len();
    }
    &prefix[..length]
}

/// How many bytes of a prefix and of a line are alike. The two differ where numbers have different lengths.
struct Alike {
    in_prefix: usize,
    in_line: usize,
}

fn alike(prefix: &str, line: &str) -> Alike {
    let (ours, theirs) = (prefix.as_bytes(), line.as_bytes());
    // Equal bytes are alike, up to a number that may go on differently.
    let mut equal = equal_length(ours, theirs);
    if equal == ours.len() && !ours.last().is_some_and(u8::is_ascii_digit) {
        return Alike { in_prefix: equal, in_line: equal };
    }
    equal -= ours[..equal].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    equal -= blanks(ours[..equal].iter().rev());

    let (mut in_prefix, mut in_line) = (equal, equal);
    while in_prefix < ours.len() && in_line < theirs.len() {
        if matches!(ours[in_prefix], b' ' | b'0'..=b'9')
            && let Some(our_number) = number_length(&ours[in_prefix..])
            && let Some(their_number) = number_length(&theirs[in_line..])
        {
            in_prefix += our_number;
            in_line += their_number;
        } else if ours[in_prefix] == theirs[in_line] {
            in_prefix += 1;
            in_line += 1;
        } else {
            break;
        }
    }
    while !prefix.is_char_boundary(in_prefix) {
        in_prefix -= 1;
        in_line -= 1;
    }
    // An empty line may lack the prefix, and a line that is all prefix has lost its last blanks.
    if line.is_empty() {
        in_prefix = prefix.len();
    } else if in_line == line.len() {
        in_prefix = prefix.len() - prefix[in_prefix..].trim_ascii_start().len();
    }
    Alike { in_prefix, in_line }
}

fn equal_length(one: &[u8], other: &[u8]) -> usize {
    let words = one.as_chunks::<8>().0.iter().zip(other.as_chunks().0);
    let in_words = 8 * words.take_while(|(one, other)| one == other).count();
    let bytes = one[in_words..].iter().zip(&other[in_words..]);
    in_words + bytes.take_while(|(one, other)| one == other).count()
}

fn blanks<'b>(bytes: impl Iterator<Item = &'b u8>) -> usize {
    const MOST_PADDING: usize = 5;
    bytes.take(MOST_PADDING).take_while(|byte| **byte == b' ').count()
}

/// A number may be padded with blanks, as in `[  9%]` and `[100%]`.
fn number_length(text: &[u8]) -> Option<usize> {
    let padding = blanks(text.iter());
    let digits = text[padding..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    (digits > 0).then_some(padding + digits)
}
