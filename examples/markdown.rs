//! A run's zip, or any log, as Markdown for a pull request.
//!
//! `cargo run --example markdown examples/logs/gha.log`

use std::env;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("name a log, an archive or a folder")?;
    let jobs = cilog_input::summarize(&cilog_formats::registry(), path)?;
    print!("{}", cilog_report::markdown(jobs));
    Ok(())
}
