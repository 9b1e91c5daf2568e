//! Cuts a very long line into the parts that a fallback reads.
//!
//! Such a line is mostly data: JSON, a minified script, a command. A fallback would try each of its words, and
//! find the words of an error in any of them. So it reads the line's start, and then only around its own clues.

use std::ops::Range;

use crate::limits::{TEXT_BYTES, char_boundary_before};

/// A part has so many bytes before its clue.
const BYTES_BEFORE_CLUE: usize = 100;
const BYTES_AFTER_CLUE: usize = 200;

/// The start of the line, and a part for each of its later `clues`, which are sorted offsets.
pub(super) fn parts(line: &str, clues: &[usize]) -> Vec<Range<usize>> {
    let boundary = |offset: usize| char_boundary_before(line, offset);
    let mut parts = Vec::new();
    parts.push(0..boundary(TEXT_BYTES));
    let mut read_until = TEXT_BYTES;
    for &clue in clues {
        if clue + BYTES_AFTER_CLUE / 2 > read_until {
            read_until = clue + BYTES_AFTER_CLUE;
            parts.push(boundary(clue - BYTES_BEFORE_CLUE)..boundary(read_until));
        }
    }
    parts
}
