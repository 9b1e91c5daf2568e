//! Picks each log's format.

use std::io;

use cilog_core::{AnyFormat, Format, Plain};
use serde::de::IgnoredAny;

use crate::event::Sink;
use crate::log::Log;
use crate::reader::Reader;

const UNCLAIMED: &str = "no format claims this log, so it is read as `plain`";
const IN_JSON: &str =
    "this is JSON, and is read as `plain`; if it wraps a log, take that out first, as with `jq -r`";

impl<'r> Reader<'r> {
    pub(crate) fn format_of<T>(
        &self,
        log: &mut Log<'_>,
        sink: &mut Sink<'_, T>,
    ) -> io::Result<&'r AnyFormat> {
        let is_expected = log.about.service_job.is_some() || log.about.exit_code.is_some();
        self.format.map_or_else(|| self.detect(log.source, log.head(), is_expected, sink), Ok)
    }

    /// Does not wait for more of a live log than it has to.
    pub(crate) fn format_of_live<T>(
        &self,
        log: &mut Log<'_>,
        sink: &mut Sink<'_, T>,
    ) -> io::Result<&'r AnyFormat> {
        let is_claimed = |head: &[u8]| self.registry.detect(head).name() != Plain::NAME;
        self.format
            .map_or_else(|| self.detect(log.source, log.live_head(is_claimed), false, sink), Ok)
    }

    fn detect<T>(
        &self,
        source: &str,
        head: &[u8],
        is_expected: bool,
        sink: &mut Sink<'_, T>,
    ) -> io::Result<&'r AnyFormat> {
        let format = self.registry.detect(head);
        let is_captured = is_expected || self.job_name.is_some() || self.exit_code.is_some();
        if format.name() == Plain::NAME && !head.is_empty() && !is_captured {
            // A test runner's own JSON is read as it is.
            let is_wrapped = is_json(head) && self.registry.summarize(head)[0].tests.is_none();
            sink.note(source, if is_wrapped { IN_JSON } else { UNCLAIMED })?;
        }
        Ok(format)
    }
}

/// Whether a head is JSON that holds strings, as far as it goes.
fn is_json(head: &[u8]) -> bool {
    let text = Plain::clean(head);
    let mut values = serde_json::Deserializer::from_str(&text).into_iter::<IgnoredAny>();
    text.trim_start().starts_with(['{', '[', '"'])
        && text.contains('"')
        && values.all(|value| value.err().is_none_or(|error| error.is_eof()))
}
