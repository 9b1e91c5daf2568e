//! One file a subcommand, and what they share.

mod choose;
mod detect;
mod formats;
mod manual;
mod parse;
mod pool;
mod summary;
mod trace;
mod try_grammar;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use cilog_core::{AnyFormat, Registry, Summary};

use self::choose::Formats;
use self::pool::Pool;
use self::trace::Tracer;
use crate::args::{Args, Command};
use crate::console::{Console, Event};
use crate::input::Options;
use crate::output::{Digest, markdown, person};
use crate::progress::Progress;

/// Fails only when the output cannot be written.
pub(crate) fn run(
    args: &Args,
    registry: &Registry,
    progress: &Progress,
    console: &mut Console<'_>,
) -> io::Result<()> {
    let Ok(forced) = named(args.format.as_deref(), registry, console) else { return Ok(()) };
    let options = Options { encoding: args.encoding, max_ratio: args.max_ratio };
    let (formats, pool) =
        (Formats { registry, forced }, Pool::new(options, args.threads, progress));
    if args.command.paths().contains(&PathBuf::from("-")) && io::stdin().is_terminal() {
        console.note("reading standard input, since no log is named; paste one and press Ctrl-D");
    }
    match &args.command {
        Command::Parse(inputs) => pool.splitting_logs().run(
            &inputs.paths,
            &mut |event| console.show(event),
            &|log, sink| parse::run(log, &formats, sink),
        ),
        Command::Summary { inputs, json: true, .. } => {
            pool.run(&inputs.paths, &mut |event| console.show(event), &|log, sink| {
                summary::run(log, &formats, sink)
            })
        }
        Command::Summary { inputs, markdown, .. } => {
            let mut digest = Digest::default();
            each_job(&inputs.paths, &formats, pool, console, |job, _| {
                digest.add(job);
                Ok(())
            })?;
            if *markdown {
                console.print(markdown::render(&digest))
            } else {
                console.print_styled(&person::render(&digest, console.width()))
            }
        }
        Command::Trace { path, to } => {
            let mut tracer = Tracer::new(*to);
            each_job(std::slice::from_ref(path), &formats, pool, console, |job, console| {
                tracer.add(&job, console)
            })?;
            tracer.finish(console)
        }
        Command::Formats { name } => match named(name.as_deref(), registry, console) {
            Ok(format) => {
                console.print(format.map_or_else(|| formats::list(registry), formats::kinds))
            }
            Err(Reported) => Ok(()),
        },
        Command::Detect(inputs) => {
            pool.run(&inputs.paths, &mut |event| console.show(event), &|log, sink| {
                detect::run(log, registry, sink)
            })
        }
        Command::Try(trial) => try_grammar::run(trial, pool, console),
        Command::Completions { shell } => console.print(manual::completions(*shell)),
        Command::Manual => console.print(manual::page()?),
    }
}

struct Reported;

fn named<'r>(
    name: Option<&str>,
    registry: &'r Registry,
    console: &mut Console<'_>,
) -> Result<Option<&'r AnyFormat>, Reported> {
    name.map(|name| registry.format(name).ok_or(name)).transpose().map_err(|name| {
        let advice = match name {
            "json" | "markdown" => {
                format!("`--format` names the log's format, and `summary --{name}` the output's")
            }
            _ => "`cilog formats` lists the names".to_owned(),
        };
        console.error(format!("no format is named `{name}`; {advice}"));
        Reported
    })
}

fn each_job(
    paths: &[PathBuf],
    formats: &Formats<'_>,
    pool: Pool<'_>,
    console: &mut Console<'_>,
    mut take: impl FnMut(Summary, &mut Console<'_>) -> io::Result<()>,
) -> io::Result<()> {
    let mut show = |event| match event {
        Event::Job(job) => take(*job, console),
        other => console.show(other),
    };
    pool.run(paths, &mut show, &|log, sink| summary::run(log, formats, sink))
}
