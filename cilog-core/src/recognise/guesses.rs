//! Where a line hints at trouble, guesses that it has a prefix which no grammar knows, and lets the tools read behind that.

use std::collections::HashMap;
use std::ops::Range;

use foldhash::fast::FixedState;

use super::diagnostics::{Diagnostics, LineState};
use super::shared_prefix;
use super::streams::{Position, Streams};

/// Some rows of a stream that begin alike, and the stream of what is behind their prefix, if they share one.
struct Guess {
    rows: Range<usize>,
    stream: Option<u32>,
}

impl Diagnostics<'_> {
    /// Gives each of these lines its place behind a guessed prefix, if it has one.
    pub(super) fn guess_prefixes(
        &mut self,
        lines: &[usize],
        streams: &mut Streams<'_>,
    ) -> Vec<Option<Position>> {
        let sure_count = self.found.len();
        let mut latest_guesses: HashMap<u32, Guess, FixedState> = HashMap::default();
        let mut positions = Vec::with_capacity(lines.len());
        for &line in lines {
            let Position { stream, row } = streams.innermost(line);
            let row = row as usize;
            let first_free_row = latest_guesses.get(&stream).map_or(0, |guess| guess.rows.end);
            if row >= first_free_row
                && self.tools.search().has_fallback(streams.clues_within(line))
                && let Some(guess) =
                    guess_prefix(stream, row, first_free_row, &self.states, streams)
            {
                if let Some(guessed) = guess.stream {
                    self.read_guessed(guessed, sure_count, streams);
                }
                latest_guesses.insert(stream, guess);
            }
            positions.push(match latest_guesses.get(&stream) {
                Some(Guess { rows, stream: Some(guessed) }) if rows.contains(&row) => {
                    Some(Position { stream: *guessed, row: (row - rows.start) as u32 })
                }
                _ => None,
            });
        }
        positions
    }

    /// A tool that has already matched a line with its prefix keeps that match, unless it now matches more lines:
    ///
    /// ```text
    /// PID 7 | ==7==ERROR: AddressSanitizer: heap-use-after-free      <- matched with the prefix
    /// PID 7 |     #0 0x7f5f in bake oven.c:3                         <- only behind it
    /// ```
    fn read_guessed(&mut self, stream: u32, sure_count: usize, streams: &Streams<'_>) {
        for (row, found) in (0..).zip(&streams.get(stream).rows) {
            let line = found.line as usize;
            if found.candidates.is_empty()
                || line >= self.block.own.end
                || self.states[line] == LineState::Ignored
            {
                continue;
            }
            let is_free = self.states[line] == LineState::Free;
            let first_of_line = self.found[..sure_count].partition_point(|sure| sure.line < line);
            for tool in self.tools.search().tools_among(found.candidates) {
                let mut of_line =
                    (first_of_line..sure_count).take_while(|index| self.found[*index].line == line);
                let sure = of_line.find(|index| self.found[*index].tool == tool);
                let may_gain = sure.map_or(is_free, |index| !self.found[index].findings.is_empty());
                if may_gain
                    && let Some(diagnostic) = self.read(tool, Position { stream, row }, streams)
                    && sure.is_none_or(|index| diagnostic.rows.len() > self.found[index].rows.len())
                {
                    self.keep(diagnostic, streams);
                    if let Some(index) = sure {
                        self.found.swap_remove(index);
                    }
                }
            }
        }
    }
}

fn guess_prefix(
    stream: u32,
    row: usize,
    first_free_row: usize,
    states: &[LineState],
    streams: &mut Streams<'_>,
) -> Option<Guess> {
    let source = streams.get(stream);
    let may_have_prefix = |row: usize| {
        let line = source.rows[row].line as usize;
        row >= first_free_row
            && streams.innermost(line).stream == stream
            && states[line] != LineState::Result
    };
    let (rows, prefix) = shared_prefix::around(source, row, may_have_prefix)?;
    if prefix.is_empty() {
        return Some(Guess { rows, stream: None });
    }
    let prefix = prefix.to_owned();
    let guessed =
        streams.add_guessed(stream, rows.clone(), |line| shared_prefix::length_in(line, &prefix));
    Some(Guess { rows, stream: Some(guessed) })
}
