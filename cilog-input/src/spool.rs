//! A nameless temporary file, for what comes as a stream and has to be read out of order.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use crate::fault::{self, Ending, refusal};
use crate::members::Members;

const MOST_BYTES: u64 = 4 << 30;

pub(crate) struct Spool {
    pub(crate) file: File,
    /// Where each stream is, and how many bytes they have together.
    members: Vec<Range<u64>>,
    len: u64,
    /// Why the last member ended early.
    pub(crate) last_fault: Option<io::Error>,
}

impl Spool {
    pub(crate) fn new() -> io::Result<Self> {
        Ok(Self {
            file: tempfile::tempfile().map_err(unwritable)?,
            members: Vec::new(),
            len: 0,
            last_fault: None,
        })
    }

    /// Adds a member, with all that could be read of it before any error.
    pub(crate) fn add(&mut self, mut bytes: impl Read) -> io::Result<()> {
        let (start, mut buffer) = (self.len, vec![0; 64 << 10]);
        let copied = loop {
            match bytes.read(&mut buffer) {
                Ok(0) => break Ok(()),
                Ok(len) => self.write(&buffer[..len])?,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => break Err(error),
            }
        };
        self.members.push(start..self.len);
        copied
    }

    pub(crate) fn rewound(mut self) -> io::Result<File> {
        self.file.rewind().map(|()| self.file)
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.len += bytes.len() as u64;
        if self.len > MOST_BYTES {
            let limit = MOST_BYTES >> 30;
            return Err(refusal(format!(
                "this needs a temporary file past the limit of {limit} GiB; unpack it first"
            )));
        }
        self.file.write_all(bytes).map_err(unwritable)
    }

    /// All that some members hold, each ending in a line end, and then the error that stopped them.
    pub(crate) fn join(
        indexes: &[usize],
        mut copy: impl FnMut(usize, &mut Self) -> io::Result<()>,
    ) -> io::Result<Box<dyn Read>> {
        let mut spool = Self::new()?;
        let copied = indexes.iter().try_for_each(|index| {
            copy(*index, &mut spool)?;
            let mut last = *b"\n";
            if spool.file.seek_relative(-1).is_ok() {
                spool.file.read_exact(&mut last)?;
            }
            if last == *b"\n" { Ok(()) } else { spool.write(b"\n") }
        });
        spool.file.rewind()?;
        Ok(Box::new(spool.file.chain(Ending(copied))))
    }
}

impl Members for Spool {
    fn open(&mut self, index: usize) -> io::Result<Box<dyn Read + '_>> {
        let Range { start, end } = self.members[index];
        self.file.seek(SeekFrom::Start(start))?;
        let bytes = (&self.file).take(end - start);
        let is_last = index + 1 == self.members.len();
        let fault = self.last_fault.as_ref().filter(|_| is_last).map(fault::copy);
        Ok(Box::new(bytes.chain(Ending(fault.map_or(Ok(()), Err)))))
    }
}

fn unwritable(error: io::Error) -> io::Error {
    let folder = std::env::temp_dir();
    refusal(format!(
        "cannot write to the temporary folder {}: {error}; TMPDIR names another",
        folder.display()
    ))
}
