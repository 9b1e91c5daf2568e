//! The first stage: takes off what wrappers have put before lines, and sorts interleaved lines into streams.
//!
//! Each wrapper that comes off gives a layer. Tools read a line in the outer layers too, so a
//! prefix that only looks like a wrapper's hides nothing.

use std::ops::Range;

use super::shared_prefix;
use super::steady::Hash;
use crate::limits::DIAGNOSTIC_LINES;
use crate::runtime::Marks;
use crate::tools::{Candidates, Hit, Prefix, Role, Tools, Window};

/// This many wrappers can be inside one another.
const DECLARED: usize = 4;
/// A prefix that ordinary lines can have too counts where this many lines share it.
pub(super) const SHARED_BY: usize = 3;
const ABSENT: u32 = u32::MAX;

/// A line of a job's output, or one that the CI system speaks of, without that system's prefix.
#[derive(Debug, Clone, Copy)]
pub(crate) struct GivenLine<'t> {
    pub(crate) number: usize,
    /// The log is cut into segments wherever a step starts or ends. This numbers them.
    pub(crate) segment: u32,
    pub(crate) role: Role,
    pub(crate) text: &'t str,
}

/// Where a layer's line is from.
#[derive(Debug, Clone, Default)]
pub(super) struct Origin {
    /// Its index in the log's own lines, and how many bytes are off.
    pub(super) index: usize,
    prefix: usize,
    /// A hash of the names of the streams that it is in; 0 for none.
    pub(super) stream: u64,
    /// Where in the log's line the innermost of those names is.
    name: Option<Range<usize>>,
    is_likely: bool,
    /// Whether its prefix can only be a wrapper's, so that no tool needs the line with it.
    pub(super) is_certain: bool,
    /// Runs of lines with a guessed prefix are read apart. This is where its run begins.
    run: usize,
}

/// Some lines without their prefixes, each stream's together.
#[derive(Debug, Default)]
pub(super) struct Layer {
    pub(super) window: Window,
    /// Empty for the log's own lines.
    origins: Vec<Origin>,
    /// For each of the log's own lines, its index here.
    indexes: Vec<u32>,
    ends: Vec<u32>,
    /// Those of the lines from `searched` on.
    candidates: Vec<Candidates>,
    searched: usize,
    /// Whether no grammar knows its prefixes.
    pub(super) is_guessed: bool,
}

impl Layer {
    pub(super) fn origin(&self, index: usize) -> Origin {
        self.origins.get(index).cloned().unwrap_or(Origin { index, ..Origin::default() })
    }

    #[inline]
    pub(super) fn index_in_log(&self, index: usize) -> usize {
        self.origins.get(index).map_or(index, |origin| origin.index)
    }

    #[inline]
    pub(super) fn candidates(&self, index: usize) -> Candidates {
        self.candidates.get(index.wrapping_sub(self.searched)).copied().unwrap_or_default()
    }

    /// The text that a diagnostic at `index` can have.
    pub(super) fn text_from(&self, index: usize) -> &str {
        self.window.text(index..(self.ends[index] as usize).min(index + DIAGNOSTIC_LINES))
    }

    /// Whether two lines are in one run of one stream.
    pub(super) fn are_joined(&self, one: usize, other: usize) -> bool {
        self.ends.get(one) == self.ends.get(other)
    }

    fn fill(&mut self, log: &Self, hits: &[Hit], tools: &Tools) {
        let group = |origin: &Origin| (log.ends[origin.index], origin.stream, origin.run);
        self.origins.sort_by_key(|origin| (group(origin), origin.index));
        let is_shared = |group: &&[Origin]| {
            !group[0].is_likely || group.iter().filter(|it| it.name.is_some()).count() >= SHARED_BY
        };
        let all = std::mem::take(&mut self.origins);
        self.window.truncate(0);
        self.ends.clear();
        self.indexes.clear();
        self.indexes.resize(log.window.lines.len(), ABSENT);
        for group in all.chunk_by(|a, b| group(a) == group(b)).filter(is_shared) {
            self.ends.resize(self.ends.len() + group.len(), (self.ends.len() + group.len()) as u32);
            for origin in group {
                let (line, text) = (
                    log.window.lines[origin.index],
                    log.window.text(origin.index..origin.index + 1),
                );
                self.indexes[origin.index] = self.origins.len() as u32;
                self.window.push(
                    self.origins.len(),
                    line.segment,
                    line.role,
                    &text[origin.prefix..text.len() - 1],
                );
                self.origins.push(origin.clone());
            }
        }
        tools.search().starts(&self.window, 0..self.origins.len(), &mut self.candidates);
        for hit in hits {
            let index = self.indexes[hit.line] as usize;
            if self.origins.get(index).is_some_and(|origin| origin.prefix <= hit.column) {
                self.candidates[index] |= hit.candidates;
            }
        }
    }
}

/// The log's latest lines, and what is under their prefixes.
#[derive(Debug, Default)]
pub(super) struct Layers {
    pub(super) log: Layer,
    /// Of these the first `depth` are in use, the innermost last.
    inner: Vec<Layer>,
    depth: usize,
    /// For each of the log's lines that has been looked at, its outermost prefix.
    prefixes: Vec<Option<Prefix>>,
    hits: Vec<Hit>,
    marks: Marks,
}

impl Layers {
    /// Unwraps all lines, and searches those that are to be `scanned`.
    pub(super) fn prepare(&mut self, scanned: Range<usize>, tools: &Tools) {
        let log = &mut self.log;
        log.window.drop_overdrawn(scanned.start);
        log.window.run_ends(&mut log.ends);
        log.searched = scanned.start;
        tools.search().starts(&log.window, scanned.clone(), &mut log.candidates);
        tools.search().within(&log.window, scanned.clone(), &mut self.hits);
        self.hits.iter().for_each(|it| log.candidates[it.line - scanned.start] |= it.candidates);
        self.inner.resize_with(DECLARED + 1, Layer::default);
        self.depth = 0;
        while self.depth < DECLARED {
            let origins = self.declared(tools);
            if !self.add(origins, false, tools) {
                break;
            }
        }
        self.add(self.guessed(tools), true, tools);
    }

    fn add(&mut self, origins: Vec<Origin>, is_guessed: bool, tools: &Tools) -> bool {
        if origins.is_empty() {
            return false;
        }
        let layer = &mut self.inner[self.depth];
        (layer.origins, layer.is_guessed) = (origins, is_guessed);
        layer.fill(&self.log, &self.hits, tools);
        self.depth += usize::from(!layer.origins.is_empty());
        !layer.origins.is_empty()
    }

    /// The lines of the innermost layer that have a declared wrapper, and the blank lines among them.
    fn declared(&mut self, tools: &Tools) -> Vec<Origin> {
        let (outer, mut deeper) =
            (self.inner[..self.depth].last().unwrap_or(&self.log), Vec::new());
        let prefixes = if self.depth == 0 { &mut self.prefixes } else { &mut deeper };
        let (wrappers, new) = (tools.wrappers(), prefixes.len()..outer.window.lines.len());
        prefixes.extend(new.map(|index| {
            Prefix::of(outer.window.text(index..index + 1), wrappers, &mut self.marks)
        }));
        let is_filled = |index: &usize| !outer.window.is_blank(*index);
        let mut origins = Vec::new();
        for (index, prefix) in
            prefixes.iter().enumerate().filter_map(|(index, it)| Some((index, it.as_ref()?)))
        {
            let (before, after) =
                ((0..index).rev().find(is_filled), (index + 1..prefixes.len()).find(is_filled));
            if prefix.is_likely
                && [before, after].into_iter().flatten().all(|it| prefixes[it].is_none())
            {
                continue;
            }
            let mut origin = outer.origin(index);
            if let Some(name) = &prefix.name {
                origin.stream =
                    Hash::of(origin.stream, &outer.window.text(index..index + 1)[name.clone()]);
                origin.name = Some(origin.prefix + name.start..origin.prefix + name.end);
            }
            (origin.prefix, origin.is_likely) = (origin.prefix + prefix.len, prefix.is_likely);
            origin.is_certain = !prefix.is_likely && prefix.name.is_some();
            origins.push(origin.clone());
            let blanks = (index + 1..after.unwrap_or(prefixes.len()))
                .filter(|blank| outer.are_joined(index, *blank));
            origins.extend(blanks.map(|blank| {
                let Origin { index, prefix, .. } = outer.origin(blank);
                Origin { index, prefix, name: None, ..origin }
            }));
        }
        origins
    }

    /// The runs of lines that have a sign of trouble and share a prefix, each in the innermost layer that has it.
    fn guessed(&self, tools: &Tools) -> Vec<Origin> {
        let mut origins = Vec::new();
        for (depth, layer) in [&self.log].into_iter().chain(&self.inner[..self.depth]).enumerate() {
            let deeper = self.inner[..self.depth].get(depth);
            let is_innermost = |index: usize| {
                deeper.is_none_or(|it| it.indexes[layer.index_in_log(index)] == ABSENT)
            };
            let mut next = 0;
            for index in layer.searched..layer.window.lines.len() {
                if index < next
                    || !tools.search().has_fallback(layer.candidates(index))
                    || !is_innermost(index)
                {
                    continue;
                }
                let is_near = |other: usize| {
                    other >= next && layer.are_joined(index, other) && is_innermost(other)
                };
                let Some((lines, prefix)) = shared_prefix::around(&layer.window, index, is_near)
                else {
                    continue;
                };
                let run = layer.index_in_log(lines.start);
                next = lines.end;
                origins.extend(lines.filter(|_| !prefix.is_empty()).map(|index| {
                    let outer = layer.origin(index);
                    let prefix =
                        outer.prefix + shared_prefix::length_in(layer.window.line(index), prefix);
                    Origin { prefix, is_likely: false, run, ..outer }
                }));
            }
        }
        origins
    }

    /// Each layer that has one of the log's lines, with its index there, the innermost first.
    #[inline]
    pub(super) fn of(&self, index: usize) -> impl Iterator<Item = (&Layer, usize)> + Clone {
        let inner =
            self.inner[..self.depth].iter().rev().map(move |layer| (layer, layer.indexes[index]));
        inner
            .filter(|(_, index)| *index != ABSENT)
            .map(|(layer, index)| (layer, index as usize))
            .chain([(&self.log, index)])
    }

    /// The innermost of those whose prefixes are declared.
    pub(super) fn unwrapped(&self, index: usize) -> (&Layer, usize) {
        self.of(index).find(|(layer, _)| !layer.is_guessed).unwrap_or((&self.log, index))
    }

    pub(super) fn stream_name(&self, origin: &Origin) -> Option<&str> {
        self.log.window.text(origin.index..origin.index + 1).get(origin.name.clone()?)
    }

    pub(super) fn forget(&mut self, count: usize) {
        self.log.window.forget(count);
        self.prefixes.drain(..count);
    }

    pub(super) fn truncate(&mut self, count: usize) {
        self.log.window.truncate(count);
        self.prefixes.truncate(count);
    }
}
