//! Keeps a job's lines, and past a size those that are the most likely to explain a failure.

use std::cmp::Reverse;

use super::collect::Problems;
use super::recognise::BATCH;
use super::unwrap::GivenLine;
use crate::limits::kept;
use crate::model::{Output, OutputLine, Weight};
use crate::tools::last_drawn;

/// What a line costs beside its text.
const OVERHEAD: usize = 64;
/// The lines around a problem of little weight count as this much further from it.
const WEAK: usize = 8;

#[derive(Debug)]
pub(super) struct Transcript {
    most_bytes: usize,
    bytes: usize,
    output: Output,
    /// Each line's segment.
    segments: Vec<u32>,
    /// How many of the last lines may still prove to be no output.
    held: usize,
}

impl Transcript {
    pub(super) fn new(most_bytes: usize) -> Self {
        Self { most_bytes, bytes: 0, output: Output::default(), segments: Vec::new(), held: 0 }
    }

    #[cold]
    pub(super) fn push(&mut self, line: GivenLine<'_>, is_held: bool, problems: &Problems) {
        self.held = if is_held { self.held + 1 } else { 0 };
        if self.output.lines.last().is_some_and(|last| last.number >= line.number) {
            self.held = self.held.saturating_sub(1);
            return;
        }
        let text = kept(last_drawn(line.text).trim_end());
        self.bytes += text.len() + OVERHEAD;
        self.output.lines.push(OutputLine { number: line.number, text });
        self.segments.push(line.segment);
        if self.bytes > self.most_bytes {
            self.thin(problems);
        }
    }

    pub(super) fn drop_held(&mut self) {
        let kept = self.segments.len() - std::mem::take(&mut self.held);
        self.segments.truncate(kept);
        self.bytes -=
            self.output.lines.drain(kept..).map(|it| it.text.len() + OVERHEAD).sum::<usize>();
    }

    /// Halves it. The latest lines have not been searched for problems yet, so they go last.
    fn thin(&mut self, problems: &Problems) {
        let lines = std::mem::take(&mut self.output.lines);
        let is_edge = |index: &usize| {
            let segment = |index: Option<usize>| self.segments.get(index?);
            segment(index.checked_sub(1)) != segment(Some(index + 1))
        };
        let edges = (0..lines.len()).filter(is_edge).map(|index| lines[index].number);
        let of_problems = |is_strong: bool| {
            let found = problems.all().filter(move |it| (it.weight <= Weight::Likely) == is_strong);
            found.flat_map(|it| [it.problem.line, it.latest.0])
        };
        let mut anchors: [Vec<_>; 2] =
            [edges.chain(of_problems(true)).collect(), of_problems(false).collect()];
        anchors.iter_mut().for_each(|it| it.sort_unstable());
        let distance = |index: usize| {
            let [strong, weak] = anchors.each_ref().map(|it| nearest(it, lines[index].number));
            let is_latest = index + BATCH >= lines.len();
            if is_latest { 0 } else { strong.min(weak.saturating_add(1).saturating_mul(WEAK)) }
        };
        let mut order: Vec<_> = (0..lines.len()).collect();
        order.sort_by_cached_key(|index| (distance(*index), Reverse(*index)));
        (self.bytes, self.held) = (0, 0);
        let mut stays = vec![false; lines.len()];
        for index in order {
            stays[index] = self.bytes < self.most_bytes / 2;
            self.bytes += if stays[index] { lines[index].text.len() + OVERHEAD } else { 0 };
        }
        let all = lines.into_iter().zip(std::mem::take(&mut self.segments)).zip(&stays);
        (self.output.lines, self.segments) =
            all.filter(|(_, stays)| **stays).map(|(it, _)| it).unzip();
        self.output.left_out += stays.len() - self.segments.len();
    }

    pub(super) fn finish(self) -> Output {
        self.output
    }
}

fn nearest(sorted: &[usize], line: usize) -> usize {
    let next = sorted.partition_point(|it| *it < line);
    let around = &sorted[next.saturating_sub(1)..sorted.len().min(next + 1)];
    around.iter().map(|it| it.abs_diff(line)).min().unwrap_or(usize::MAX)
}
