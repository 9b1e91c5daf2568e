//! `cilog parse`

use std::collections::VecDeque;
use std::io;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Mutex, PoisonError};

use cilog_core::limits::Overflow;
use cilog_core::{AnyReader, Block};
use rayon_core::Yield;

use super::choose::Formats;
use super::pool::THREADS_A_LOG;
use crate::console::Sink;
use crate::input::{Chunk, Log};
use crate::output::buffer;
use crate::output::records::RecordWriter;

/// What the helpers go on with while the reading thread encodes a block.
const SPARE_BLOCKS: usize = 3;

pub(super) fn run(log: &mut Log<'_>, formats: &Formats<'_>, sink: &mut Sink<'_>) -> io::Result<()> {
    let format = formats.of_live(log, sink)?;
    let writer = RecordWriter { source: log.source, format: format.name() };
    let mut reader = format.reader();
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
                Chunk::Bytes(bytes) => sink.print(encode(reader.push(bytes)))?,
                Chunk::Pause => {}
                Chunk::End => break,
            }
        }
    }
    sink.print(encode(reader.finish()))?;
    let too_deep = too_deep.0.into_inner().unwrap_or_else(PoisonError::into_inner);
    reader.overflows().iter().chain(&too_deep).try_for_each(|it| sink.note(log.source, it))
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
        let mut unprinted = VecDeque::new();
        loop {
            let chunk = log.next_chunk();
            let may_wait = if let Chunk::Bytes(bytes) = chunk {
                let (block, (done, json)) = (reader.push(bytes), sync_channel(1));
                unprinted.push_back(json);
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
                2 * (helpers + SPARE_BLOCKS)
            } else {
                0
            };
            while let Some(json) = next_encoded(&mut unprinted, may_wait) {
                sink.print(json)?;
            }
            if matches!(chunk, Chunk::End) {
                return Ok(());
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
