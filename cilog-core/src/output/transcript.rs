//! Keeps a job's lines for a report that shows more than excerpts. Of a long job it keeps those that may explain a failure.

use std::cmp::Reverse;

use crate::model::{Output, OutputLine};

/// What a line costs in memory, beside its text.
const BYTES_A_LINE: usize = 64;
/// A line near a slight problem counts as this many times as far from it.
const SLIGHT_DISTANCE: usize = 8;

#[derive(Debug, Clone)]
pub(crate) struct Transcript {
    most_bytes: usize,
    bytes: usize,
    output: Output,
    step: Option<u32>,
    /// The numbers of the first and the last line of each step.
    step_edges: Vec<usize>,
}

impl Transcript {
    pub(crate) fn new(most_bytes: usize) -> Self {
        Self { most_bytes, bytes: 0, output: Output::default(), step: None, step_edges: Vec::new() }
    }

    pub(crate) fn push(&mut self, number: usize, step: u32, text: String) {
        if self.step.replace(step) != Some(step) {
            self.step_edges.extend(self.output.lines.last().map(|last| last.number));
            self.step_edges.push(number);
        }
        self.bytes += text.len() + BYTES_A_LINE;
        self.output.lines.push(OutputLine { number, text });
    }

    pub(crate) fn is_full(&self) -> bool {
        self.bytes > self.most_bytes
    }

    /// Drops half of the bytes: the lines that are furthest from any problem, from the edge of any step, and from the end.
    ///
    /// The arguments are the line numbers of the problems.
    pub(crate) fn halve(&mut self, mut grave: Vec<usize>, mut slight: Vec<usize>) {
        let lines = &mut self.output.lines;
        grave.extend(&self.step_edges);
        grave.extend(lines.last().map(|last| last.number));
        grave.sort_unstable();
        slight.sort_unstable();
        let distance = |number: usize| {
            let to_slight =
                nearest(&slight, number).saturating_add(1).saturating_mul(SLIGHT_DISTANCE);
            nearest(&grave, number).min(to_slight)
        };
        let mut nearest_first: Vec<usize> = (0..lines.len()).collect();
        nearest_first.sort_by_cached_key(|index| (distance(lines[*index].number), Reverse(*index)));

        let mut stays = vec![false; lines.len()];
        self.bytes = 0;
        for index in nearest_first {
            if self.bytes >= self.most_bytes / 2 {
                break;
            }
            stays[index] = true;
            self.bytes += lines[index].text.len() + BYTES_A_LINE;
        }
        let count = lines.len();
        let mut stays = stays.into_iter();
        lines.retain(|_| stays.next() == Some(true));
        self.output.left_out += count - lines.len();
        self.step_edges.retain(|edge| lines.binary_search_by_key(edge, |line| line.number).is_ok());
    }

    pub(crate) fn finish(self) -> Output {
        self.output
    }
}

/// How far `line` is from the nearest of some sorted lines.
fn nearest(sorted: &[usize], line: usize) -> usize {
    let next = sorted.partition_point(|other| *other < line);
    let around = &sorted[next.saturating_sub(1)..sorted.len().min(next + 1)];
    around.iter().map(|other| other.abs_diff(line)).min().unwrap_or(usize::MAX)
}
