//! From paths to logs: opening, and unpacking.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use cilog_core::limits::HEAD_BYTES;
use flate2::bufread::MultiGzDecoder;

const CHUNK_BYTES: usize = 128 << 10;

/// One log's bytes.
pub(crate) struct Log {
    /// Its name in the output.
    pub(crate) source: String,
    head: Vec<u8>,
    rest: Box<dyn Read>,
    /// What ended the reading of the head early.
    error: Option<io::Error>,
}

impl Log {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let file: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        let mut file = BufReader::new(file);
        let mut rest: Box<dyn Read> = match file.fill_buf()? {
            [0x1f, 0x8b, ..] => Box::new(MultiGzDecoder::new(file)),
            _ => Box::new(file),
        };
        let mut head = Vec::new();
        let error = rest.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head).err();
        Ok(Self { source: path.display().to_string(), head, rest, error })
    }

    /// As much of the start as detection reads.
    pub(crate) fn head(&self) -> &[u8] {
        &self.head
    }

    /// Gives all of the log to `take`, and then whatever stopped the reading early. Fails if `take` does.
    pub(crate) fn read(
        &mut self,
        mut take: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<Option<io::Error>> {
        self.head.chunks(CHUNK_BYTES).try_for_each(&mut take)?;
        let mut chunk = vec![0; CHUNK_BYTES];
        while self.error.is_none() {
            match self.rest.read(&mut chunk) {
                Ok(0) => break,
                Ok(len) => take(&chunk[..len])?,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.error = Some(error),
            }
        }
        Ok(self.error.take())
    }
}
