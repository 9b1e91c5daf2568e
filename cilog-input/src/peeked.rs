//! A stream whose start can be looked at before it is read.

use std::io::{self, ErrorKind, Read};

pub(crate) struct Peeked<'r> {
    head: Vec<u8>,
    /// How much of the head has been read.
    taken: usize,
    rest: Box<dyn Read + 'r>,
    /// How the stream ended, once it has. An error waits here until all before it is read.
    end: Option<io::Result<()>>,
}

impl<'r> Peeked<'r> {
    pub(crate) fn new(rest: impl Read + 'r) -> Self {
        Self { head: Vec::new(), taken: 0, rest: Box::new(rest), end: None }
    }

    /// It is dropped once the reading has passed it.
    pub(crate) fn head(&self) -> &[u8] {
        &self.head
    }

    /// Whether a read can be answered without the stream.
    pub(crate) fn is_ready(&self) -> bool {
        self.has_unread_head() || self.end.is_some()
    }

    pub(crate) fn has_unread_head(&self) -> bool {
        self.taken < self.head.len()
    }

    /// Reads up to `most` bytes of the head, without a copy.
    pub(crate) fn lend_head(&mut self, most: usize) -> &[u8] {
        let start = self.taken;
        self.taken = self.head.len().min(start + most);
        &self.head[start..self.taken]
    }

    /// Makes the head at least `len` bytes long, unless the stream ends or `is_enough` for what is there.
    pub(crate) fn peek(&mut self, len: usize, mut is_enough: impl FnMut(&[u8]) -> bool) {
        const STEP: usize = 64 << 10;
        while self.head.len() < len && self.end.is_none() && !is_enough(&self.head) {
            let before = self.head.len();
            self.head.resize(before + STEP.min(len), 0);
            let read = self.rest.read(&mut self.head[before..]);
            self.head.truncate(before + read.as_ref().unwrap_or(&0));
            self.note_end(read);
        }
    }

    fn note_end(&mut self, read: io::Result<usize>) {
        self.end = match read {
            Ok(0) => Some(Ok(())),
            Err(error) if error.kind() != ErrorKind::Interrupted => Some(Err(error)),
            _ => None,
        };
    }
}

impl Read for Peeked<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.has_unread_head() {
            return self.lend_head(out.len()).read(out);
        }
        if !self.head.is_empty() {
            (self.head, self.taken) = (Vec::new(), 0);
        }
        while self.end.is_none() && !out.is_empty() {
            match self.rest.read(out) {
                Ok(len @ 1..) => return Ok(len),
                other => self.note_end(other),
            }
        }
        self.end.as_mut().map_or(Ok(0), |end| std::mem::replace(end, Ok(())).map(|()| 0))
    }
}
