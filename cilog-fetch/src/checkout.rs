//! A Git checkout's branch, and the project that its remote is of.

use std::path::Path;
use std::process::{Command, Stdio};

use url::Url;

use crate::credentials::{Settings, token_of_gh};
use crate::error::{Error, Result};

pub(crate) struct Checkout {
    pub(crate) branch: String,
    remote: Url,
}

fn git(folder: &Path, arguments: &[&str]) -> Option<String> {
    let answer = Command::new("git")
        .current_dir(folder)
        .args(arguments)
        .stdin(Stdio::null())
        .output()
        .ok()?;
    let text = String::from_utf8_lossy(&answer.stdout).trim().to_owned();
    (answer.status.success() && !text.is_empty()).then_some(text)
}

/// Whether `folder` is in a Git checkout that has a remote.
pub fn is_checkout(folder: &Path) -> bool {
    git(folder, &["remote"]).is_some()
}

impl Checkout {
    pub(crate) fn read(folder: &Path, branch: Option<&str>) -> Result<Self> {
        let remotes = git(folder, &["remote"]).ok_or_else(|| Error::other("this is no Git checkout with a remote; name a log or a link, or `-` for standard input"))?;
        let branch =
            branch.map(str::to_owned).or_else(|| git(folder, &["symbolic-ref", "--short", "HEAD"]));
        let branch = branch.ok_or_else(|| {
            Error::other("the checkout is on no branch; name one with `--branch`")
        })?;
        let of_branch = git(folder, &["config", &format!("branch.{branch}.remote")]);
        let is_remote = |name: &&str| remotes.lines().any(|known| known == *name);
        let name = of_branch
            .as_deref()
            .into_iter()
            .chain(["origin"])
            .chain(remotes.lines())
            .find(is_remote);
        let remote = name.and_then(|name| git(folder, &["remote", "get-url", "--", name]));
        let remote = remote.as_deref().and_then(as_url);
        Ok(Self {
            branch,
            remote: remote
                .ok_or_else(|| Error::other("the checkout's remote is on no host; give a link"))?,
        })
    }

    fn path(&self) -> &str {
        self.remote.path().trim_matches('/').trim_end_matches(".git")
    }

    /// The repository's name, without its owner.
    pub(crate) fn name(&self) -> &str {
        self.path().rsplit('/').next().unwrap_or_default()
    }

    /// The link to the project's runs. Its site is one that the user has named, so a remote cannot lead a token elsewhere.
    pub(crate) fn project(&self, settings: &Settings) -> Option<String> {
        let is_http = self.remote.scheme().starts_with("http");
        let is_of = |site: &Url| {
            // The port of SSH says nothing of the site's.
            site.host_str() == self.remote.host_str()
                && (!is_http || site.port() == self.remote.port())
        };
        let link = |site: Url, page: &str| {
            let (root, path) = (site.path().trim_matches('/'), self.path());
            let path = if is_http {
                path.strip_prefix(root).unwrap_or(path).trim_start_matches('/')
            } else {
                path
            };
            format!("{}/{path}/{page}", site.as_str().trim_end_matches('/'))
        };
        let site = |name: &str, public: &str| {
            settings.site(name).into_iter().chain(public.parse()).find(is_of)
        };
        let known_to_gh = || {
            let site: Url = format!("https://{}", self.remote.host_str()?).parse().ok()?;
            token_of_gh(&site).map(|_| link(site, "actions"))
        };
        (site("GH_HOST", "https://github.com").map(|site| link(site, "actions")))
            .or_else(|| {
                site("GITLAB_HOST", "https://gitlab.com").map(|site| link(site, "-/pipelines"))
            })
            .or_else(known_to_gh)
    }

    pub(crate) fn unknown_service(&self) -> Error {
        let host = self.remote.host_str().unwrap_or_default();
        Error::other(format!(
            "cilog does not know which CI service builds `{}` of {host}; set GH_HOST or GITLAB_HOST to that host, or JENKINS_URL to a Jenkins with a job of that name",
            self.name()
        ))
    }
}

/// Git also takes `git@example.com:acme/oven.git`.
fn as_url(remote: &str) -> Option<Url> {
    let url = if remote.contains("://") {
        remote.to_owned()
    } else {
        format!("ssh://{}", remote.replacen(':', "/", 1))
    };
    url.parse().ok().filter(|url: &Url| url.host_str().is_some_and(|host| !host.is_empty()))
}
