//! Which credential there is for a site, and the one origin that may get it.

use std::collections::HashMap;
use std::process::{Command, Stdio};
use std::{env, fmt};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use url::{Origin, Url};

use crate::address::is_loopback;

const VARIABLES: [&str; 11] = [
    "GH_TOKEN",
    "GITHUB_TOKEN",
    "GH_ENTERPRISE_TOKEN",
    "GH_HOST",
    "GITLAB_TOKEN",
    "GITLAB_HOST",
    "JENKINS_USER",
    "JENKINS_API_TOKEN",
    "JENKINS_URL",
    "BUILDKITE_API_TOKEN",
    "AZURE_DEVOPS_EXT_PAT",
];
/// `gh` would give these for any host that it is asked about.
const GH_TOKENS: [&str; 4] =
    ["GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];

/// The variables that name sites and hold their credentials.
#[derive(Clone, Default)]
pub(crate) struct Settings(HashMap<&'static str, String>);

/// What a site's requests are signed with, if anything.
#[derive(Clone)]
pub(crate) struct Credential {
    /// An origin, and its `Authorization` header.
    header: Option<(Origin, String)>,
    /// What to do where there is none: `set GITLAB_TOKEN`.
    pub(crate) how_to_give: String,
    /// What it has to allow.
    pub(crate) right: &'static str,
}

impl Credential {
    pub(crate) fn none() -> Self {
        Self::new(None, "download it in a browser, and give cilog the file", "")
    }

    fn new(
        header: Option<(&Url, String)>,
        how_to_give: impl Into<String>,
        right: &'static str,
    ) -> Self {
        let header = header.map(|(url, value)| (url.origin(), value));
        Self { header, how_to_give: how_to_give.into(), right }
    }

    pub(crate) fn exists(&self) -> bool {
        self.header.is_some()
    }

    /// The only way to the secret.
    pub(crate) fn header_for(&self, url: &Url) -> Option<&str> {
        let (_, value) = self.header.as_ref().filter(|(origin, _)| *origin == url.origin())?;
        Some(value)
    }
}

fn bearer(token: &str) -> String {
    format!("Bearer {token}")
}

fn basic(user: &str, password: &str) -> String {
    format!("Basic {}", BASE64_STANDARD.encode(format!("{user}:{password}")))
}

/// `git.example.com:8443`, with the scheme if that has to be said.
fn as_setting(site: &Url) -> String {
    let origin = site.origin().ascii_serialization();
    origin.strip_prefix("https://").unwrap_or(&origin).to_owned()
}

impl Settings {
    pub(crate) fn from_env() -> Self {
        let value = |name| Some((name, env::var(name).ok()?.trim().to_owned()));
        Self(
            VARIABLES
                .into_iter()
                .filter_map(value)
                .filter(|(_, value)| !value.is_empty())
                .collect(),
        )
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// The site that a variable names. A bare host has HTTPS, unless it is this machine.
    pub(crate) fn site(&self, name: &str) -> Option<Url> {
        let value = self.get(name)?;
        if value.contains("://") {
            return value.parse().ok().filter(Url::has_host);
        }
        let plain: Url = format!("http://{value}").parse().ok()?;
        if is_loopback(&plain) { Some(plain) } else { format!("https://{value}").parse().ok() }
    }

    /// Whether the variable names the origin of `url`.
    pub(crate) fn names(&self, name: &str, url: &Url) -> bool {
        let is_bare_host = self.get(name).is_some_and(|value| value == as_setting(url));
        is_bare_host || self.site(name).is_some_and(|site| site.origin() == url.origin())
    }

    pub(crate) fn is_gitlab(&self, site: &Url) -> bool {
        is_https(site, "gitlab.com") || self.names("GITLAB_HOST", site)
    }

    pub(crate) fn is_github(&self, site: &Url) -> bool {
        is_https(site, "github.com") || self.names("GH_HOST", site)
    }

    pub(crate) fn github(&self, site: &Url, api: &Url) -> Credential {
        let host = as_setting(site);
        let (token, how_to_give) = if is_https(site, "github.com") {
            (
                self.get("GH_TOKEN").or(self.get("GITHUB_TOKEN")),
                "set GH_TOKEN, or run `gh auth login`".to_owned(),
            )
        } else {
            let token = self.get("GH_ENTERPRISE_TOKEN").filter(|_| self.names("GH_HOST", site));
            (token, format!("set GH_HOST={host} and GH_ENTERPRISE_TOKEN, or run `gh auth login`"))
        };
        let is_safe = site.scheme() == "https" || is_loopback(site) || self.names("GH_HOST", site);
        let token =
            token.map(str::to_owned).or_else(|| is_safe.then(|| token_of_gh(site)).flatten());
        Credential::new(
            token.map(|token| (api, bearer(&token))),
            how_to_give,
            "read Actions; a classic one needs `repo`",
        )
    }

    pub(crate) fn gitlab(&self, site: &Url) -> Credential {
        let is_named = match self.get("GITLAB_HOST") {
            Some(_) => self.names("GITLAB_HOST", site),
            None => is_https(site, "gitlab.com"),
        };
        let token = self.get("GITLAB_TOKEN").filter(|_| is_named);
        let how_to_give = match is_named {
            true => "set GITLAB_TOKEN".to_owned(),
            false => format!("set GITLAB_HOST={} and GITLAB_TOKEN", as_setting(site)),
        };
        Credential::new(
            token.map(|token| (site, bearer(token))),
            how_to_give,
            "have the scope `read_api`",
        )
    }

    pub(crate) fn jenkins(&self, site: &Url) -> Credential {
        let login = self.get("JENKINS_USER").zip(self.get("JENKINS_API_TOKEN"));
        let login = login.filter(|_| self.names("JENKINS_URL", site));
        let how_to_give = format!(
            "set JENKINS_URL={}, JENKINS_USER and JENKINS_API_TOKEN",
            site.origin().ascii_serialization()
        );
        Credential::new(
            login.map(|(user, token)| (site, basic(user, token))),
            how_to_give,
            "be of a user with Job/Read",
        )
    }

    pub(crate) fn buildkite(&self, api: &Url) -> Credential {
        let token = self.get("BUILDKITE_API_TOKEN").filter(|_| is_https(api, "api.buildkite.com"));
        Credential::new(
            token.map(|token| (api, bearer(token))),
            "set BUILDKITE_API_TOKEN",
            "have the scopes `read_builds` and `read_build_logs`",
        )
    }

    pub(crate) fn azure(&self, site: &Url) -> Credential {
        let token = self.get("AZURE_DEVOPS_EXT_PAT").filter(|_| is_azure(site));
        Credential::new(
            token.map(|token| (site, basic("", token))),
            "set AZURE_DEVOPS_EXT_PAT",
            "have the scope Build (read)",
        )
    }
}

pub(crate) fn is_https(url: &Url, host: &str) -> bool {
    url.scheme() == "https" && url.port().is_none() && url.host_str() == Some(host)
}

pub(crate) fn is_azure(url: &Url) -> bool {
    url.host_str().is_some_and(|host| {
        (host == "dev.azure.com" || host.ends_with(".visualstudio.com")) && is_https(url, host)
    })
}

/// The token that `gh auth login` has stored for this very host.
pub(crate) fn token_of_gh(site: &Url) -> Option<String> {
    let origin = site.origin().ascii_serialization();
    let (_, host) = origin.split_once("://").filter(|(_, host)| !host.starts_with('-'))?;
    let mut gh = Command::new("gh");
    for name in GH_TOKENS {
        gh.env_remove(name);
    }
    let answer =
        gh.args(["auth", "token", "--hostname", host]).stdin(Stdio::null()).output().ok()?;
    let token = String::from_utf8(answer.stdout).ok()?.trim().to_owned();
    (answer.status.success() && !token.is_empty()).then_some(token)
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(pairs: &[(&'static str, &str)]) -> Settings {
        Settings(pairs.iter().map(|(name, value)| (*name, (*value).to_owned())).collect())
    }

    fn url(text: &str) -> Url {
        text.parse().unwrap()
    }

    #[test]
    fn a_token_is_for_the_host_that_its_setting_names_and_needs_https_unless_that_says_otherwise() {
        let is_sent = |host: &str, site: &str| {
            let mut settings = settings(&[("GITLAB_TOKEN", "rye"), ("GITLAB_HOST", host)]);
            settings.0.retain(|_, value| !value.is_empty());
            settings.gitlab(&url(site)).header_for(&url(site)).is_some()
        };
        assert!(is_sent("", "https://gitlab.com"));
        assert!(is_sent("git.example.com", "https://git.example.com"));
        assert!(is_sent("http://git.example.com", "http://git.example.com"));
        assert!(is_sent("127.0.0.1:8080", "http://127.0.0.1:8080"));
        assert!(!is_sent("", "https://gitlab.com.example.com"));
        assert!(!is_sent("git.example.com", "https://gitlab.com"));
        assert!(!is_sent("git.example.com", "http://git.example.com"));
        assert!(!is_sent("git.example.com", "https://git.example.com:8443"));
    }

    #[test]
    fn the_tokens_of_public_services_stay_with_those() {
        let settings = settings(&[
            ("GH_TOKEN", "rye"),
            ("BUILDKITE_API_TOKEN", "oat"),
            ("AZURE_DEVOPS_EXT_PAT", "spelt"),
        ]);
        let (site, api) = (url("https://github.com"), url("https://api.github.com"));
        assert_eq!(settings.github(&site, &api).header_for(&api), Some("Bearer rye"));
        assert_eq!(settings.github(&site, &api).header_for(&site), None);
        assert!(settings.buildkite(&url("https://api.buildkite.com")).exists());
        assert!(!settings.buildkite(&url("https://example.com")).exists());
        assert!(settings.azure(&url("https://acme.visualstudio.com")).exists());
        assert!(!settings.azure(&url("https://notvisualstudio.com")).exists());
        assert!(!settings.azure(&url("http://dev.azure.com")).exists());
    }
}
