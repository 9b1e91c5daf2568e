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
#[non_exhaustive]
pub enum Message<'a> {
    /// A build begins.
    #[non_exhaustive]
    Build {
        /// Its page, which ends in its ID.
        url: &'a str,
        /// Its result, or its state if it had not ended when it was printed.
        #[cilog(rule = "build_state")]
        status: BuildState,
        /// As `PROJECT/BUCKET/NAME`.
        builder: &'a str,
        /// Its number among the builder's builds, if it has one. This is not its ID.
        number: Option<&'a str>,
    },
    /// What the build says of itself.
    #[non_exhaustive]
    Summary {
        /// It can span lines, or be empty.
        markdown: &'a str,
    },
    /// When the build ran. The times are as worded, and have no zone.
    #[non_exhaustive]
    Times {
        /// Such as `on 2025-01-02 at 03:04:05`, or `just now`.
        created: &'a str,
        /// The time in the queue, if the line gives it.
        waited: Option<Duration>,
        /// Such as `at 03:04:07`. `None` if the build has not started.
        started: Option<&'a str>,
        /// The time from its start to its end, if the line gives it.
        ran: Option<Duration>,
        /// Such as `at 03:05:07`. `None` if the build has not ended.
        ended: Option<&'a str>,
    },
    /// Who asked for the build.
    #[non_exhaustive]
    CreatedBy {
        /// As `KIND:NAME`, such as `user:dev@example.com`.
        value: &'a str,
    },
    /// What was built: a commit or ref of a repository.
    #[non_exhaustive]
    Commit {
        /// Its URL, up to `/+/`. `None` for a short link, or a line of another form.
        repository: Option<&'a str>,
        /// The full hash. `None` if the line names only a ref, or has another form.
        #[cilog(rule = "hash")]
        commit: Option<&'a str>,
        /// Such as `refs/heads/main`, if the line names one.
        reference: Option<&'a str>,
        /// The text of a line of another form. `None` with a `repository` or a `commit`.
        value: Option<&'a str>,
    },
    /// A change under review that was applied.
    #[non_exhaustive]
    Change {
        /// Its URL, such as `https://review.example.com/c/widgets/+/12/3`.
        value: &'a str,
    },
    /// One of the build's tags.
    #[non_exhaustive]
    Tag {
        /// The text before the first colon, such as `buildset`.
        key: &'a str,
        /// The text after it. `None` if that is blank.
        value: Option<&'a str>,
    },
    /// The build's input or output properties.
    #[non_exhaustive]
    Properties {
        /// False for the input properties.
        is_output: bool,
        /// An object with a key for each property. `None` if it is cut off.
        json: Option<Json<'a>>,
    },
    /// A step.
    #[non_exhaustive]
    Step {
        /// Those of its parents, outermost first, and then its own.
        #[cilog(rule = "name")]
        names: Vec<&'a str>,
        /// Its own result or state. A step can fail in a build that passes.
        #[cilog(rule = "build_state")]
        status: BuildState,
        /// `None` if the line gives no time, as for a step that has not started.
        took: Option<Duration>,
        /// The names of its logs, such as `stdout`. Empty if none is listed.
        #[cilog(rule = "log")]
        logs: Vec<&'a str>,
        /// Its summary, from the lines below it. `None` if there are none.
        markdown: Option<&'a str>,
    },
    /// Any other text.
    Text(&'a str),
}
