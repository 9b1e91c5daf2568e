//! `cilog show`

use std::io;

use cilog_input::{Input, LineBatch, Reader};
use cilog_report::{Show, quoted};

use crate::args::LineChoice;
use crate::console::Console;

const LINES_AROUND: u16 = 10;

/// `only_log` is the path or link that was given, if there was one alone.
pub(crate) fn of(choice: &LineChoice, job: Option<&str>, only_log: Option<&str>) -> Show {
    let mut show = Show::default();
    if let Some(source) = only_log {
        show = show.only_log(source);
    }
    if let Some(lines) = &choice.lines {
        show = show.lines(lines.clone());
    }
    if let Some(line) = choice.around {
        show = show.around(line, choice.context.unwrap_or(LINES_AROUND).into());
    }
    if let Some(pattern) = choice.grep.clone() {
        let search = move |line: &str| pattern.find(line).map(|found| found.start());
        show = show.matching(search, choice.context.unwrap_or(0).into());
    }
    match choice.bytes {
        Some(bytes) => show.within(bytes, &options_to_go_on(choice, job)),
        None => show,
    }
}

pub(crate) fn options_to_go_on(choice: &LineChoice, job: Option<&str>) -> String {
    let options = [
        ("--job", job.map(str::to_owned)),
        ("--step", choice.step.clone()),
        ("--grep", choice.grep.as_ref().map(ToString::to_string)),
        ("-C", choice.context.filter(|_| choice.grep.is_some()).map(|count| count.to_string())),
        ("--bytes", choice.bytes.map(|bytes| bytes.to_string())),
    ];
    options
        .into_iter()
        .filter_map(|(flag, value)| Some(format!(" {flag} {}", quoted(&value?))))
        .collect()
}

/// Once the cap is reached, the reading stops as it does when the reader of the output has gone.
pub(crate) fn add(show: &mut Show, batch: LineBatch) -> io::Result<String> {
    let text = show.add(&batch.source, batch.lines);
    if show.is_full() { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(text) }
}

pub(super) fn run(
    reader: Reader<'_>,
    inputs: Vec<Input>,
    mut show: Show,
    console: &mut Console<'_>,
) -> io::Result<()> {
    let read = reader
        .lines(inputs, console.taking(|batch, console| console.print(add(&mut show, batch)?)));
    if let Some(why) = show.why_nothing() {
        console.note(why);
    }
    console.print(show.finish()).and(read)
}
