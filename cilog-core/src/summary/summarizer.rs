//! Summarizes a log that arrives in chunks.

use std::fmt;

use super::job::State;
use super::{Driver, Summary};
use crate::limits::HEAD_BYTES;
use crate::text::Stream;
use crate::{AnyFormat, Registry};

/// Small enough to stay in the processor's cache from cleaning to searching.
const PIECE_BYTES: usize = 64 << 10;

impl Registry {
    /// Detects a log's format, and summarizes each job in it. Any input has at least one.
    pub fn summarize(&self, log: &[u8]) -> Vec<Summary> {
        let mut summarizer = self.summarizer_for(self.detect(log));
        summarizer.push(log);
        summarizer.finish()
    }

    /// The same, for a log that arrives in chunks.
    pub fn summarizer(&self) -> Summarizer {
        Summarizer { registry: self.clone(), head: Vec::new(), reading: None }
    }

    /// The same, for a log whose format is known.
    pub fn summarizer_for(&self, format: &AnyFormat) -> Summarizer {
        Summarizer { reading: Some(Reading::new(*format)), ..self.summarizer() }
    }
}

/// Is pushed a log's bytes, and summarizes its jobs. The result does not depend on where the chunks end.
///
/// Bad input is no error, and memory does not grow with the job's output.
///
/// ```
/// let mut summarizer = cilog_core::Registry::new().summarizer();
/// summarizer.push(b"make: Nothing to ");
/// summarizer.push(b"be done\n");
/// assert_eq!(summarizer.finish()[0].outcome, cilog_core::Outcome::Unknown);
/// ```
pub struct Summarizer {
    registry: Registry,
    /// The log so far, until there is enough to detect its format.
    head: Vec<u8>,
    reading: Option<Reading>,
}

impl Summarizer {
    /// Reads the next bytes of the log.
    pub fn push(&mut self, mut chunk: &[u8]) {
        if self.reading.is_none() {
            let (head, rest) = chunk.split_at(chunk.len().min(HEAD_BYTES - self.head.len()));
            self.head.extend_from_slice(head);
            self.reading = (self.head.len() == HEAD_BYTES).then(|| self.detect());
            chunk = rest;
        }
        if let Some(reading) = &mut self.reading {
            reading.push(chunk);
        }
    }

    /// The summary of each job, at the end of the log.
    pub fn finish(mut self) -> Vec<Summary> {
        self.reading.take().unwrap_or_else(|| self.detect()).finish()
    }

    fn detect(&mut self) -> Reading {
        let head = std::mem::take(&mut self.head);
        let mut reading = Reading::new(*self.registry.detect(&head));
        reading.push(&head);
        reading
    }
}

impl fmt::Debug for Summarizer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let format = self.reading.as_ref().map(|it| it.format.name());
        f.debug_struct("Summarizer").field("format", &format).finish_non_exhaustive()
    }
}

struct Reading {
    format: AnyFormat,
    stream: Stream,
    driver: Box<dyn Driver>,
    state: State,
}

impl Reading {
    fn new(format: AnyFormat) -> Self {
        Self {
            format,
            stream: Stream::new(format.layout),
            driver: (format.driver)(),
            state: State::default(),
        }
    }

    fn push(&mut self, chunk: &[u8]) {
        for piece in chunk.chunks(PIECE_BYTES) {
            self.driver.feed(self.stream.push(piece, false), &mut self.state);
        }
    }

    fn finish(mut self) -> Vec<Summary> {
        self.driver.feed(self.stream.push(&[], true), &mut self.state);
        self.driver.finish(&mut self.state);
        for overflow in self.stream.overflows() {
            self.state.overflows.add(overflow.limit, overflow.line, overflow.excess);
        }
        vec![self.state.finish(&self.format, 0)]
    }
}
