//! `cilog diff` and `cilog report`

use std::io;

use cilog_input::{Input, Reader};
use cilog_report::{Diff, Findings, History};

use crate::console::Console;

/// Without `text_bytes` it prints JSON.
pub(super) fn diff(
    reader: Reader<'_>,
    (green, red): (Vec<Input>, Vec<Input>),
    text_bytes: Option<usize>,
    console: &mut Console<'_>,
) -> io::Result<()> {
    let (reader, mut diff) = (reader.keep_output(Diff::OUTPUT_BYTES), Diff::default());
    // `--exit-code` and `--exit-status` are about the red run.
    reader
        .exit_code(None)
        .on_job(&|_| {})
        .summarize(green, console.keeping(|job| diff.add_green(job)))?;
    reader.summarize(red, console.keeping(|job| diff.add_red(job)))?;
    match text_bytes {
        Some(bytes) => console.print_styled(&diff.text_within(bytes)),
        None => console.print(diff.json()),
    }
}

pub(super) fn findings(
    reader: Reader<'_>,
    inputs: Vec<Input>,
    console: &mut Console<'_>,
) -> io::Result<Findings> {
    let mut history = History::default();
    reader.summarize_or_load(inputs, console.keeping(|job| history.add(job)))?;
    Ok(history.finish())
}
