//! One file a subcommand, and what they share.

mod detect;
mod formats;
mod manual;
mod parse;
mod runs;
pub(crate) mod show;
mod summary;
pub(crate) mod tests;
mod trace;
mod try_grammar;

use std::env;
use std::io::{self, IsTerminal};
use std::path::Path;

use cilog_core::{AnyFormat, Registry, Summary};
use cilog_input::{Choice, Input, Reader};
use cilog_load::Grammars;
use cilog_report::{Context, Digest};

use crate::args::{Args, Command};
use crate::console::Console;
use crate::gate::Gate;
use crate::progress::Progress;
use crate::sources::{self, Logs};
use crate::{mcp, wrap};

/// Fails only when the output cannot be written.
pub(crate) fn run(
    args: &Args,
    registry: Registry,
    progress: &Progress,
    console: &mut Console<'_>,
) -> io::Result<()> {
    let registry = registry.show_secrets(args.show_secrets);
    // Nothing that is wrong with cilog's own settings may keep a wrapped command from running.
    let must_go_on = matches!(args.command, Command::Run(_));
    let registry = &match with_grammars(args, registry.clone(), console) {
        Ok(registry) => registry,
        Err(Reported) if must_go_on => registry,
        Err(Reported) => return Ok(()),
    };
    let format = match named(args.format.as_deref(), registry, console) {
        Ok(format) => format,
        Err(Reported) if must_go_on => None,
        Err(Reported) => return Ok(()),
    };
    let reader = Reader::new(registry).format(format).encoding(args.encoding);
    let reader = reader.max_ratio(args.max_ratio).threads(args.threads).skip_standard_output();
    let show_progress = |read, total| progress.show(read, total);
    let reader = if progress.is_on() { reader.progress(&show_progress) } else { reader };
    let (workspace, repository) =
        (env::var_os("GITHUB_WORKSPACE"), env::var("GITHUB_REPOSITORY").ok());
    let reader = match workspace.as_ref().filter(|folder| !folder.is_empty()) {
        Some(folder) => reader.checkout(Path::new(folder), repository.as_deref()),
        None => reader,
    };
    let gate = Gate::default();
    let add_to_gate = |job: &Summary| gate.add(job);
    let captured = args.command.captured().cloned().unwrap_or_default();
    let step = match &args.command {
        Command::Show { choice, .. } => choice.step.as_deref(),
        _ => None,
    };
    let choice =
        (args.job.is_some() || step.is_some()).then(|| Choice::new(args.job.as_deref(), step));
    let reader = reader
        .only(choice.as_ref())
        .job_name(captured.name.as_deref())
        .exit_code(captured.exit_code)
        .on_job(&add_to_gate);
    console.outlasts_reader = captured.exit_status;
    let written = dispatch(args, reader, (registry, format), console);
    if let Some(message) = choice.as_ref().and_then(Choice::missed) {
        console.error(message);
    }
    if captured.exit_status {
        console.status_of_jobs = gate.status();
    }
    written
}

fn dispatch(
    args: &Args,
    reader: Reader<'_>,
    (registry, format): (&Registry, Option<&AnyFormat>),
    console: &mut Console<'_>,
) -> io::Result<()> {
    let Ok(inputs) = inputs(args, console) else { return Ok(()) };
    match &args.command {
        Command::Parse(_) => parse::run(reader, inputs, console),
        Command::Summary { json: true, .. } => summary::json(reader, inputs, console),
        Command::Summary { annotations: true, .. } => summary::annotations(reader, inputs, console),
        Command::Context { bytes, step, json, .. } => summary::context(
            reader,
            inputs,
            Context::new(*bytes).step(step.as_deref()),
            *json,
            console,
        ),
        Command::Show { inputs: named, choice } => {
            let only_log = match &named.paths[..] {
                [] => Some("-"),
                [only] => only.to_str(),
                _ => None,
            };
            show::run(reader, inputs, show::of(choice, args.job.as_deref(), only_log), console)
        }
        Command::Run(wrapped) => {
            wrap::run(wrapped, reader, registry, console);
            Ok(())
        }
        Command::Mcp { roots } => mcp::serve(args, registry, roots, console),
        Command::Summary { markdown, all_steps, .. } => summary::digest(
            reader,
            inputs,
            Digest::default().all_steps(*all_steps),
            *markdown,
            console,
        ),
        Command::Diff { paths, branch, bytes, json, .. } => {
            let both = sources::green_and_red(paths, branch, console);
            both.map_or(Ok(()), |both| runs::diff(reader, both, (!json).then_some(*bytes), console))
        }
        Command::Fetch { link, to, since } => {
            sources::fetch(link, to, *since, args.job.as_deref(), console)
        }
        Command::Report { since, json, markdown, html, .. } => {
            let Some(findings) = runs::findings(reader, inputs, *since, console)? else {
                return Ok(());
            };
            match (json, markdown, html) {
                (true, ..) => console.print(findings.json()),
                (_, true, _) => console.print(findings.markdown()),
                (.., true) => console.print(findings.html()),
                _ => console.print_styled(&findings.text(console.width())),
            }
        }
        Command::Tests { junit: false, json: false, table, .. }
            if *table || io::stdout().is_terminal() =>
        {
            tests::table(reader, inputs, console)
        }
        Command::Tests { junit: false, .. } => tests::json(reader, inputs, console),
        Command::Tests { captured, .. } => {
            let name = captured.name.as_deref().map(|name| registry.mask(name));
            tests::junit(reader, inputs, name.as_deref(), console)
        }
        Command::Trace { to, .. } => trace::run(reader, inputs, *to, console),
        Command::Formats { name, json } => match named(name.as_deref(), registry, console) {
            Ok(Some(format)) if *json => console.print(cilog_report::schema(format)),
            Ok(Some(format)) => console.print(formats::kinds(format)),
            Ok(None) => console.print(formats::list(registry)),
            Err(Reported) => Ok(()),
        },
        Command::Detect(_) => detect::run(reader, inputs, registry, console),
        Command::Try(trial) => try_grammar::run(reader, inputs, trial, (registry, format), console),
        Command::Completions { shell } => console.print(manual::completions(*shell)),
        Command::Manual => console.print(manual::page()?),
    }
}

/// A fault that the user has been told of.
struct Reported;

/// `diff` finds its two sides itself.
fn inputs(args: &Args, console: &mut Console<'_>) -> Result<Vec<Input>, Reported> {
    let Some((paths, branch)) = args.command.sources() else { return Ok(Vec::new()) };
    let logs = match args.command {
        Command::Diff { .. } => return Ok(Vec::new()),
        Command::Summary { .. } | Command::Context { .. } | Command::Tests { .. }
            if sources::is_live_pipe(paths, branch) =>
        {
            return Ok(vec![sources::until_interrupted()]);
        }
        Command::Summary { .. } | Command::Context { .. } if args.job.is_none() => {
            Logs::OfFailedJobs
        }
        Command::Show { .. } => Logs::OfFailedJobsFirst,
        _ => Logs::OfAllJobs,
    };
    let inputs = sources::inputs(paths, branch, logs, console);
    if inputs.is_empty() { Err(Reported) } else { Ok(inputs) }
}

fn with_grammars(
    args: &Args,
    registry: Registry,
    console: &mut Console<'_>,
) -> Result<Registry, Reported> {
    if matches!(args.command, Command::Completions { .. } | Command::Manual) {
        return Ok(registry);
    }
    let grammars = Grammars::read(args.grammars()).map_err(|error| {
        for fault in error.to_string().lines() {
            console.error(fault);
        }
        Reported
    })?;
    for warning in grammars.warnings() {
        console.note(format!("warning: {warning}"));
    }
    for note in grammars.replacements(&registry) {
        console.note(note);
    }
    Ok(grammars.add_to(registry))
}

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
