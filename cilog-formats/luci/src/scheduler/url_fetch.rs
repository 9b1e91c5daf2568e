//! The messages of a job that makes one HTTP request.

use std::time::Duration;

use cilog_core::Record;

use super::Status;

/// A message of a job that makes an HTTP request.
#[derive(Debug, Clone, PartialEq, Record)]
#[cilog(grammar = "luci.pest")]
#[non_exhaustive]
pub enum UrlFetch<'a> {
    /// The request.
    #[non_exhaustive]
    HttpRequest {
        /// In capitals, such as `POST`.
        method: &'a str,
        /// In full, with its scheme.
        url: &'a str,
    },
    /// The request, not yet the invocation, is over.
    #[non_exhaustive]
    FetchFinished {
        /// An HTTP status from 400 up counts as a failure.
        status: Status,
        /// The time for the request alone.
        took: Duration,
    },
    /// No response came.
    #[non_exhaustive]
    FetchError {
        /// The text of Go's error, which can span lines.
        reason: &'a str,
    },
    /// The response.
    #[non_exhaustive]
    HttpResponse {
        /// From 100 to 599.
        http_status: u16,
        /// The words after the code, such as `Not Found`, if there are any.
        status_text: Option<&'a str>,
        /// In the log's order. Empty if it shows none.
        #[cilog(rule = "header")]
        headers: Vec<Header<'a>>,
        /// `None` if it is empty or binary. The Scheduler does not escape it, so a line of it that
        /// begins with a stamp ends it, and is read as the next record.
        body: Option<&'a str>,
        /// Whether the Scheduler left the body out because it is not text.
        binary: bool,
        /// Whether the Scheduler printed only the start of the body.
        truncated: bool,
    },
}

/// A header of an HTTP response.
#[derive(Debug, Clone, PartialEq, Eq, Record)]
#[cilog(grammar = "luci.pest")]
#[non_exhaustive]
pub struct Header<'a> {
    /// The text before the colon.
    #[cilog(rule = "header_name")]
    pub name: &'a str,
    /// The text after it.
    #[cilog(rule = "header_value")]
    pub value: &'a str,
}
