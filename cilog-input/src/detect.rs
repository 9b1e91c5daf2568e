//! Picks each log's format.

use std::io;

use cilog_core::{AnyFormat, Format, Plain};
use serde::de::IgnoredAny;

use crate::event::Sink;
use crate::log::Log;
use crate::reader::Reader;

const UNCLAIMED: &str = "no format claims this log, so its records are plain lines";
const IN_JSON: &str =
    "this is JSON, and is read as `plain`; if it wraps a log, take that out first, as with `jq -r`";

impl<'r> Reader<'r> {
    /// Text without a format is usual here: any command's output has causes and tests.
    pub(crate) fn format_for_summary<T>(
        &self,
        log: &mut Log<'_>,
        sink: &mut Sink<'_, T>,
    ) -> io::Result<&'r AnyFormat> {
        if let Some(format) = self.format {
            return Ok(format);
        }
        let is_captured =
            log.about.service_job.is_some() || self.job_name.is_some() || self.exit_code.is_some();
        let format = self.registry.detect(log.head());
        if format.name() == Plain::NAME && !is_captured && self.is_wrapped(log.head()) {
            sink.note(log.source, IN_JSON)?;
        }
        Ok(format)
    }

    /// Does not wait for more of a live log than it has to.
    pub(crate) fn format_for_records<T>(
        &self,
        log: &mut Log<'_>,
        sink: &mut Sink<'_, T>,
    ) -> io::Result<&'r AnyFormat> {
        if let Some(format) = self.format {
            return Ok(format);
        }
        let source = log.source;
        let head = log.live_head(|head| self.registry.detect(head).name() != Plain::NAME);
        let format = self.registry.detect(head);
        if format.name() == Plain::NAME && !head.is_empty() {
            sink.note(source, if self.is_wrapped(head) { IN_JSON } else { UNCLAIMED })?;
        }
        Ok(format)
    }

    /// A test runner's own JSON is read as it is.
    fn is_wrapped(&self, head: &[u8]) -> bool {
        is_json(head) && self.registry.summarize(head)[0].tests.is_none()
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
