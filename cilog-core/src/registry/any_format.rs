//! A format whose Rust type is not known: what a registry holds.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::Registry;
use super::detector::Detector;
use super::field_type::{FieldType, KindField};
use super::kinds::{self, Kind};
use crate::format::{
    AnyRunLayout, Driver, Format, FormatRules, Untyped, drive_meanings, starts_of,
};
use crate::limits::Overflow;
use crate::record::{AnyEntry, Entry, OwnedEntry, Record, Value};
use crate::text::{Boundary, Frames, Layout, LineRule, Piece, Stream, by_part};

type Visit<'v> = dyn FnMut(&AnyEntry<'_>) + 'v;

/// What a format does with its records, whether it is compiled or loaded.
pub(crate) trait Records: Sync + RefUnwindSafe {
    fn kinds(&self) -> Vec<Kind>;
    fn driver(&self) -> Box<dyn Driver>;
    /// Parses the records, which belong to the job `part`.
    fn for_each(&self, piece: Piece<'_>, part: usize, visit: &mut Visit<'_>);
}

struct Compiled<F>(PhantomData<fn() -> F>);

impl<F: Format> Records for Compiled<F> {
    fn kinds(&self) -> Vec<Kind> {
        kinds::of(&<F::Record<'static> as Value>::SHAPE, F::Record::RULE)
    }

    fn driver(&self) -> Box<dyn Driver> {
        F::driver()
    }

    fn for_each(&self, piece: Piece<'_>, part: usize, visit: &mut Visit<'_>) {
        let mut frames = Frames::new(piece.text, piece.first_line);
        while let Some(frame) = frames.next(starts_of::<F>()) {
            let entry = Entry::<F::Record<'_>>::parse(frame.line, frame.text);
            visit(&AnyEntry { part, ..entry.to_any() });
        }
    }
}

impl Records for Untyped {
    fn kinds(&self) -> Vec<Kind> {
        let field = |&(key, _, is_list): &(_, _, bool)| {
            let holder = if is_list { FieldType::List } else { FieldType::Optional };
            KindField::new(key, holder(FieldType::Text.into()))
        };
        let innermost = self.kinds.iter().filter(|kind| kind.is_innermost);
        innermost
            .map(|kind| Kind {
                name: kind.name,
                fields: kind.fields.iter().map(field).collect(),
                ..Kind::default()
            })
            .collect()
    }

    fn driver(&self) -> Box<dyn Driver> {
        drive_meanings(self.for_summaries, self.starts)
    }

    fn for_each(&self, piece: Piece<'_>, part: usize, visit: &mut Visit<'_>) {
        self.for_each_entry(piece, |entry| visit(&AnyEntry { part, ..entry }));
    }
}

/// A format that is chosen at run time.
#[derive(Clone, Copy)]
pub struct AnyFormat {
    name: &'static str,
    system: &'static str,
    pub(crate) layout: Layout,
    pub(crate) records: &'static dyn Records,
    pub(super) run: Option<AnyRunLayout>,
    pub(super) needs_marker: bool,
    pub(super) detect: Option<LineRule>,
    #[cfg(feature = "reference")]
    pub(crate) conformance: Option<crate::reference::Run>,
}

impl AnyFormat {
    pub(super) fn of<F: Format>() -> Self {
        let records: &dyn Records = match F::untyped() {
            Some(untyped) => untyped,
            None => &Compiled::<F>(PhantomData),
        };
        Self {
            layout: Layout::of::<F>(),
            #[cfg(feature = "reference")]
            conformance: Some(crate::reference::run::<F>),
            ..Self::with_records(F::NAME, F::SYSTEM, &F::RULES, records)
        }
    }

    /// Whether its jobs may run side by side. Their records then have one `part`, although their summaries do not.
    #[doc(hidden)]
    pub fn has_parallel_jobs(&self) -> bool {
        self.records.driver().has_parallel_jobs()
    }

    #[doc(hidden)]
    pub fn new(
        name: &'static str,
        system: &'static str,
        rules: &FormatRules,
        records: &'static Untyped,
    ) -> Self {
        Self::with_records(name, system, rules, records)
    }

    fn with_records(
        name: &'static str,
        system: &'static str,
        rules: &FormatRules,
        records: &'static dyn Records,
    ) -> Self {
        Self {
            name,
            system,
            layout: rules.layout(),
            records,
            run: rules.run,
            needs_marker: rules.needs_marker,
            detect: rules.detect,
            #[cfg(feature = "reference")]
            conformance: None,
        }
    }

    /// Its name, as in `--format`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The CI system that writes it.
    pub fn system(&self) -> &'static str {
        self.system
    }

    /// The kinds that its records can have, other than `unparsed`.
    pub fn kinds(&self) -> Vec<Kind> {
        self.records.kinds()
    }

    /// A reader for a log of this format.
    pub fn reader(&self) -> AnyReader {
        AnyReader::new([*self].into())
    }
}

impl Registry {
    /// A reader for a log of any format, which it detects. It gives no record until that is [known](AnyReader::format).
    pub fn reader(&self) -> AnyReader {
        AnyReader { detecting: Some((Detector::default(), self.clone())), ..self.plain.reader() }
    }

    /// A reader for a log of this format, to which logs of the registry's other formats may be joined.
    pub fn reader_for(&self, format: &AnyFormat) -> AnyReader {
        let can_follow = |other: &&AnyFormat| other.layout.opens.is_some();
        AnyReader::new(
            [format].into_iter().chain(self.formats().filter(can_follow)).copied().collect(),
        )
    }
}

impl fmt::Debug for AnyFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyFormat").field(&self.name).finish()
    }
}

/// A [`Reader`](crate::Reader) for a format that is chosen at run time.
///
/// ```
/// let mut reader = cilog_core::Registry::new().reader();
/// let mut entries = Vec::new();
/// for chunk in ["one\ntw", "o\n"] {
///     entries.extend(reader.push(chunk.as_bytes()));
/// }
/// entries.extend(reader.finish());
/// assert_eq!((entries[1].line, &*entries[1].text), (2, "two"));
/// ```
#[derive(Debug, Clone)]
pub struct AnyReader {
    /// That of the first job, and then those that later ones can have.
    pub(crate) formats: Arc<[AnyFormat]>,
    pub(crate) stream: Stream,
    /// While this is there, the other two only stand in.
    detecting: Option<(Detector, Registry)>,
}

impl AnyReader {
    fn new(formats: Arc<[AnyFormat]>) -> Self {
        Self {
            stream: Stream::new(formats.iter().map(|format| format.layout).collect()),
            formats,
            detecting: None,
        }
    }

    /// The records that `chunk` makes whole.
    pub fn push(&mut self, chunk: &[u8]) -> Block<'_> {
        self.read(chunk, false)
    }

    /// The last records, at the end of the log.
    pub fn finish(&mut self) -> Block<'_> {
        self.read(&[], true)
    }

    /// The format of the log's first job. Most logs tell it in their first line; for others it takes [`HEAD_BYTES`](crate::limits::HEAD_BYTES), or the end.
    pub fn format(&self) -> Option<&AnyFormat> {
        self.formats.first().filter(|_| self.detecting.is_none())
    }

    fn read(&mut self, chunk: &[u8], is_last: bool) -> Block<'_> {
        let mut bytes = Cow::Borrowed(chunk);
        if let Some((detector, registry)) = &mut self.detecting {
            let Some((format, head)) = detector.push(chunk, is_last, registry) else {
                return Block::empty();
            };
            (*self, bytes) = (registry.reader_for(&format), head);
        }
        let (text, boundaries, _) = self.stream.push_parts(&bytes, is_last);
        Block::new(&self.formats, (text, boundaries))
    }

    /// The limits that the log has passed so far.
    pub fn overflows(&self) -> &[Overflow] {
        self.stream.overflows()
    }

    /// Whether any bytes so far were not UTF-8, and were replaced. The log may have another encoding.
    pub fn has_replaced_bytes(&self) -> bool {
        self.stream.has_replaced_bytes()
    }
}

/// Some whole records, not parsed yet. Blocks can be parsed in any order, on any thread.
///
/// A `for` loop over it gives entries that own their text, so its body can `.await`. [`Self::for_each`] copies nothing, and is faster.
#[derive(Debug, Clone)]
#[must_use = "these records are not given again"]
pub struct Block<'t> {
    formats: Arc<[AnyFormat]>,
    text: Cow<'t, str>,
    boundaries: Cow<'t, [Boundary]>,
}

impl<'t> Block<'t> {
    pub(super) fn new(
        formats: &Arc<[AnyFormat]>,
        (text, boundaries): (&'t str, &'t [Boundary]),
    ) -> Self {
        Self { formats: Arc::clone(formats), text: text.into(), boundaries: boundaries.into() }
    }

    pub(super) fn empty() -> Self {
        Self::new(&Arc::default(), ("", &[]))
    }

    /// Parses the records, and calls `visit` with each.
    pub fn for_each(&self, mut visit: impl FnMut(&AnyEntry<'_>)) {
        for (part, piece) in by_part(&self.text, &self.boundaries) {
            self.formats[part.layout].records.for_each(piece, part.number, &mut visit);
        }
    }

    /// The format of the entries that have this [`part`](AnyEntry::part), if the block reaches that job.
    pub fn format_of(&self, part: usize) -> Option<&AnyFormat> {
        let first = self.boundaries.first()?.part.number;
        Some(&self.formats[self.boundaries.get(part.checked_sub(first)?)?.part.layout])
    }

    /// A copy that does not borrow the reader.
    pub fn into_owned(self) -> Block<'static> {
        Block {
            text: self.text.into_owned().into(),
            boundaries: self.boundaries.into_owned().into(),
            formats: self.formats,
        }
    }
}

impl IntoIterator for Block<'_> {
    type Item = OwnedEntry;
    type IntoIter = std::vec::IntoIter<OwnedEntry>;

    fn into_iter(self) -> Self::IntoIter {
        let mut entries = Vec::new();
        self.for_each(|entry| entries.push(entry.to_owned_entry()));
        entries.into_iter()
    }
}
