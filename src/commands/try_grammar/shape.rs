//! A line's shape: its first words, with what varies from line to line generalised.

use cilog_core::Registry;
use cilog_core::engine::{Token, TokenKind, tokenize};

const WORDS: usize = 12;
const CHARS_READ: usize = 1000;
const CHARS_KEPT: usize = 100;

pub(super) fn shape(text: &str, registry: &Registry) -> String {
    let line: String = text.chars().take_while(|letter| *letter != '\n').take(CHARS_READ).collect();
    let line = registry.mask(&line);
    let mut words: Vec<Vec<Token<'_>>> = Vec::new();
    tokenize(&line, |token| match words.last_mut() {
        Some(word) if !token.starts_word => word.push(token),
        _ => words.push(vec![token]),
    });
    let mut words: Vec<String> = words.iter().map(|tokens| word_shape(tokens)).collect();
    words.dedup();
    if words.is_empty() {
        return "<blank>".to_owned();
    }
    let whole = words[..words.len().min(WORDS)].join(" ");
    let kept: String = whole.chars().take(CHARS_KEPT).collect();
    if words.len() > WORDS || kept.len() < whole.len() { kept + "…" } else { kept }
}

/// A grammar has one rule for any path, so a shape generalises even those that are the same in every run.
fn word_shape(tokens: &[Token<'_>]) -> String {
    let word: String = tokens.iter().map(|token| token.text).collect();
    let opened = word.trim_start_matches(['(', '[', '<', '"', '\'', '`']);
    let core = opened.trim_end_matches([')', ']', '>', '"', '\'', '`', ',', ':', ';', '.']);
    let (before, after) = (&word[..word.len() - opened.len()], &opened[core.len()..]);
    if core.contains("://") {
        return format!("{before}<url>{after}");
    }
    if core.contains(['/', '\\']) && core.contains(char::is_alphabetic) {
        return format!("{before}<path>{after}");
    }
    let mut shape = String::new();
    for token in tokens {
        match token.kind {
            TokenKind::Id if token.text.contains(char::is_alphabetic) => shape += "<hash>",
            TokenKind::Time if !token.text.contains(char::is_numeric) => shape += "<time>",
            _ => shape += token.text,
        }
    }
    without_numbers(&shape)
}

/// Digits with single marks between them are one number, so that a version or a timestamp is.
fn without_numbers(mut rest: &str) -> String {
    let mut shape = String::new();
    while let Some(start) = rest.find(|letter: char| letter.is_ascii_digit()) {
        let mut after_number = &rest.as_bytes()[start..];
        while let [b'0'..=b'9', after @ ..]
        | [b'.' | b',' | b':' | b'-' | b'+' | b'/' | b'T', b'0'..=b'9', after @ ..] =
            after_number
        {
            after_number = after;
        }
        shape.extend([&rest[..start], "<n>"]);
        rest = &rest[rest.len() - after_number.len()..];
    }
    shape + rest
}
