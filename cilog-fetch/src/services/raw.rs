//! Any other link: a log or an archive, which gets no credential.

use std::sync::Arc;

use super::{RemoteJob, Run, Service};
use crate::credentials::Credential;
use crate::error::Result;
use crate::fetcher::Fetcher;
use crate::link::{Link, decoded};

struct Raw(RemoteJob);

pub(super) fn of(link: &Link, fetcher: &Fetcher) -> Arc<dyn Service> {
    let parts: Vec<String> = link.parts().into_iter().map(decoded).collect();
    let parts: Vec<&str> = parts.iter().map(String::as_str).collect();
    let (file, folders) = parts.split_last().unwrap_or((&"log", &[]));
    Arc::new(Raw(RemoteJob {
        run: Run::in_folder(link, folders),
        id: (*file).to_owned(),
        source: link.up_to(usize::MAX),
        said: None,
        logs: vec![link.url.clone()],
        has_expired: false,
        client: fetcher.client(link, Credential::none()),
    }))
}

impl Service for Raw {
    fn jobs(&self, _: Option<&str>) -> Result<Vec<RemoteJob>> {
        Ok(vec![self.0.clone()])
    }
}
