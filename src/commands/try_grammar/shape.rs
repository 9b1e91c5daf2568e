//! A line's shape: its first words, with what varies from line to line generalised.

use cilog_core::Registry;

const WORDS: usize = 12;
const CHARS_READ: usize = 1000;
const CHARS_KEPT: usize = 100;
const SHORTEST_HASH: usize = 7;

pub(super) fn shape(text: &str, registry: &Registry) -> String {
    let line: String = text.chars().take_while(|c| *c != '\n').take(CHARS_READ).collect();
    let line = registry.mask(&line);
    let mut words: Vec<String> = line.split_whitespace().map(word_shape).collect();
    words.dedup();
    if words.is_empty() {
        return "<blank>".to_owned();
    }
    let whole = words[..words.len().min(WORDS)].join(" ");
    let kept: String = whole.chars().take(CHARS_KEPT).collect();
    if words.len() > WORDS || kept.len() < whole.len() { kept + "…" } else { kept }
}

fn word_shape(word: &str) -> String {
    let opened = word.trim_start_matches(['(', '[', '<', '"', '\'', '`']);
    let core = opened.trim_end_matches([')', ']', '>', '"', '\'', '`', ',', ':', ';', '.']);
    let (before, after) = (&word[..word.len() - opened.len()], &opened[core.len()..]);
    if core.contains("://") {
        format!("{before}<url>{after}")
    } else if core.contains(['/', '\\']) && core.contains(char::is_alphabetic) {
        format!("{before}<path>{after}")
    } else {
        without_numbers(word)
    }
}

fn without_numbers(mut rest: &str) -> String {
    let mut shape = String::new();
    while let Some(first) = rest.chars().next() {
        let is_word_start = !shape.ends_with(char::is_alphanumeric);
        let (name, len) = match hash_len(rest).filter(|_| is_word_start) {
            Some(len) => ("<hash>", len),
            None if first.is_ascii_digit() => ("<n>", number_len(rest)),
            None => (&rest[..first.len_utf8()], first.len_utf8()),
        };
        shape.push_str(name);
        rest = &rest[len..];
    }
    shape
}

/// A run of hex digits with both letters and digits in it, or a UUID.
fn hash_len(text: &str) -> Option<usize> {
    let run = |is_part: fn(&u8) -> bool| &text[..text.bytes().take_while(is_part).count()];
    let dashed = run(|byte| byte.is_ascii_hexdigit() || *byte == b'-');
    if dashed.split('-').map(str::len).eq([8, 4, 4, 4, 12]) {
        return Some(dashed.len());
    }
    let word = run(u8::is_ascii_alphanumeric);
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    let is_hex = word.len() >= SHORTEST_HASH && word.bytes().all(|it| it.is_ascii_hexdigit());
    (is_hex && 0 < digits && digits < word.len()).then_some(word.len())
}

/// Digits with single marks between them, so that a version or a timestamp is one number.
fn number_len(text: &str) -> usize {
    let mut rest = text.as_bytes();
    while let [b'0'..=b'9', after @ ..]
    | [b'.' | b',' | b':' | b'-' | b'+' | b'/' | b'T', b'0'..=b'9', after @ ..] = rest
    {
        rest = after;
    }
    text.len() - rest.len()
}
