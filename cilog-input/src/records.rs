//! Reads logs as records. The batches of one log are parsed on several threads.

use std::cell::RefCell;
use std::io;
use std::sync::Arc;

use cilog_core::limits::Overflow;
use cilog_core::{AnyEntry, AnyFormat, Block};
use memchr::{memchr, memchr_iter};

use crate::choice::Chosen;
use crate::event::{Event, Sink};
use crate::input::Input;
use crate::log::{Chunk, Log, NOT_UTF8};
use crate::pool::{InOrder, Pool};
use crate::reader::{Reader, Spread};

/// One thread reads and cleans a log, and cannot keep more than these busy. Records are as large as their log.
const SPREAD: Spread = Spread { threads_a_log: 8, inputs_ahead: 2 };
/// What the other threads go on with while the reading one parses a block.
const SPARE_BLOCKS: usize = 3;
/// Even an empty line has 100 bytes of JSON, so a block's size alone does not bound its output.
const BLOCK_LINES: usize = 4096;

/// Some records of one log.
#[derive(Debug)]
pub struct Batch<'b> {
    source: &'b str,
    block: Block<'b>,
    chosen: &'b Chosen,
    overflows: RefCell<Vec<Overflow>>,
}

impl Batch<'_> {
    /// The log's name.
    pub fn source(&self) -> &str {
        self.source
    }

    /// The format of the entries that have this [`part`](AnyEntry::part).
    pub fn format_of(&self, part: usize) -> Option<&AnyFormat> {
        self.block.format_of(part)
    }

    /// Parses the records, and calls `visit` with each.
    pub fn for_each(&self, mut visit: impl FnMut(&AnyEntry<'_>)) {
        let mut overflows = Vec::new();
        self.block.for_each(|entry| {
            if let Some(overflow) = entry.overflow() {
                add(&mut overflows, overflow);
            }
            if self.chosen.has(entry.part, entry.line) {
                visit(entry);
            }
        });
        self.overflows.replace(overflows);
    }
}

fn add(totals: &mut Vec<Overflow>, more: Overflow) {
    match totals.iter_mut().find(|total| total.limit == more.limit) {
        Some(total) => total.excess += more.excess,
        None => totals.push(more),
    }
}

impl Reader<'_> {
    /// Gives what `convert` makes of each batch of records, in order. A live pipe's records are given as they come.
    pub fn records<T: Send>(
        &self,
        inputs: impl IntoIterator<Item = impl Into<Input>>,
        convert: impl Fn(&Batch<'_>) -> T + Sync,
        mut take: impl FnMut(Event<T>) -> io::Result<()>,
    ) -> io::Result<()> {
        let convert = &|(source, chosen): &(String, Chosen), block: Block<'_>| {
            let batch = Batch { source, block, chosen, overflows: RefCell::default() };
            (convert(&batch), batch.overflows.into_inner())
        };
        let (inputs, progress) = self.find(inputs);
        let work = &|log: &mut Log<'_>, sink: &mut Sink<'_, T>, pool: &_| {
            self.parse(log, convert, sink, pool)
        };
        self.run(inputs, &progress, SPREAD, work, &mut take)
    }

    /// Idle threads convert as many blocks as they can take, and this one the rest.
    fn parse<'env, T: Send + 'env>(
        &self,
        log: &mut Log<'_>,
        convert: &'env (impl Fn(&(String, Chosen), Block<'_>) -> (T, Vec<Overflow>) + Sync),
        sink: &mut Sink<'_, T>,
        pool: &Pool<'env>,
    ) -> io::Result<()> {
        let mut chosen = self.choose(log, sink)?;
        if chosen.is_nothing() {
            return Ok(());
        }
        let format = self.format_for_records(log, sink)?;
        if self.choice.is_some() && format.has_parallel_jobs() {
            sink.note(log.source, "its jobs ran side by side, so the records of all are given")?;
            chosen = Chosen::All;
        }
        let mut reader = self.registry.reader_for(format);
        let (origin, mut overflows) = (Arc::new((log.source.to_owned(), chosen)), Vec::new());
        let mut give = |(item, more): (T, Vec<Overflow>)| {
            for overflow in more {
                add(&mut overflows, overflow);
            }
            sink.item(item)
        };
        let ahead = 2 * (pool.threads.min(SPREAD.threads_a_log) + SPARE_BLOCKS);
        let mut batches = InOrder::new(pool, true);
        loop {
            match log.next_chunk() {
                Chunk::Bytes(bytes) => blocks(bytes).try_for_each(|bytes| {
                    let block = reader.push(bytes);
                    if pool.threads > 0 && pool.unclaimed() < SPARE_BLOCKS {
                        let (origin, block) = (Arc::clone(&origin), block.into_owned());
                        batches.start(move |_, sender| _ = sender.send(convert(&origin, block)));
                    } else {
                        batches.add(convert(&origin, block));
                    }
                    batches.take(ahead, &mut give)
                })?,
                Chunk::Pause => batches.take(0, &mut give)?,
                Chunk::End => break,
            }
        }
        batches.add(convert(&origin, reader.finish()));
        batches.take(0, &mut give)?;
        if reader.has_replaced_bytes() {
            sink.note(log.source, NOT_UTF8)?;
        }
        reader
            .overflows()
            .iter()
            .chain(&overflows)
            .try_for_each(|overflow| sink.note(log.source, overflow))
    }
}

/// Splits a chunk into pieces of at most `BLOCK_LINES` lines.
fn blocks(mut chunk: &[u8]) -> impl Iterator<Item = &[u8]> {
    // Counting is far quicker than finding each line's end, and nearly every chunk is one piece.
    let ends =
        |chunk| memchr_iter(if memchr(b'\n', chunk).is_some() { b'\n' } else { b'\r' }, chunk);
    let cuts = ends(chunk).count().saturating_sub(1) / BLOCK_LINES;
    (0..=cuts).map(move |piece| {
        let cut = (piece < cuts).then(|| ends(chunk).nth(BLOCK_LINES - 1)).flatten();
        chunk.split_off(..cut.map_or(chunk.len(), |end| end + 1)).unwrap_or_default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chunk_of_short_lines_is_split_and_loses_nothing() {
        let full = BLOCK_LINES;
        let cases: [(usize, &[usize]); 4] =
            [(0, &[0]), (full, &[full]), (full + 1, &[full, 1]), (3 * full, &[full; 3])];
        for (lines, expected) in cases {
            let chunk = "a\n".repeat(lines) + "unended";
            let pieces: Vec<_> = blocks(chunk.as_bytes()).collect();
            let counts: Vec<_> = pieces.iter().map(|it| memchr_iter(b'\n', it).count()).collect();
            assert_eq!((&counts[..], pieces.concat()), (expected, chunk.clone().into_bytes()));
        }
    }
}
