//! Holds the paths of a job's problems against a checkout of its repository.

use std::fs;
use std::path::Path;

use cilog_core::Summary;

/// A folder that may hold the repository of the logs.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Checkout<'r> {
    pub(crate) folder: &'r Path,
    /// As `owner/name`, if the caller knows it.
    pub(crate) repository: Option<&'r str>,
}

impl Checkout<'_> {
    /// Takes the `path` from each problem whose file is not in the checkout, such as one that the build has made elsewhere.
    pub(crate) fn drop_missing_paths(&self, job: &mut Summary) {
        if !self.holds_repository_of(job) {
            return;
        }
        for problem in job.causes.iter_mut().chain(&mut job.problems) {
            problem.path.take_if(|path| !self.folder.join(path).exists());
        }
    }

    /// A workflow that only reads another's logs has a workspace too, with nothing checked out in it.
    fn holds_repository_of(&self, job: &Summary) -> bool {
        let mut paths =
            job.causes.iter().chain(&job.problems).flat_map(|problem| &problem.path).peekable();
        if paths.peek().is_none() {
            return false;
        }
        let is_checkout =
            self.folder.join(".git").exists() || paths.any(|path| self.folder.join(path).exists());
        // Output that a job has captured names no repository, and is that job's own.
        is_checkout && job.fact("repository").is_none_or(|name| self.is_clone_of(name))
    }

    fn is_clone_of(&self, repository: &str) -> bool {
        let config = fs::read_to_string(self.folder.join(".git/config")).unwrap_or_default();
        let remotes = config.lines().filter_map(|line| line.trim().strip_prefix("url = "));
        let mut names: Vec<&str> = remotes.collect();
        if names.is_empty() {
            names.extend(self.repository);
        }
        names.into_iter().any(|name| owner_and_name(name) == owner_and_name(repository))
    }
}

/// `git@example.com:Acme/oven.git` and `acme/oven` both give `["oven", "acme"]`.
fn owner_and_name(repository: &str) -> Vec<String> {
    let bare = repository.trim_end_matches('/').trim_end_matches(".git");
    bare.rsplit(['/', ':']).take(2).map(str::to_lowercase).collect()
}
