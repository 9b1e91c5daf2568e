//! The logs that a service has.

use std::io;
use std::path::Path;

use cilog_core::Timestamp;
pub(crate) use cilog_fetch::Logs;
use cilog_fetch::{Error, Fetcher, Jobs, Stored, shown};
use cilog_input::Input;

use super::Remote;
use crate::console::Console;

impl Remote<'_> {
    fn jobs(self) -> Result<Jobs, Error> {
        match self {
            Self::Link(link, branch) => Fetcher::from_env().jobs(link, branch),
            Self::Checkout(branch) => Fetcher::from_env().jobs_of_checkout(Path::new("."), branch),
        }
    }

    fn report(self, error: &Error, console: &mut Console<'_>) {
        match self {
            Self::Link(link, _) => console.error(format!("{}: {error}", shown(link))),
            Self::Checkout(_) => console.error(error),
        }
    }
}

pub(super) fn is_checkout() -> bool {
    cilog_fetch::is_checkout(Path::new("."))
}

pub(super) fn inputs(remote: Remote<'_>, logs: Logs, console: &mut Console<'_>) -> Vec<Input> {
    let jobs = remote.jobs().map_err(|error| remote.report(&error, console));
    jobs.map(|jobs| jobs.inputs(logs)).unwrap_or_default()
}

pub(super) fn with_last_passes(
    remote: Remote<'_>,
    console: &mut Console<'_>,
) -> Option<(Vec<Input>, Vec<Input>)> {
    remote.jobs().and_then(Jobs::green_and_red).map_err(|error| remote.report(&error, console)).ok()
}

/// `cilog fetch`
pub(crate) fn fetch(
    link: &str,
    folder: &Path,
    since: Option<Timestamp>,
    job_name: Option<&str>,
    console: &mut Console<'_>,
) -> io::Result<()> {
    let progress = console.progress;
    let show =
        |stored: &Stored| progress.tell(format!("{} jobs of {} runs", stored.new, stored.runs));
    let Stored { runs, new, expired, running, errors, .. } =
        match Fetcher::from_env().store(link, folder, since, job_name, &show) {
            Ok(stored) => stored,
            Err(error) => {
                Remote::Link(link, None).report(&error, console);
                return Ok(());
            }
        };
    for (source, error) in &errors {
        console.error(format!("{source}: {error}"));
    }
    if !errors.is_empty() {
        console.note("what was stored stays; run the same command again for the rest");
    }
    if expired > 0 {
        console.note(format!("some logs have expired ({expired}); those jobs are stored with what the service says of them"));
    }
    if running > 0 {
        console.note(format!("some jobs are still running ({running}); a later fetch stores them"));
    }
    console.print(format!("Runs: {runs}. Jobs stored now: {new}.\n"))
}
