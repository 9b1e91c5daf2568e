//! What the diagnostics so far have made of each line of a block, and which lines that leaves as a job's last words.

use std::ops::{Index, IndexMut};

use crate::event::{Excerpt, KeyLine, LastWords, LinePrefix};
use crate::output::{Block, OTHER_JOB};

/// A job's last words are sought this many lines back, past blank lines and echoes.
const LAST_WORDS_REACH: usize = 60;
/// So many asides after the last words are passed over, such as the three lines of `time`. After more, the words are too far back to mean much.
const ASIDES_SKIPPED: usize = 5;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Note {
    /// A diagnostic has the line.
    pub(super) is_taken: bool,
    /// A problem has it, which is more than an echo or a warning.
    pub(super) is_in_problem: bool,
    pub(super) is_ignored: bool,
    /// It is an echo or ignored, and so never a job's last words.
    pub(super) is_noise: bool,
    /// It is a farewell, a passed test or a tally. Those can be last words, but no job dies of them.
    pub(super) is_aside: bool,
    pub(super) prefix: LinePrefix,
}

pub(super) struct Notes<'b> {
    block: &'b Block,
    notes: Vec<Note>,
    /// The latest search for a message: before which line, and what it found.
    last_search: (usize, Option<usize>),
}

impl<'b> Notes<'b> {
    pub(super) fn new(block: &'b Block) -> Self {
        Self { block, notes: vec![Note::default(); block.lines.len()], last_search: (0, None) }
    }

    fn says_something(&self, line: usize) -> bool {
        !self[line].is_noise
            && self.block.lines[line].stream != OTHER_JOB
            && self.block.line(line).len() > self[line].prefix.length as usize
    }

    /// The last line before `end` that a program printed, and that is no aside.
    pub(super) fn last_message_before(&mut self, end: usize) -> Option<usize> {
        let (start, earlier) = if self.last_search.0 <= end { self.last_search } else { (0, None) };
        let is_message = |line: &usize| {
            self.says_something(*line)
                && !self[*line].is_aside
                && self.block.lines[*line].is_from_program()
        };
        self.last_search = (end, (start..end).rfind(is_message).or(earlier));
        self.last_search.1
    }

    /// The streams that may have last words before the line `ending`, in the order of their last lines.
    pub(super) fn streams_before(&self, ending: usize) -> Vec<u32> {
        let mut streams = Vec::new();
        for line in self.block.lines[..ending].iter().rev().take(LAST_WORDS_REACH) {
            if !streams.contains(&line.stream) {
                streams.insert(0, line.stream);
            }
        }
        streams
    }

    /// What a stream printed last before the line `ending`, in the step of the line before that.
    pub(super) fn last_words_before(&mut self, ending: usize, stream: u32) -> Option<LastWords> {
        let (block, lines) = (self.block, &self.block.lines);
        let until = ending.checked_sub(1)?;
        let is_in_step =
            |line: &usize| lines[*line].step == lines[until].step && lines[*line].is_from_program();
        let latest_first = (0..ending).rev().take(LAST_WORDS_REACH).take_while(is_in_step);
        let said =
            latest_first.filter(|line| lines[*line].stream == stream && self.says_something(*line));
        let before_asides =
            said.clone().take(ASIDES_SKIPPED + 1).find(|line| !self[*line].is_aside);
        let line = before_asides.or(said.clone().next())?;

        let last_message = self.last_message_before(line + 1);
        let key = KeyLine { line, prefix: self[line].prefix, column: 0 };
        Some(LastWords {
            excerpt: Excerpt { lines: block.excerpt_up_to(line), key },
            until,
            last_message,
        })
    }
}

impl Index<usize> for Notes<'_> {
    type Output = Note;

    #[inline]
    fn index(&self, line: usize) -> &Note {
        &self.notes[line]
    }
}

impl IndexMut<usize> for Notes<'_> {
    #[inline]
    fn index_mut(&mut self, line: usize) -> &mut Note {
        &mut self.notes[line]
    }
}
