//! Links, branches and `cilog fetch`, against servers that the tests start.

mod failures;
mod folder;
mod links;
mod other_services;
mod peers;
pub(crate) mod server;
pub(crate) mod services;

use std::path::Path;
use std::process::Command;

use self::server::{Reply, Request, Server};
use self::services::{Run, TOKEN};
use crate::support;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    GitHub,
    GitLab,
    Jenkins,
}

pub(crate) const KINDS: [Kind; 3] = [Kind::GitHub, Kind::GitLab, Kind::Jenkins];

pub(crate) struct Site {
    kind: Kind,
    pub(crate) server: Server,
    /// A second origin, which has GitHub's logs.
    _storage: Server,
}

impl Site {
    pub(crate) fn new(kind: Kind, runs: &[Run]) -> Self {
        Self::with_faults(kind, runs, |_| None)
    }

    /// `fault` may answer a request in the service's place.
    pub(crate) fn with_faults(
        kind: Kind,
        runs: &[Run],
        fault: impl Fn(&Request) -> Option<Reply> + Send + Sync + 'static,
    ) -> Self {
        let (storage, runs) = (Server::start(services::storage), runs.to_vec());
        let storage_url = storage.url.clone();
        let server = Server::start(move |request| {
            fault(request).unwrap_or_else(|| match kind {
                Kind::GitHub => services::github(&runs, &storage_url, request),
                Kind::GitLab => services::gitlab(&runs, request),
                Kind::Jenkins => services::jenkins(&runs, request),
            })
        });
        Self { kind, server, _storage: storage }
    }

    pub(crate) fn project(&self) -> String {
        self.link(["acme/oven", "acme/oven", "job/oven/"])
    }

    /// The failed run of the branch `rye`.
    pub(crate) fn red_run(&self) -> String {
        self.link([
            "acme/oven/actions/runs/3",
            "acme/oven/-/pipelines/3",
            "job/oven/job/rye/3/console",
        ])
    }

    /// One of the paths, which are in the order of [`KINDS`].
    pub(crate) fn link(&self, paths: [&str; 3]) -> String {
        format!("{}/{}", self.server.url, paths[self.kind as usize])
    }

    pub(crate) fn settings(&self) -> Vec<(&str, &str)> {
        match self.kind {
            Kind::GitHub => vec![("GH_HOST", self.server.host()), ("GH_ENTERPRISE_TOKEN", TOKEN)],
            Kind::GitLab => vec![("GITLAB_HOST", &self.server.url), ("GITLAB_TOKEN", TOKEN)],
            Kind::Jenkins => vec![
                ("JENKINS_URL", &self.server.url),
                ("JENKINS_USER", "baker"),
                ("JENKINS_API_TOKEN", TOKEN),
            ],
        }
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = support::command();
        command.envs(self.settings());
        command
    }

    /// It also checks that nothing secret is printed.
    pub(crate) fn cilog(&self, args: &[&str]) -> support::Run {
        let run = support::run(self.command().args(args), b"");
        for secret in [TOKEN, "pumpernickel", "crumb"] {
            assert!(
                !run.stdout.contains(secret) && !run.stderr.contains(secret),
                "{secret} is printed"
            );
        }
        run
    }

    pub(crate) fn downloads(&self) -> usize {
        let is_log = |request: &&Request| {
            ["/logs", "/trace", "/consoleText"].iter().any(|end| request.path.ends_with(end))
        };
        self.server.take_requests().iter().filter(is_log).count()
    }
}

/// A checkout on the branch `rye`.
fn checkout(remote: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    git(folder.path(), &["init", "--quiet", "--initial-branch", "rye"]);
    git(folder.path(), &["remote", "add", "origin", remote]);
    folder
}

fn git(folder: &Path, args: &[&str]) {
    assert!(Command::new("git").current_dir(folder).args(args).status().unwrap().success());
}
