//! Reads logs as their lines, cleaned, masked and numbered.

use std::io;
use std::sync::mpsc;

use cilog_core::OutputLine;

use crate::event::{Event, Sink};
use crate::input::Input;
use crate::log::Log;
use crate::pool::Pool;
use crate::reader::{Reader, Spread};

/// Some lines of one log.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineBatch {
    /// The log's name.
    pub source: String,
    /// In order, and never empty.
    pub lines: Vec<OutputLine>,
}

impl Reader<'_> {
    /// Gives every line, without the CI system's prefix and with the number that a summary uses. Memory does not grow with the log.
    pub fn lines(
        &self,
        inputs: impl IntoIterator<Item = impl Into<Input>>,
        mut take: impl FnMut(Event<LineBatch>) -> io::Result<()>,
    ) -> io::Result<()> {
        let (inputs, progress) = self.find(inputs);
        let work = &|log: &mut Log<'_>, sink: &mut Sink<'_, LineBatch>, pool: &Pool<'_>| {
            self.lines_of(log, sink, pool)
        };
        let spread = Spread { threads_a_log: 1, inputs_ahead: Spread::LARGE_RESULTS };
        self.run(inputs, &progress, spread, work, &mut take)
    }

    fn lines_of(
        &self,
        log: &mut Log<'_>,
        sink: &mut Sink<'_, LineBatch>,
        pool: &Pool<'_>,
    ) -> io::Result<()> {
        let chosen = self.choose(log, sink)?;
        if chosen.is_nothing() {
            return Ok(());
        }
        let (sender, read) = mpsc::channel();
        let summarizer = self.summarizer(log, sink)?.without_tools().on_line(move |part, line| {
            if chosen.has(part, line.number) {
                _ = sender.send(line);
            }
        });
        let source = self.registry.mask(log.source).into_owned();
        self.feed(log, summarizer, sink, pool, |_, sink| {
            let lines: Vec<_> = read.try_iter().collect();
            if lines.is_empty() {
                Ok(())
            } else {
                sink.item(LineBatch { source: source.clone(), lines })
            }
        })
    }
}
