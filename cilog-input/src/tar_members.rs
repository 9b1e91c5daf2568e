//! The members of a tar, and of any that are joined to it.

use std::cell::Cell;
use std::io::{self, BufRead, ErrorKind, Read};

use crate::decompress::skip_padding;
use crate::fault::{Blamed, Whole, refusal};
use crate::packing::Packing;

/// A tar's reader holds a member's long name and attributes in memory, whatever size they claim.
const HEADER_BYTES: u64 = 1 << 20;

pub(crate) struct Member<'m> {
    pub(crate) name: String,
    /// `None` for a link or a device.
    pub(crate) bytes: Option<&'m mut dyn Read>,
    /// Whether the archive leaves out its runs of zeros.
    pub(crate) is_sparse: bool,
}

/// Calls `visit` with each member but the folders, while that gives `Ok(true)`.
///
/// The outer error is that of `visit`, and the inner one the archive's.
pub(crate) fn each(
    mut bytes: impl BufRead,
    visit: &mut dyn FnMut(Member<'_>) -> io::Result<bool>,
) -> io::Result<io::Result<()>> {
    loop {
        let fence = Cell::new(0);
        let mut archive =
            tar::Archive::new(Fenced { bytes: &mut bytes, position: 0, fence: &fence });
        for entry in archive.entries()? {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => return Ok(Err(error)),
            };
            let name =
                String::from_utf8_lossy(&entry.path_bytes()).trim_start_matches("./").to_owned();
            let (kind, size) = (entry.header().entry_type(), entry.size());
            fence.set(entry.raw_file_position().saturating_add(size));
            let mut data = Blamed(Packing::Tar, Whole(entry.take(size)));
            let is_file = kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse();
            let member = Member {
                name,
                bytes: is_file.then_some(&mut data),
                is_sparse: kind.is_gnu_sparse(),
            };
            if !kind.is_dir() && !kind.is_pax_global_extensions() && !visit(member)? {
                return Ok(Ok(()));
            }
        }
        // An archive closes with a second empty block, and a layer around it checks its sum at the very end.
        match bytes.read_exact(&mut [0]).and_then(|()| skip_padding(&mut bytes)) {
            Ok(true) => {}
            Ok(false) => return Ok(Ok(())),
            Err(error) => return Ok(Err(error)),
        }
    }
}

/// A tar that can be read only a header's length past a fence, which is the end of its last member.
struct Fenced<'f, R> {
    bytes: R,
    position: u64,
    fence: &'f Cell<u64>,
}

impl<R: Read> Read for Fenced<'_, R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.position.saturating_sub(self.fence.get()) > HEADER_BYTES {
            let limit = HEADER_BYTES >> 20;
            return Err(refusal(format!("a member's header passes the limit of {limit} MiB")));
        }
        match self.bytes.read(out)? {
            // The reader would call a break inside a header or the padding damage.
            0 if !out.is_empty() => Err(ErrorKind::UnexpectedEof.into()),
            len => {
                self.position += len as u64;
                Ok(len)
            }
        }
    }
}
