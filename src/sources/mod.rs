//! From what the user has named to inputs: paths, standard input, links and branches.

#[cfg_attr(not(feature = "fetch"), path = "offline.rs")]
mod remote;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cilog_input::Input;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

pub(crate) use self::remote::{Logs, fetch};
use crate::args::Branch;
use crate::console::Console;

/// What to ask a service for.
#[derive(Clone, Copy)]
enum Remote<'r> {
    Link(&'r str, Option<&'r str>),
    Checkout(Option<&'r str>),
}

fn as_link(path: &Path) -> Option<&str> {
    let is_link = |text: &&str| {
        ["http://", "https://"].iter().any(|scheme| text.to_lowercase().starts_with(scheme))
    };
    path.to_str().filter(is_link)
}

/// Without a path, a person at a terminal in a checkout means its branch.
fn means_checkout(paths: &[PathBuf], branch: &Branch) -> bool {
    paths.is_empty()
        && (branch.name.is_some() || (io::stdin().is_terminal() && remote::is_checkout()))
}

fn name(branch: &Branch) -> Option<&str> {
    branch.name.as_ref()?.as_deref()
}

/// What cannot be found is reported here.
pub(crate) fn inputs(
    paths: &[PathBuf],
    branch: &Branch,
    logs: Logs,
    console: &mut Console<'_>,
) -> Vec<Input> {
    if means_checkout(paths, branch) {
        return remote::inputs(Remote::Checkout(name(branch)), logs, console);
    } else if branch.name.is_some() && !paths.iter().all(|path| as_link(path).is_some()) {
        console
            .error("`--branch` asks a service, so it goes with no path; leave out one of the two");
        return Vec::new();
    } else if paths.is_empty() {
        return vec![standard_input(console)];
    }
    let mut inputs = Vec::new();
    for path in paths {
        match as_link(path) {
            Some(link) => {
                inputs.extend(remote::inputs(Remote::Link(link, name(branch)), logs, console))
            }
            None if path == Path::new("-") => inputs.push(standard_input(console)),
            None => inputs.push(path.into()),
        }
    }
    inputs
}

/// The inputs that passed, and those that failed.
pub(crate) fn green_and_red(
    paths: &[PathBuf],
    branch: &Branch,
    console: &mut Console<'_>,
) -> Option<(Vec<Input>, Vec<Input>)> {
    match paths {
        [_, _] => {
            let green = inputs(&paths[..1], branch, Logs::OfAllJobs, console);
            Some((green, inputs(&paths[1..], branch, Logs::OfAllJobs, console)))
        }
        [] if means_checkout(paths, branch) => {
            remote::with_last_passes(Remote::Checkout(name(branch)), console)
        }
        _ => {
            let link = paths.first().and_then(|path| as_link(path));
            if link.is_none() {
                console.error("`diff` takes the log that passed and the one that failed, or else a link or `--branch`");
            }
            remote::with_last_passes(Remote::Link(link?, name(branch)), console)
        }
    }
}

fn standard_input(console: &mut Console<'_>) -> Input {
    if io::stdin().is_terminal() {
        console.note("reading standard input, since no log is named; paste one and press Ctrl-D");
    }
    Input::stream("-", io::stdin())
}

pub(crate) fn is_live_pipe(paths: &[PathBuf], branch: &Branch) -> bool {
    let means_standard_input = paths.is_empty() || paths == [Path::new("-")];
    means_standard_input && branch.name.is_none() && !io::stdin().is_terminal()
}

/// Standard input, which the first Ctrl-C ends, so that what has come is still told. The second ends cilog.
pub(crate) fn until_interrupted() -> Input {
    let is_interrupted = Arc::default();
    for signal in [SIGINT, SIGTERM] {
        // If this fails, the signal ends cilog as it does any program.
        _ = flag::register_conditional_default(signal, Arc::clone(&is_interrupted))
            .and_then(|_| flag::register(signal, Arc::clone(&is_interrupted)));
    }
    Input::interruptible("-", io::stdin(), is_interrupted)
}
