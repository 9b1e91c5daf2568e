//! `cilog try`: shows what a grammar makes of a log, without compiling it.

mod format;
mod groups;
mod meanings;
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

/// A grammar that `--grammar` refuses can still be tried, if it is valid pest and its faults are not in a tool's meanings.
fn prepare<'w>(
    args: &'w Trial,
    formats: Formats<'w>,
    console: &mut Console,
) -> Result<Work<'w>, Vec<Error>> {
    let grammar = Grammar::new(Source::at(&args.grammar).map_err(|fault| vec![fault])?)?;
    let grammar: &'static Grammar = Box::leak(Box::new(grammar));
    let mut faults = grammar.errors();
    let mut warnings = grammar.warnings();
    let side =
        grammar.side().map(|(side, name)| (side, name, grammar.declared_meanings(side, name)));
    let work: Work<'w> = match side {
        Some((Side::Tool, name, meanings)) if args.rule.is_none() => {
            faults.extend(grammar.declared_dead_errors());
            let meanings = meanings.map_err(|more| [faults.clone(), more].concat())?;
            let trial = ToolTrial::new(grammar, &name.value, meanings, args.top, formats.0);
            Box::new(move |log, sink| trial.run(log, formats.1, sink))
        }
        _ => {
            let fault = |message| {
                vec![Error {
                    place: None,
                    message: format!("{}: {message}", args.grammar.display()),
                }]
            };
            let mut trial = FormatTrial::new(grammar, args).map_err(fault)?;
            faults.extend(grammar.dead_errors(&trial.reading));
            match side {
                Some((_, _, Err(more))) => faults.extend(more),
                Some((Side::Format, name, Ok(meanings))) => {
                    warnings.extend(meanings.warnings.clone());
                    let mut directives =
                        meanings.marked.iter().flat_map(|(_, directives)| directives);
                    if !directives.any(|directive| {
                        directive.starts_with("as time") || directive.ends_with("_time")
                    }) {
                        console.note("no rule is named `time` or has `/// as: time`, so a summary will have no times");
                    }
                    if args.rule.is_none() && args.starts.is_none() {
                        trial.format = Some(cilog_load::format(grammar, &name.value, meanings));
                    }
                }
                _ => {}
            }
            Box::new(move |log, sink| trial.run(log, formats.0, sink))
        }
    };
    for fault in &faults {
        console.note(fault);
    }
    for warning in &warnings {
        console.note(format!("warning: {warning}"));
    }
    Ok(work)
}
