//! Records as JSON Lines. The fixed keys are written directly, since with serde `cilog parse` takes 1.9 times as long.

use cilog_core::engine::Stamps;
use cilog_core::{AnyEntry, AnyFormat, Data};
use serde_json::json;

use crate::json_text;

/// Writes the records of one log as JSON Lines, as `cilog parse` does.
pub struct RecordWriter<'l> {
    source: &'l str,
    /// The last record's part, and all of its line that comes before the number.
    part: Option<usize>,
    opening: Vec<u8>,
    stamps: Stamps,
}

impl<'l> RecordWriter<'l> {
    /// `source` is the log's name.
    pub fn new(source: &'l str) -> Self {
        Self { source, part: None, opening: Vec::new(), stamps: Stamps::default() }
    }

    /// Appends a line to `out`. All the entries of one part have one format.
    #[inline]
    pub fn write(&mut self, entry: &AnyEntry<'_>, format: Option<&AnyFormat>, out: &mut Vec<u8>) {
        if self.part.replace(entry.part) != Some(entry.part) {
            self.open(entry.part, format);
        }
        out.extend_from_slice(&self.opening);
        Self::entry(entry, &mut self.stamps, out);
    }

    #[cold]
    fn open(&mut self, part: usize, format: Option<&AnyFormat>) {
        let (source, format) = (json!(self.source), json!(format.map(AnyFormat::name)));
        self.opening =
            format!(r#"{{"source":{source},"part":{part},"format":{format},"line":"#).into();
    }

    /// Kinds and keys are Rust identifiers, so they need no escaping.
    fn entry(entry: &AnyEntry<'_>, stamps: &mut Stamps, out: &mut Vec<u8>) {
        out.extend_from_slice(itoa::Buffer::new().format(entry.line).as_bytes());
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

fn value(data: Data<'_>, out: &mut Vec<u8>) {
    let start = out.len();
    match data {
        Data::Text(text) => json_text::write(text, out),
        // Nothing but an outside type's own `Display` can fail here.
        _ if serde_json::to_writer(&mut *out, &data).is_err() => {
            out.truncate(start);
            out.extend_from_slice(b"null");
        }
        _ => {}
    }
}
