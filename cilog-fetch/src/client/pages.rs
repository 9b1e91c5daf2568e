//! Follows a list that comes in pages.

use std::collections::HashSet;

use serde::de::DeserializeOwned;
use ureq::Body;
use ureq::http::Response;
use url::Url;

use super::{Client, header};
use crate::error::Result;

impl Client {
    /// The items of each page in turn. A page is asked for only when its items are wanted.
    pub(crate) fn items<'c, P: DeserializeOwned, T>(
        &'c self,
        first: Url,
        items_of: impl Fn(P) -> Vec<T> + 'c,
    ) -> impl Iterator<Item = Result<T>> + 'c
    where
        T: 'c,
    {
        let (mut next, mut seen) = (Some(first), HashSet::new());
        let pages = std::iter::from_fn(move || {
            // A service that names a page again would never end.
            let url = next.take().filter(|url| seen.insert(url.clone()))?;
            let page = self.get(&url, "application/json").and_then(|reply| {
                next = next_page(&reply, &url);
                self.read_json(reply, &url)
            });
            Some(match page {
                Ok(page) => items_of(page).into_iter().map(Ok).collect(),
                Err(error) => vec![Err(error)],
            })
        });
        pages.flatten()
    }
}

/// GitLab's number comes first, since behind a proxy its `Link` can name a host of the inside.
fn next_page(reply: &Response<Body>, url: &Url) -> Option<Url> {
    if let Some(number) = header(reply, "x-next-page").filter(|number| !number.is_empty()) {
        let mut next = url.clone();
        let others = url.query_pairs().filter(|(key, _)| key != "page");
        next.query_pairs_mut().clear().extend_pairs(others).append_pair("page", number);
        return Some(next);
    }
    let mut links = header(reply, "link")?.split('<').filter_map(|link| link.split_once('>'));
    let (link, _) = links.find(|(_, relation)| relation.contains("rel=\"next\""))?;
    url.join(link).ok()
}
