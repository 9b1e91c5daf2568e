//! Reads the members of a tar or a zip.

use std::fs::File;
use std::io::{self, BufReader, Read};

use super::{Origin, Unpacker};
use crate::members::Members;
use crate::packing::Packing;
use crate::peeked::Peeked;
use crate::spool::Spool;
use crate::zip_members::Zip;
use crate::{fault, tar_members};

const NO_FILES: &str = "skipped, as it holds no files";

impl<T> Unpacker<'_, '_, '_, T> {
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
    pub(super) fn tar(&mut self, bytes: Peeked<'_>, origin: Origin<'_>) -> io::Result<()> {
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
        if let Some(refusal) = fault.take_if(|error| fault::is_refusal(error)) {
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
    pub(super) fn zip(&mut self, bytes: Peeked<'_>, origin: Origin<'_>) -> io::Result<()> {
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
            if !self.wants(&source) {
                continue;
            }
            self.joined(&planned.files, members, origin.member(&source, planned.names.as_ref()))?;
            if !self.goes_on() {
                break;
            }
        }
        Ok(())
    }

    /// Reads some members as one log.
    pub(super) fn joined(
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
