//! `cilog parse`

use std::collections::VecDeque;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::{io, iter};

use cilog_core::limits::Overflow;
use cilog_core::{AnyReader, Block};
use memchr::{memchr, memchr_iter};
use rayon_core::Yield;

use super::choose::{Formats, NOT_UTF8};
use super::pool::THREADS_A_LOG;
use crate::console::Sink;
use crate::input::{Chunk, Log};
use crate::output::buffer;
use crate::output::records::RecordWriter;

/// What the helpers go on with while the reading thread encodes a block.
const SPARE_BLOCKS: usize = 3;
/// Even an empty line has 100 bytes of JSON, so a block's size alone does not bound its output.
const BLOCK_LINES: usize = 4096;

pub(super) fn run(log: &mut Log<'_>, formats: &Formats<'_>, sink: &mut Sink<'_>) -> io::Result<()> {
    let format = formats.of_live(log, sink)?;
    let writer = RecordWriter { source: log.source };
    let mut reader = formats.registry.reader_for(format);
    let too_deep = TooDeep::default();
    let encode = |block: Block<'_>| {
        let mut json = buffer::take();
        writer.write(&block, &mut json).into_iter().for_each(|overflow| too_deep.add(overflow));
        json
    };
    if rayon_core::current_thread_index().is_some() {
        spread(log, &mut reader, &encode, sink)?;
    } else {
        loop {
            match log.next_chunk() {
                Chunk::Bytes(bytes) => {
                    blocks(bytes).try_for_each(|bytes| sink.print(encode(reader.push(bytes))))?
                }
                Chunk::Pause => {}
                Chunk::End => break,
            }
        }
    }
    sink.print(encode(reader.finish()))?;
    if reader.has_replaced_bytes() {
        sink.note(log.source, NOT_UTF8)?;
    }
    let too_deep = too_deep.0.into_inner().unwrap_or_else(PoisonError::into_inner);
    reader.overflows().iter().chain(&too_deep).try_for_each(|it| sink.note(log.source, it))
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

/// One overflow for all records that nest too deep, which threads find in any order.
#[derive(Default)]
struct TooDeep(Mutex<Option<Overflow>>);

impl TooDeep {
    fn add(&self, mut overflow: Overflow) {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = &*known {
            overflow.line = overflow.line.min(known.line);
            overflow.excess += known.excess;
        }
        *known = Some(overflow);
    }
}

/// Reads the log and prints its blocks in order. Idle threads encode as many as they can take, and this one the rest.
fn spread(
    log: &mut Log<'_>,
    reader: &mut AnyReader,
    encode: &(impl Fn(Block<'_>) -> Vec<u8> + Sync),
    sink: &mut Sink<'_>,
) -> io::Result<()> {
    let helpers = rayon_core::current_num_threads().min(THREADS_A_LOG) - 1;
    let handed_out = &AtomicUsize::new(0);
    rayon_core::in_place_scope_fifo(|scope| {
        let start_encoding = |block: Block<'_>| {
            let (done, json) = sync_channel(1);
            if handed_out.load(Relaxed) < helpers + SPARE_BLOCKS {
                let block = block.into_owned();
                handed_out.fetch_add(1, Relaxed);
                scope.spawn_fifo(move |_| {
                    _ = done.send(encode(block));
                    handed_out.fetch_sub(1, Relaxed);
                });
            } else {
                _ = done.send(encode(block));
            }
            json
        };
        let mut print = |unprinted: &mut VecDeque<_>, may_wait| {
            iter::from_fn(|| next_encoded(unprinted, may_wait)).try_for_each(|it| sink.print(it))
        };
        let mut unprinted = VecDeque::new();
        loop {
            match log.next_chunk() {
                Chunk::Bytes(bytes) => blocks(bytes).try_for_each(|bytes| {
                    unprinted.push_back(start_encoding(reader.push(bytes)));
                    print(&mut unprinted, 2 * (helpers + SPARE_BLOCKS))
                })?,
                Chunk::Pause => print(&mut unprinted, 0)?,
                Chunk::End => return print(&mut unprinted, 0),
            }
        }
    })
}

/// The oldest block's JSON, if it is ready or more than `may_wait` blocks are unprinted.
fn next_encoded(unprinted: &mut VecDeque<Receiver<Vec<u8>>>, may_wait: usize) -> Option<Vec<u8>> {
    let oldest = unprinted.front()?;
    let json = loop {
        match oldest.try_recv() {
            Ok(json) => break json,
            Err(_) if unprinted.len() <= may_wait => return None,
            // The other threads may all have logs of their own.
            Err(_) if rayon_core::yield_local() == Some(Yield::Executed) => {}
            Err(_) => break oldest.recv().unwrap_or_default(),
        }
    };
    unprinted.pop_front();
    Some(json)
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
