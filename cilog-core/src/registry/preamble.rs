//! Finds where a pasted log begins, so that a title above it is not taken for the job's output.

use cilog_derive::Record;

use crate::record::Value;
use crate::text::{LineRule, Piece, lines, matches};

/// A format's opening line is looked for this far down.
const MOST_LINES: usize = 12;
/// Further down, a fence is a program's own.
const MOST_LINES_ABOVE_FENCE: usize = 2;

#[derive(Record)]
#[cilog(grammar = "pasted.pest")]
enum Pasted {
    Fence,
    Heading,
}

/// What is known of the lines above a log.
#[derive(Debug, Clone, Default)]
pub(super) struct Preamble {
    /// The last of them, or 0 if there are none.
    pub(super) last_line: usize,
    filled_lines: usize,
    follows_heading: bool,
    has_fence: bool,
    has_ended: bool,
}

impl Preamble {
    pub(super) fn read(&mut self, piece: Piece<'_>, opens: Option<LineRule>) {
        for (number, line) in (piece.first_line..=MOST_LINES).zip(lines(piece.text)) {
            if self.has_ended {
                return;
            }
            let line = line.trim_end();
            if matches(opens, line) {
                (self.last_line, self.has_ended) = (number - 1, true);
            }
            if line.is_empty() && self.follows_heading {
                self.last_line = number;
            }
            let kind = Pasted::from_text(line);
            let may_be_fence = !self.has_fence && self.filled_lines <= MOST_LINES_ABOVE_FENCE;
            if matches!(kind, Some(Pasted::Fence)) && may_be_fence {
                (self.last_line, self.has_fence) = (number, true);
            }
            self.follows_heading = matches!(kind, Some(Pasted::Heading)) && self.filled_lines == 0;
            self.filled_lines += usize::from(!line.is_empty());
        }
    }
}
