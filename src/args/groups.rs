//! The options that several subcommands share, and those that one has many of.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::ValueEnum;
use regex::Regex;

use super::values;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum TraceFormat {
    /// Trace Event JSON, for Perfetto and Chrome
    Chrome,
    /// OTLP/JSON, a line for each job, for OpenTelemetry
    Otlp,
}

#[derive(clap::Args)]
pub(crate) struct Inputs {
    /// Logs, archives, folders or links; `-` is standard input [default: that, or on a terminal the checkout's branch]
    #[arg(value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,

    #[command(flatten)]
    pub(crate) branch: Branch,
}

#[derive(clap::Args)]
pub(crate) struct Branch {
    /// Read the latest runs of this branch, by default the current one, from the checkout's remote
    #[arg(id = "branch", long = "branch", value_name = "NAME")]
    pub(crate) name: Option<Option<String>>,
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Inside a job")]
pub(crate) struct Captured {
    /// The job's name, for output that was captured inside it
    #[arg(long, value_name = "NAME")]
    pub(crate) name: Option<String>,

    /// How the command ended whose output was captured in this one log; it settles the outcome
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(crate) exit_code: Option<i64>,

    /// Exit with 1 if a job failed, was cancelled, timed out or met a fault of the service; else with 3 if a job has no verdict, or there is none
    #[arg(long)]
    pub(crate) exit_status: bool,
}

#[derive(clap::Args)]
pub(crate) struct Trial {
    /// The .pest file; the files that it includes lie beside it
    pub(crate) grammar: PathBuf,

    #[command(flatten)]
    pub(crate) inputs: Inputs,

    /// The rule of a record [default: `line`, or else the first rule]
    #[arg(long, value_name = "NAME")]
    pub(crate) rule: Option<String>,

    /// Let a record run until the next line that begins with this rule [default: the grammar's `starts`]
    #[arg(long, value_name = "RULE")]
    pub(crate) starts: Option<String>,

    /// How many shapes of line to show in each list
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub(crate) top: usize,
}

#[derive(clap::Args)]
pub(crate) struct LineChoice {
    /// Only these lines, as `10-20`, `10-` or `10`
    #[arg(long, value_name = "A-B", value_parser = values::lines, allow_hyphen_values = true)]
    pub(crate) lines: Option<RangeInclusive<usize>>,

    /// Only this line, and those around it
    #[arg(long, value_name = "N", conflicts_with_all = ["lines", "grep"])]
    pub(crate) around: Option<usize>,

    /// Only the step with this number, or whose name or command holds this
    #[arg(long, value_name = "NAME")]
    pub(crate) step: Option<String>,

    /// Only the lines that match; `(?i)` at its start ignores case
    #[arg(long, value_name = "REGEX", value_parser = values::pattern, allow_hyphen_values = true)]
    pub(crate) grep: Option<Regex>,

    /// How many lines to show on either side [default: 10 for --around, 0 for --grep]
    #[arg(short = 'C', long, value_name = "N")]
    pub(crate) context: Option<u16>,

    /// Print at most this many bytes; the last line then says how to go on
    #[arg(long, value_name = "N")]
    pub(crate) bytes: Option<usize>,
}

#[derive(clap::Args)]
pub(crate) struct Wrapped {
    /// Write the tests' results to this file, as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub(crate) junit: Option<PathBuf>,

    /// Write the summary to this file, as JSON
    #[arg(long, value_name = "FILE")]
    pub(crate) json: Option<PathBuf>,

    /// The job's name [default: that of the CI job, or else the command]
    #[arg(long, value_name = "NAME")]
    pub(crate) name: Option<String>,

    /// The program and its arguments
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    pub(crate) command: Vec<OsString>,
}
