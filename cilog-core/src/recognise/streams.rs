//! Takes off the prefixes that wrappers put before lines, and sorts interleaved lines into streams.
//!
//! ```text
//! #7 0.41 oven.c:3:5: error: no heat       stream "#7":  oven.c:3:5: error: no heat
//! #8 0.12 fetching                                          3 | heat();
//! #7 0.41     3 | heat();                  stream "#8":  fetching
//! ```
//!
//! A grammar reads several lines as one text, so a stream has a copy of its lines without their prefixes.
//! Lines that have no prefix are read where they are in the block.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;

use crate::event::LinePrefix;
use crate::limits::DIAGNOSTIC_LINES;
use crate::output::Block;
use crate::runtime::Marks;
use crate::tools::{Candidates, Prefix, Tools};

/// This many wrappers can be inside one another.
const MOST_WRAPPERS: usize = 4;
/// A prefix that ordinary lines can have too, such as `oven: `, counts once this many lines have it.
pub(super) const LINES_THAT_PROVE_A_PREFIX: usize = 3;

/// Where a line is among the streams.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Position {
    pub(super) stream: u32,
    /// The index among that stream's lines.
    pub(super) row: u32,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Row {
    /// The line's index in the block.
    pub(super) line: u32,
    /// Where it begins in the stream's text.
    start: u32,
    /// What has come off the block's line.
    pub(super) prefix: LinePrefix,
    /// Its row in the stream around this one.
    outer_row: u32,
    /// The tools that have a clue in it.
    pub(super) candidates: Candidates,
}

#[derive(Debug)]
pub(super) struct Stream<'b> {
    text: Cow<'b, str>,
    pub(super) rows: Vec<Row>,
    /// A hash of the names that wrappers give it, or 0 for none.
    pub(super) id: u64,
    /// The index of the stream that it was taken from.
    outer: Option<u32>,
    /// Whether the prefix can only be a wrapper's. If not, a tool that finds nothing here also tries the line with it.
    is_certain: bool,
    /// Whether ordinary lines can begin with its prefix too.
    needs_proof: bool,
}

impl Stream<'_> {
    #[inline]
    fn offset(&self, row: usize) -> usize {
        self.rows.get(row).map_or(self.text.len(), |row| row.start as usize)
    }

    /// A line without its prefix and its LF.
    #[inline]
    pub(super) fn line(&self, row: usize) -> &str {
        &self.text[self.offset(row)..self.offset(row + 1) - 1]
    }

    #[inline]
    fn is_blank(&self, row: usize) -> bool {
        self.offset(row + 1) - self.offset(row) == "\n".len()
    }

    /// The text that a diagnostic can have which begins at this row.
    #[inline]
    pub(super) fn text_from(&self, row: usize) -> &str {
        &self.text[self.offset(row)..self.offset(row + DIAGNOSTIC_LINES)]
    }

    /// The row that has the byte at `offset` of [`Self::text_from`] the row `first`.
    #[inline]
    pub(super) fn row_at(&self, first: usize, offset: usize) -> usize {
        let offset = self.offset(first).saturating_add(offset);
        if offset < self.offset(first + 1) {
            return first;
        }
        let reach = &self.rows[first..self.rows.len().min(first + DIAGNOSTIC_LINES)];
        first + reach.partition_point(|row| row.start as usize <= offset) - 1
    }

    /// Adds a line of the stream around this one, without so many more of its bytes.
    fn push(&mut self, outer: &Self, outer_row: usize, prefix: usize, name: Option<Range<usize>>) {
        let row = outer.rows[outer_row];
        let in_line = |offset: usize| (row.prefix.length as usize + offset).try_into().unwrap_or(0);
        let text = self.text.to_mut();
        self.rows.push(Row {
            start: text.len() as u32,
            prefix: LinePrefix {
                length: row.prefix.length + prefix as u32,
                name: name.map_or(row.prefix.name, |name| (in_line(name.start), in_line(name.end))),
            },
            outer_row: outer_row as u32,
            ..row
        });
        text.push_str(&outer.text[row.start as usize + prefix..outer.offset(outer_row + 1)]);
    }

    fn inside(outer: usize, id: u64) -> Self {
        let text = Cow::Owned(String::new());
        Self {
            text,
            rows: Vec::new(),
            id,
            outer: Some(outer as u32),
            is_certain: false,
            needs_proof: false,
        }
    }
}

/// The id of the stream of this name inside another.
pub(crate) fn stream_id(outer: u64, name: &str) -> u64 {
    FixedState::default().hash_one((outer, name))
}

/// The streams of one run of lines. The first is the run itself.
pub(super) struct Streams<'b> {
    block: &'b Block,
    tools: &'b Tools,
    /// For each line of the block, the clues that stand anywhere in it. They hold whatever prefix comes off.
    clues: &'b [Candidates],
    all: Vec<Stream<'b>>,
    /// For each line of the run, where it is with all its wrappers off.
    innermost: Vec<Position>,
    first_line: usize,
    marks: Marks,
}

impl<'b> Streams<'b> {
    pub(super) fn new(block: &'b Block, tools: &'b Tools, clues: &'b [Candidates]) -> Self {
        let (all, innermost, marks) = Default::default();
        Self { block, tools, clues, all, innermost, first_line: 0, marks }
    }

    #[inline]
    pub(super) fn get(&self, stream: u32) -> &Stream<'b> {
        &self.all[stream as usize]
    }

    #[inline]
    pub(super) fn row(&self, position: Position) -> &Row {
        &self.get(position.stream).rows[position.row as usize]
    }

    #[inline]
    pub(super) fn innermost(&self, line: usize) -> Position {
        self.innermost[line - self.first_line]
    }

    /// The same line with its innermost prefix back on, unless that prefix can only be a wrapper's.
    #[inline]
    pub(super) fn outer(&self, position: Position) -> Option<Position> {
        let stream = self.get(position.stream);
        let outer = stream.outer.filter(|_| !stream.is_certain)?;
        Some(Position { stream: outer, row: self.row(position).outer_row })
    }

    pub(super) fn clues_within(&self, line: usize) -> Candidates {
        self.clues[line]
    }

    /// Forgets the last run's streams, and finds those of these lines.
    pub(super) fn unwrap(&mut self, run: Range<usize>) {
        let (block, start) = (self.block, self.block.offset(run.start));
        // The last run's table is used again, as it is the only one that most runs need.
        let mut rows = self.all.drain(..).next().map(|stream| stream.rows).unwrap_or_default();
        rows.clear();
        rows.extend(run.clone().map(|line| Row {
            line: line as u32,
            start: (block.offset(line) - start) as u32,
            prefix: LinePrefix::default(),
            outer_row: 0,
            candidates: Candidates::default(),
        }));
        let text = block.text(run.clone()).into();
        self.all.push(Stream {
            text,
            rows,
            id: 0,
            outer: None,
            is_certain: false,
            needs_proof: false,
        });
        self.first_line = run.start;
        self.innermost.clear();
        self.innermost.extend((0..run.len() as u32).map(|row| Position { stream: 0, row }));
        self.find_clues(0);
        if block.has_streams {
            self.split_by_named_streams();
        }
        self.unwrap_stream(0, 0);
    }

    /// Takes out the lines that the CI system itself has put into streams.
    fn split_by_named_streams(&mut self) {
        let mut streams: BTreeMap<u32, Stream<'b>> = BTreeMap::new();
        for row in 0..self.all[0].rows.len() {
            let named = self.block.lines[self.first_line + row].stream;
            if named != 0 {
                let new = || Stream { is_certain: true, ..Stream::inside(0, named.into()) };
                streams.entry(named).or_insert_with(new).push(&self.all[0], row, 0, None);
                self.all[0].rows[row].candidates = Candidates::default();
            }
        }
        for stream in streams.into_values() {
            self.add_inner(stream, 0);
        }
    }

    /// Adds the stream of some rows whose prefix no grammar knows. `prefix_of` gives its length in a line.
    pub(super) fn add_guessed(
        &mut self,
        outer: u32,
        rows: Range<usize>,
        prefix_of: impl Fn(&str) -> usize,
    ) -> u32 {
        let source = self.get(outer);
        let mut guessed = Stream::inside(outer as usize, source.id);
        guessed.rows.reserve(rows.len());
        guessed.text.to_mut().reserve(source.offset(rows.end) - source.offset(rows.start));
        for row in rows {
            guessed.push(source, row, prefix_of(source.line(row)), None);
        }
        self.all.push(guessed);
        self.find_clues(self.all.len() - 1);
        self.all.len() as u32 - 1
    }

    fn find_clues(&mut self, stream: usize) {
        let Stream { text, rows, .. } = &mut self.all[stream];
        let rows = rows.iter_mut().map(|row| {
            row.candidates = self.clues[row.line as usize];
            (row.start as usize, &mut row.candidates)
        });
        self.tools.search().add_clues_at_starts(text, rows);
    }

    fn unwrap_stream(&mut self, outer: usize, depth: usize) {
        let prefixes = self.prefixes(outer);
        if prefixes.is_empty() {
            return;
        }
        for stream in self.split(outer, &prefixes) {
            self.add_inner(stream, depth + 1);
        }
    }

    /// `depth` is the number of wrappers that have come off its lines.
    fn add_inner(&mut self, stream: Stream<'b>, depth: usize) {
        let index = self.all.len();
        for (row, Row { line, .. }) in (0..).zip(&stream.rows) {
            self.innermost[*line as usize - self.first_line] =
                Position { stream: index as u32, row };
        }
        self.all.push(stream);
        self.find_clues(index);
        if depth < MOST_WRAPPERS {
            self.unwrap_stream(index, depth);
        }
    }

    /// Each row of a stream that has a wrapper's prefix.
    ///
    /// Most lines could begin with a prefix such as `oven: `, but that counts only beside another line with a prefix.
    /// So among bare lines, only every second one is tried.
    fn prefixes(&mut self, stream: usize) -> Vec<(usize, Prefix)> {
        let stream = &self.all[stream];
        let mut prefix_of = |row: usize| {
            let line = &stream.text[stream.offset(row)..stream.offset(row + 1)];
            Some((row, self.tools.prefix_of(line, &mut self.marks)?))
        };
        let mut prefixes = Vec::new();
        let (mut follows_prefix, mut untried_row) = (false, None);
        for (row, Row { candidates, .. }) in stream.rows.iter().enumerate() {
            let mut found = None;
            if !candidates.has_wrapper() {
                if stream.is_blank(row) {
                    continue;
                }
            } else if follows_prefix || untried_row.is_some() || candidates.has_certain_wrapper() {
                found = prefix_of(row);
            } else {
                untried_row = Some(row);
                continue;
            }
            follows_prefix = found.is_some();
            if let Some(found) = found {
                prefixes.extend(untried_row.and_then(&mut prefix_of));
                prefixes.push(found);
            }
            untried_row = None;
        }
        prefixes
    }

    /// Sorts the rows that have prefixes into streams, by the names in those.
    fn split(&self, outer: usize, prefixes: &[(usize, Prefix)]) -> Vec<Stream<'b>> {
        let source = &self.all[outer];
        let mut streams: Vec<Stream<'b>> = Vec::new();
        let mut indexes: HashMap<u64, usize, FixedState> = HashMap::default();
        // For each stream, how many of its lines have the prefix.
        let mut counts = Vec::new();
        let mut row_after_last = None;
        for (number, (row, prefix)) in prefixes.iter().enumerate() {
            // A wrapper may leave a blank line bare, so those that follow belong to this line's stream.
            let blank_rows = (row + 1..source.rows.len()).take_while(|row| source.is_blank(*row));
            let next_row = row + 1 + blank_rows.count();
            let follows_prefix = row_after_last.replace(next_row) == Some(*row);
            let precedes_prefix = prefixes.get(number + 1).is_some_and(|(row, _)| *row == next_row);
            // Among bare lines, `note: see above` is no wrapper's.
            if prefix.needs_proof && !follows_prefix && !precedes_prefix {
                continue;
            }
            let name = prefix.name.clone().map(|name| &source.line(*row)[name]);
            let id = name.map_or(source.id, |name| stream_id(source.id, name));
            let index = *indexes.entry(id).or_insert_with(|| {
                let is_certain = !prefix.needs_proof && name.is_some();
                streams.push(Stream {
                    is_certain,
                    needs_proof: prefix.needs_proof,
                    ..Stream::inside(outer, id)
                });
                counts.push(0);
                streams.len() - 1
            });
            counts[index] += 1;
            streams[index].push(source, *row, prefix.length, prefix.name.clone());
            for blank_row in row + 1..next_row {
                streams[index].push(source, blank_row, 0, None);
            }
        }
        let mut counts = counts.into_iter();
        streams.retain(|stream| {
            counts.next() >= Some(LINES_THAT_PROVE_A_PREFIX) || !stream.needs_proof
        });
        streams
    }
}
