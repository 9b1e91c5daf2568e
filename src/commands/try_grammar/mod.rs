//! `cilog try`: runs a grammar over a log, without compiling it.

mod groups;
mod kinds;
mod near_miss;
mod report;
mod shape;
mod shown;
mod tally;

use std::io;
use std::path::Path;

use cilog_core::engine::Framer;
use cilog_grammar::{Grammar, RuleId, Source, nearest};

use self::report::Report;
use self::tally::Tally;
use crate::args::Trial;
use crate::console::Console;
use cilog_input::{Input, Log, Reader, Sink};

const NOT_UTF8: &str =
    "some bytes are not UTF-8, and are shown as U+FFFD; `--encoding` names another encoding";

pub(super) fn run(
    reader: Reader<'_>,
    inputs: Vec<Input>,
    args: &Trial,
    console: &mut Console,
) -> io::Result<()> {
    let Some(grammar) = load(&args.grammar, console) else { return Ok(()) };
    let (rule, starts) = match rules(&grammar, args) {
        Ok(rules) => rules,
        Err(message) => {
            console.error(format!("{}: {message}", args.grammar.display()));
            return Ok(());
        }
    };
    let grammar = &grammar;
    let work = |log: &mut Log<'_>, sink: &mut Sink<'_, String>| {
        let is_start =
            starts.map(|rule| move |line: &str| grammar.run_rule(rule, line).end.is_some());
        let mut framer = Framer::new(is_start.as_ref().map(|it| it as _));
        let mut tally = Tally::new(grammar, rule);
        log.read(|chunk| framer.push(chunk, false, |line, text| tally.add(line, text)));
        framer.push(&[], true, |line, text| tally.add(line, text));
        framer.overflows().iter().try_for_each(|overflow| sink.note(log.source(), overflow))?;
        if framer.has_replaced_bytes() {
            sink.note(log.source(), NOT_UTF8)?;
        }
        let unit = if starts.is_some() { "record" } else { "line" };
        sink.item(Report { source: log.source(), tally: &tally, unit, top: args.top }.to_string())
    };
    reader.each_log(inputs, work, console.taking(|text, console| console.print(text)))
}

/// Reports the grammar's faults. One whose only faults are examples can still run.
fn load(path: &Path, console: &mut Console) -> Option<Grammar> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let file = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
    let source = Source::read(&Path::new(".").join(folder), folder, &file);
    match source.map_err(|error| vec![error]).and_then(Grammar::new) {
        Ok(grammar) => {
            grammar.example_errors().iter().for_each(|error| console.note(error));
            Some(grammar)
        }
        Err(errors) => {
            errors.iter().for_each(|error| console.error(error));
            None
        }
    }
}

/// The record's rule, and the rule that starts a record.
fn rules(grammar: &Grammar, args: &Trial) -> Result<(RuleId, Option<RuleId>), String> {
    let first = || grammar.rules().find(|(_, rule)| !rule.is_skipped()).map(|(id, _)| id);
    let record = match &args.rule {
        Some(name) => named(grammar, name)?,
        None => grammar.find("line").or_else(first).ok_or("the grammar has no rule")?,
    };
    Ok((record, args.starts.as_deref().map(|name| named(grammar, name)).transpose()?))
}

fn named(grammar: &Grammar, name: &str) -> Result<RuleId, String> {
    grammar.find(name).ok_or_else(|| {
        match nearest(name, grammar.rules().map(|(_, rule)| rule.name.as_str())) {
            Some(other) => format!("there is no rule `{name}`; did you mean `{other}`?"),
            None => format!("there is no rule `{name}`"),
        }
    })
}
