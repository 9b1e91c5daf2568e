//! What reading gives, in the order of the inputs.

use std::{error, fmt, io};

/// A result, or a word about an input.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Event<T> {
    /// What was asked for, such as a job's summary.
    Item(T),
    /// Something was skipped, cut or guessed.
    Note(Message),
    /// An input could not be read, or not to its end. The others still are.
    Error(Message),
}

impl<T> Event<T> {
    /// The same event, with what `convert` makes of its item.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Event<U> {
        match self {
            Self::Item(item) => Event::Item(convert(item)),
            Self::Note(message) => Event::Note(message),
            Self::Error(message) => Event::Error(message),
        }
    }
}

/// A word about an input, shown as `source: text`. Both parts can hold text from the input.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// The file, or the member of an archive.
    pub source: String,
    /// What is the matter, and what to do.
    pub text: String,
}

impl Message {
    fn new(source: &str, text: impl fmt::Display) -> Self {
        Self { source: source.to_owned(), text: text.to_string() }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.source, self.text)
    }
}

impl error::Error for Message {}

pub(crate) type Take<'t, T> = dyn FnMut(T) -> io::Result<()> + 't;

/// Takes the events of one log. It fails once their reader has, and the work should then stop.
pub struct Sink<'s, T>(pub(crate) &'s mut Take<'s, Event<T>>);

impl<T> Sink<'_, T> {
    /// Gives an [`Event::Item`].
    pub fn item(&mut self, item: T) -> io::Result<()> {
        self.0(Event::Item(item))
    }

    /// Gives an [`Event::Note`].
    pub fn note(&mut self, source: &str, text: impl fmt::Display) -> io::Result<()> {
        self.0(Event::Note(Message::new(source, text)))
    }

    pub(crate) fn error(&mut self, source: &str, text: impl fmt::Display) -> io::Result<()> {
        self.0(Event::Error(Message::new(source, text)))
    }
}

impl<T> fmt::Debug for Sink<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sink").finish_non_exhaustive()
    }
}
