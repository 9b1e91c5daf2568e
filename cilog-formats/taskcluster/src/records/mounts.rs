//! What generic-worker says of its mounts.

use cilog_core::Record;

/// What follows `[mounts]`.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "taskcluster.pest")]
#[non_exhaustive]
pub enum MountMessage<'a> {
    /// A download starts.
    #[non_exhaustive]
    MountDownloading {
        /// The artifact or URL that is fetched.
        origin: Origin<'a>,
        /// The file on the worker that it is saved as.
        path: &'a str,
    },
    /// A download is complete.
    #[non_exhaustive]
    MountDownloaded {
        /// The size of what arrived.
        bytes: u64,
        /// The hash of what arrived, as 64 hexadecimal digits.
        sha256: &'a str,
        /// The artifact or URL that was fetched.
        origin: Origin<'a>,
        /// The file on the worker that it is saved as.
        path: &'a str,
    },
    /// The task names no hash to check a download against. This warning is routine.
    #[non_exhaustive]
    MountUnverified {
        /// The downloaded file on the worker.
        #[cilog(rule = "before_of")]
        path: &'a str,
        /// The artifact or URL that was fetched.
        origin: Origin<'a>,
        /// The hash that the file turned out to have, as 64 hexadecimal digits.
        sha256: &'a str,
    },
    /// An archive is unpacked, or a file decompressed.
    #[non_exhaustive]
    MountExtracting {
        /// Such as `zip` or `zst`.
        format: &'a str,
        /// The packed file.
        #[cilog(rule = "before_to")]
        path: &'a str,
        /// The directory for an archive's files, or the decompressed file.
        #[cilog(rule = "single_quoted")]
        destination: &'a str,
    },
    /// A file is copied.
    #[non_exhaustive]
    MountCopying {
        /// The original, without any quotes.
        #[cilog(rule = "copied")]
        path: &'a str,
        /// The copy's own path, without any quotes.
        #[cilog(rule = "copy")]
        destination: &'a str,
    },
    /// A directory is created.
    #[non_exhaustive]
    MountCreating {
        /// Without the permissions that may follow it in the log.
        #[cilog(rule = "before_permissions")]
        path: &'a str,
    },
    /// A file is removed.
    #[non_exhaustive]
    MountRemoving {
        /// Without its quotes.
        #[cilog(rule = "single_quoted")]
        path: &'a str,
    },
    /// The task's user gets control of a path.
    #[non_exhaustive]
    AccessGranted {
        /// The account's name, such as `task_7`.
        #[cilog(rule = "name")]
        user: &'a str,
        /// A file or a directory.
        #[cilog(rule = "single_quoted")]
        path: &'a str,
    },
    /// The task's user loses access to a path.
    #[non_exhaustive]
    AccessDenied {
        /// The account's name, such as `task_7`.
        #[cilog(rule = "name")]
        user: &'a str,
        /// What the user can no longer reach, such as a stored cache.
        #[cilog(rule = "single_quoted")]
        path: &'a str,
    },
    /// A directory's files pass to another user.
    #[non_exhaustive]
    OwnerChanged {
        /// The directory.
        #[cilog(rule = "single_quoted")]
        path: &'a str,
        /// The old owner's name, such as `root`.
        #[cilog(rule = "before_to")]
        previous_user: &'a str,
        /// The new owner's name, such as `task_7`.
        #[cilog(rule = "name")]
        user: &'a str,
    },
    /// A cache miss: an empty one is created.
    #[non_exhaustive]
    CacheCreated {
        /// What tasks ask for it by, such as `widget-checkouts`.
        #[cilog(rule = "single_quoted")]
        name: &'a str,
        /// Where the worker keeps it between tasks.
        path: &'a str,
    },
    /// A cache hit: it is moved into the task's directory.
    #[non_exhaustive]
    CacheReused {
        /// What tasks ask for it by, such as `widget-checkouts`.
        name: &'a str,
        /// Where the worker has kept it.
        #[cilog(rule = "before_to")]
        path: &'a str,
        /// Where the task finds it.
        #[cilog(rule = "path")]
        destination: &'a str,
    },
    /// A cache is ready.
    #[non_exhaustive]
    CacheMounted {
        /// Where the task finds it.
        #[cilog(rule = "single_quoted")]
        path: &'a str,
    },
    /// A cache is kept for later tasks.
    #[non_exhaustive]
    CachePreserved {
        /// Where the task had it. Backslashes are doubled, as in the log.
        #[cilog(rule = "double_quoted")]
        path: &'a str,
        /// Where the worker keeps it. Backslashes are doubled here too.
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
