//! `cilog parse`

use std::io;

use cilog_core::{AnyReader, Block};

use super::choose::Formats;
use crate::console::Sink;
use crate::input::{Chunk, Log};
use crate::output::buffer;
use crate::output::records::RecordWriter;

pub(super) fn run(log: &mut Log<'_>, formats: &Formats<'_>, sink: &mut Sink<'_>) -> io::Result<()> {
    let format = formats.of_live(log, sink)?;
    let writer = RecordWriter { source: log.source, format: format.name() };
    let mut reader = format.reader();
    let encode = |block: Block<'_>| {
        let mut json = buffer::take();
        writer.write(&block, &mut json);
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
    reader.overflows().iter().try_for_each(|overflow| sink.note(log.source, overflow))
}

/// Reads some chunks while idle threads encode them, and prints them in order. False at the end of the log.
fn spread_batch(
    log: &mut Log<'_>,
    reader: &mut AnyReader,
    encode: &(impl Fn(Block<'_>) -> Vec<u8> + Sync),
    sink: &mut Sink<'_>,
) -> io::Result<bool> {
    let mut encoded = vec![Vec::new(); (rayon_core::current_num_threads() * 12).min(64)];
    let has_more = rayon_core::in_place_scope_fifo(|scope| {
        for json in &mut encoded {
            let block = match log.next_chunk() {
                Chunk::Bytes(bytes) => reader.push(bytes).into_owned(),
                Chunk::Pause => return true,
                Chunk::End => return false,
            };
            scope.spawn_fifo(move |_| *json = encode(block));
        }
        true
    });
    encoded.into_iter().filter(|json| json.capacity() > 0).try_for_each(|json| sink.print(json))?;
    Ok(has_more)
}
