//! One file a subcommand, and what they share.

mod detect;
mod formats;
mod parse;
mod summary;
mod try_grammar;

use std::io;

use cilog_core::{AnyFormat, Registry};

use crate::args::{Args, Command, Inputs};
use crate::console::Console;
use crate::input::Log;

/// Fails only when the output cannot be written.
pub(crate) fn run(args: &Args, registry: &Registry, console: &mut Console) -> io::Result<()> {
    let forced = args.format.as_deref().map(|name| registry.format(name).ok_or(name)).transpose();
    let formats = match forced {
        Ok(forced) => Formats { registry, forced },
        Err(name) => {
            console.error(format!("no format is named `{name}`; `cilog formats` lists the names"));
            return Ok(());
        }
    };
    match &args.command {
        Command::Parse(inputs) => {
            each_log(inputs, console, |log, console| parse::run(log, &formats, console))
        }
        Command::Detect(inputs) => {
            each_log(inputs, console, |log, console| detect::run(&log, registry, console))
        }
        Command::Summary { inputs, json } => {
            each_log(inputs, console, |log, console| summary::run(log, &formats, *json, console))
        }
        Command::Try(trial) => try_grammar::run(trial, registry, console),
        Command::Formats => formats::run(registry, console),
    }
}

fn each_log(
    inputs: &Inputs,
    console: &mut Console,
    mut run: impl FnMut(Log, &mut Console) -> io::Result<()>,
) -> io::Result<()> {
    for path in &inputs.paths {
        match Log::open(path) {
            Ok(log) => run(log, console)?,
            Err(error) => console.error(format!("{}: {error}", path.display())),
        }
    }
    Ok(())
}

/// Picks each log's format.
struct Formats<'r> {
    registry: &'r Registry,
    forced: Option<&'r AnyFormat>,
}

impl<'r> Formats<'r> {
    fn of(&self, log: &Log, console: &mut Console) -> &'r AnyFormat {
        self.forced.unwrap_or_else(|| {
            let format = self.registry.detect(log.head());
            if format.name() == "plain" && !log.head().is_empty() {
                console.note(format!(
                    "{}: no format claims this log, so it is read as `plain`",
                    log.source
                ));
            }
            format
        })
    }
}
