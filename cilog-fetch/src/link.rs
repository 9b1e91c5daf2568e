//! Reads a link as a person copies it from the browser. Its path's shape says which service it is.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use url::Url;

use crate::error::{Error, Result};

const PUBLIC_HOSTS: [&str; 4] = ["github.com", "gitlab.com", "buildkite.com", "dev.azure.com"];
/// The last part of a link to a file has one of these, and that of a repository has none.
const TEXT_ENDINGS: [&str; 4] = ["log", "txt", "out", "jsonl"];
const PACKED_ENDINGS: [&str; 7] = ["gz", "tgz", "zip", "tar", "zst", "xz", "bz2"];
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// Whether this is a link, and no path.
pub fn is_link(text: &str) -> bool {
    text.split_once("://")
        .is_some_and(|(scheme, _)| ["http", "https"].contains(&&*scheme.to_lowercase()))
}

/// A link as it may be printed: without a user, a password or a query, any of which can be a secret.
pub fn shown(link: &str) -> String {
    Link::parse(link).map_or_else(|_| "the link".to_owned(), |link| link.up_to(usize::MAX))
}

pub(crate) struct Link {
    pub(crate) url: Url,
}

impl Link {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let mut url = Url::parse(text.trim())
            .map_err(|error| Error::other(format!("this is no valid link: {error}")))?;
        if !is_link(url.as_str()) {
            return Err(Error::other("a link begins with https:// or http://"));
        }
        // These fail only for a URL without a host.
        _ = (url.set_username(""), url.set_password(None));
        if url.host_str().is_some_and(|host| PUBLIC_HOSTS.contains(&host)) {
            _ = url.set_scheme("https");
        }
        Ok(Self { url })
    }

    /// The parts of its path, still encoded.
    pub(crate) fn parts(&self) -> Vec<&str> {
        self.url.path().split('/').filter(|part| !part.is_empty()).collect()
    }

    /// Its origin, and so many parts of its path.
    pub(crate) fn up_to(&self, count: usize) -> String {
        let origin = self.url.origin().ascii_serialization();
        self.parts().into_iter().take(count).fold(origin, |link, part| link + "/" + part)
    }

    pub(crate) fn query(&self, key: &str) -> Option<String> {
        self.url.query_pairs().find(|(known, _)| known == key).map(|(_, value)| value.into_owned())
    }

    pub(crate) fn is_to_file(&self) -> bool {
        has_ending(self.url.path(), &TEXT_ENDINGS) || self.parts().into_iter().any(is_packed)
    }
}

fn has_ending(name: &str, endings: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| endings.contains(&ending))
}

pub(crate) fn is_packed(name: &str) -> bool {
    has_ending(name, &PACKED_ENDINGS)
}

/// `base` and `rest` as a URL. What `rest` has from a service must be [`encoded`].
pub(crate) fn below(base: &str, rest: &str) -> Result<Url> {
    format!("{}/{rest}", base.trim_end_matches('/'))
        .parse()
        .map_err(|_| Error::other("the service has named a link that is not valid"))
}

pub(crate) fn encoded(text: &str) -> String {
    utf8_percent_encode(text, RESERVED).to_string()
}

pub(crate) fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}
