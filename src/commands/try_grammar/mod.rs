//! `cilog try`: runs a grammar over a log, without compiling it.

mod frames;
mod groups;
mod kinds;
mod near_miss;
mod report;
mod shape;
mod shown;
mod tally;

use std::io;
use std::path::Path;

use cilog_core::{Block, Registry};
use cilog_grammar::{Grammar, RuleId, Source, nearest};

use self::frames::Frames;
use self::report::Report;
use self::tally::Tally;
use crate::args::Trial;
use crate::console::Console;
use crate::input::Log;

pub(super) fn run(args: &Trial, registry: &Registry, console: &mut Console) -> io::Result<()> {
    let Some(grammar) = load(&args.grammar, console) else { return Ok(()) };
    let (rule, starts) = match rules(&grammar, args) {
        Ok(rules) => rules,
        Err(message) => {
            console.error(format!("{}: {message}", args.grammar.display()));
            return Ok(());
        }
    };
    let mut log = match Log::open(&args.path) {
        Ok(log) => log,
        Err(error) => {
            console.error(format!("{}: {error}", args.path.display()));
            return Ok(());
        }
    };
    let Some(plain) = registry.format("plain") else {
        console.error("this build has no `plain` format to read the log with");
        return Ok(());
    };

    let mut tally = Tally::new(&grammar, rule);
    let mut frames = Frames::new(&grammar, starts);
    let mut reader = plain.reader();
    let mut take = |block: Block<'_>| {
        block.for_each(|entry| frames.push(entry.line, entry.text, &mut tally));
        Ok(())
    };
    let damage = log.read(|chunk| take(reader.push(chunk)))?;
    take(reader.finish())?;
    frames.close(&mut tally);

    for overflow in reader.overflows() {
        console.note(format!("{}: {overflow}", log.source));
    }
    if let Some(line) = frames.first_split {
        console.note(format!(
            "{}: line {line}: a record is too long; its later lines are read one by one",
            log.source
        ));
    }
    if let Some(error) = damage {
        console.error(format!("{}: {error}", log.source));
    }
    let unit = if starts.is_some() { "record" } else { "line" };
    console.print(Report { source: &log.source, tally: &tally, unit, top: args.top }.to_string())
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
