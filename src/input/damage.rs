//! Words for packed data that breaks off or is damaged.

use std::cell::Cell;
use std::io::{self, ErrorKind, Read};
use std::{error, fmt};

use super::packing::Packing;

#[derive(Debug)]
struct Damage {
    packing: Packing,
    cause: io::Error,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause.kind() {
            ErrorKind::UnexpectedEof => write!(f, "the {} data breaks off", self.packing.name()),
            _ => write!(f, "the {} data is damaged ({})", self.packing.name(), self.cause),
        }
    }
}

impl error::Error for Damage {}

fn is_damage(error: &io::Error) -> bool {
    error.get_ref().is_some_and(|inner| inner.is::<Damage>())
}

/// Blames `packing`, unless a layer around it or the operating system has already failed.
pub(super) fn blame(packing: Packing, cause: io::Error) -> io::Error {
    if is_damage(&cause) || cause.raw_os_error().is_some() {
        cause
    } else {
        io::Error::other(Damage { packing, cause })
    }
}

/// What went wrong, where, and what to do.
pub(super) fn message(error: &io::Error, place: &str) -> String {
    let advice = if is_damage(error) { "; download it again" } else { "" };
    format!("{error} {place}{advice}")
}

/// A decoder whose errors name its packing.
pub(super) struct Blamed<R>(pub(super) Packing, pub(super) R);

impl<R: Read> Read for Blamed<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.1.read(out).map_err(|cause| blame(self.0, cause))
    }
}

/// A member of a known size, whose early end is an error.
pub(super) struct Whole<R>(pub(super) io::Take<R>);

impl<R: Read> Read for Whole<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        match self.0.read(out)? {
            0 if self.0.limit() > 0 && !out.is_empty() => Err(ErrorKind::UnexpectedEof.into()),
            len => Ok(len),
        }
    }
}

/// A tar's reader holds a member's long name and attributes in memory, whatever size they claim.
const TAR_HEADER_BYTES: u64 = 1 << 20;

/// A tar that can be read only a header's length past a fence, which is the end of its last member.
pub(super) struct Fenced<'f, R> {
    bytes: R,
    position: u64,
    fence: &'f Cell<u64>,
}

impl<'f, R> Fenced<'f, R> {
    pub(super) fn new(bytes: R, fence: &'f Cell<u64>) -> Self {
        Self { bytes, position: 0, fence }
    }
}

impl<R: Read> Read for Fenced<'_, R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.position.saturating_sub(self.fence.get()) > TAR_HEADER_BYTES {
            let limit = TAR_HEADER_BYTES >> 20;
            return Err(io::Error::other(format!("a header passes the limit of {limit} MiB")));
        }
        let len = self.bytes.read(out)?;
        self.position += len as u64;
        Ok(len)
    }
}

/// No bytes, and then how some earlier reading ended.
pub(super) struct Ending(pub(super) io::Result<()>);

impl Read for Ending {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        std::mem::replace(&mut self.0, Ok(())).map(|()| 0)
    }
}
