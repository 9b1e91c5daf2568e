//! A record in its place in a log.

use serde::{Serialize, Serializer};

use super::{Fields, Object, OwnedEntry, Record};
use crate::limits::{Limit, Overflow};
use crate::runtime::Cursor;
use crate::time::Timestamp;

/// One record of a log, or text that matches no record.
///
/// It serializes as its [`AnyEntry`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry<'a, R> {
    /// The number of its first line, from 1.
    pub line: usize,
    /// All of its lines, without the last line's end.
    pub text: &'a str,
    /// What the text parses as.
    pub record: Option<R>,
    /// What the innermost variant matched.
    kind_span: (usize, usize),
    pub(crate) limit: Option<Limit>,
}

impl<'a, R: Record<'a>> Entry<'a, R> {
    #[inline(always)]
    pub(crate) fn parse(line: usize, text: &'a str) -> Self {
        let mut cursor = Cursor::new(text, ());
        let record = cursor.whole_record();
        Self { line, text, record, kind_span: cursor.kind, limit: cursor.limit }
    }

    /// The record's outermost `time` field, if that is a timestamp.
    #[inline]
    pub fn time(&self) -> Option<Timestamp> {
        self.record.as_ref()?.time_field()?
    }

    #[inline]
    pub(crate) fn kind_span(&self) -> (usize, usize) {
        if self.record.as_ref().is_some_and(R::has_kind) {
            self.kind_span
        } else {
            (0, self.text.len())
        }
    }

    /// The entry without its Rust type, as `cilog parse` prints it. See also [`AnyEntry::to_owned_entry`].
    #[inline]
    pub fn to_any(&self) -> AnyEntry<'_> {
        let kind =
            self.record.as_ref().map_or("unparsed", |record| record.kind().unwrap_or(R::RULE));
        let (start, end) = self.kind_span();
        let text = self.text.get(start..end).unwrap_or(self.text);
        let fields = Fields::of(self.record.as_ref().map(|record| record as &dyn Object));
        let Self { line, limit, .. } = *self;
        AnyEntry { part: 0, line, time: self.time(), kind, text, fields, limit }
    }
}

impl<'a, R: Record<'a>> Serialize for Entry<'a, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_any().serialize(serializer)
    }
}

/// An entry of any format.
#[derive(Debug, Clone, Copy, Serialize)]
#[non_exhaustive]
pub struct AnyEntry<'e> {
    /// Which job of the log it belongs to, from 0. Only an [`AnyReader`](crate::AnyReader) counts them.
    #[serde(skip)]
    pub part: usize,
    /// The number of its first line, from 1.
    pub line: usize,
    /// The record's outermost `time` field, if that is a timestamp.
    pub time: Option<Timestamp>,
    /// The innermost variant in snake case; for a record without an enum, its rule; else `unparsed`.
    pub kind: &'static str,
    /// What that variant or rule matched.
    pub text: &'e str,
    /// The other named fields.
    pub fields: Fields<'e>,
    #[serde(skip)]
    pub(crate) limit: Option<Limit>,
}

impl<'e> AnyEntry<'e> {
    /// An entry of a format that has no Rust types. Without a `record` it is `unparsed`, for that limit if there is one.
    #[doc(hidden)]
    pub fn untyped(
        line: usize,
        text: &'e str,
        time: Option<Timestamp>,
        record: Result<(&'static str, &'e dyn Object), Option<Limit>>,
    ) -> Self {
        let (kind, fields) =
            record.map_or(("unparsed", None), |(kind, fields)| (kind, Some(fields)));
        Self {
            part: 0,
            line,
            time,
            kind,
            text,
            fields: Fields::of(fields),
            limit: record.err().flatten(),
        }
    }

    /// A copy that outlives the log's text.
    pub fn to_owned_entry(&self) -> OwnedEntry {
        let Self { part, line, time, kind, text, fields, .. } = *self;
        OwnedEntry { part, line, time, kind: kind.into(), text: text.into(), fields: fields.into() }
    }

    /// The limit for which it is `unparsed`, if any. A reader parses nothing, so its own list lacks these.
    #[inline]
    pub fn overflow(&self) -> Option<Overflow> {
        self.limit.map(|limit| Overflow { line: self.line, limit, excess: 1 })
    }
}
