//! The command line.

use std::num::NonZero;
use std::path::PathBuf;

use clap::{Parser, Subcommand};

/// Turns CI logs into typed data
#[derive(Parser)]
#[command(name = "cilog", version)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) command: Command,

    /// Skip detection, and read every log as this format
    #[arg(long, global = true, value_name = "NAME")]
    pub(crate) format: Option<String>,

    /// How many threads to work on [default: one a core]
    #[arg(long, global = true, value_name = "N")]
    pub(crate) threads: Option<NonZero<usize>>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Print each record of a log as a line of JSON
    Parse(Inputs),
    /// Tell what happened in a job: its outcome, what failed, and where the time went
    Summary {
        #[command(flatten)]
        inputs: Inputs,
        /// Print a line of JSON for each job
        #[arg(long)]
        json: bool,
    },
    /// List the formats
    Formats,
    /// Tell which format claims a log, and on what evidence
    Detect(Inputs),
    /// Run a .pest grammar over a log, without compiling anything
    Try(Trial),
}

#[derive(clap::Args)]
pub(crate) struct Inputs {
    /// Logs, archives or folders; none, or `-`, is standard input
    #[arg(value_name = "PATH", default_value = "-", hide_default_value = true)]
    pub(crate) paths: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub(crate) struct Trial {
    /// The .pest file; the files that it includes lie beside it
    pub(crate) grammar: PathBuf,

    /// The log; none, or `-`, is standard input
    #[arg(default_value = "-", hide_default_value = true)]
    pub(crate) path: PathBuf,

    /// The rule of a record [default: `line`, or else the first rule]
    #[arg(long, value_name = "NAME")]
    pub(crate) rule: Option<String>,

    /// Let a record run until the next line that begins with this rule
    #[arg(long, value_name = "RULE")]
    pub(crate) starts: Option<String>,

    /// How many shapes of line to show in each list
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub(crate) top: usize,
}
