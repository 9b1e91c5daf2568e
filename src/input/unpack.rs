//! Opens an input, and takes off its layers of packing until logs are left.
//!
//! Bad input is reported to the sink. These functions fail only when the output does.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::time::Duration;

use super::damage::{self, Blamed, Fenced, Whole};
use super::folder::{Content, Input};
use super::log::Log;
use super::packing::{HEAD_BYTES, Packing};
use super::peeked::Peeked;
use super::pipe::Pipe;
use super::run_layout::{self, Members};
use super::step_names::JobNames;
use super::zip_members::Zip;
use super::zstd;
use crate::console::Sink;
use crate::progress::{Progress, Watched};

/// How many layers of packing are taken off.
const LAYERS: usize = 8;
/// A zip is read from its end, so one that comes as a stream is copied to a nameless temporary file.
const SPOOLED_BYTES: u64 = 4 << 30;
const XZ_MEMORY_KIB: u32 = 200 << 10;

const NO_FILES: &str = "skipped, as it holds no files";

type Visit<'v> = dyn FnMut(&mut Log<'_>, &mut Sink<'_>) -> io::Result<()> + 'v;

/// Where a stream is.
#[derive(Clone, Copy)]
struct Origin<'o> {
    source: &'o str,
    is_named: bool,
    layers: usize,
    names: Option<&'o JobNames>,
    /// The pipe or the file, while the stream is no other than that.
    pipe: Option<&'o Pipe>,
    file: Option<&'o File>,
}

impl<'o> Origin<'o> {
    fn unpacked(self) -> Self {
        Self { layers: self.layers + 1, pipe: None, file: None, ..self }
    }

    fn member(self, source: &'o str, names: Option<&'o JobNames>) -> Self {
        Self { source, is_named: false, names, ..self.unpacked() }
    }
}

impl Input {
    /// Calls `visit` with each log in this input.
    pub(crate) fn each_log(
        self,
        progress: &Progress,
        sink: &mut Sink<'_>,
        visit: &mut Visit<'_>,
    ) -> io::Result<()> {
        let Self { source, content, is_named, names } = self;
        let origin = Origin {
            source: &source,
            is_named,
            layers: 0,
            names: names.as_ref(),
            pipe: None,
            file: None,
        };
        let mut unpacker = Unpacker { sink, visit, has_damage: false };
        match content {
            Content::Stdin => unpacker.pipe(&Pipe::new(io::stdin()), origin),
            Content::File(path) => {
                match File::open(path).and_then(|file| Ok((file.metadata()?, file))) {
                    Ok((about, file)) if about.is_file() => unpacker.stream(
                        &mut Watched { file: &file, unread: about.len(), progress },
                        Origin { file: Some(&file), ..origin },
                    ),
                    Ok((_, file)) => unpacker.pipe(&Pipe::new(file), origin),
                    Err(error) => sink.error(&source, error),
                }
            }
            Content::Parts(mut files) => {
                unpacker.joined(&(0..files.0.len()).collect::<Vec<_>>(), &mut files, origin)
            }
            Content::Skipped(why) => sink.note(&source, format!("skipped, as {why}")),
            Content::Unreadable(error) => sink.error(&source, error),
        }
    }
}

struct Unpacker<'u, 's, 'v> {
    sink: &'u mut Sink<'s>,
    visit: &'u mut Visit<'v>,
    /// Whether the last log broke off, which also explains why its archive does.
    has_damage: bool,
}

impl Unpacker<'_, '_, '_> {
    fn pipe(&mut self, mut pipe: &Pipe, origin: Origin<'_>) -> io::Result<()> {
        let origin = Origin { pipe: Some(pipe), ..origin };
        self.stream(&mut pipe, origin)
    }

    fn stream(&mut self, bytes: &mut dyn Read, origin: Origin<'_>) -> io::Result<()> {
        let mut bytes = Peeked::new(bytes);
        let is_live_text = |head: &[u8]| {
            origin.pipe.is_some_and(|it| head.contains(&b'\n') && it.pauses(Duration::ZERO))
                && Packing::of(head) == Packing::Text
        };
        bytes.peek(HEAD_BYTES, is_live_text);
        let packing = Packing::of(bytes.head());
        let mut decoder: Box<dyn Read> = match packing {
            Packing::Text => return self.log(bytes, origin),
            Packing::Binary if origin.is_named => {
                return self
                    .sink
                    .error(origin.source, "this is not text, nor an archive that cilog reads");
            }
            Packing::Binary => return self.sink.note(origin.source, "skipped, as it is not text"),
            _ if origin.layers == LAYERS => {
                return self.sink.error(
                    origin.source,
                    format!("this is packed deeper than the limit of {LAYERS} layers"),
                );
            }
            Packing::Tar => return self.tar(bytes, origin),
            Packing::Zip => return self.zip(bytes, origin),
            Packing::Gzip => Box::new(flate2::read::MultiGzDecoder::new(bytes)),
            Packing::Bzip2 => Box::new(bzip2::read::MultiBzDecoder::new(bytes)),
            Packing::Xz => Box::new(lzma_rust2::XzReader::new_mem_limit(
                BufReader::new(bytes),
                true,
                XZ_MEMORY_KIB,
            )),
            Packing::Zstd => Box::new(zstd::Decoder::new(BufReader::new(bytes))),
        };
        self.stream(&mut Blamed(packing, &mut decoder), origin.unpacked())
    }

    fn log(&mut self, bytes: Peeked<'_>, origin: Origin<'_>) -> io::Result<()> {
        let mut log = Log::new(origin.source, bytes, origin.pipe, origin.names, origin.layers > 0);
        (self.visit)(&mut log, self.sink)?;
        self.has_damage = log.is_damaged();
        log.report(self.sink)
    }

    fn broken(
        &mut self,
        packing: Packing,
        cause: io::Error,
        last: Option<&str>,
        origin: Origin<'_>,
    ) -> io::Result<()> {
        if self.has_damage {
            return Ok(());
        }
        let place = last.map_or_else(
            || "before its first member".to_owned(),
            |name| format!("after its member {name}"),
        );
        self.sink.error(origin.source, damage::message(&damage::blame(packing, cause), &place))
    }

    fn tar(&mut self, mut bytes: Peeked<'_>, origin: Origin<'_>) -> io::Result<()> {
        let fence = Cell::new(0);
        let mut archive = tar::Archive::new(Fenced::new(&mut bytes, &fence));
        let (mut last, mut damage, mut is_empty) = (None, None, true);
        for entry in archive.entries()? {
            let Ok(entry) = entry.map_err(|cause| damage = Some(cause)) else { break };
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            let source = format!("{}/{}", origin.source, name.trim_start_matches("./"));
            let (kind, size) = (entry.header().entry_type(), entry.size());
            fence.set(entry.raw_file_position().saturating_add(size));
            is_empty &= kind.is_dir() || kind.is_pax_global_extensions();
            if kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse() {
                self.stream(
                    &mut Blamed(Packing::Tar, Whole(entry.take(size))),
                    origin.member(&source, None),
                )?;
            } else if !kind.is_dir() && !kind.is_pax_global_extensions() {
                self.sink.note(&source, "skipped, as it is not a regular file")?;
            }
            last = Some(name);
        }
        // The archive closes with a second empty block, and a layer around it checks its sum at the very end.
        let closing = || match io::copy(&mut bytes.take(1 << 20), &mut io::sink()) {
            Ok(0) => Some(io::ErrorKind::UnexpectedEof.into()),
            other => other.err(),
        };
        match damage.or_else(closing) {
            Some(cause) => self.broken(Packing::Tar, cause, last.as_deref(), origin),
            None if is_empty => self.sink.note(origin.source, NO_FILES),
            None => Ok(()),
        }
    }

    fn zip(&mut self, bytes: Peeked<'_>, origin: Origin<'_>) -> io::Result<()> {
        if let Some(file) = origin.file {
            return self.zip_file(file, None, origin);
        }
        match tempfile::tempfile() {
            Ok(mut file) => {
                let damage = spool(bytes, &mut file).err();
                self.zip_file(&file, damage, origin)
            }
            Err(error) => self.sink.error(
                origin.source,
                format!("cannot make a temporary file for this zip: {error}"),
            ),
        }
    }

    fn zip_file(
        &mut self,
        file: &File,
        damage: Option<io::Error>,
        origin: Origin<'_>,
    ) -> io::Result<()> {
        let mut zip = Zip::open(file);
        let names = zip.names();
        let plan = run_layout::plan(&names, &mut zip);
        for planned in &plan {
            let source = format!("{}/{}", origin.source, planned.name);
            self.joined(
                &planned.members,
                &mut zip,
                origin.member(&source, planned.names.as_ref()),
            )?;
        }
        let damage = damage.or_else(|| {
            matches!(zip, Zip::Salvaged(..)).then(|| io::ErrorKind::UnexpectedEof.into())
        });
        match damage {
            Some(cause) => {
                self.broken(Packing::Zip, cause, names.last().map(String::as_str), origin)
            }
            None if plan.is_empty() => self.sink.note(origin.source, NO_FILES),
            None => Ok(()),
        }
    }

    /// Reads some members as one log.
    fn joined(
        &mut self,
        indexes: &[usize],
        members: &mut dyn Members,
        origin: Origin<'_>,
    ) -> io::Result<()> {
        let opened = match *indexes {
            [only] => members.open(only),
            _ => join(indexes, members),
        };
        match opened {
            Ok(mut bytes) => self.stream(&mut bytes, origin),
            Err(error) => self.sink.error(origin.source, error),
        }
    }
}

fn spool(bytes: impl Read, file: &mut File) -> io::Result<()> {
    io::copy(&mut bytes.take(SPOOLED_BYTES.saturating_sub(file.stream_position()?)), file)?;
    if file.stream_position()? >= SPOOLED_BYTES {
        return Err(io::Error::other(format!(
            "it passes the limit of {} GiB for a zip in a stream",
            SPOOLED_BYTES >> 30
        )));
    }
    Ok(())
}

/// All that the members hold, each ending in a line end, and then the error that stopped them.
fn join(indexes: &[usize], members: &mut dyn Members) -> io::Result<Box<dyn Read>> {
    let mut file = tempfile::tempfile()?;
    let copied = indexes.iter().try_for_each(|index| {
        spool(members.open(*index)?, &mut file)?;
        let mut last = *b"\n";
        if file.seek_relative(-1).is_ok() {
            file.read_exact(&mut last)?;
        }
        if last == *b"\n" { Ok(()) } else { file.write_all(b"\n") }
    });
    file.rewind()?;
    Ok(Box::new(file.chain(damage::Ending(copied))))
}
