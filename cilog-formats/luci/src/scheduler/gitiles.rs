//! The messages of a job that polls a Git repository through Gitiles.

use cilog_core::Record;

/// A message of a job that polls a Git repository, and emits a trigger for each new commit.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci.pest")]
#[non_exhaustive]
pub enum Gitiles<'a> {
    /// What the job watches.
    #[non_exhaustive]
    Polling {
        /// The repository.
        #[cilog(rule = "repo_url")]
        url: &'a str,
        /// The names of the refs, or patterns that begin with `regexp:`.
        #[cilog(rule = "ref_pattern")]
        refs: Vec<&'a str>,
    },
    /// The stored refs and the repository's have been read.
    #[non_exhaustive]
    RefsFetched {
        /// How many the last poll stored.
        known: u32,
        /// How many the repository has given now.
        fetched: u32,
    },
    /// An error: some of what the job watches matches no ref.
    #[non_exhaustive]
    RefsUnmatched {
        /// Those names or `regexp:` patterns.
        #[cilog(rule = "ref_pattern")]
        refs: Vec<&'a str>,
    },
    /// A ref is seen for the first time.
    #[non_exhaustive]
    RefCreated {
        /// In full, such as `refs/heads/main`.
        #[cilog(rule = "ref_name")]
        name: &'a str,
        /// The hash of its tip.
        commit: &'a str,
    },
    /// A ref has moved.
    #[non_exhaustive]
    RefUpdated {
        /// In full, such as `refs/heads/main`.
        #[cilog(rule = "ref_name")]
        name: &'a str,
        /// The hash of its tip as last stored.
        old_commit: &'a str,
        /// The hash of its tip now.
        commit: &'a str,
    },
    /// A ref is gone from the repository.
    #[non_exhaustive]
    RefDeleted {
        /// In full, such as `refs/heads/main`.
        #[cilog(rule = "ref_name")]
        name: &'a str,
    },
    /// A ref is gone from the job's configuration.
    #[non_exhaustive]
    RefUnwatched {
        /// In full, such as `refs/heads/main`.
        #[cilog(rule = "ref_name")]
        name: &'a str,
    },
    /// A remark on a ref, such as a force push or trouble reading its history.
    #[non_exhaustive]
    RefNotice {
        /// In full, such as `refs/heads/main`.
        #[cilog(rule = "ref_name")]
        name: &'a str,
        /// What follows the name and its colon. It can span lines.
        #[cilog(rule = "notice_text")]
        message: &'a str,
    },
    /// An old tag has come to match the job's configuration.
    #[non_exhaustive]
    TagMatched {
        /// In full, such as `refs/tags/v2`.
        #[cilog(rule = "ref_name")]
        name: &'a str,
    },
    /// A commit triggers nothing, because of the path filters.
    #[non_exhaustive]
    CommitSkipped {
        /// Its hash.
        commit: &'a str,
        /// The ref that it is on, such as `refs/heads/main`.
        #[cilog(rule = "quoted")]
        name: &'a str,
    },
    /// The poll has reached its limit of triggers.
    #[non_exhaustive]
    TriggersPostponed {
        /// How many it has emitted. The rest wait for a later poll.
        emitted: u32,
    },
    /// No watched ref has changed.
    #[non_exhaustive]
    NoChanges,
    /// Every changed ref is dealt with.
    #[non_exhaustive]
    RefsProcessed {
        /// How many refs had changed.
        processed: u32,
    },
    /// Some refs are left for the next poll.
    #[non_exhaustive]
    RefsPostponed {
        /// How many changed refs are dealt with.
        processed: u32,
        /// How many refs were not looked at, changed or not.
        remaining: u32,
    },
    /// The refs are stored for the next poll.
    #[non_exhaustive]
    RefsSaved {
        /// How many are stored, changed or not.
        known: u32,
    },
    /// The stored refs or the repository's could not be read.
    #[non_exhaustive]
    PollError {
        /// The text of Go's error, which can span lines.
        reason: &'a str,
    },
    /// An error stopped the poll before it had achieved anything.
    #[non_exhaustive]
    NoProgress {
        /// The text of Go's error, which can span lines.
        reason: &'a str,
    },
    /// A transient error, which does not fail the poll.
    #[non_exhaustive]
    ErrorIgnored {
        /// The text of Go's error, which can span lines.
        #[cilog(rule = "transient_reason")]
        reason: &'a str,
    },
}
