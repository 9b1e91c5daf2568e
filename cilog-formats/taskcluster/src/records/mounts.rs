//! What generic-worker says of its mounts.

use cilog_core::Record;

/// What follows `[mounts]`.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "taskcluster.pest")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum MountMessage<'a> {
    /// A download starts.
    #[non_exhaustive]
    MountDownloading { origin: Origin<'a>, path: &'a str },
    /// A download is complete.
    #[non_exhaustive]
    MountDownloaded { bytes: u64, sha256: &'a str, origin: Origin<'a>, path: &'a str },
    /// The task names no hash to check a download against. This warning is routine.
    #[non_exhaustive]
    MountUnverified {
        #[cilog(rule = "before_of")]
        path: &'a str,
        origin: Origin<'a>,
        sha256: &'a str,
    },
    /// An archive is unpacked, or a file decompressed.
    #[non_exhaustive]
    MountExtracting {
        format: &'a str,
        #[cilog(rule = "before_to")]
        path: &'a str,
        #[cilog(rule = "single_quoted")]
        destination: &'a str,
    },
    /// A file is copied.
    #[non_exhaustive]
    MountCopying {
        #[cilog(rule = "copied")]
        path: &'a str,
        #[cilog(rule = "copy")]
        destination: &'a str,
    },
    /// A directory is created.
    #[non_exhaustive]
    MountCreating {
        #[cilog(rule = "before_permissions")]
        path: &'a str,
    },
    /// A file is removed.
    #[non_exhaustive]
    MountRemoving {
        #[cilog(rule = "single_quoted")]
        path: &'a str,
    },
    /// The task's user gets control of a path.
    #[non_exhaustive]
    AccessGranted {
        #[cilog(rule = "name")]
        user: &'a str,
        #[cilog(rule = "single_quoted")]
        path: &'a str,
    },
    /// The task's user loses access to a path.
    #[non_exhaustive]
    AccessDenied {
        #[cilog(rule = "name")]
        user: &'a str,
        #[cilog(rule = "single_quoted")]
        path: &'a str,
    },
    /// A directory's files pass to another user.
    #[non_exhaustive]
    OwnerChanged {
        #[cilog(rule = "single_quoted")]
        path: &'a str,
        #[cilog(rule = "before_to")]
        previous_user: &'a str,
        #[cilog(rule = "name")]
        user: &'a str,
    },
    /// A cache miss: an empty one is created.
    #[non_exhaustive]
    CacheCreated {
        #[cilog(rule = "single_quoted")]
        name: &'a str,
        path: &'a str,
    },
    /// A cache hit: it is moved into the task's directory.
    #[non_exhaustive]
    CacheReused {
        name: &'a str,
        #[cilog(rule = "before_to")]
        path: &'a str,
        #[cilog(rule = "path")]
        destination: &'a str,
    },
    /// A cache is ready.
    #[non_exhaustive]
    CacheMounted {
        #[cilog(rule = "single_quoted")]
        path: &'a str,
    },
    /// A cache is kept for later tasks. Backslashes are doubled, as in the log.
    #[non_exhaustive]
    CachePreserved {
        #[cilog(rule = "double_quoted")]
        path: &'a str,
        #[cilog(rule = "cache_store")]
        destination: &'a str,
    },
    /// Any other message about mounts.
    MountNotice(&'a str),
}

/// Where a mount's content comes from: a task's artifact, or else a URL.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "taskcluster.pest")]
#[non_exhaustive]
pub struct Origin<'a> {
    /// The task that made the artifact.
    pub task_id: Option<&'a str>,
    /// The artifact's name.
    pub artifact: Option<&'a str>,
    /// The URL.
    pub url: Option<&'a str>,
}
