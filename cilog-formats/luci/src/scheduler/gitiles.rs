//! The messages of a job that polls a Git repository through Gitiles.

use cilog_core::Record;

/// A message of a job that polls a Git repository, and emits a trigger for each new commit.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci.pest")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Gitiles<'a> {
    /// The repository, and the names or `regexp:` patterns of the refs to watch.
    #[non_exhaustive]
    Polling {
        #[cilog(rule = "repo_url")]
        url: &'a str,
        #[cilog(rule = "ref_pattern")]
        refs: Vec<&'a str>,
    },
    /// How many refs the last poll knew, and how many the repository has now.
    #[non_exhaustive]
    RefsFetched { known: u32, fetched: u32 },
    /// An error: these watched names or patterns match no ref.
    #[non_exhaustive]
    RefsUnmatched {
        #[cilog(rule = "ref_pattern")]
        refs: Vec<&'a str>,
    },
    /// A ref is seen for the first time.
    #[non_exhaustive]
    RefCreated {
        #[cilog(rule = "ref_name")]
        name: &'a str,
        commit: &'a str,
    },
    /// A ref has moved.
    #[non_exhaustive]
    RefUpdated {
        #[cilog(rule = "ref_name")]
        name: &'a str,
        old_commit: &'a str,
        commit: &'a str,
    },
    /// A ref is gone from the repository.
    #[non_exhaustive]
    RefDeleted {
        #[cilog(rule = "ref_name")]
        name: &'a str,
    },
    /// A ref is gone from the job's configuration.
    #[non_exhaustive]
    RefUnwatched {
        #[cilog(rule = "ref_name")]
        name: &'a str,
    },
    /// A remark on a ref, such as a force push or trouble reading its history.
    #[non_exhaustive]
    RefNotice {
        #[cilog(rule = "ref_name")]
        name: &'a str,
        #[cilog(rule = "notice_text")]
        message: &'a str,
    },
    /// An old tag has come to match the job's configuration.
    #[non_exhaustive]
    TagMatched {
        #[cilog(rule = "ref_name")]
        name: &'a str,
    },
    /// A commit on the ref `name` triggers nothing, because of the path filters.
    #[non_exhaustive]
    CommitSkipped {
        commit: &'a str,
        #[cilog(rule = "quoted")]
        name: &'a str,
    },
    /// The poll has reached its limit of triggers.
    #[non_exhaustive]
    TriggersPostponed { emitted: u32 },
    /// No watched ref has changed.
    #[non_exhaustive]
    NoChanges,
    /// Every changed ref is dealt with.
    #[non_exhaustive]
    RefsProcessed { processed: u32 },
    /// Some refs are left for the next poll.
    #[non_exhaustive]
    RefsPostponed { processed: u32, remaining: u32 },
    /// The refs are stored for the next poll.
    #[non_exhaustive]
    RefsSaved { known: u32 },
    /// The stored refs or the repository's could not be read.
    #[non_exhaustive]
    PollError { reason: &'a str },
    /// An error stopped the poll before it had achieved anything.
    #[non_exhaustive]
    NoProgress { reason: &'a str },
    /// A transient error, which does not fail the poll.
    #[non_exhaustive]
    ErrorIgnored {
        #[cilog(rule = "transient_reason")]
        reason: &'a str,
    },
}
