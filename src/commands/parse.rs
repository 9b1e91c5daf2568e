//! `cilog parse`

use std::io;

use cilog_input::{Batch, Input, Reader};
use cilog_report::RecordWriter;

use crate::buffer;
use crate::console::Console;

pub(super) fn run(
    reader: Reader<'_>,
    inputs: Vec<Input>,
    console: &mut Console<'_>,
) -> io::Result<()> {
    let encode = |batch: &Batch<'_>| {
        let (mut writer, mut json) = (RecordWriter::new(batch.source()), buffer::take());
        batch.for_each(|entry| writer.write(entry, |part| batch.format_of(part), &mut json));
        json
    };
    let print =
        console.taking(|json, console| console.print(&json).map(|()| buffer::give_back(json)));
    reader.records(inputs, encode, print)
}
