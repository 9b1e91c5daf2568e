//! Reads a pipe on a thread of its own, so that a reader can tell when the input pauses.

use std::cell::{OnceCell, RefCell};
use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

const CHUNK_BYTES: usize = 64 << 10;
const CHUNKS_AHEAD: usize = 16;
/// What interrupts the reading has often interrupted the writer too, whose last words are worth this wait.
const GRACE: Duration = Duration::from_millis(200);

pub(crate) struct Pipe {
    chunks: Receiver<io::Result<Vec<u8>>>,
    current: RefCell<Option<io::Result<Cursor<Vec<u8>>>>>,
    pub(crate) interrupt: Option<Arc<AtomicBool>>,
    interrupted_at: OnceCell<Instant>,
}

impl Pipe {
    pub(crate) fn new(mut source: impl Read + Send + 'static) -> Self {
        let (sender, chunks) = sync_channel(CHUNKS_AHEAD);
        std::thread::spawn(move || {
            let mut buffer = vec![0; CHUNK_BYTES];
            loop {
                match source.read(&mut buffer) {
                    Ok(0) => return,
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    Err(error) => return drop(sender.send(Err(error))),
                    Ok(len) if sender.send(Ok(buffer[..len].to_vec())).is_err() => return,
                    Ok(_) => {}
                }
            }
        });
        Self::of_chunks(chunks)
    }

    pub(crate) fn of_chunks(chunks: Receiver<io::Result<Vec<u8>>>) -> Self {
        Self {
            chunks,
            current: RefCell::new(None),
            interrupt: None,
            interrupted_at: OnceCell::new(),
        }
    }

    fn next_chunk(&self) -> Option<io::Result<Vec<u8>>> {
        let Some(interrupt) = &self.interrupt else { return self.chunks.recv().ok() };
        loop {
            let received = self.chunks.recv_timeout(GRACE / 4);
            let has_ended = matches!(received, Err(RecvTimeoutError::Disconnected));
            if interrupt.load(Ordering::Relaxed)
                && (has_ended || self.interrupted_at.get_or_init(Instant::now).elapsed() > GRACE)
            {
                return Some(Err(io::Error::other("cilog was interrupted")));
            }
            if has_ended || received.is_ok() {
                return received.ok();
            }
        }
    }

    /// Whether neither more bytes nor the end come within `patience`.
    pub(crate) fn pauses(&self, patience: Duration) -> bool {
        let mut current = self.current.borrow_mut();
        if current.is_none() {
            match self.chunks.recv_timeout(patience) {
                Ok(chunk) => *current = Some(chunk.map(Cursor::new)),
                Err(error) => return error == RecvTimeoutError::Timeout,
            }
        }
        false
    }
}

impl Read for &Pipe {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let next =
            self.current.take().or_else(|| self.next_chunk().map(|chunk| chunk.map(Cursor::new)));
        let Some(mut chunk) = next.transpose()? else { return Ok(0) };
        let len = chunk.read(out)?;
        if chunk.position() < chunk.get_ref().len() as u64 {
            self.current.replace(Some(Ok(chunk)));
        }
        Ok(len)
    }
}
