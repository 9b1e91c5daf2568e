//! The `cilog` command as a function, so that another crate can offer it with formats of its own.
//!
//! To read logs inside a program, use `cilog-formats` and `cilog-input`, which are lighter.

#![forbid(unsafe_code)]

mod args;
mod buffer;
mod commands;
mod console;
mod gate;
#[cfg_attr(not(feature = "mcp"), path = "mcp/absent.rs")]
mod mcp;
mod progress;
mod sources;
mod wrap;

use std::ffi::OsString;
use std::process::ExitCode;

use cilog_core::Registry;

/// Runs the whole command, with the process's arguments and the formats of `registry`.
///
/// The exit status is 0 when every input was read, whatever the job's outcome, and 2 when one was not.
/// With `--exit-status` it is 1 when a job failed, and 3 when one has no verdict.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     cilog::main(cilog_formats::registry())
/// }
/// ```
pub fn main(registry: Registry) -> ExitCode {
    run(registry, std::env::args_os()).into()
}

/// The same with these arguments, of which the first names the program. It gives the exit status.
#[doc(hidden)]
pub fn run(registry: Registry, args: impl IntoIterator<Item = OsString>) -> u8 {
    let args = args::Args::read(args);
    let progress = progress::Progress::new();
    let mut console = console::Console::new(args.color, &progress);
    let written = commands::run(&args, registry, &progress, &mut console);
    progress.finish();
    console.close(written)
}
