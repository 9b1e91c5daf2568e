//! Opens an input, and takes off its layers of packing until logs are left.
//!
//! Bad input is reported to the sink. These functions fail only when that does.

mod archives;

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::time::Duration;

use cilog_core::JobNames;
use encoding_rs_io::DecodeReaderBytesBuilder;
use same_file::Handle;

use crate::budget::Budget;
use crate::decompress::decompress;
use crate::event::Sink;
use crate::fault::Blamed;
use crate::fetched::{self, BOOKKEEPING};
use crate::input::{Content, Input};
use crate::log::{About, Log};
use crate::packing::{HEAD_BYTES, Packing, is_binary, is_junit_xml};
use crate::peeked::Peeked;
use crate::pipe::Pipe;
use crate::progress::{Progress, Watched};
use crate::reader::{ONE_EXIT_CODE, Reader};

/// How many layers of packing are taken off.
const LAYERS: usize = 8;
const BUFFER_BYTES: usize = 32 << 10;

type Visit<'v, T> = dyn FnMut(&mut Log<'_>, &mut Sink<'_, T>) -> io::Result<()> + 'v;

/// Where a stream is.
#[derive(Clone, Copy)]
struct Origin<'o> {
    source: &'o str,
    is_named: bool,
    layers: usize,
    about: About<'o>,
    /// The pipe or the file, while the stream is no other than that.
    pipe: Option<&'o Pipe>,
    file: Option<&'o File>,
}

impl<'o> Origin<'o> {
    fn unpacked(self) -> Self {
        Self { layers: self.layers + 1, pipe: None, file: None, ..self }
    }

    fn member(self, source: &'o str, names: Option<&'o JobNames>) -> Self {
        Self {
            source,
            is_named: false,
            about: About { names, ..About::default() },
            ..self.unpacked()
        }
    }
}

impl Input {
    /// Calls `visit` with each log in this input.
    pub(crate) fn each_log<T>(
        self,
        reader: &Reader<'_>,
        progress: &Progress<'_>,
        sink: &mut Sink<'_, T>,
        visit: &mut Visit<'_, T>,
    ) -> io::Result<()> {
        let Self { source, content, is_named, names, service_job, member } = self;
        let name = service_job.as_ref().and_then(|job| job.name.as_ref());
        if reader.choice.zip(name).is_some_and(|(choice, name)| !choice.takes_name(name)) {
            return Ok(());
        }
        let origin = Origin {
            source: &source,
            is_named,
            layers: 0,
            about: About {
                names: names.as_ref(),
                service_job: service_job.as_deref(),
                exit_code: None,
            },
            pipe: None,
            file: None,
        };
        let budget = &Budget::new(reader.max_ratio);
        let member = member.as_deref();
        let mut unpacker = Unpacker {
            sink,
            visit,
            reader,
            budget,
            member,
            has_found_member: false,
            has_reported: false,
        };
        match content {
            Content::Stream(bytes, interrupt) => {
                let mut pipe = Pipe::new(bytes);
                pipe.interrupt = interrupt;
                unpacker.pipe(&pipe, origin)
            }
            Content::Captured(chunks, exit_code) => {
                let about = About { exit_code: Some(&exit_code), ..origin.about };
                let pipe = Pipe::of_chunks(chunks);
                let mut bytes = Peeked::new(&pipe);
                bytes.peek(1, |_| false);
                unpacker.log(bytes, Origin { about, ..origin })
            }
            Content::Download(start) => match start() {
                Ok(Some(bytes)) => {
                    let pipe = Pipe::new(bytes);
                    let mut watched = Watched { file: budget.earning(&pipe), unread: 0, progress };
                    unpacker.stream(&mut watched, Origin { pipe: Some(&pipe), ..origin })
                }
                Ok(None) => unpacker.stream(&mut io::empty(), origin),
                Err(error) => return sink.error(&source, error),
            },
            Content::File(path) => {
                match File::open(path).and_then(|file| Ok((file.metadata()?, file))) {
                    Ok((about, file))
                        if about.is_file() && reader.skips_output && is_standard_output(&file) =>
                    {
                        unpacker.refuse(origin, "it is the file that the output goes to")
                    }
                    Ok((about, file)) if about.is_file() => {
                        budget.add_packed(about.len());
                        unpacker.stream(
                            &mut Watched { file: &file, unread: about.len(), progress },
                            Origin { file: Some(&file), ..origin },
                        )
                    }
                    Ok((_, file)) => unpacker.pipe(&Pipe::new(file), origin),
                    Err(error) => return sink.error(&source, error),
                }
            }
            Content::Parts(mut files) => {
                budget.add_packed(files.size());
                unpacker.joined(&(0..files.0.len()).collect::<Vec<_>>(), &mut files, origin)
            }
            Content::Skipped(why) => return sink.note(&source, format!("skipped, as {why}")),
            Content::Unreadable(error) => return sink.error(&source, error),
        }?;
        match member {
            Some(member) if !unpacker.has_found_member => sink.error(
                member,
                format!("there is no such log in {source}; `cilog detect` lists its logs"),
            ),
            _ => Ok(()),
        }
    }
}

fn is_standard_output(file: &File) -> bool {
    let file = file.try_clone().and_then(Handle::from_file);
    file.is_ok_and(|file| Handle::stdout().is_ok_and(|output| output == file))
}

struct Unpacker<'u, 's, 'v, T> {
    sink: &'u mut Sink<'s, T>,
    visit: &'u mut Visit<'v, T>,
    reader: &'u Reader<'u>,
    budget: &'u Budget,
    /// The source of the only member that is wanted.
    member: Option<&'u str>,
    has_found_member: bool,
    /// Whether the last stream was reported to end early, which also explains why its archive does.
    has_reported: bool,
}

impl<T> Unpacker<'_, '_, '_, T> {
    fn pipe(&mut self, pipe: &Pipe, origin: Origin<'_>) -> io::Result<()> {
        self.stream(&mut self.budget.earning(pipe), Origin { pipe: Some(pipe), ..origin })
    }

    /// Whether this is the wanted member, is inside it, or may hold it.
    fn wants(&mut self, source: &str) -> bool {
        let Some(member) = self.member else { return true };
        let is_inside = Path::new(source).starts_with(member);
        self.has_found_member |= is_inside;
        is_inside || Path::new(member).starts_with(source)
    }

    fn stream(&mut self, bytes: &mut dyn Read, origin: Origin<'_>) -> io::Result<()> {
        let name = origin.source.rsplit(['/', '\\']).next();
        if !origin.is_named && name.is_some_and(|name| name.starts_with(BOOKKEEPING)) {
            return Ok(());
        }
        if !self.wants(origin.source) {
            return Ok(());
        }
        let mut bytes = Peeked::new(bytes);
        let is_live_text = |head: &[u8]| {
            origin.pipe.is_some_and(|pipe| head.contains(&b'\n') && pipe.pauses(Duration::ZERO))
                && Packing::of(head).is_none()
                && !is_binary(head, self.reader.encoding)
        };
        bytes.peek(HEAD_BYTES, is_live_text);
        self.has_reported = false;
        match Packing::of(bytes.head()) {
            None if is_junit_xml(bytes.head()) => self.refuse(
                origin,
                "it is a report in JUnit XML, and no log; cilog reads what the tests printed",
            ),
            None if !is_binary(bytes.head(), self.reader.encoding) => self.log(bytes, origin),
            None if origin.is_named => {
                self.sink.error(origin.source, "this is not text, nor an archive that cilog reads")
            }
            None => self.sink.note(origin.source, "skipped, as it is not text"),
            Some(_) if origin.layers == LAYERS => self.sink.error(
                origin.source,
                format!("this is packed deeper than the limit of {LAYERS} layers"),
            ),
            Some(Packing::Tar | Packing::Zip) if self.reader.exit_code.is_some() => {
                self.sink.error(origin.source, ONE_EXIT_CODE)
            }
            Some(Packing::Tar) => self.tar(bytes, origin),
            Some(Packing::Zip) => self.zip(bytes, origin),
            Some(Packing::Gzip) => match fetched::comment(&mut bytes) {
                Ok(Some(comment)) => {
                    let about = About { service_job: Some(&comment.job), ..origin.about };
                    self.unpack(Packing::Gzip, bytes, Origin { about, ..origin })
                }
                Ok(None) => self.unpack(Packing::Gzip, bytes, origin),
                Err(why) => self.sink.error(origin.source, why),
            },
            Some(packing) => self.unpack(packing, bytes, origin),
        }
    }

    fn unpack(
        &mut self,
        packing: Packing,
        bytes: Peeked<'_>,
        origin: Origin<'_>,
    ) -> io::Result<()> {
        let unpacked = decompress(packing, BufReader::with_capacity(BUFFER_BYTES, bytes));
        self.stream(&mut self.budget.spending(Blamed(packing, unpacked)), origin.unpacked())
    }

    /// A file that the user has named is an error, and one that was only found is skipped.
    fn refuse(&mut self, origin: Origin<'_>, why: &str) -> io::Result<()> {
        if origin.is_named {
            self.sink.error(origin.source, why)
        } else {
            self.sink.note(origin.source, format_args!("skipped, as {why}"))
        }
    }

    fn log(&mut self, mut bytes: Peeked<'_>, origin: Origin<'_>) -> io::Result<()> {
        if self.member.is_some() && !self.has_found_member {
            return Ok(());
        }
        if self.reader.encoding.is_some() {
            let mut decoding = DecodeReaderBytesBuilder::new();
            bytes = Peeked::new(
                decoding.encoding(self.reader.encoding).bom_override(true).build(bytes),
            );
            bytes.peek(1, |_| false);
        }
        let mut log = Log::new(origin.source, bytes, origin.pipe, origin.about, origin.layers > 0);
        if !log.fails_at_once() {
            (self.visit)(&mut log, self.sink)?;
        }
        self.has_reported = log.has_ended_early();
        log.report(self.sink)
    }
}
