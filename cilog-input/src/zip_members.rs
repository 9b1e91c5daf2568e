//! The members of a zip file: from its directory, or from their own headers where that is lost.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use flate2::CrcReader;
use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive};

use crate::decompress::{decompress, zipped_lzma};
use crate::fault::{Blamed, Whole, blame, refusal};
use crate::members::Members;
use crate::packing::Packing;

const LOCAL_HEADER: &[u8] = b"PK\x03\x04";

pub(crate) struct Zip<'f> {
    file: BufReader<&'f File>,
    members: Vec<Member>,
    pub(crate) names: Vec<String>,
    /// The directory is at the end, so a download that is cut short has none.
    pub(crate) is_cut: bool,
}

struct Member {
    /// Where its own header is.
    offset: u64,
    /// `None` where the sizes follow the data, and there is no directory.
    sums: Option<Sums>,
}

#[derive(Clone, Copy)]
struct Sums {
    packed: u64,
    unpacked: u64,
    crc: u32,
}

/// A member's own header.
struct Header {
    name: Vec<u8>,
    is_encrypted: bool,
    method: CompressionMethod,
    sums: Option<Sums>,
}

impl<'f> Zip<'f> {
    pub(crate) fn open(file: &'f File) -> Self {
        let mut zip = Self {
            file: BufReader::new(file),
            members: Vec::new(),
            names: Vec::new(),
            is_cut: false,
        };
        // A cut zip that stores another can end in that one's directory, which does not begin at 0.
        let is_listed = zip.list().is_ok_and(|start| start == 0);
        if !is_listed {
            (zip.members, zip.names, zip.is_cut) = (Vec::new(), Vec::new(), true);
            // The first error is the break itself, which the caller reports.
            let _ = zip.salvage();
        }
        zip
    }

    /// Reads the directory, and says where the archive begins.
    fn list(&mut self) -> Result<u64, rawzip::Error> {
        let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
        let archive = ZipArchive::from_seekable(*self.file.get_ref(), &mut buffer)?;
        let mut entries = archive.entries(&mut buffer);
        while let Some(entry) = entries.next_entry()? {
            let sums = Sums {
                packed: entry.compressed_size_hint(),
                unpacked: entry.uncompressed_size_hint(),
                crc: entry.crc32(),
            };
            self.add(entry.file_path().as_bytes(), entry.local_header_offset(), Some(sums));
        }
        Ok(self.members.iter().map(|it| it.offset).min().unwrap_or(archive.directory_offset()))
    }

    fn add(&mut self, name: &[u8], offset: u64, sums: Option<Sums>) {
        // Some programs on Windows write their own separator.
        self.names.push(String::from_utf8_lossy(name).replace('\\', "/"));
        self.members.push(Member { offset, sums });
    }

    fn salvage(&mut self) -> io::Result<()> {
        let mut offset = 0;
        loop {
            let header = self.header(offset)?;
            self.add(&header.name, offset, header.sums);
            match header.sums {
                Some(sums) => self.file.seek_relative(sums.packed as i64)?,
                // Other methods do not stop at their data's end, or can unpack without bound.
                None if header.method != CompressionMethod::DEFLATE => return Ok(()),
                None => _ = io::copy(&mut self.data(&header, None)?, &mut io::sink())?,
            }
            // A descriptor of 12 to 24 bytes can follow the data.
            let (end, mut after) = (self.file.stream_position()?, Vec::new());
            self.file.by_ref().take(28).read_to_end(&mut after)?;
            let Some(next) = memchr::memmem::find(&after, LOCAL_HEADER) else { return Ok(()) };
            offset = end + next as u64;
        }
    }

    /// Leaves the file at the member's data.
    fn header(&mut self, offset: u64) -> io::Result<Header> {
        let mut fixed = [0; 30];
        self.file.seek(SeekFrom::Start(offset))?;
        self.file.read_exact(&mut fixed)?;
        if !fixed.starts_with(LOCAL_HEADER) {
            return Err(io::Error::other("a member has no header"));
        }
        let number = |at: usize, bytes: usize| {
            fixed[at..at + bytes].iter().rfold(0, |sum, byte| sum << 8 | u64::from(*byte))
        };
        let mut name = vec![0; number(26, 2) as usize];
        self.file.read_exact(&mut name)?;
        self.file.seek_relative(number(28, 2) as i64)?;
        let (flags, packed) = (number(6, 2), number(18, 4));
        let sums = Sums { packed, unpacked: number(22, 4), crc: number(14, 4) as u32 };
        let has_sums = flags & 8 == 0 && packed != u64::from(u32::MAX);
        Ok(Header {
            name,
            is_encrypted: flags & 1 != 0,
            method: CompressionMethod::from(number(8, 2) as u16),
            sums: has_sums.then_some(sums),
        })
    }

    fn data(&mut self, header: &Header, sums: Option<Sums>) -> io::Result<Box<dyn Read + '_>> {
        let packed = self.file.by_ref().take(sums.map_or(u64::MAX, |it| it.packed));
        let unpacked: Box<dyn Read> = match header.method {
            _ if header.is_encrypted => {
                return Err(refusal("this is encrypted; unpack it with its password first"));
            }
            CompressionMethod::STORE => Box::new(Whole(packed)),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed)),
            CompressionMethod::BZIP2 => decompress(Packing::Bzip2, packed),
            CompressionMethod::XZ => decompress(Packing::Xz, packed),
            CompressionMethod::ZSTD => decompress(Packing::Zstd, packed),
            CompressionMethod::LZMA => zipped_lzma(packed, sums.map(|it| it.unpacked))?,
            method => {
                return Err(refusal(format!(
                    "this is packed by the method {method}, which cilog does not support; unpack it first"
                )));
            }
        };
        Ok(Box::new(Checked(CrcReader::new(unpacked), sums.map(|it| it.crc))))
    }
}

impl Members for Zip<'_> {
    fn open(&mut self, index: usize) -> io::Result<Box<dyn Read + '_>> {
        let Member { offset, sums } = self.members[index];
        let data = self.header(offset).and_then(|header| self.data(&header, sums));
        Ok(Box::new(Blamed(Packing::Zip, data.map_err(|cause| blame(Packing::Zip, cause))?)))
    }
}

/// Data whose end is an error unless it has this checksum.
struct Checked<R>(CrcReader<R>, Option<u32>);

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        match self.0.read(out)? {
            0 if !out.is_empty() && self.1.is_some_and(|crc| crc != self.0.crc().sum()) => {
                Err(io::Error::other("wrong checksum"))
            }
            len => Ok(len),
        }
    }
}
