//! Finds a prefix that no grammar knows, by the run of lines that share it apart from its digits.

use std::ops::Range;

use super::unwrap::SHARED_BY;
use crate::tools::Window;

/// A prefix ends in one of these.
const ENDS: [char; 6] = [' ', '\t', '|', '>', ']', ':'];

/// The run of lines that begin with the same word as the line at `index`, and all that they share.
pub(super) fn around(
    window: &Window,
    index: usize,
    is_near: impl Fn(usize) -> bool,
) -> Option<(Range<usize>, &str)> {
    let line = window.line(index);
    let word = line.trim_start();
    let indentation = line.len() - word.len();
    // These begin the lines of a diff, a shell's trace and a stack.
    if word.starts_with(['+', '-']) || (indentation > 0 && word.starts_with(char::is_alphabetic)) {
        return None;
    }
    let first_word = &line[..indentation + word.find(ENDS)? + 1];
    let shares = |other: &usize| {
        is_near(*other) && common(first_word, window.line(*other)).0 == first_word.len()
    };
    let start = (0..index).rev().take_while(shares).last().unwrap_or(index);
    let end = (index..window.lines.len()).take_while(shares).last()? + 1;
    if (start..end).filter(|it| !window.is_blank(*it)).count() < SHARED_BY {
        return None;
    }
    let shared =
        (start..end).fold(line, |shared, other| &shared[..common(shared, window.line(other)).0]);
    Some((start..end, without_place(&shared[..shared.rfind(ENDS).map_or(0, |end| end + 1)])))
}

/// How much of a line of that run is the prefix.
pub(super) fn length_in(line: &str, prefix: &str) -> usize {
    common(prefix, line).1
}

/// Diagnostics of one file share its name, which is no prefix.
fn without_place(prefix: &str) -> &str {
    let is_place = |it: &[u8]| matches!(it, [letter, b':' | b'(', b'0'..=b'9'] if letter.is_ascii_alphabetic());
    let mut start = 0;
    for word in prefix.split_inclusive([' ', '\t']) {
        if word.contains('.')
            && word.as_bytes().windows(3).any(is_place)
            && word.trim_end().ends_with(':')
        {
            break;
        }
        start += word.len();
    }
    &prefix[..start]
}

/// How far a prefix and a line are alike, in each. A line that ends first has lost the prefix's last blanks, or is empty.
fn common(prefix: &str, line: &str) -> (usize, usize) {
    let number = |text: &[u8]| {
        let padding = usize::from(text.first() == Some(&b' '));
        Some(text[padding..].iter().take_while(|it| it.is_ascii_digit()).count())
            .filter(|it| *it > 0)
            .map(|it| it + padding)
    };
    // Equal bytes are alike, up to a number that may go on differently.
    let words = prefix.as_bytes().as_chunks::<8>().0.iter().zip(line.as_bytes().as_chunks().0);
    let mut equal = 8 * words.take_while(|(a, b)| a == b).count();
    equal += prefix.as_bytes()[equal..]
        .iter()
        .zip(&line.as_bytes()[equal..])
        .take_while(|(a, b)| a == b)
        .count();
    equal -= prefix.as_bytes()[..equal].iter().rev().take_while(|it| it.is_ascii_digit()).count();
    equal -= usize::from(prefix.as_bytes()[..equal].ends_with(b" "));
    let (mut ours, mut theirs) = (equal, equal);
    while let (rest @ [a, ..], other @ [b, ..]) =
        (&prefix.as_bytes()[ours..], &line.as_bytes()[theirs..])
    {
        match number(rest).and_then(|a| Some((a, number(other)?))) {
            Some((a, b)) => (ours, theirs) = (ours + a, theirs + b),
            _ if a == b => (ours, theirs) = (ours + 1, theirs + 1),
            _ => break,
        }
    }
    while !prefix.is_char_boundary(ours) {
        (ours, theirs) = (ours - 1, theirs - 1);
    }
    let is_whole = line.is_empty() || (theirs == line.len() && prefix[ours..].trim().is_empty());
    let blanks = if theirs == line.len() {
        prefix[ours..].len() - prefix[ours..].trim_start().len()
    } else {
        0
    };
    (if is_whole { prefix.len() } else { ours + blanks }, theirs)
}
