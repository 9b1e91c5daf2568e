//! A kind of log, and the ways to read its typed records.

mod driver;
mod meanings;
mod plain;
mod rules;
mod run;
mod untyped;

use std::borrow::Cow;
use std::fmt;
use std::iter::FusedIterator;
use std::marker::PhantomData;

use driver::OnlyOutput;
pub(crate) use driver::drive_meanings;
pub use driver::{CloneOf, Driver, NoClone, Summarize, drive};
pub use plain::{Plain, PlainLine};
pub use rules::FormatRules;
pub(crate) use rules::starts_of;
pub use run::{AnyRunLayout, JobFiles, RunFiles, RunLayout};
pub use untyped::{Untyped, UntypedKind};

use crate::limits::Overflow;
use crate::matches::Meanings;
use crate::record::{Entry, Record};
use crate::text::{Frames, Layout, Piece, Stream};

/// A kind of log. Implement it with `#[derive(Format)]`, never by hand.
///
/// ```
/// use cilog_core::{Format, Plain};
///
/// let text = Plain::clean(b"\x1b[32mok\x1b[0m\r\ndone");
/// let lines: Vec<_> = Plain::entries(&text).map(|entry| (entry.line, entry.text)).collect();
/// assert_eq!(lines, [(1, "ok"), (2, "done")]);
/// ```
pub trait Format: Sized + 'static {
    /// The type of its records. For a format that names none, it is [`PlainLine`].
    type Record<'a>: Record<'a>;

    /// Its name, as in `--format`.
    const NAME: &'static str;

    /// The CI system that writes it.
    const SYSTEM: &'static str = Self::NAME;

    #[doc(hidden)]
    const RULES: FormatRules;

    #[doc(hidden)]
    #[cfg(feature = "reference")]
    const REFERENCE: Option<&'static crate::runtime::Reference> = None;

    #[doc(hidden)]
    fn meanings() -> Option<&'static Meanings> {
        None
    }

    /// Its kinds and fields, if it has no type for its records.
    #[doc(hidden)]
    fn untyped() -> Option<&'static Untyped> {
        None
    }

    #[doc(hidden)]
    fn driver() -> Box<dyn Driver> {
        match Self::meanings() {
            Some(meanings) => drive_meanings(meanings, Self::RULES.starts),
            None => drive::<Self, OnlyOutput>(Some(OnlyOutput::clone)),
        }
    }

    /// Makes text of a log's bytes; that is the input itself if it needs no cleaning.
    ///
    /// The bytes are UTF-8, unless a BOM says UTF-16, and those that are invalid become U+FFFD. Cleaning
    /// drops what the format's `drop` rule matches, NULs, BOMs, CRs at either end of a line, and terminal escapes, and makes a blank of a no-break space. Line numbers do not move. In
    /// a log whose first 64 KiB have CRs and no LF, each CR ends a line.
    #[must_use]
    fn clean(bytes: &[u8]) -> Cow<'_, str> {
        Layout::of::<Self>().cleaning.clean(bytes)
    }

    /// The entries of cleaned text. Each line of it is in exactly one.
    #[inline]
    #[must_use]
    fn entries(text: &str) -> Entries<'_, Self> {
        Entries::new(Piece { text, first_line: 1 })
    }

    /// A reader for a log that arrives in chunks.
    fn reader() -> Reader<Self> {
        Reader { stream: Stream::undivided(Layout::of::<Self>()), format: PhantomData }
    }
}

/// An iterator over the entries of some text. It allocates nothing but what the records' own fields do.
pub struct Entries<'a, F> {
    frames: Frames<'a>,
    format: PhantomData<fn() -> F>,
}

impl<'a, F> Entries<'a, F> {
    #[inline]
    pub(crate) fn new(piece: Piece<'a>) -> Self {
        Self { frames: Frames::new(piece.text, piece.first_line), format: PhantomData }
    }
}

impl<'a, F: Format> Iterator for Entries<'a, F> {
    type Item = Entry<'a, F::Record<'a>>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let frame = self.frames.next(starts_of::<F>())?;
        Some(Entry::parse(frame.line, frame.text))
    }
}

impl<F: Format> FusedIterator for Entries<'_, F> {}

impl<F: Format> fmt::Debug for Entries<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entries").field("format", &F::NAME).finish_non_exhaustive()
    }
}

/// Is pushed a log's bytes, and lends its entries. They do not depend on where the chunks end.
///
/// Bad input is no error: what matches no record is an entry without one. Memory is bounded by
/// the chunk and by the [limits](crate::limits).
///
/// ```
/// use cilog_core::{Format, Plain};
///
/// let mut reader = Plain::reader();
/// let mut lines = Vec::new();
/// for chunk in ["one\ntw", "o\nthree"] {
///     lines.extend(reader.push(chunk.as_bytes()).map(|entry| entry.text.to_owned()));
/// }
/// lines.extend(reader.finish().map(|entry| entry.text.to_owned()));
/// assert_eq!(lines, ["one", "two", "three"]);
/// ```
pub struct Reader<F> {
    stream: Stream,
    format: PhantomData<fn() -> F>,
}

impl<F: Format> Reader<F> {
    /// The entries that `chunk` makes whole.
    #[must_use = "these entries are not given again"]
    pub fn push(&mut self, chunk: &[u8]) -> Entries<'_, F> {
        Entries::new(self.stream.push(chunk, false))
    }

    /// The last entries, at the end of the log. Another log needs another reader.
    #[must_use = "these entries are not given again"]
    pub fn finish(&mut self) -> Entries<'_, F> {
        Entries::new(self.stream.push(&[], true))
    }

    /// The limits that the log has passed so far.
    pub fn overflows(&self) -> &[Overflow] {
        self.stream.overflows()
    }
}

impl<F: Format> fmt::Debug for Reader<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("format", &F::NAME).finish_non_exhaustive()
    }
}
