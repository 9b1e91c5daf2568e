//! `cilog parse`

use std::io;

use cilog_core::Block;

use super::Formats;
use crate::console::Sink;
use crate::input::{Chunk, Log};
use crate::output::records::RecordWriter;

pub(super) fn run(log: &mut Log<'_>, formats: &Formats<'_>, sink: &mut Sink<'_>) -> io::Result<()> {
    let format = formats.of_live(log, sink)?;
    let writer = RecordWriter { source: log.source, format: format.name() };
    let mut reader = format.reader();
    let mut print = |block: Block<'_>| {
        let mut json = Vec::new();
        writer.write(&block, &mut json);
        sink.print(json)
    };
    loop {
        match log.next_chunk() {
            Chunk::Bytes(bytes) => print(reader.push(bytes))?,
            Chunk::Pause => {}
            Chunk::End => break print(reader.finish())?,
        }
    }
    reader.overflows().iter().try_for_each(|overflow| sink.note(log.source, overflow))
}
