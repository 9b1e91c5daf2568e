//! Standard output, standard error and the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use cilog_core::Summary;

use crate::output::buffer;
use crate::output::untrusted::inert;
use crate::progress::Progress;

/// What reading an input gives.
pub(crate) enum Event {
    Print(Vec<u8>),
    Job(Box<Summary>),
    /// Leaves the exit status alone.
    Note(String),
    /// An input could not be read.
    Error(String),
}

/// Takes the events of one input. It fails once the output has.
pub(crate) struct Sink<'s>(pub(crate) &'s mut dyn FnMut(Event) -> io::Result<()>);

impl Sink<'_> {
    pub(crate) fn print(&mut self, bytes: impl Into<Vec<u8>>) -> io::Result<()> {
        self.0(Event::Print(bytes.into()))
    }

    pub(crate) fn job(&mut self, job: Summary) -> io::Result<()> {
        self.0(Event::Job(Box::new(job)))
    }

    pub(crate) fn note(&mut self, source: &str, message: impl Display) -> io::Result<()> {
        self.0(Event::Note(format!("{source}: {message}")))
    }

    pub(crate) fn error(&mut self, source: &str, message: impl Display) -> io::Result<()> {
        self.0(Event::Error(format!("{source}: {message}")))
    }
}

pub(crate) struct Console<'p> {
    has_failed: bool,
    color: ColorChoice,
    progress: &'p Progress,
}

impl<'p> Console<'p> {
    pub(crate) fn new(color: clap::ColorChoice, progress: &'p Progress) -> Self {
        let color = match color {
            clap::ColorChoice::Auto => ColorChoice::Auto,
            clap::ColorChoice::Always => ColorChoice::Always,
            clap::ColorChoice::Never => ColorChoice::Never,
        };
        Self { has_failed: false, color, progress }
    }

    /// The columns that output for a person is fitted to.
    pub(crate) fn width(&self) -> usize {
        let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
        let measured =
            || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
        stated.or_else(measured).unwrap_or(100).clamp(40, 200)
    }

    /// Shows an event. A job is shown as a line of JSON.
    pub(crate) fn show(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Print(bytes) => {
                self.print(&bytes)?;
                buffer::give_back(bytes);
            }
            Event::Job(job) => self.print(serde_json::to_string(&job)? + "\n")?,
            Event::Note(message) => self.note(message),
            Event::Error(message) => self.error(message),
        }
        Ok(())
    }

    /// Writes at once, so that a reader of a live log sees each record when it is whole.
    pub(crate) fn print(&mut self, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        self.write(|out| out.write_all(bytes.as_ref()))
    }

    /// The same, for output that is too large to be held whole.
    pub(crate) fn write(
        &mut self,
        write: impl FnOnce(&mut BufWriter<StdoutLock<'_>>) -> io::Result<()>,
    ) -> io::Result<()> {
        self.progress.aside(|| {
            let mut out = BufWriter::new(io::stdout().lock());
            write(&mut out)?;
            out.flush()
        })
    }

    /// Drops the styles where `--color`, `NO_COLOR` or a pipe rule them out.
    pub(crate) fn print_styled(&self, text: &str) -> io::Result<()> {
        AutoStream::new(io::stdout().lock(), self.color).write_all(text.as_bytes())
    }

    /// Tells the user something that leaves the exit status alone.
    pub(crate) fn note(&mut self, message: impl Display) {
        // With standard error closed there is nobody left to tell.
        let _ = self
            .progress
            .aside(|| writeln!(io::stderr(), "cilog: {}", inert(&message.to_string())));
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
