//! Standard output, standard error and the exit status.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

pub(crate) struct Console {
    has_failed: bool,
}

impl Console {
    pub(crate) fn new() -> Self {
        Self { has_failed: false }
    }

    /// Writes at once, so that a reader of a live log sees each record when it is whole.
    pub(crate) fn print(&mut self, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(bytes.as_ref())?;
        stdout.flush()
    }

    /// Tells the user something that leaves the exit status alone.
    pub(crate) fn note(&mut self, message: impl Display) {
        // With standard error closed there is nobody left to tell.
        let _ = writeln!(io::stderr(), "cilog: {message}");
    }

    /// Tells the user that an input could not be read.
    pub(crate) fn error(&mut self, message: impl Display) {
        self.has_failed = true;
        self.note(message);
    }

    /// A closed pipe is how `head` says that it has enough.
    pub(crate) fn close(mut self, written: io::Result<()>) -> ExitCode {
        if let Err(error) = written
            && error.kind() != ErrorKind::BrokenPipe
        {
            self.error(format!("cannot write the output: {error}"));
        }
        ExitCode::from(if self.has_failed { 2 } else { 0 })
    }
}
