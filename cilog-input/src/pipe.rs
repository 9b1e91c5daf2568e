//! Reads a pipe on a thread of its own, so that a reader can tell when the input pauses.

use std::cell::RefCell;
use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

const CHUNK_BYTES: usize = 64 << 10;
const CHUNKS_AHEAD: usize = 16;

pub(crate) struct Pipe {
    chunks: Receiver<io::Result<Vec<u8>>>,
    current: RefCell<Option<io::Result<Cursor<Vec<u8>>>>>,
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
        Self { chunks, current: RefCell::new(None) }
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
        let next = self
            .current
            .take()
            .or_else(|| self.chunks.recv().ok().map(|chunk| chunk.map(Cursor::new)));
        let Some(mut chunk) = next.transpose()? else { return Ok(0) };
        let len = chunk.read(out)?;
        if chunk.position() < chunk.get_ref().len() as u64 {
            self.current.replace(Some(Ok(chunk)));
        }
        Ok(len)
    }
}
