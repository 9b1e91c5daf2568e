//! Why a service gave nothing, and what to do about it.

use std::{error, fmt, io};

/// It says what to do, and never holds a credential or a URL's query.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    pub(crate) kind: Kind,
    text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    NotFound,
    Expired,
    /// The service wants a credential, or another one.
    Refused,
    /// Any later request would fail alike.
    RateLimit,
    Other,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(kind: Kind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into() }
    }

    pub(crate) fn other(text: impl Into<String>) -> Self {
        Self::new(Kind::Other, text)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl error::Error for Error {}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}

/// `None` in place of an error of these kinds.
pub(crate) fn unless<T>(kinds: &[Kind], result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if kinds.contains(&error.kind) => Ok(None),
        other => other.map(Some),
    }
}
