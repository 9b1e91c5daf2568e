//! `cilog parse`

use std::io;
use std::sync::{Mutex, PoisonError};

use cilog_core::limits::Overflow;
use cilog_core::{AnyReader, Block};

use super::choose::Formats;
use crate::console::Sink;
use crate::input::{Chunk, Log};
use crate::output::buffer;
use crate::output::records::RecordWriter;

/// The JSON of an empty line is a hundred times its size, so bytes alone do not bound a batch.
const BATCH_LINES: usize = 200_000;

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
        while spread_batch(log, &mut reader, &encode, sink)? {}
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

/// Reads some chunks while idle threads encode them, and prints them in order. False at the end of the log.
fn spread_batch(
    log: &mut Log<'_>,
    reader: &mut AnyReader,
    encode: &(impl Fn(Block<'_>) -> Vec<u8> + Sync),
    sink: &mut Sink<'_>,
) -> io::Result<bool> {
    let mut encoded = vec![Vec::new(); (rayon_core::current_num_threads() * 16).min(64)];
    let has_more = rayon_core::in_place_scope_fifo(|scope| {
        let mut lines = 0;
        for json in &mut encoded {
            let block = match log.next_chunk() {
                Chunk::Bytes(bytes) => {
                    lines += memchr::memchr_iter(b'\n', bytes).count();
                    reader.push(bytes).into_owned()
                }
                Chunk::Pause => return true,
                Chunk::End => return false,
            };
            scope.spawn_fifo(move |_| *json = encode(block));
            if lines > BATCH_LINES {
                break;
            }
        }
        true
    });
    encoded.into_iter().filter(|json| json.capacity() > 0).try_for_each(|json| sink.print(json))?;
    Ok(has_more)
}
