//! Builds as `bb get` prints them.
//!
//! The first line states the outcome, and the innermost step that failed first is blamed. Nothing marks
//! the end, so a summary is never complete. The steps' output is on the build's page.

pub(crate) mod summary;

use std::time::Duration;

use cilog_core::{Json, Record};

use crate::BuildState;

/// One record: a line, and the lines below it that begin no other.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci-bb.pest")]
#[non_exhaustive]
pub struct Line<'a> {
    /// What the record says.
    pub message: Message<'a>,
}

/// What a record says.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci-bb.pest")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Message<'a> {
    /// A build begins. `builder` is `PROJECT/BUCKET/NAME`.
    #[non_exhaustive]
    Build {
        url: &'a str,
        #[cilog(rule = "build_state")]
        status: BuildState,
        builder: &'a str,
        number: Option<&'a str>,
    },
    /// What the build says of itself, in Markdown.
    #[non_exhaustive]
    Summary { markdown: &'a str },
    /// When the build ran, as worded: the times have no zone, and may be `just now`.
    #[non_exhaustive]
    Times {
        created: &'a str,
        waited: Option<Duration>,
        started: Option<&'a str>,
        ran: Option<Duration>,
        ended: Option<&'a str>,
    },
    /// Who asked for the build.
    #[non_exhaustive]
    CreatedBy { value: &'a str },
    /// What was built: a commit or ref of a repository, or else any `value`.
    #[non_exhaustive]
    Commit {
        repository: Option<&'a str>,
        #[cilog(rule = "hash")]
        commit: Option<&'a str>,
        reference: Option<&'a str>,
        value: Option<&'a str>,
    },
    /// A change under review that was applied.
    #[non_exhaustive]
    Change { value: &'a str },
    /// One of the build's tags.
    #[non_exhaustive]
    Tag { key: &'a str, value: Option<&'a str> },
    /// The build's input or output properties. `json` is `None` if it is cut off.
    #[non_exhaustive]
    Properties { is_output: bool, json: Option<Json<'a>> },
    /// A step. `names` are those of its parents and then its own, and `markdown` is its summary.
    #[non_exhaustive]
    Step {
        #[cilog(rule = "name")]
        names: Vec<&'a str>,
        #[cilog(rule = "build_state")]
        status: BuildState,
        took: Option<Duration>,
        #[cilog(rule = "log")]
        logs: Vec<&'a str>,
        markdown: Option<&'a str>,
    },
    /// Any other text.
    Text(&'a str),
}
