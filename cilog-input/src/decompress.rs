//! Reads compressed data. Its members are one stream, and zeros between or after them are padding.

use std::io::{self, BufRead, ErrorKind, Read};

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use lzma_rust2::{LzmaReader, XzReader};

use crate::fault::refusal;
use crate::packing::Packing;
use crate::zstd;

/// `xz -9` needs a third of this.
const LZMA_MEMORY_KIB: u32 = 200 << 10;

/// The bytes themselves for a packing that does not compress.
pub(crate) fn decompress<'r>(packing: Packing, bytes: impl BufRead + 'r) -> Box<dyn Read + 'r> {
    match packing {
        Packing::Gzip => members(bytes, GzDecoder::new, GzDecoder::into_inner),
        Packing::Bzip2 => members(bytes, BzDecoder::new, BzDecoder::into_inner),
        Packing::Xz => {
            let open = |bytes| Lzma(XzReader::new_mem_limit(bytes, false, LZMA_MEMORY_KIB));
            members(bytes, open, |member| member.0.into_inner())
        }
        Packing::Zstd => Box::new(zstd::Decoder::new(bytes)),
        Packing::Zip | Packing::Tar => Box::new(bytes),
    }
}

/// LZMA as a zip holds it: a version and a length, and then the `.lzma` header without its size.
pub(crate) fn zipped_lzma<'r>(
    mut bytes: impl Read + 'r,
    size: Option<u64>,
) -> io::Result<Box<dyn Read + 'r>> {
    let mut header = [0; 9];
    bytes.read_exact(&mut header)?;
    let header = io::Cursor::new([&header[4..], &size.unwrap_or(u64::MAX).to_le_bytes()].concat());
    let reader = LzmaReader::new_mem_limit(header.chain(bytes), LZMA_MEMORY_KIB, None);
    Ok(Box::new(Lzma(reader.map_err(name_refusal)?)))
}

/// False at the end of the data.
pub(crate) fn skip_padding(bytes: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let ahead = bytes.fill_buf()?;
        match ahead.iter().take_while(|byte| **byte == 0).count() {
            0 => return Ok(!ahead.is_empty()),
            zeros => bytes.consume(zeros),
        }
    }
}

fn members<'r, R: BufRead + 'r, D: Read + 'r>(
    bytes: R,
    open: fn(R) -> D,
    close: fn(D) -> R,
) -> Box<dyn Read + 'r> {
    Box::new(Members { member: Some(open(bytes)), open, close })
}

struct Members<R, D> {
    member: Option<D>,
    open: fn(R) -> D,
    close: fn(D) -> R,
}

impl<R: BufRead, D: Read> Read for Members<R, D> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(mut member) = self.member.take() {
            let len = member.read(out)?;
            if len > 0 || out.is_empty() {
                self.member = Some(member);
                return Ok(len);
            }
            let mut bytes = (self.close)(member);
            self.member = skip_padding(&mut bytes)?.then(|| (self.open)(bytes));
        }
        Ok(0)
    }
}

/// A decoder whose limit is told from damage.
struct Lzma<R>(R);

impl<R: Read> Read for Lzma<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.read(out).map_err(name_refusal)
    }
}

fn name_refusal(error: io::Error) -> io::Error {
    match error.kind() {
        ErrorKind::OutOfMemory => refusal(format!(
            "unpacking this needs more memory than the limit of {} MiB; unpack it first",
            LZMA_MEMORY_KIB >> 10
        )),
        ErrorKind::Unsupported => {
            refusal(format!("cilog cannot unpack this ({error}); unpack it first"))
        }
        _ => error,
    }
}
