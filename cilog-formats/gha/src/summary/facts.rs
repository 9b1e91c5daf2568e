//! The facts that messages state.

use cilog_core::{Job, Record, Value};

use super::Stage;
use crate::{Access, Message};

#[derive(Debug, Clone, Default)]
pub(super) struct Facts {
    /// Only actions/checkout's own branch and hash say what is built.
    in_checkout: bool,
    /// The next version is the image's.
    after_image: bool,
    /// The action whose commit is still to come.
    package: Option<String>,
    bytes_fetched: u64,
    /// A cache's size precedes the word on whether it was restored or saved.
    cache_bytes: u64,
}

#[derive(Record)]
#[cilog(grammar = "gha-context.pest")]
#[derive(Clone)]
struct Sha256Commit<'a> {
    sha256: &'a str,
}

impl Facts {
    pub(super) fn in_checkout(&self) -> bool {
        self.in_checkout
    }

    pub(super) fn git_answer(job: &mut Job<'_>) {
        if let Some(commit) = Sha256Commit::from_text(job.text()) {
            job.fact("commit", commit.sha256);
        }
    }

    pub(super) fn message(&mut self, message: &Message<'_>, stage: Stage, job: &mut Job<'_>) {
        use Message::*;
        match *message {
            Run { .. } | PostStep => self.in_checkout = false,
            Checkout { repository } => {
                self.in_checkout = true;
                job.fact("repository", repository);
            }
            WorkingDirectory { path } if self.in_checkout => job.fact("workspace", path),
            CheckoutRef { reference } if self.in_checkout => job.fact("ref", reference),
            CommitHash { commit } if self.in_checkout => job.fact("commit", commit),
            DownloadAction { name, reference, commit: Some(commit) } => {
                job.list_fact("actions", format_args!("{name}@{reference} {commit}"));
            }
            DownloadAction { name, reference, .. } => {
                job.list_fact("actions", format_args!("{name}@{reference}"))
            }
            ArtifactListed { bytes, .. } => self.fetched(bytes, job),
            ArtifactUploaded { name, .. } => job.list_fact("artifacts", name),
            CacheSize { bytes } => self.cache_bytes = bytes,
            CacheRestored { key } => {
                job.list_fact("caches_restored", key);
                let bytes = std::mem::take(&mut self.cache_bytes);
                self.fetched(bytes, job);
            }
            CacheMissed { ref keys } => {
                if let Some(key) = keys.first() {
                    job.list_fact("caches_missed", key);
                }
            }
            _ if matches!(stage, Stage::Unknown | Stage::SetUp) => self.set_up(message, job),
            _ => {}
        }
    }

    fn set_up(&mut self, message: &Message<'_>, job: &mut Job<'_>) {
        use Message::*;
        match *message {
            JobName { name } => job.name(name),
            RequestedLabels { ref labels } => {
                for label in labels {
                    job.list_fact("labels", label);
                }
            }
            JobDefined { path, .. } | ReusableWorkflow { path, .. } => job.fact("workflow", path),
            RunnerVersion { version } => job.fact("agent_version", version),
            RunnerName { name } | RunnerAssigned { name, .. } => job.fact("machine", name),
            MachineName { host } => job.replace_fact("machine", host),
            RunnerGroup { name } => job.fact("pool", name),
            Image { name } => {
                self.after_image = true;
                job.fact("image", name);
            }
            ComponentVersion { version } if self.after_image => job.fact("image_version", version),
            Permission { scope, access } => {
                let access = if access == Access::Write { "write" } else { "read" };
                job.list_fact("permissions", format_args!("{scope}: {access}"));
            }
            DownloadActionPackage { name, reference } => {
                self.package = Some(format!("{name}@{reference}"))
            }
            ComponentCommit { commit } => {
                if let Some(package) = self.package.take() {
                    job.list_fact("actions", format_args!("{package} {commit}"));
                }
            }
            _ => {}
        }
    }

    fn fetched(&mut self, bytes: u64, job: &mut Job<'_>) {
        if bytes > 0 {
            self.bytes_fetched = self.bytes_fetched.saturating_add(bytes);
            job.replace_fact("bytes_fetched", self.bytes_fetched);
        }
    }
}
