//! One log's text, as it comes out of its file, archive or pipe.

use std::fs::File;
use std::io::{self, Read};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use cilog_core::limits::HEAD_BYTES;
use cilog_core::{JobNames, ServiceJob};

use crate::event::Sink;
use crate::fault::{self, Ending};
use crate::peeked::Peeked;
use crate::pipe::Pipe;

const CHUNK_BYTES: usize = 128 << 10;
/// On some processors the kernel copies five times slower to just past the start of a page,
/// which is where a large allocation begins.
const ALIGNMENT: usize = 64;
/// How long a live log is waited for before its format is settled, and how long if none claims it yet.
const PATIENCE: Duration = Duration::from_millis(200);
const LONG_PATIENCE: Duration = Duration::from_secs(2);

pub(crate) const NOT_UTF8: &str =
    "some bytes are not UTF-8, and are shown as U+FFFD; `--encoding` names another encoding";

/// One log, unpacked. If its data breaks off, it ends there, and an [`Event::Error`](crate::Event::Error) follows.
pub struct Log<'r> {
    pub(crate) source: &'r str,
    pub(crate) about: About<'r>,
    bytes: Peeked<'r>,
    pipe: Option<&'r Pipe>,
    chunk: Vec<u8>,
    /// How many lines have been read, if the log is packed and so can be damaged.
    lines: Option<usize>,
    is_paused: bool,
    error: Option<io::Error>,
}

/// What is known of a log from outside it.
#[derive(Clone, Copy, Default)]
pub(crate) struct About<'r> {
    pub(crate) names: Option<&'r JobNames>,
    pub(crate) service_job: Option<&'r ServiceJob>,
    /// That of a command that is still running while its output is read.
    pub(crate) exit_code: Option<&'r OnceLock<i64>>,
}

pub(crate) enum Chunk<'c> {
    Bytes(&'c [u8]),
    /// A live log has nothing more for now.
    Pause,
    End,
}

impl<'r> Log<'r> {
    pub(crate) fn new(
        source: &'r str,
        bytes: Peeked<'r>,
        pipe: Option<&'r Pipe>,
        about: About<'r>,
        is_packed: bool,
    ) -> Self {
        Self {
            source,
            about,
            bytes,
            pipe,
            chunk: Vec::new(),
            lines: is_packed.then_some(0),
            is_paused: false,
            error: None,
        }
    }

    /// Its path, and below that its name in each archive that it is in.
    pub fn source(&self) -> &'r str {
        self.source
    }

    /// As much of the start as detection reads.
    pub fn head(&mut self) -> &[u8] {
        self.bytes.peek(HEAD_BYTES, |_| false);
        self.bytes.head()
    }

    /// The same, but of a live log only what has come when it pauses, if that `is_claimed` by a format.
    pub(crate) fn live_head(&mut self, is_claimed: impl Fn(&[u8]) -> bool) -> &[u8] {
        let Some(pipe) = self.pipe else { return self.head() };
        let start = Instant::now();
        let pauses = |patience: Duration| pipe.pauses(patience.saturating_sub(start.elapsed()));
        self.bytes.peek(HEAD_BYTES, |head| {
            pauses(PATIENCE) && (is_claimed(head) || pauses(LONG_PATIENCE))
        });
        self.bytes.head()
    }

    pub(crate) fn next_chunk(&mut self) -> Chunk<'_> {
        let was_paused = std::mem::take(&mut self.is_paused);
        if !was_paused
            && !self.bytes.is_ready()
            && self.pipe.is_some_and(|pipe| pipe.pauses(Duration::ZERO))
        {
            self.is_paused = true;
            return Chunk::Pause;
        }
        if self.bytes.has_unread_head() {
            return Self::counted(self.bytes.lend_head(CHUNK_BYTES), &mut self.lines);
        } else if !self.bytes.is_ready() {
            self.chunk.resize(CHUNK_BYTES + ALIGNMENT, 0);
        }
        let start = self.chunk.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        let chunk = self.chunk.get_mut(start..start + CHUNK_BYTES).unwrap_or_default();
        let len = self.bytes.read(chunk).map_err(|error| self.error = Some(error)).unwrap_or(0);
        Self::counted(&chunk[..len], &mut self.lines)
    }

    fn counted<'c>(bytes: &'c [u8], lines: &mut Option<usize>) -> Chunk<'c> {
        if let Some(lines) = lines {
            *lines += memchr::memchr_iter(b'\n', bytes).count();
        }
        if bytes.is_empty() { Chunk::End } else { Chunk::Bytes(bytes) }
    }

    /// Gives all of the log to `take`.
    pub fn read(&mut self, mut take: impl FnMut(&[u8])) {
        loop {
            match self.next_chunk() {
                Chunk::Bytes(bytes) => take(bytes),
                Chunk::Pause => {}
                Chunk::End => return,
            }
        }
    }

    /// Begins anew with a copy of all that was read, which ends as the log itself did.
    pub(crate) fn read_again_from(&mut self, copy: File) {
        self.bytes = Peeked::new(copy.chain(Ending(self.error.take().map_or(Ok(()), Err))));
        (self.pipe, self.lines) = (None, self.lines.map(|_| 0));
    }

    /// Whether the reading fails before its first byte, so that there is no log.
    pub(crate) fn fails_at_once(&mut self) -> bool {
        self.bytes.head().is_empty()
            && matches!(self.next_chunk(), Chunk::End)
            && self.has_ended_early()
    }

    pub(crate) fn has_ended_early(&self) -> bool {
        self.error.is_some()
    }

    /// Whether it has ended at a limit, or for another reason that is no fault of the data.
    pub(crate) fn is_refused(&self) -> bool {
        self.error.as_ref().is_some_and(fault::is_refusal)
    }

    pub(crate) fn report<T>(&self, sink: &mut Sink<'_, T>) -> io::Result<()> {
        let Some(error) = &self.error else { return Ok(()) };
        let place = match self.lines {
            Some(0) => "before the first line ends".to_owned(),
            Some(lines) => format!("after line {lines}"),
            None => "while reading it".to_owned(),
        };
        sink.error(self.source, fault::message(error, &place))
    }
}

impl std::fmt::Debug for Log<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Log").field(&self.source).finish()
    }
}
