//! `cilog summary` and `cilog context`

use std::io;

use cilog_input::{Input, Reader};
use cilog_report::{Annotations, Context, Digest};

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
    mut digest: Digest,
    as_markdown: bool,
    console: &mut Console<'_>,
) -> io::Result<()> {
    reader.summarize(inputs, console.keeping(|job| digest.add(job)))?;
    if as_markdown {
        console.print(digest.markdown())
    } else {
        console.print_styled(&digest.text(console.width()))
    }
}

pub(super) fn annotations(
    reader: Reader<'_>,
    inputs: Vec<Input>,
    console: &mut Console<'_>,
) -> io::Result<()> {
    let mut annotations = Annotations::default();
    reader.summarize(inputs, console.taking(|job, console| console.print(annotations.add(job))))?;
    if let left_out @ 1.. = annotations.left_out() {
        console.note(format!("GitHub shows ten errors of a step, so more ({left_out}) are left out; `--markdown` lists them"));
    }
    Ok(())
}

pub(super) fn context(
    reader: Reader<'_>,
    inputs: Vec<Input>,
    mut context: Context,
    as_json: bool,
    console: &mut Console<'_>,
) -> io::Result<()> {
    let reader = reader.keep_output(context.output_bytes());
    reader.summarize(inputs, console.keeping(|job| context.add(job)))?;
    match if as_json { context.finish_json() } else { context.finish() } {
        Ok(text) => return console.print(text),
        Err(no_such_step) => console.error(no_such_step),
    }
    Ok(())
}
