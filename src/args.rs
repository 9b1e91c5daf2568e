//! The command line.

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
}

#[derive(clap::Args)]
pub(crate) struct Inputs {
    /// Logs to read; none, or `-`, is standard input
    #[arg(value_name = "PATH", default_value = "-", hide_default_value = true)]
    pub(crate) paths: Vec<PathBuf>,
}
