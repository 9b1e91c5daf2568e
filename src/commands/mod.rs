//! One file a subcommand, and what they share.

mod detect;
mod formats;
mod parse;
mod pool;
mod summary;
mod try_grammar;

use std::io;

use cilog_core::{AnyFormat, Format, Plain, Registry};

use self::pool::Pool;
use crate::args::{Args, Command};
use crate::console::{Console, Event, Sink};
use crate::input::Log;
use crate::output::person;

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
    let pool = Pool::new(args.threads);
    match &args.command {
        Command::Parse(inputs) => pool.splitting_logs().run(
            &inputs.paths,
            &mut |event| console.show(event),
            &|log, sink| parse::run(log, &formats, sink),
        ),
        Command::Detect(inputs) => {
            pool.run(&inputs.paths, &mut |event| console.show(event), &|log, sink| {
                detect::run(log, registry, sink)
            })
        }
        Command::Summary { inputs, json } => {
            let mut show = |event| match event {
                Event::Job(job) if !json => console.print(person::job(&job)),
                other => console.show(other),
            };
            pool.run(&inputs.paths, &mut show, &|log, sink| summary::run(log, &formats, sink))
        }
        Command::Try(trial) => try_grammar::run(trial, pool, console),
        Command::Formats => formats::run(registry, console),
    }
}

/// Picks each log's format.
struct Formats<'r> {
    registry: &'r Registry,
    forced: Option<&'r AnyFormat>,
}

impl<'r> Formats<'r> {
    fn of(&self, log: &mut Log<'_>, sink: &mut Sink<'_>) -> io::Result<&'r AnyFormat> {
        self.forced.map_or_else(|| self.detect(log.source, log.head(), sink), Ok)
    }

    /// Does not wait for more of a live log than it has to.
    fn of_live(&self, log: &mut Log<'_>, sink: &mut Sink<'_>) -> io::Result<&'r AnyFormat> {
        let is_claimed = |head: &[u8]| self.registry.detect(head).name() != Plain::NAME;
        self.forced.map_or_else(|| self.detect(log.source, log.live_head(is_claimed), sink), Ok)
    }

    fn detect(&self, source: &str, head: &[u8], sink: &mut Sink<'_>) -> io::Result<&'r AnyFormat> {
        let format = self.registry.detect(head);
        if format.name() == Plain::NAME && !head.is_empty() {
            sink.note(source, "no format claims this log, so it is read as `plain`")?;
        }
        Ok(format)
    }
}
