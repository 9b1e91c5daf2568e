//! `cilog try`: shows what a grammar makes of a log, without compiling it.

mod format;
mod groups;
mod near_miss;
mod report;
mod shape;
mod shown;
mod tally;
mod tool;

use std::io;

use cilog_core::{AnyFormat, Registry};
use cilog_grammar::{Error, Grammar, Side, Source};
use cilog_input::{Input, Log, Reader, Sink};

use self::format::FormatTrial;
use self::tool::ToolTrial;
use crate::args::Trial;
use crate::console::Console;

const NOT_UTF8: &str =
    "some bytes are not UTF-8, and are shown as U+FFFD; `--encoding` names another encoding";

/// A tool is tried on the output in logs of these formats, or of the one that is named.
type Formats<'r> = (&'r Registry, Option<&'r AnyFormat>);
type Work<'w> = Box<dyn Fn(&mut Log<'_>, &mut Sink<'_, String>) -> io::Result<()> + Sync + 'w>;

pub(super) fn run(
    reader: Reader<'_>,
    inputs: Vec<Input>,
    args: &Trial,
    formats: Formats<'_>,
    console: &mut Console,
) -> io::Result<()> {
    let work = match prepare(args, formats, console) {
        Ok(work) => work,
        Err(faults) => {
            for fault in &faults {
                console.error(fault);
            }
            return Ok(());
        }
    };
    let mut gap = "";
    let print = console.taking(|text: String, console| {
        console.print(std::mem::replace(&mut gap, "\n").to_owned() + &text)
    });
    reader.each_log(inputs, work, print)
}

/// A grammar whose only faults are examples or a format's meanings can still run.
fn prepare<'w>(
    args: &'w Trial,
    formats: Formats<'w>,
    console: &mut Console,
) -> Result<Work<'w>, Vec<Error>> {
    let grammar = Grammar::new(Source::at(&args.grammar).map_err(|fault| vec![fault])?)?;
    let grammar: &'static Grammar = Box::leak(Box::new(grammar));
    for fault in grammar.example_errors() {
        console.note(fault);
    }
    let warn = |warnings: Vec<Error>, console: &mut Console| {
        for warning in &warnings {
            console.note(format!("warning: {warning}"));
        }
    };
    match grammar.side().map(|(side, name)| (side, name, grammar.declared_meanings(side, name))) {
        Some((Side::Tool, name, meanings)) if args.rule.is_none() => {
            let trial = ToolTrial::new(grammar, &name.value, meanings?, args.top, formats.0);
            warn(grammar.declared_warnings(), console);
            return Ok(Box::new(move |log, sink| trial.run(log, formats.1, sink)));
        }
        Some((_, _, Err(faults))) => {
            for fault in &faults {
                console.note(fault);
            }
        }
        Some((Side::Format, _, Ok(meanings))) => {
            let says = |words| {
                meanings.marked.iter().flat_map(|(_, it)| it).any(|it| it.starts_with(words))
            };
            if !says("as time") {
                console.note("no rule is named `time` or has `/// as: time`, so a summary will have no times");
            }
        }
        _ => {}
    }
    let fault = |message| {
        vec![Error { place: None, message: format!("{}: {message}", args.grammar.display()) }]
    };
    let trial = FormatTrial::new(grammar, args).map_err(fault)?;
    warn([grammar.warnings(), grammar.warnings_of(&trial.reading)].concat(), console);
    Ok(Box::new(move |log, sink| trial.run(log, formats.0, sink)))
}
