//! Any other link: a log or an archive, which gets no credential.

use std::sync::Arc;

use super::{RemoteJob, Run, Service};
use crate::credentials::Credential;
use crate::error::Result;
use crate::fetcher::Fetcher;
use crate::link::{Link, decoded, is_packed};

struct Raw(RemoteJob);

pub(super) fn of(link: &Link, fetcher: &Fetcher) -> Arc<dyn Service> {
    let parts: Vec<String> = link.parts().into_iter().map(decoded).collect();
    let mut parts: Vec<&str> = parts.iter().map(String::as_str).collect();
    // The source of a member, such as `https://example.com/run.zip/0_build.txt`, is a link too.
    let member = parts.split_off(
        parts.iter().position(|part| is_packed(part)).map_or(parts.len(), |index| index + 1),
    );
    let mut url = link.url.clone();
    if !member.is_empty() {
        url.set_path(&link.parts()[..parts.len()].join("/"));
    }
    let (file, folders) = parts.split_last().unwrap_or((&"log", &[]));
    Arc::new(Raw(RemoteJob {
        run: Run::in_folder(link, folders),
        id: (*file).to_owned(),
        source: link.up_to(parts.len()),
        said: None,
        logs: vec![url],
        has_expired: false,
        member: (!member.is_empty()).then(|| member.join("/")),
        client: fetcher.client(link, Credential::none()),
    }))
}

impl Service for Raw {
    fn jobs(&self, _: Option<&str>) -> Result<Vec<RemoteJob>> {
        Ok(vec![self.0.clone()])
    }
}
