//! `cilog diff` and `cilog report`

use std::io;

use cilog_core::Timestamp;
use cilog_input::{Event, Input, Reader};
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

/// Nothing if there is no run. Thousands of logs can each have a note, so only the first is shown.
pub(super) fn findings(
    reader: Reader<'_>,
    inputs: Vec<Input>,
    since: Option<Timestamp>,
    console: &mut Console<'_>,
) -> io::Result<Option<Findings>> {
    let mut history = History::default().since(since);
    let (mut first_note, mut notes) = (None, 0);
    reader.summarize_or_load(inputs, |event| {
        match event {
            Event::Item(job) => history.add(job),
            Event::Note(note) => {
                first_note.get_or_insert(note);
                notes += 1;
            }
            Event::Error(error) => console.error(error),
        }
        Ok(())
    })?;
    match first_note {
        Some(note) if notes > 1 => console.note(format!("there are {notes} notes on single logs, which `cilog summary` prints; the first is on {note}")),
        Some(note) => console.note(note),
        None => {}
    }
    let findings = history.finish();
    if findings.runs() == 0 {
        console.error(match since {
            Some(since) => format!(
                "no run is known to have begun since {:.10}; give an earlier `--since`",
                since.to_string()
            ),
            None => {
                "there is no run to report on; name logs, a folder of them, or stored summaries"
                    .to_owned()
            }
        });
        return Ok(None);
    }
    Ok(Some(findings))
}
