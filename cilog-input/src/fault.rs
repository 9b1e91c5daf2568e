//! Words for why the reading of packed data stops.

use std::io::{self, ErrorKind, Read};
use std::{error, fmt};

use crate::packing::Packing;

#[derive(Debug)]
enum Fault {
    Damage(Packing, io::Error),
    /// The data may be sound, but cilog cannot or will not read it.
    Refusal(String),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damage(packing, cause) if cause.kind() == ErrorKind::UnexpectedEof => {
                write!(f, "the {} data breaks off", packing.name())
            }
            Self::Damage(packing, cause) => {
                write!(f, "the {} data is damaged ({cause})", packing.name())
            }
            Self::Refusal(why) => f.write_str(why),
        }
    }
}

impl error::Error for Fault {}

fn fault(error: &io::Error) -> Option<&Fault> {
    error.get_ref()?.downcast_ref()
}

pub(crate) fn refusal(why: impl Into<String>) -> io::Error {
    io::Error::other(Fault::Refusal(why.into()))
}

pub(crate) fn is_refusal(error: &io::Error) -> bool {
    matches!(fault(error), Some(Fault::Refusal(_)))
}

/// Blames `packing`, unless a layer around it or the operating system has already failed.
pub(crate) fn blame(packing: Packing, cause: io::Error) -> io::Error {
    if fault(&cause).is_some() || cause.raw_os_error().is_some() {
        cause
    } else {
        io::Error::other(Fault::Damage(packing, cause))
    }
}

/// An error of the same words.
pub(crate) fn copy(error: &io::Error) -> io::Error {
    let plain = |error: &io::Error| io::Error::new(error.kind(), error.to_string());
    match fault(error) {
        Some(Fault::Damage(packing, cause)) => blame(*packing, plain(cause)),
        Some(Fault::Refusal(why)) => refusal(why),
        None => plain(error),
    }
}

/// What went wrong, where, and what to do.
pub(crate) fn message(error: &io::Error, place: &str) -> String {
    match fault(error) {
        Some(Fault::Refusal(why)) => why.clone(),
        Some(Fault::Damage(..)) => format!("{error} {place}; download it again"),
        // An error that says what to do is whole as it stands.
        None if error.to_string().contains("; ") => error.to_string(),
        None => format!("{error} {place}"),
    }
}

/// A decoder whose errors name its packing.
pub(crate) struct Blamed<R>(pub(crate) Packing, pub(crate) R);

impl<R: Read> Read for Blamed<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.1.read(out).map_err(|cause| blame(self.0, cause))
    }
}

/// A member of a known size, whose early end is an error.
pub(crate) struct Whole<R>(pub(crate) io::Take<R>);

impl<R: Read> Read for Whole<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        match self.0.read(out)? {
            0 if self.0.limit() > 0 && !out.is_empty() => Err(ErrorKind::UnexpectedEof.into()),
            len => Ok(len),
        }
    }
}

/// No bytes, and then how some earlier reading ended.
pub(crate) struct Ending(pub(crate) io::Result<()>);

impl Read for Ending {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        std::mem::replace(&mut self.0, Ok(())).map(|()| 0)
    }
}
