//! The one place that makes requests. It follows redirects itself, so that it decides on the credential for each.

mod pages;
mod refusal;

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;

use serde::de::DeserializeOwned;
use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::unversioned::transport::DefaultConnector;
use ureq::{Agent, Body};
use url::Url;

use crate::address::{self, PublicOnly};
use crate::credentials::Credential;
use crate::error::{Error, Kind, Result};

const MOST_REDIRECTS: usize = 10;
const RETRIES: u32 = 3;
/// It doubles for each retry.
const FIRST_PAUSE: Duration = Duration::from_millis(300);
/// Where a service wants a longer wait, the user is told instead.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const MOST_JSON_BYTES: u64 = 64 << 20;

/// The client of one site.
#[derive(Clone)]
pub(crate) struct Client {
    agent: Agent,
    pub(crate) credential: Credential,
    is_public_only: bool,
}

impl Client {
    pub(crate) fn new(credential: Credential, patience: Duration, is_public_only: bool) -> Self {
        // rustls prefers AWS-LC, which has post-quantum key exchange. It is a large C library, and would slow every install.
        #[allow(deprecated)]
        let cryptography = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(cryptography);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(concat!("cilog/", env!("CARGO_PKG_VERSION")))
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_resolve(Some(patience))
            .timeout_connect(Some(patience))
            .timeout_per_read(Some(patience))
            .timeout_per_write(Some(patience))
            .build();
        let agent = match is_public_only {
            true => Agent::with_parts(config, DefaultConnector::default(), PublicOnly::default()),
            false => config.into(),
        };
        Self { agent, credential, is_public_only }
    }

    pub(crate) fn json<T: DeserializeOwned>(&self, url: &Url) -> Result<T> {
        self.read_json(self.get(url, "application/json")?, url)
    }

    /// A log's bytes. Reading them fails if the download breaks off.
    pub(crate) fn log(&self, url: &Url) -> Result<Box<dyn Read + Send>> {
        Ok(Box::new(Explained(self.body(self.get(url, "text/plain, */*")?, url)?)))
    }

    fn read_json<T: DeserializeOwned>(&self, reply: Response<Body>, url: &Url) -> Result<T> {
        let mut json = Vec::new();
        let mut body = Explained(self.body(reply, url)?).take(MOST_JSON_BYTES);
        body.read_to_end(&mut json).map_err(|error| Error::other(error.to_string()))?;
        // The parser's own message could quote the reply, and so a signed URL.
        serde_json::from_slice(&json).map_err(|_| {
            Error::other(format!(
                "the answer of {} is not what the service's API gives; check the link",
                place(url)
            ))
        })
    }

    fn body(&self, reply: Response<Body>, url: &Url) -> Result<impl Read + Send + use<>> {
        // Azure gives its sign-in page this status.
        let is_sign_in = reply.status() == 203;
        let mut body = BufReader::new(reply.into_body().into_reader());
        let head = body.fill_buf().map_err(|error| Error::other(broken_off(&error)))?;
        if is_sign_in || is_web_page(head) {
            let advice = refusal::advice(&self.credential);
            let text = format!(
                "{} gave a web page, which is probably for signing in; check the link, or {advice}",
                place(url)
            );
            return Err(Error::new(Kind::Refused, text));
        }
        Ok(body)
    }

    /// A reply of success, after any redirects.
    fn get(&self, url: &Url, accept: &str) -> Result<Response<Body>> {
        let mut current = url.clone();
        for _ in 0..MOST_REDIRECTS {
            let reply = self.get_with_retries(&current, accept)?;
            if reply.status().is_success() {
                return Ok(reply);
            }
            let location = header(&reply, "location").filter(|_| reply.status().is_redirection());
            let Some(next) = location.and_then(|location| current.join(location).ok()) else {
                return Err(refusal::explain(&reply, &current, url, &self.credential));
            };
            current = next;
        }
        Err(Error::other(format!("{} redirects more than {MOST_REDIRECTS} times", place(url))))
    }

    fn get_with_retries(&self, url: &Url, accept: &str) -> Result<Response<Body>> {
        let mut pauses = (0..RETRIES).map(|retry| FIRST_PAUSE * 2_u32.pow(retry));
        loop {
            let answer = self.get_once(url, accept);
            let wanted_pause = match &answer {
                Ok(reply) => refusal::pause_before_retry(reply),
                Err(ureq::Error::Io(error)) if was_dropped(error) => Some(Duration::ZERO),
                Err(_) => None,
            };
            match wanted_pause.filter(|pause| *pause <= LONGEST_PAUSE).zip(pauses.next()) {
                Some((wanted, least)) => sleep(wanted.max(least)),
                None => return answer.map_err(|error| unreachable(url, &error)),
            }
        }
    }

    fn get_once(
        &self,
        url: &Url,
        accept: &str,
    ) -> std::result::Result<Response<Body>, ureq::Error> {
        if self.is_public_only && address::is_plainly_private(url) {
            return Err(io::Error::other(address::PRIVATE).into());
        }
        let mut bare = url.clone();
        bare.set_fragment(None);
        let mut request = self.agent.get(bare.as_str()).header("accept", accept);
        if let Some(secret) = self.credential.header_for(url) {
            request = request.header("authorization", secret);
        }
        if address::is_loopback(url) {
            // Plain HTTP is safe only while it stays on this machine.
            request = request.config().proxy(None).build();
        }
        request.call()
    }
}

fn header<'r>(reply: &'r Response<Body>, name: &str) -> Option<&'r str> {
    reply.headers().get(name)?.to_str().ok()
}

/// What a message may say of a URL. Its path or its query can be a signature.
fn place(url: &Url) -> &str {
    url.host_str().unwrap_or("the service")
}

fn is_web_page(head: &[u8]) -> bool {
    let head = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head).trim_ascii_start();
    let begins_with = |tag: &&str| {
        head.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes()))
    };
    ["<!doctype html", "<html"].iter().any(begins_with)
}

fn was_dropped(error: &io::Error) -> bool {
    use io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    matches!(error.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof)
}

const STALLED: &str =
    "timed out, as it sent nothing for too long; try again, or raise CILOG_TIMEOUT";

fn unreachable(url: &Url, error: &ureq::Error) -> Error {
    let host = place(url);
    Error::other(match error {
        ureq::Error::Timeout(_) => format!("{host} {STALLED}"),
        // These would quote the URL.
        ureq::Error::BadUri(_) | ureq::Error::Http(_) => {
            format!("the request to {host} cannot be made; check the link and the token")
        }
        other => format!("cannot reach {host}: {other}; check the link, the network and any proxy"),
    })
}

fn broken_off(error: &io::Error) -> String {
    match error.get_ref().and_then(|inner| inner.downcast_ref()) {
        Some(ureq::Error::Timeout(_)) => format!("the download {STALLED}"),
        _ if error.kind() == io::ErrorKind::TimedOut => format!("the download {STALLED}"),
        _ => "the download broke off, so the log is not whole; try again".to_owned(),
    }
}

/// A body whose errors say what to do.
struct Explained<R>(R);

impl<R: Read> Read for Explained<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.read(out).map_err(|error| Error::other(broken_off(&error)).into())
    }
}
