//! `cilog parse`

use std::io;

use cilog_core::Block;

use super::Formats;
use crate::console::Console;
use crate::input::Log;
use crate::output::records::RecordWriter;

pub(super) fn run(mut log: Log, formats: &Formats<'_>, console: &mut Console) -> io::Result<()> {
    let format = formats.of(&log, console);
    let writer = RecordWriter::new(&log.source, format.name());
    let mut reader = format.reader();
    let mut json = Vec::new();
    let mut print = |block: Block<'_>| {
        json.clear();
        writer.write(&block, &mut json);
        console.print(&json)
    };
    let damage = log.read(|chunk| print(reader.push(chunk)))?;
    print(reader.finish())?;
    for overflow in reader.overflows() {
        console.note(format!("{}: {overflow}", log.source));
    }
    if let Some(error) = damage {
        console.error(format!("{}: {error}", log.source));
    }
    Ok(())
}
