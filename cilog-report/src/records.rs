//! Records as JSON Lines. The fixed keys are written directly, since with serde `cilog parse` takes 1.9 times as long.

use cilog_core::engine::Stamps;
use cilog_core::{AnyEntry, AnyFormat, Data};
use serde_json::json;

use crate::json_text;

/// Writes the records of one log as JSON Lines, as `cilog parse` does.
pub struct RecordWriter<'l> {
    source: &'l str,
    /// The last record's part and the hundreds of its line, and all of its JSON that comes before the last two digits.
    place: Option<(usize, usize)>,
    opening: Vec<u8>,
    stamps: Stamps,
}

impl<'l> RecordWriter<'l> {
    /// `source` is the log's name.
    pub fn new(source: &'l str) -> Self {
        Self { source, place: None, opening: Vec::new(), stamps: Stamps::default() }
    }

    /// Appends a line to `out`. `format_of` is asked for the format of each new [`part`](AnyEntry::part).
    #[inline]
    pub fn write<'f>(
        &mut self,
        entry: &AnyEntry<'_>,
        format_of: impl FnOnce(usize) -> Option<&'f AnyFormat>,
        out: &mut Vec<u8>,
    ) {
        if self.place != Some((entry.part, entry.line / 100)) {
            self.open(entry, format_of);
        }
        out.extend_from_slice(&self.opening);
        match [entry.line / 10 % 10, entry.line % 10].map(|digit| b'0' + digit as u8) {
            [_, ones] if entry.line < 10 => out.push(ones),
            digits => out.extend_from_slice(&digits),
        }
        Self::entry(entry, &mut self.stamps, out);
    }

    #[cold]
    fn open<'f>(
        &mut self,
        entry: &AnyEntry<'_>,
        format_of: impl FnOnce(usize) -> Option<&'f AnyFormat>,
    ) {
        let (part, hundreds) = (entry.part, entry.line / 100);
        if self.place.replace((part, hundreds)).is_none_or(|(last, _)| last != part) {
            let (source, format) =
                (json!(self.source), json!(format_of(part).map(AnyFormat::name)));
            self.opening =
                format!(r#"{{"source":{source},"part":{part},"format":{format},"line":"#).into();
        }
        while self.opening.pop_if(|byte| byte.is_ascii_digit()).is_some() {}
        if hundreds > 0 {
            self.opening.extend(hundreds.to_string().bytes());
        }
    }

    /// Kinds and keys are Rust identifiers, so they need no escaping.
    #[inline]
    fn entry(entry: &AnyEntry<'_>, stamps: &mut Stamps, out: &mut Vec<u8>) {
        match entry.time {
            Some(time) => {
                out.extend_from_slice(br#","time":""#);
                stamps.write(time, out);
                out.extend_from_slice(br#"","kind":""#);
            }
            None => out.extend_from_slice(br#","time":null,"kind":""#),
        }
        out.extend_from_slice(entry.kind.as_bytes());
        out.extend_from_slice(br#"","text":"#);
        json_text::write(entry.text, out);
        out.extend_from_slice(br#","fields":{"#);
        let start = out.len();
        entry.fields.for_each(|key, data| {
            out.extend_from_slice(if out.len() == start { b"\"" } else { b",\"" });
            out.extend_from_slice(key.as_bytes());
            out.extend_from_slice(b"\":");
            value(data, out);
        });
        out.extend_from_slice(b"}}\n");
    }
}

#[inline]
fn value(data: Data<'_>, out: &mut Vec<u8>) {
    let start = out.len();
    match data {
        Data::Text(text) => json_text::write(text, out),
        Data::Null => out.extend_from_slice(b"null"),
        // Nothing but an outside type's own `Display` can fail here.
        _ if serde_json::to_writer(&mut *out, &data).is_err() => {
            out.truncate(start);
            out.extend_from_slice(b"null");
        }
        _ => {}
    }
}
