//! What stands in for the server in a build without the feature `mcp`.

use std::io;
use std::path::PathBuf;

use cilog_core::Registry;

use crate::args::Args;
use crate::console::Console;

pub(crate) fn serve(
    _: &Args,
    _: &Registry,
    _: &[PathBuf],
    console: &mut Console<'_>,
) -> io::Result<()> {
    console.error(
        "this cilog was built without its feature `mcp`; install it with its default features",
    );
    Ok(())
}
