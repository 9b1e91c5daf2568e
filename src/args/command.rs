//! The subcommands.

use std::path::PathBuf;

use cilog_core::Timestamp;
use clap::Subcommand;

use super::groups::{Branch, Captured, Inputs, LineChoice, TraceFormat, Trial, Wrapped};
use super::values;

/// How many bytes an answer has, unless `--bytes` says otherwise.
pub(crate) const BUDGET: usize = 4000;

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

const SHOW_EXAMPLES: &str = "\
Examples:
  cilog show job.log --around 67
  cilog show logs.zip --job test --step 'Run tests' --bytes 8000
  cilog show job.log --grep '(?i)timed? ?out' -C 3";

const RUN_EXAMPLES: &str = "\
Examples:
  cilog run -- make test
  cilog run --junit report.xml -- sh -c 'make && make test'

The exit status is the command's: 128 and the signal's number if that killed it, and 127 if it was not found.";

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
        /// List every step, and not only those that failed or took long
        #[arg(long, conflicts_with_all = ["json", "annotations"])]
        all_steps: bool,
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
        #[arg(long, value_name = "N", default_value_t = BUDGET)]
        bytes: usize,
        /// Show only the step with this number, or whose name or command holds this
        #[arg(long, value_name = "NAME")]
        step: Option<String>,
        /// Print one object of JSON, within the same budget
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        captured: Captured,
    },
    /// Print a log's lines, without prefixes and secrets, by the numbers that a summary uses
    #[command(after_help = SHOW_EXAMPLES)]
    Show {
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        choice: LineChoice,
    },
    /// Run a command, pass its output through, and then tell what happened
    #[command(after_help = RUN_EXAMPLES)]
    Run(Wrapped),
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
        /// Print at most this many bytes
        #[arg(long, value_name = "N", default_value_t = BUDGET, conflicts_with = "json")]
        bytes: usize,
        /// Print a line of JSON for each pair of jobs
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        captured: Captured,
    },
    /// Tell which jobs fail most and why, which tests are flaky, and which steps became slower, from logs or stored summaries
    #[command(
        after_help = "Examples:\n  cilog report logs/\n  cilog report --html jobs.jsonl > report.html"
    )]
    Report {
        #[command(flatten)]
        inputs: Inputs,
        /// Only the runs since a date, or of a span such as `30d`
        #[arg(long, value_name = "WHEN", value_parser = values::since)]
        since: Option<Timestamp>,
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
    /// List each test's result that a log names: as a table on a terminal, and else as lines of JSON
    #[command(
        after_help = "Examples:\n  cilog tests job.log | jq -r 'select(.status == \"flaky\").id'\n  cilog tests --junit job.log > report.xml"
    )]
    Tests {
        #[command(flatten)]
        inputs: Inputs,
        /// Print JUnit XML, for Jenkins, GitLab and other readers
        #[arg(long, group = "output")]
        junit: bool,
        /// Print lines of JSON, also on a terminal
        #[arg(long, group = "output")]
        json: bool,
        /// Print the table, also on a pipe
        #[arg(long, group = "output")]
        table: bool,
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
        #[arg(long, value_name = "WHEN", value_parser = values::since)]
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
    /// Serve `context`, `show`, `tests`, `diff` and `report` to a coding agent, over MCP on standard input and output
    #[command(after_help = "Example:\n  cilog mcp --root ~/work --root /tmp/logs")]
    Mcp {
        /// Read files below this folder; it may be repeated [default: the working directory]
        #[arg(long = "root", value_name = "FOLDER")]
        roots: Vec<PathBuf>,
    },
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
            | Self::Show { inputs, .. }
            | Self::Parse(inputs)
            | Self::Detect(inputs)
            | Self::Try(Trial { inputs, .. }) => Some((&inputs.paths, &inputs.branch)),
            Self::Trace { path, branch, .. } => Some((path.as_slice(), branch)),
            Self::Diff { paths, branch, .. } => Some((paths, branch)),
            Self::Fetch { .. }
            | Self::Run(_)
            | Self::Mcp { .. }
            | Self::Formats { .. }
            | Self::Completions { .. }
            | Self::Manual => None,
        }
    }
}
