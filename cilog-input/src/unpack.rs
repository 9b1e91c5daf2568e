//! Opens an input, and takes off its layers of packing until logs are left.
//!
//! Bad input is reported to the sink. These functions fail only when that does.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::time::Duration;

use cilog_core::JobNames;
use encoding_rs_io::DecodeReaderBytesBuilder;
use same_file::Handle;

use crate::budget::Budget;
use crate::decompress::decompress;
use crate::event::Sink;
use crate::fault::{self, Blamed};
use crate::fetched::{self, BOOKKEEPING};
use crate::folder::{Content, Input};
use crate::log::{About, Log};
use crate::members::Members;
use crate::packing::{HEAD_BYTES, Packing, is_binary, is_junit_xml};
use crate::peeked::Peeked;
use crate::pipe::Pipe;
use crate::progress::{Progress, Watched};
use crate::reader::{ONE_EXIT_CODE, Reader};
use crate::spool::Spool;
use crate::tar_members;
use crate::zip_members::Zip;

/// How many layers of packing are taken off.
const LAYERS: usize = 8;
const BUFFER_BYTES: usize = 32 << 10;

const NO_FILES: &str = "skipped, as it holds no files";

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
            about: About { names, service_job: None },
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
        let Self { source, content, is_named, names, service_job } = self;
        let origin = Origin {
            source: &source,
            is_named,
            layers: 0,
            about: About { names: names.as_ref(), service_job: service_job.as_deref() },
            pipe: None,
            file: None,
        };
        let budget = &Budget::new(reader.max_ratio);
        let mut unpacker = Unpacker { sink, visit, reader, budget, has_reported: false };
        match content {
            Content::Stream(bytes) => unpacker.pipe(&Pipe::new(bytes), origin),
            Content::Download(start) => match start() {
                Ok(Some(bytes)) => {
                    let pipe = Pipe::new(bytes);
                    let mut watched = Watched { file: budget.earning(&pipe), unread: 0, progress };
                    unpacker.stream(&mut watched, Origin { pipe: Some(&pipe), ..origin })
                }
                Ok(None) => unpacker.stream(&mut io::empty(), origin),
                Err(error) => sink.error(&source, error),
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
                    Err(error) => sink.error(&source, error),
                }
            }
            Content::Parts(mut files) => {
                budget.add_packed(files.size());
                unpacker.joined(&(0..files.0.len()).collect::<Vec<_>>(), &mut files, origin)
            }
            Content::Skipped(why) => sink.note(&source, format!("skipped, as {why}")),
            Content::Unreadable(error) => sink.error(&source, error),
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
    /// Whether the last stream was reported to end early, which also explains why its archive does.
    has_reported: bool,
}

impl<T> Unpacker<'_, '_, '_, T> {
    fn pipe(&mut self, pipe: &Pipe, origin: Origin<'_>) -> io::Result<()> {
        self.stream(&mut self.budget.earning(pipe), Origin { pipe: Some(pipe), ..origin })
    }

    fn stream(&mut self, bytes: &mut dyn Read, origin: Origin<'_>) -> io::Result<()> {
        let name = origin.source.rsplit(['/', '\\']).next();
        if !origin.is_named && name.is_some_and(|name| name.starts_with(BOOKKEEPING)) {
            return Ok(());
        }
        let mut bytes = Peeked::new(bytes);
        let is_live_text = |head: &[u8]| {
            origin.pipe.is_some_and(|it| head.contains(&b'\n') && it.pauses(Duration::ZERO))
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

    /// Reports why an archive ends after the member `last`.
    fn broken(
        &mut self,
        packing: Packing,
        cause: io::Error,
        last: Option<&str>,
        origin: Origin<'_>,
    ) -> io::Result<()> {
        if std::mem::replace(&mut self.has_reported, true) {
            return Ok(());
        }
        let place = last.map_or_else(
            || "before its first member".to_owned(),
            |name| format!("after its member {name}"),
        );
        self.sink.error(origin.source, fault::message(&fault::blame(packing, cause), &place))
    }

    /// Once the limit is reported, the other members would only repeat it.
    fn goes_on(&self) -> bool {
        !(self.has_reported && self.budget.is_spent())
    }

    /// What may be a run's files can come in any order, so those are put aside until the end.
    fn tar(&mut self, bytes: Peeked<'_>, origin: Origin<'_>) -> io::Result<()> {
        let (mut aside, mut names, mut last, mut fault) = (None, Vec::new(), None, None);
        let ended = tar_members::each(BufReader::new(bytes), &mut |member| {
            let source = format!("{}/{}", origin.source, member.name);
            match member.bytes {
                None => self.sink.note(&source, "skipped, as it is not a regular file")?,
                Some(bytes) if member.is_sparse => {
                    self.stream(&mut self.budget.spending(bytes), origin.member(&source, None))?
                }
                Some(bytes) if self.reader.registry.may_be_in_run(&member.name) => {
                    let spool = aside.take().map_or_else(Spool::new, Ok);
                    fault = spool.and_then(|spool| aside.insert(spool).add(bytes)).err();
                    names.push(member.name.clone());
                    self.has_reported = false;
                }
                Some(bytes) => self.stream(bytes, origin.member(&source, None))?,
            }
            last = Some(member.name);
            Ok(fault.is_none() && self.goes_on())
        })?;
        if let Some(refusal) = fault.take_if(|it| fault::is_refusal(it)) {
            return self.broken(Packing::Tar, refusal, None, origin);
        }
        let has_reported = self.has_reported;
        if let Some(spool) = aside.as_mut().filter(|_| self.goes_on()) {
            spool.last_fault = fault.take();
            self.members(&names, spool, origin)?;
            fault = spool.last_fault.take();
        }
        self.has_reported |= has_reported;
        match fault.or(ended.err()) {
            Some(cause) => self.broken(Packing::Tar, cause, last.as_deref(), origin),
            None if last.is_none() => self.sink.note(origin.source, NO_FILES),
            None => Ok(()),
        }
    }

    /// A zip is read from its end, so one that comes as a stream is copied first.
    fn zip(&mut self, bytes: Peeked<'_>, origin: Origin<'_>) -> io::Result<()> {
        if let Some(file) = origin.file {
            return self.zip_file(file, None, origin);
        }
        match Spool::new().map(|mut spool| (spool.add(bytes).err(), spool)) {
            Ok((Some(error), _)) if fault::is_refusal(&error) => {
                self.broken(Packing::Zip, error, None, origin)
            }
            Ok((damage, spool)) => self.zip_file(&spool.file, damage, origin),
            Err(error) => self.broken(Packing::Zip, error, None, origin),
        }
    }

    fn zip_file(
        &mut self,
        file: &File,
        damage: Option<io::Error>,
        origin: Origin<'_>,
    ) -> io::Result<()> {
        let mut zip = Zip::open(file);
        let names = std::mem::take(&mut zip.names);
        self.members(&names, &mut zip, origin)?;
        match damage.or_else(|| zip.is_cut.then(|| io::ErrorKind::UnexpectedEof.into())) {
            Some(cause) => {
                self.broken(Packing::Zip, cause, names.last().map(String::as_str), origin)
            }
            None if names.iter().all(|name| name.ends_with('/')) => {
                self.sink.note(origin.source, NO_FILES)
            }
            None => Ok(()),
        }
    }

    fn members(
        &mut self,
        names: &[String],
        members: &mut dyn Members,
        origin: Origin<'_>,
    ) -> io::Result<()> {
        for planned in members.plan(names, self.reader.registry) {
            let source = format!("{}/{}", origin.source, planned.path);
            self.joined(&planned.files, members, origin.member(&source, planned.names.as_ref()))?;
            if !self.goes_on() {
                break;
            }
        }
        Ok(())
    }

    /// Reads some members as one log.
    fn joined(
        &mut self,
        indexes: &[usize],
        members: &mut dyn Members,
        origin: Origin<'_>,
    ) -> io::Result<()> {
        let budget = self.budget;
        let opened: io::Result<Box<dyn Read>> = match *indexes {
            [only] => members.open(only).map(|bytes| Box::new(budget.spending(bytes)) as _),
            _ => Spool::join(indexes, |index, to| to.add(budget.spending(members.open(index)?))),
        };
        match opened {
            Ok(mut bytes) => self.stream(&mut bytes, origin),
            Err(error) => self.sink.error(origin.source, error),
        }
    }
}
