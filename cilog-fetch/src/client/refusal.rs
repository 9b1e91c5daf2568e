//! What a reply that is no success means, and what to do about it.

use std::time::{Duration, SystemTime};

use cilog_core::Timestamp;
use ureq::Body;
use ureq::http::Response;
use url::Url;

use super::{header, place};
use crate::credentials::Credential;
use crate::error::{Error, Kind};

/// A reset below this counts seconds from now, as Buildkite's does. Others count from 1970.
const LONGEST_SPAN: u64 = 1_000_000_000;

/// How long to wait, if the same request may then pass.
pub(super) fn pause_before_retry(reply: &Response<Body>) -> Option<Duration> {
    let may_pass = is_rate_limit(reply) || matches!(reply.status().as_u16(), 408 | 500 | 502..=504);
    may_pass.then(|| stated_pause(reply).unwrap_or_default())
}

fn is_rate_limit(reply: &Response<Body>) -> bool {
    let is_spent = header(reply, "x-ratelimit-remaining") == Some("0")
        || header(reply, "retry-after").is_some();
    reply.status() == 429 || (reply.status() == 403 && is_spent)
}

fn stated_pause(reply: &Response<Body>) -> Option<Duration> {
    let resets =
        ["x-ratelimit-reset", "ratelimit-reset"].into_iter().filter(|_| is_rate_limit(reply));
    let value = ["retry-after"].into_iter().chain(resets).find_map(|name| header(reply, name))?;
    match value.parse() {
        Ok(seconds) if seconds < LONGEST_SPAN => Some(Duration::from_secs(seconds)),
        // Unix seconds, or an HTTP date.
        _ => SystemTime::try_from(value.parse::<Timestamp>().ok()?)
            .ok()?
            .duration_since(SystemTime::now())
            .ok(),
    }
}

pub(super) fn advice(credential: &Credential) -> String {
    match credential.exists() {
        true => format!("see that the token is valid: it must {}", credential.right),
        false => credential.how_to_give.clone(),
    }
}

/// `asked` is the URL that led to `url`, by redirects.
pub(super) fn explain(
    reply: &Response<Body>,
    url: &Url,
    asked: &Url,
    credential: &Credential,
) -> Error {
    let (host, status, advice) = (place(url), reply.status().as_u16(), advice(credential));
    let (kind, text) = match status {
        _ if is_rate_limit(reply) => {
            let minutes = stated_pause(reply).map_or(1, |pause| pause.as_secs().div_ceil(60).max(1));
            let or_sign_in = if credential.exists() { String::new() } else { format!(", or {advice}") };
            (Kind::RateLimit, format!("the rate limit of {host} is reached; try again in {minutes} min{or_sign_in}"))
        }
        410 => (Kind::Expired, "the log has expired, and the service no longer has it; run the job again for a new one".to_owned()),
        404 if credential.right.is_empty() => (Kind::NotFound, format!("{host} has no such page (404); check the link")),
        404 => (Kind::NotFound, format!("{host} has not found it (404): the link is wrong, or it has expired, or it is private; for the last, {advice}")),
        401 | 403 if url.origin() != asked.origin() => (Kind::Other, format!("the storage at {host} refuses the service's link ({status}); try again")),
        401 | 403 if !credential.exists() => (Kind::Refused, format!("{host} wants a token ({status}); {advice}")),
        401 => (Kind::Refused, format!("{host} does not accept the token (401); {advice}")),
        403 => (Kind::Refused, format!("the token lacks a right at {host} (403); it must {}", credential.right)),
        500.. => (Kind::Other, format!("{host} keeps failing ({status}); try again later")),
        _ => (Kind::Other, format!("{host} answers with the status {status}; check the link")),
    };
    Error::new(kind, text)
}
