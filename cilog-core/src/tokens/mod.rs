//! Says which parts of a line vary from run to run. Signatures, `diff`, `context` and `try` all ask here.

mod counts;
mod shapes;

use std::ops::Range;

pub(crate) use self::counts::without_counts;
use self::shapes::*;

/// What a part of a line is, from the steadiest to the most fleeting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TokenKind {
    /// Words and marks, without a digit.
    Text,
    /// A word or a number that is the same in each run, such as `E0308` or the `3` of `expected 3`.
    Number,
    /// A folder of an absolute path, which differs between machines.
    Folder,
    /// What differs between commits or machines: a line in a file, a size, an IP address.
    Detail,
    /// What differs each time that it is printed: a time, a duration, a counter.
    Time,
    /// What a machine makes up: a hash, an address in memory, a process id, a temporary folder.
    Id,
}

/// A word, or a part of one.
#[derive(Debug, Clone, Copy)]
pub struct Token<'t> {
    /// How steady it is.
    pub kind: TokenKind,
    /// It has no blank.
    pub text: &'t str,
    /// Whether a blank, or the line's start, is before it.
    pub starts_word: bool,
}

/// A word, and those on each side of it.
#[derive(Clone, Copy)]
struct Word<'t> {
    before: &'t str,
    text: &'t str,
    after: &'t str,
}

/// Calls `take` with each token. Together they are all of the line but its blanks.
#[inline]
pub fn tokenize<'t>(line: &'t str, mut take: impl FnMut(Token<'t>)) {
    let mut words = line.split_ascii_whitespace().peekable();
    let mut before = "";
    while let Some(text) = words.next() {
        let word = Word { before, text, after: words.peek().copied().unwrap_or_default() };
        if !text.bytes().any(|byte| byte.is_ascii_digit() || matches!(byte, b'/' | b'\\' | b'~')) {
            take(Token { kind: kind_of_plain(word), text, starts_word: true });
        } else if is_fleeting_number(word) {
            take(Token {
                kind: if is_uuid(text) { TokenKind::Id } else { TokenKind::Time },
                text,
                starts_word: true,
            });
        } else {
            split(word, &mut take);
        }
        before = text;
    }
}

/// A unit varies with its number: `900 ms` is `1.2 s` on a slower day.
#[inline]
fn kind_of_plain(word: Word<'_>) -> TokenKind {
    let follows_number = word.before.ends_with(|last: char| last.is_ascii_digit());
    if is_calendar_word(word.text) || (follows_number && is_time_unit(word.text)) {
        TokenKind::Time
    } else if follows_number && is_size_unit(word.text) {
        TokenKind::Detail
    } else {
        TokenKind::Text
    }
}

fn is_fleeting_number(word: Word<'_>) -> bool {
    let bare = word.text.trim_matches(is_punctuation);
    let is_day = bare.len() <= 2 && (is_calendar_word(word.before) || is_calendar_word(word.after));
    is_time(bare)
        || is_uuid(bare)
        || (is_number(bare) && (is_day || is_time_unit(word.after) || is_counter(word.text)))
}

/// Gives each run of letters and digits, and the marks between them.
fn split<'t>(word: Word<'t>, take: &mut dyn FnMut(Token<'t>)) {
    let (lasting, kind_before, kind_after) = lasting_part(word);
    let text = word.text;
    let mut give = |span: Range<usize>, kind: TokenKind| {
        let by_place = if span.start < lasting.start {
            kind_before
        } else if span.start >= lasting.end {
            kind_after
        } else {
            TokenKind::Text
        };
        take(Token { kind: kind.max(by_place), starts_word: span.start == 0, text: &text[span] });
    };
    let mut previous = word.before;
    let (mut start, mut next_digit) = (0, 0);
    while start < text.len() {
        next_digit = next_digit.max(start);
        next_digit +=
            text.as_bytes()[next_digit..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
        // A part without digits needs no splitting.
        let edge = [lasting.start, lasting.end]
            .into_iter()
            .find(|edge| *edge > start)
            .unwrap_or(text.len());
        if next_digit >= edge {
            give(start..edge, TokenKind::Text);
            start = edge;
            continue;
        }
        let rest = &text[start..edge];
        let is_marks = rest.starts_with(is_punctuation);
        let end =
            start + rest.find(|letter| is_punctuation(letter) != is_marks).unwrap_or(rest.len());
        let run = &text[start..end];
        if next_digit >= end {
            give(start..end, TokenKind::Text);
        } else if is_address(run) || is_random(run) || is_numeric_id(word, start..end, previous) {
            give(start..end, TokenKind::Id);
        } else {
            give(start..end, TokenKind::Number);
        }
        if !is_marks {
            previous = run;
        }
        start = end;
    }
}

/// A number that the machine gives out: `pid 4711`, `==4711==`, `(4711)`, `127.0.0.1:49572`, `4711 Killed`.
fn is_numeric_id(word: Word<'_>, span: Range<usize>, previous: &str) -> bool {
    let digits = &word.text[span.clone()];
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let mark_before = word.text[..span.start].bytes().next_back();
    let is_enclosed = match (mark_before, word.text[span.end..].bytes().next()) {
        (Some(b'('), Some(b')')) => digits.len() >= 3,
        (Some(b'['), Some(b']' | b':')) | (Some(b'='), Some(b'=')) => digits.len() >= 2,
        _ => false,
    };
    let is_port =
        mark_before == Some(b':') && digits.len() >= 4 && has_ip_address(&word.text[..span.start]);
    digits.len() >= 7
        || is_enclosed
        || is_port
        || is_signal_name(word.after)
        || comes_before_id(previous)
}

/// The part of a word that is the same on another machine and commit, and what those before and after it are.
///
/// Of `/home/ci/oven.c:12:5:` that is `oven.c`.
fn lasting_part(word: Word<'_>) -> (Range<usize>, TokenKind, TokenKind) {
    let text = word.text;
    let file_name_start = |path: &str| path.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
    if is_measurement(word) {
        return (0..0, TokenKind::Detail, TokenKind::Detail);
    }
    if has_ip_address(text) {
        let start = text.rfind('/').map_or(text.len(), |slash| slash + 1);
        let name = text[start..]
            .trim_end_matches(|last: char| last.is_ascii_digit() || is_punctuation(last));
        return (start..start + name.len(), TokenKind::Detail, TokenKind::Detail);
    }
    let (mut start, mut end, mut kind_before) = (0, text.len(), TokenKind::Folder);
    if is_temporary(text) {
        (start, kind_before) =
            (if has_steady_file_name(text) { file_name_start(text) } else { end }, TokenKind::Id);
    } else if is_absolute(
        text.trim_start_matches(|first| is_punctuation(first) && !matches!(first, '/' | '~')),
    ) {
        end = text.trim_end_matches(is_punctuation).len();
        start = file_name_start(&text[..end]);
    }
    if let Some(place) = start_of_place(&text[start..end]) {
        end = start + place;
    }
    (start..end, kind_before, TokenKind::Detail)
}

fn is_measurement(word: Word<'_>) -> bool {
    let bare =
        word.text.trim_matches(|mark| is_punctuation(mark) && !matches!(mark, '/' | '~' | '%'));
    let number = bare.trim_end_matches(|last: char| last.is_alphabetic() || last == '%');
    if !is_number(number) {
        return false;
    }
    let has_unit =
        is_size_unit(word.after) || is_size_unit(&bare[number.len()..]) || bare.ends_with('%');
    let is_decimal = number.matches('.').count() == 1 && number.len() == bare.len();
    has_unit || is_decimal || comes_before_place(word.before) || has_ip_address(word.before)
}

#[cfg(test)]
mod tests {
    use super::{TokenKind, tokenize};

    fn up_to(kind: TokenKind, line: &str) -> String {
        let mut kept = String::new();
        tokenize(line, |token| {
            if token.starts_word {
                kept.push(' ');
            }
            kept += if token.kind <= kind { token.text } else { "" };
        });
        kept.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_kind_is_known_by_its_shape() {
        // A line, what of it is the same within a job, and what is the same in any run.
        let cases = [
            ("error[E0308]: expected 3", "error[E0308]: expected 3", "error[E0308]: expected 3"),
            ("closed on Mon, Jan 2 after 900 ms", "closed on after", "closed on after"),
            ("/src/oven-1.0.0/oven.c:1686: hot", "/src/oven-1.0.0/oven.c:1686: hot", "oven.c hot"),
            ("dial 10.0.0.1:49572 failed", "dial 10.0.0.1: failed", "dial failed"),
            ("pid 4711 at 0x7f5f778257fe", "pid at", "pid at"),
            ("wrote 12 MB to /tmp/x8f2/oven.c", "wrote 12 MB to oven.c", "wrote to oven.c"),
        ];
        for (line, in_one_job, in_any_run) in cases {
            assert_eq!(up_to(TokenKind::Id, line), line);
            assert_eq!(up_to(TokenKind::Detail, line), in_one_job);
            assert_eq!(up_to(TokenKind::Number, line), in_any_run);
        }
    }
}
