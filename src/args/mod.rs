//! The command line.

mod command;
mod groups;
pub(crate) mod values;

use std::env;
use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use cilog_input::Encoding;
use cilog_report::inert;
use clap::error::{ContextKind, ContextValue};
use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser};

#[cfg(feature = "mcp")]
pub(crate) use self::command::BUDGET;
pub(crate) use self::command::Command;
pub(crate) use self::groups::{Branch, LineChoice, TraceFormat, Trial, Wrapped};

const EXAMPLES: &str = "\
Examples:
  cilog summary                              In a checkout: why its branch is red
  cilog summary https://github.com/...       The same for a run, a job or a pull request
  cilog summary job.log                      What failed, and why
  cilog summary logs.zip                     A row for each job of a run
  gh run view --log-failed | cilog summary   The same, from a pipe
  cilog context job.log                      4,000 bytes of it, for an agent
  cilog show job.log --around 67             The lines around one that it names
  cilog run -- make test                     Run a command, and explain its failure
  cilog diff green.log red.log               What changed since it passed
  cilog report logs/                         Failures, flaky tests and slower steps
  cilog tests --junit job.log > report.xml   The tests' results
  cilog parse job.log > records.jsonl        Typed records
  cilog trace job.log --to chrome > t.json   A trace for Perfetto

The exit status is 0 when every input was read, whatever the job's outcome, and 2 when one was not.
With --exit-status it is 1 when a job failed, and 3 when one has no verdict.";

const FOR_ALL: &str = "For any log";

/// The subcommands that heed only some of the global options.
const HEEDED_GLOBALS: [(&str, &[&str]); 6] = [
    ("completions", &[]),
    ("manual", &[]),
    ("fetch", &["job"]),
    ("formats", &["grammars"]),
    ("run", &["format", "grammars", "encoding", "show_secrets", "threads", "color"]),
    ("mcp", &["format", "grammars", "encoding", "max_ratio", "threads"]),
];

/// Turns CI logs into typed data, and tells what failed, why, and where the time went
#[derive(Parser)]
#[command(name = "cilog", version, after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) command: Command,

    /// Only the jobs whose name holds this
    #[arg(long, global = true, help_heading = FOR_ALL, value_name = "NAME")]
    pub(crate) job: Option<String>,

    /// Skip detection, and read every log as this format
    #[arg(long, global = true, help_heading = FOR_ALL, value_name = "NAME")]
    pub(crate) format: Option<String>,

    /// Add the format or tool of a .pest file, or of a folder of them; it may be repeated, and CILOG_GRAMMARS lists more
    #[arg(long = "grammar", global = true, help_heading = FOR_ALL, value_name = "PATH")]
    grammars: Vec<PathBuf>,

    /// The encoding of logs that have no BOM and are not UTF-8, such as `windows-1252`, `shift_jis` or `utf-16le`
    #[arg(long, global = true, help_heading = FOR_ALL, value_name = "LABEL", value_parser = values::encoding)]
    pub(crate) encoding: Option<&'static Encoding>,

    /// Refuse an input that unpacks to more than N times its size; 0 for no limit
    #[arg(long, global = true, help_heading = FOR_ALL, value_name = "N", default_value_t = cilog_input::MAX_RATIO)]
    pub(crate) max_ratio: u64,

    /// Do not mask passwords, tokens and keys; `parse` never does
    #[arg(long, global = true, help_heading = FOR_ALL)]
    pub(crate) show_secrets: bool,

    /// How many threads to work on [default: one a core]
    #[arg(long, global = true, help_heading = FOR_ALL, value_name = "N")]
    pub(crate) threads: Option<NonZero<usize>>,

    /// When to use colour; `auto` means on a terminal, unless NO_COLOR is set
    #[arg(long, global = true, help_heading = FOR_ALL, value_name = "WHEN", default_value = "auto")]
    pub(crate) color: ColorChoice,
}

impl Args {
    /// Those of the environment come first, so that a flag can replace one.
    pub(crate) fn grammars(&self) -> Vec<PathBuf> {
        let listed = env::var_os("CILOG_GRAMMARS").unwrap_or_default();
        let listed = env::split_paths(&listed).filter(|path| path != Path::new(""));
        listed.chain(self.grammars.iter().cloned()).collect()
    }

    /// The command line, in which no subcommand lists a global option that it ignores.
    pub(crate) fn definition() -> clap::Command {
        let mut command = Self::command();
        let globals: Vec<clap::Arg> = command.get_arguments().cloned().collect();
        for (name, heeded) in HEEDED_GLOBALS {
            // A subcommand's own option takes the place of a global one.
            let ignored =
                globals.iter().filter(|global| !heeded.contains(&global.get_id().as_str()));
            command = command.mut_subcommand(name, |subcommand| {
                subcommand.args(ignored.map(|global| global.clone().hide(true)))
            });
        }
        command
    }

    /// Exits with clap's message where the arguments are wrong.
    pub(crate) fn read(args: impl IntoIterator<Item = OsString>) -> Self {
        let matches = Self::definition().try_get_matches_from(args);
        matches.and_then(|matches| Self::from_arg_matches(&matches)).unwrap_or_else(|mut error| {
            if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
                && Path::new(word).exists()
            {
                let tip =
                    format!("to learn what happened in it, run `cilog summary {}`", inert(word));
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
            }
            error.exit()
        })
    }
}
