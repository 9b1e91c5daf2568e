//! Typed records of GitHub Actions logs.
//!
//! [`Gha`] reads a job's log as [`Line`]s, each a time and a [`Message`]. [`GhaCli`] reads the same
//! messages from the output of `gh`, and [`GhaWeb`] from a copy of the web page.
//!
//! ```
//! use cilog_core::Format;
//! use cilog_gha::{Gha, Message};
//!
//! let log = Gha::clean(b"2025-01-02T03:04:05.0000000Z ##[error]Process completed with exit code 2.\r\n");
//! let line = Gha::entries(&log).find_map(|entry| entry.record).unwrap();
//! assert!(matches!(line.message, Message::ProcessExited { exit_code: Some(2), .. }));
//! ```
//!
//! # Summaries
//!
//! The steps are `Set up job`, `Pull` and `Build` for a container action, `Initialize containers`, one for each `Run`
//! header, one for each wait for background steps, `Post job cleanup`, `Stop containers` and `Complete job`. A step that
//! fails before it has a header is `Unnamed step`, unless step debugging names it. A composite action's steps are nested
//! only where the log has action markers. A program's own `Run` group is output of the step that opened it.
//!
//! No record states the result, so the outcome is inferred:
//!
//! - An exit line fails its step. So do the runner's own errors, such as a bad output file or template, except the few
//!   that leave the result alone, such as an oversized step summary.
//! - Any other error annotation fails an action but not a script. It fails nothing if its text calls itself a warning or
//!   a notice, or if step debugging or an action marker says that the action passed.
//! - A background step fails the job if its result is `Failed`.
//! - The first failed step fails the job, since later ones often only report on it. It counts as tolerated if an action
//!   marker or a background step's result says so, or if three or more steps pass and then, before the post steps, a
//!   script fails or the runner ends a step.
//! - A step's time limit is a timeout. A runner that shuts down or is lost, and an action that the service cannot
//!   deliver, are faults of the service. A cancel outlasts an earlier failure, as it does on GitHub. The job's own time
//!   limit looks like any other cancel, unless the text includes the service's annotation.
//! - A job passes if it reaches `Cleaning up orphan processes` with none of these.
//!
//! In the output of `gh`, each job has its own summary, and the columns name it and its steps. Under `UNKNOWN STEP`
//! the steps are as above. A copy of the web page has no times but its steps' durations, and its heading states
//! the outcome. There a folded `Run` header starts a step only at the top, below a duration, or if it names an action.
//!
//! Beside the shared facts there are `workflow`, `image_version` and the lists `labels`, `actions` and
//! `permissions`.

#![forbid(unsafe_code)]

mod cli;
mod convert;
mod message;
mod records;
mod run;
mod summary;
mod web;

use cilog_core::Format;

pub use cli::CliLine;
pub use message::Message;
pub use records::{Access, BackgroundStatus, DockerSide, Hook, Line, Runtime, StepResult};
pub use web::{PageResult, Stop, WebLine};

/// A job's log, as the web page, the API and a run's zip file give it.
#[derive(Debug, Clone, Copy, Format)]
#[cilog(name = "gha", grammar = "gha.pest", record = Line, detect = "marker", starts = "record_start")]
#[cilog(summary = summary::Events, run = Gha)]
#[cilog(opens = "opening", closes = "closing", echoes = "echo")]
pub struct Gha;

/// What `gh run view --log` or `--log-failed` prints, for one job or several.
#[derive(Debug, Clone, Copy, Format)]
#[cilog(name = "gha-cli", system = "gha", grammar = "gha-cli.pest", record = CliLine)]
#[cilog(detect = "cli_start", starts = "cli_start", part = "job_column", summary = summary::CliEvents)]
#[cilog(opens = "cli_opening", closes = "cli_closing", echoes = "cli_echo")]
pub struct GhaCli;

/// Text that was selected and copied from a job's web page.
#[derive(Debug, Clone, Copy, Format)]
#[cilog(name = "gha-web", system = "gha", grammar = "gha-web.pest", record = WebLine)]
#[cilog(detect = "web_marker", starts = "web_start", summary = summary::WebEvents)]
#[cilog(opens = "job_result", closes = "web_closing", echoes = "web_echo")]
pub struct GhaWeb;
