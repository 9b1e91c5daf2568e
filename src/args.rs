//! The command line.

use std::env;
use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use cilog_core::{Timestamp, Value};
use cilog_input::Encoding;
use cilog_report::inert;
use clap::error::{ContextKind, ContextValue};
use clap::{ColorChoice, Parser, Subcommand, ValueEnum};

const EXAMPLES: &str = "\
Examples:
  cilog summary                              In a checkout: why its branch is red
  cilog summary https://github.com/...       The same for a run, a job or a pull request
  cilog summary job.log                      What failed, and why
  cilog summary logs.zip                     A row for each job of a run
  gh run view --log-failed | cilog summary   The same, from a pipe
  cilog context job.log                      4,000 bytes of it, for an agent
  cilog diff green.log red.log               What changed since it passed
  cilog report logs/                         Failures, flaky tests and slower steps
  cilog tests --junit job.log > report.xml   The tests' results
  cilog parse job.log > records.jsonl        Typed records
  cilog trace job.log --to chrome > t.json   A trace for Perfetto

The exit status is 0 when every input was read, whatever the job's outcome, and 2 when one was not.
With --exit-status it is 1 when a job failed, and 3 when one has no verdict.";

const FOR_ALL: &str = "For every command";

const SUMMARY_EXAMPLES: &str = "\
Examples:
  cilog summary job.log.gz
  cilog summary --branch main
  cilog summary --json logs/ > jobs.jsonl
  cilog summary --markdown build.log >> \"$GITHUB_STEP_SUMMARY\"";

const PARSE_EXAMPLES: &str = "\
Examples:
  cilog parse job.log | jq 'select(.kind == \"download_action\").fields'
  tail -f job.log | cilog parse --format gha";

/// Turns CI logs into typed data, and tells what failed, why, and where the time went
#[derive(Parser)]
#[command(name = "cilog", version, after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) command: Command,

    /// Skip detection, and read every log as this format
    #[arg(long, global = true, help_heading = FOR_ALL, value_name = "NAME")]
    pub(crate) format: Option<String>,

    /// Add the format or tool of a .pest file, or of a folder of them; it may be repeated, and CILOG_GRAMMARS lists more
    #[arg(long = "grammar", global = true, help_heading = FOR_ALL, value_name = "PATH")]
    grammars: Vec<PathBuf>,

    /// The encoding of logs that have no BOM and are not UTF-8, such as `windows-1252`, `shift_jis` or `utf-16le`
    #[arg(long, global = true, help_heading = FOR_ALL, value_name = "LABEL", value_parser = encoding)]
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

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or(
        "no encoding has this label; https://encoding.spec.whatwg.org/#names-and-labels lists them",
    )
}

fn since(text: &str) -> Result<Timestamp, &'static str> {
    let day = format!("{text}T00:00:00Z").parse().ok();
    let instant = || text.parse().ok().filter(|_| text.contains(':'));
    let ago = || {
        let span = Duration::from_text(text).filter(|_| text.ends_with(char::is_alphabetic))?;
        SystemTime::now().checked_sub(span)?.try_into().ok()
    };
    day.or_else(instant)
        .or_else(ago)
        .ok_or("give a date, as `2025-01-31`, or a span, as `30d` or `12h`")
}

impl Args {
    /// Those of the environment come first, so that a flag can replace one.
    pub(crate) fn grammars(&self) -> Vec<PathBuf> {
        let listed = env::var_os("CILOG_GRAMMARS").unwrap_or_default();
        let listed = env::split_paths(&listed).filter(|path| path != Path::new(""));
        listed.chain(self.grammars.iter().cloned()).collect()
    }

    /// Exits with clap's message where the arguments are wrong.
    pub(crate) fn read(args: impl IntoIterator<Item = OsString>) -> Self {
        Self::try_parse_from(args).unwrap_or_else(|mut error| {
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

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Tell what happened in a job: its outcome, what failed, and where the time went
    #[command(after_help = SUMMARY_EXAMPLES)]
    Summary {
        #[command(flatten)]
        inputs: Inputs,
        /// Print a line of JSON for each job
        #[arg(long)]
        json: bool,
        /// Print Markdown, for a comment or a step's summary
        #[arg(long, conflicts_with = "json")]
        markdown: bool,
        /// Print GitHub's `::error` commands for the causes
        #[arg(long, conflicts_with_all = ["json", "markdown"])]
        annotations: bool,
        #[command(flatten)]
        captured: Captured,
    },
    /// Print the most useful bytes of a failure, for a ticket or an agent
    #[command(
        after_help = "Examples:\n  cilog context job.log\n  cilog context logs.zip --bytes 20000 --step 'Run tests'"
    )]
    Context {
        #[command(flatten)]
        inputs: Inputs,
        /// Print at most this many bytes
        #[arg(long, value_name = "N", default_value_t = 4000)]
        bytes: usize,
        /// Show only the step whose name or command holds this
        #[arg(long, value_name = "NAME")]
        step: Option<String>,
        #[command(flatten)]
        captured: Captured,
    },
    /// Tell what changed between a log that passed and one that failed, or between two runs
    #[command(
        after_help = "Examples:\n  cilog diff --branch\n  cilog diff monday.log tuesday.log\n  cilog diff green-run.zip red-run.zip --json"
    )]
    Diff {
        /// The log, archive, folder or link that passed, and the one that failed. A link alone is compared with its last pass
        #[arg(value_names = ["GREEN", "RED"], num_args = 0..=2)]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        branch: Branch,
        /// Print a line of JSON for each pair of jobs
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        captured: Captured,
    },
    /// Tell which failures are frequent, which tests are flaky, and which steps became slower, from logs or stored summaries
    #[command(
        after_help = "Examples:\n  cilog report logs/\n  cilog report --html jobs.jsonl > report.html"
    )]
    Report {
        #[command(flatten)]
        inputs: Inputs,
        /// Print one object of JSON
        #[arg(long, group = "output")]
        json: bool,
        /// Print Markdown, for a comment or a step's summary
        #[arg(long, group = "output")]
        markdown: bool,
        /// Print one page of HTML that loads nothing
        #[arg(long, group = "output")]
        html: bool,
        #[command(flatten)]
        captured: Captured,
    },
    /// Print each test's result that a log names as a line of JSON
    #[command(
        after_help = "Examples:\n  cilog tests job.log | jq -r 'select(.status == \"flaky\").id'\n  cilog tests --junit job.log > report.xml"
    )]
    Tests {
        #[command(flatten)]
        inputs: Inputs,
        /// Print JUnit XML, for Jenkins, GitLab and other readers
        #[arg(long)]
        junit: bool,
        #[command(flatten)]
        captured: Captured,
    },
    /// Print each record of a log as a line of JSON
    #[command(after_help = PARSE_EXAMPLES)]
    Parse(Inputs),
    /// Print a job and its steps as a trace
    #[command(after_help = "Example:\n  cilog trace job.log --to chrome > trace.json")]
    Trace {
        /// A log, an archive, a folder or a link; `-` is standard input
        path: Option<PathBuf>,
        #[command(flatten)]
        branch: Branch,
        /// The trace's format
        #[arg(long, value_name = "FORMAT")]
        to: TraceFormat,
        #[command(flatten)]
        captured: Captured,
    },
    /// Store a service's logs in a folder, which every command reads; run again, it fetches only what is new
    #[command(
        after_help = "Example:\n  cilog fetch https://github.com/OWNER/REPO --to logs --since 30d && cilog report logs"
    )]
    Fetch {
        /// A link to a repository, a project or a Jenkins job, or to one run
        #[arg(value_name = "URL")]
        link: String,
        /// The folder
        #[arg(long, value_name = "FOLDER")]
        to: PathBuf,
        /// Only the runs since a date, or of a span such as `30d`
        #[arg(long, value_name = "WHEN", value_parser = since)]
        since: Option<Timestamp>,
    },
    /// List the formats, or one format's kinds of record with their fields
    #[command(
        after_help = "Examples:\n  cilog formats gha\n  cilog formats gha --json > gha.schema.json"
    )]
    Formats {
        /// The format whose kinds to list
        name: Option<String>,
        /// Print a JSON Schema of the format's records
        #[arg(long, requires = "name")]
        json: bool,
    },
    /// Tell which format claims a log, and on what evidence
    #[command(after_help = "Example:\n  cilog detect logs/")]
    Detect(Inputs),
    /// Show what a format's or a tool's grammar makes of some logs, and what it nearly matches
    #[command(after_help = "Example:\n  cilog try grammars/kiln.pest kiln.log --starts stamp")]
    Try(Trial),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(cilog completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    #[command(after_help = "Example:\n  cilog manual | man -l -")]
    Manual,
}

impl Command {
    /// What it is told of its jobs, if it summarizes any.
    pub(crate) fn captured(&self) -> Option<&Captured> {
        match self {
            Self::Summary { captured, .. }
            | Self::Context { captured, .. }
            | Self::Diff { captured, .. }
            | Self::Report { captured, .. }
            | Self::Tests { captured, .. }
            | Self::Trace { captured, .. } => Some(captured),
            _ => None,
        }
    }

    /// The logs that it is given, and its `--branch`. Nothing if it reads none.
    pub(crate) fn sources(&self) -> Option<(&[PathBuf], &Branch)> {
        match self {
            Self::Summary { inputs, .. }
            | Self::Context { inputs, .. }
            | Self::Report { inputs, .. }
            | Self::Tests { inputs, .. }
            | Self::Parse(inputs)
            | Self::Detect(inputs)
            | Self::Try(Trial { inputs, .. }) => Some((&inputs.paths, &inputs.branch)),
            Self::Trace { path, branch, .. } => Some((path.as_slice(), branch)),
            Self::Diff { paths, branch, .. } => Some((paths, branch)),
            Self::Fetch { .. } | Self::Formats { .. } | Self::Completions { .. } | Self::Manual => {
                None
            }
        }
    }
}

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
