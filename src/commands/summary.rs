//! `cilog summary`

use std::io;

use cilog_input::{Input, Reader};
use cilog_report::Digest;

use crate::console::Console;

pub(super) fn json(
    reader: Reader<'_>,
    inputs: Vec<Input>,
    console: &mut Console<'_>,
) -> io::Result<()> {
    let print = console.taking(|job, console| console.print(serde_json::to_string(&job)? + "\n"));
    reader.summarize(inputs, print)
}

pub(super) fn digest(
    reader: Reader<'_>,
    inputs: Vec<Input>,
    as_markdown: bool,
    console: &mut Console<'_>,
) -> io::Result<()> {
    let mut digest = Digest::default();
    let add = console.taking(|job, _| {
        digest.add(job);
        Ok(())
    });
    reader.summarize(inputs, add)?;
    if as_markdown {
        console.print(digest.markdown())
    } else {
        console.print_styled(&digest.text(console.width()))
    }
}
