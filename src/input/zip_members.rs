//! The members of a zip file: from its directory, or from their own headers where that is lost.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use flate2::bufread::DeflateDecoder;
use zip::ZipArchive;

use super::damage::{Blamed, Whole, blame};
use super::packing::Packing;
use super::run_layout::Members;

const LOCAL_HEADER: &[u8] = b"PK\x03\x04";

pub(super) enum Zip<'f> {
    Listed(ZipArchive<BufReader<&'f File>>),
    /// The directory is at the end, so a download that is cut short has none.
    Salvaged(BufReader<&'f File>, Vec<Header>),
}

pub(super) struct Header {
    name: String,
    is_deflated: bool,
    /// Where its data begins, and its length if the header has that.
    start: u64,
    len: u64,
}

impl<'f> Zip<'f> {
    pub(super) fn open(file: &'f File) -> Self {
        // A cut zip that stores another can end in that one's directory, which does not begin at 0.
        if let Some(archive) =
            ZipArchive::new(BufReader::new(file)).ok().filter(|it| it.offset() == 0)
        {
            return Self::Listed(archive);
        }
        let (mut file, mut headers) = (BufReader::new(file), Vec::new());
        // The first error is the break itself, which the caller reports.
        let _ = file.rewind().and_then(|()| salvage(&mut file, &mut headers));
        Self::Salvaged(file, headers)
    }

    pub(super) fn names(&self) -> Vec<String> {
        match self {
            Self::Listed(archive) => {
                archive.file_names().map(|name| name.unwrap_or_default().into_owned()).collect()
            }
            Self::Salvaged(_, headers) => {
                headers.iter().map(|header| header.name.clone()).collect()
            }
        }
    }
}

impl Members for Zip<'_> {
    fn open(&mut self, index: usize) -> io::Result<Box<dyn Read + '_>> {
        let member: io::Result<Box<dyn Read>> = match self {
            Self::Listed(archive) => match archive.by_index(index) {
                Ok(member) => Ok(Box::new(member)),
                Err(zip::result::ZipError::UnsupportedArchive(what)) => {
                    return Err(io::Error::other(what));
                }
                Err(error) => Err(error.into()),
            },
            Self::Salvaged(file, headers) => data(file, &headers[index]),
        };
        Ok(Box::new(Blamed(Packing::Zip, member.map_err(|cause| blame(Packing::Zip, cause))?)))
    }
}

fn data<'r>(file: &'r mut BufReader<&File>, header: &Header) -> io::Result<Box<dyn Read + 'r>> {
    file.seek(SeekFrom::Start(header.start))?;
    Ok(if header.is_deflated {
        Box::new(DeflateDecoder::new(file))
    } else {
        Box::new(Whole(file.take(header.len)))
    })
}

fn salvage(file: &mut BufReader<&File>, headers: &mut Vec<Header>) -> io::Result<()> {
    loop {
        let mut fixed = [0; 30];
        file.read_exact(&mut fixed)?;
        if !fixed.starts_with(LOCAL_HEADER) {
            return Ok(());
        }
        let number = |at: usize, bytes: usize| {
            fixed[at..at + bytes].iter().rfold(0, |sum, byte| sum << 8 | u64::from(*byte))
        };
        let mut name = vec![0; number(26, 2) as usize];
        file.read_exact(&mut name)?;
        let start = file.stream_position()? + number(28, 2);
        headers.push(Header {
            name: String::from_utf8_lossy(&name).into_owned(),
            is_deflated: number(8, 2) == 8,
            start,
            len: number(18, 4),
        });
        io::copy(&mut data(file, &headers[headers.len() - 1])?, &mut io::sink())?;

        // A descriptor of 12 to 24 bytes can follow the data.
        let mut after = Vec::new();
        file.by_ref().take(28).read_to_end(&mut after)?;
        let Some(next) = memchr::memmem::find(&after, LOCAL_HEADER) else { return Ok(()) };
        file.seek_relative(next as i64 - after.len() as i64)?;
    }
}
