//! Tells which texts of two runs are the same but for their times, ids and counters.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use cilog_core::Step;
use cilog_core::engine::{TokenKind, tokenize};

/// A hash of a line's steady words. Numbers are left out, but for 0: `0 failed` and `2 failed` are different news.
///
/// Punctuation is left out too, unless the line has nothing else.
pub(crate) fn key(line: &str) -> u64 {
    let mut steady = String::new();
    // A diff's lines and a runner's marks differ in this alone.
    steady.extend(line.trim_start().chars().next().filter(|first| "+-<>".contains(*first)));
    let words = steady_words(line);
    if words.is_empty() {
        push_without_runs(&mut steady, line.chars().filter(char::is_ascii_punctuation));
    }
    let mut hasher = DefaultHasher::new();
    hasher.write(steady.as_bytes());
    hasher.write(words.as_bytes());
    hasher.write_usize(
        line.split_ascii_whitespace()
            .filter(|word| word.trim_end_matches([',', ';', '.']) == "0")
            .count(),
    );
    hasher.finish()
}

/// The words and symbols that have no digit and are the same in every run, end to end.
pub(crate) fn steady_words(line: &str) -> String {
    let mut words = String::with_capacity(line.len());
    tokenize(line, |token| {
        if !matches!(token.kind, TokenKind::Text | TokenKind::Number | TokenKind::Folder) {
            return;
        }
        for part in token.text.split(|letter: char| letter.is_ascii_punctuation()) {
            if part.is_ascii() && !part.bytes().any(|byte| byte.is_ascii_digit()) {
                words.push_str(part);
            } else if !part.contains(char::is_numeric) {
                // A progress bar grows.
                push_without_runs(&mut words, part.chars());
            }
        }
    });
    words
}

fn push_without_runs(text: &mut String, letters: impl Iterator<Item = char>) {
    for letter in letters {
        if !text.ends_with(letter) {
            text.push(letter);
        }
    }
}

/// A test's id without the line and column that some runners put in it.
pub(crate) fn test_id(id: &str) -> String {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let without_place = |word| match str::split(word, ':').collect::<Vec<_>>()[..] {
        [file, line, column] if is_number(line) && is_number(column) => file,
        _ => word,
    };
    id.split(' ').map(without_place).collect::<Vec<_>>().join(" ")
}

/// What a step is known by in the job's other runs: its name's key, and how many earlier steps have that.
pub(crate) type StepKey = (u64, usize);

pub(crate) fn step_keys(steps: &[Step], key_of: fn(&str) -> u64) -> impl Iterator<Item = StepKey> {
    let mut counts: HashMap<u64, usize> = HashMap::new();
    steps.iter().map(move |step| {
        let key = key_of(&step.name);
        let count = counts.entry(key).or_default();
        *count += 1;
        (key, *count - 1)
    })
}

/// A hash of a command or a step's name. Its numbers count, since `tox -e py38` is not `tox -e py312`. An action's version does not.
pub(crate) fn command_key(command: &str) -> u64 {
    let action = command
        .split_once('@')
        .filter(|(name, version)| name.contains('/') && !version.contains(' '));
    let mut hasher = DefaultHasher::new();
    tokenize(action.map_or(command, |(name, _)| name), |token| {
        if token.kind <= TokenKind::Detail {
            hasher.write(token.text.as_bytes());
        }
    });
    hasher.finish()
}

pub(crate) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
