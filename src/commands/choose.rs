//! Picks each log's format.

use std::io;

use cilog_core::{AnyFormat, Format, Plain, Registry};

use crate::console::Sink;
use crate::input::Log;

pub(super) struct Formats<'r> {
    pub(super) registry: &'r Registry,
    /// What `--format` names.
    pub(super) forced: Option<&'r AnyFormat>,
}

impl<'r> Formats<'r> {
    pub(super) fn of(&self, log: &mut Log<'_>, sink: &mut Sink<'_>) -> io::Result<&'r AnyFormat> {
        self.forced.map_or_else(|| self.detect(log.source, log.head(), sink), Ok)
    }

    /// Does not wait for more of a live log than it has to.
    pub(super) fn of_live(
        &self,
        log: &mut Log<'_>,
        sink: &mut Sink<'_>,
    ) -> io::Result<&'r AnyFormat> {
        let is_claimed = |head: &[u8]| self.registry.detect(head).name() != Plain::NAME;
        self.forced.map_or_else(|| self.detect(log.source, log.live_head(is_claimed), sink), Ok)
    }

    fn detect(&self, source: &str, head: &[u8], sink: &mut Sink<'_>) -> io::Result<&'r AnyFormat> {
        let format = self.registry.detect(head);
        if format.name() == Plain::NAME && !head.is_empty() {
            sink.note(source, "no format claims this log, so it is read as `plain`")?;
        }
        Ok(format)
    }
}
