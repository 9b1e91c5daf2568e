//! Standard output, standard error and the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

use anstream::{AutoStream, ColorChoice};
use cilog_input::Event;
use cilog_report::{inert, masked};

use crate::progress::Progress;

pub(crate) struct Console<'p> {
    has_failed: bool,
    /// The exit status if every input is read. `--exit-status` sets it.
    pub(crate) status_of_jobs: u8,
    /// Whether reading goes on after the reader of the output has gone, since a later job may still fail.
    pub(crate) outlasts_reader: bool,
    /// That of the command that `cilog run` ran. It wins over any other.
    pub(crate) status_of_command: Option<u8>,
    color: ColorChoice,
    pub(crate) progress: &'p Progress,
}

impl<'p> Console<'p> {
    pub(crate) fn new(color: clap::ColorChoice, progress: &'p Progress) -> Self {
        let color = match color {
            clap::ColorChoice::Auto => ColorChoice::Auto,
            clap::ColorChoice::Always => ColorChoice::Always,
            clap::ColorChoice::Never => ColorChoice::Never,
        };
        Self {
            has_failed: false,
            status_of_jobs: 0,
            outlasts_reader: false,
            status_of_command: None,
            color,
            progress,
        }
    }

    /// The columns that output for a person is fitted to.
    pub(crate) fn width(&self) -> usize {
        let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
        let measured =
            || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
        stated.or_else(measured).unwrap_or(100)
    }

    /// Shows the messages among some events, and leaves their items to `show`.
    pub(crate) fn taking<T>(
        &mut self,
        mut show: impl FnMut(T, &mut Self) -> io::Result<()>,
    ) -> impl FnMut(Event<T>) -> io::Result<()> {
        move |event| {
            match event {
                Event::Item(item) => show(item, self)?,
                Event::Note(message) => self.note(message),
                Event::Error(message) => self.error(message),
            }
            Ok(())
        }
    }

    /// The same, for items that are shown only in the end.
    pub(crate) fn keeping<T>(
        &mut self,
        mut keep: impl FnMut(T),
    ) -> impl FnMut(Event<T>) -> io::Result<()> {
        self.taking(move |item, _| {
            keep(item);
            Ok(())
        })
    }

    /// Writes at once, so that a reader of a live log sees each record when it is whole.
    pub(crate) fn print(&mut self, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        self.write(|out| out.write_all(bytes.as_ref()))
    }

    /// The same, for output that is too large to be held whole.
    pub(crate) fn write<R>(
        &mut self,
        write: impl FnOnce(&mut BufWriter<Output>) -> io::Result<R>,
    ) -> io::Result<R> {
        self.progress.aside(|| {
            let mut out = self.output();
            write(&mut out).and_then(|result| out.flush().map(|()| result))
        })
    }

    pub(crate) fn output(&self) -> BufWriter<Output> {
        BufWriter::new(Output { ignores_closed_pipe: self.outlasts_reader })
    }

    /// Drops the styles where `--color`, `NO_COLOR` or a pipe rule them out.
    pub(crate) fn print_styled(&self, text: &str) -> io::Result<()> {
        self.progress.finish();
        AutoStream::new(io::stdout().lock(), self.color).write_all(text.as_bytes())
    }

    /// The same on standard error.
    pub(crate) fn tell_styled(&self, text: &str) {
        _ = AutoStream::new(io::stderr().lock(), self.color).write_all(text.as_bytes());
    }

    /// Tells the user something that leaves the exit status alone.
    pub(crate) fn note(&mut self, message: impl Display) {
        // With standard error closed there is nobody left to tell.
        let _ = self
            .progress
            .aside(|| writeln!(io::stderr(), "cilog: {}", inert(&masked(&message.to_string()))));
    }

    /// Tells the user that an input could not be read.
    pub(crate) fn error(&mut self, message: impl Display) {
        self.has_failed = true;
        self.note(message);
    }

    /// A closed pipe is how `head` says that it has enough.
    pub(crate) fn close(mut self, written: io::Result<()>) -> u8 {
        if let Err(error) = written
            && error.kind() != ErrorKind::BrokenPipe
        {
            self.error(format!("cannot write the output: {error}"));
        }
        self.status_of_command.unwrap_or(if self.has_failed { 2 } else { self.status_of_jobs })
    }
}

/// Standard output.
pub(crate) struct Output {
    ignores_closed_pipe: bool,
}

impl Output {
    fn unless_ignored<T>(&self, result: io::Result<T>, instead: T) -> io::Result<T> {
        match result {
            Err(error) if error.kind() == ErrorKind::BrokenPipe && self.ignores_closed_pipe => {
                Ok(instead)
            }
            other => other,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_ignored(io::stdout().write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_ignored(io::stdout().flush(), ())
    }
}
