//! What stands in for `remote.rs` in a build without the feature `fetch`.

use std::io;
use std::path::Path;

use cilog_core::Timestamp;
use cilog_input::Input;

use super::Remote;
use crate::console::Console;

/// The names are those of `cilog_fetch::Logs`.
#[derive(Clone, Copy)]
#[allow(clippy::enum_variant_names)]
pub(crate) enum Logs {
    OfFailedJobs,
    OfAllJobs,
    OfFailedJobsFirst,
}

pub(super) fn is_checkout() -> bool {
    false
}

pub(super) fn inputs(remote: Remote<'_>, _: Logs, console: &mut Console<'_>) -> Vec<Input> {
    let what = match remote {
        Remote::Link(_link, _branch) => "a link",
        Remote::Checkout(_branch) => "a branch",
    };
    console.error(format!("this cilog was built without its feature `fetch`, so it cannot read {what}; download the log, and name the file"));
    Vec::new()
}

pub(super) fn with_last_passes(
    remote: Remote<'_>,
    console: &mut Console<'_>,
) -> Option<(Vec<Input>, Vec<Input>)> {
    inputs(remote, Logs::OfAllJobs, console);
    None
}

pub(crate) fn fetch(
    link: &str,
    _: &Path,
    _: Option<Timestamp>,
    _: Option<&str>,
    console: &mut Console<'_>,
) -> io::Result<()> {
    inputs(Remote::Link(link, None), Logs::OfAllJobs, console);
    Ok(())
}
