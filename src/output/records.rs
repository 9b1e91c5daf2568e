//! Records as JSON Lines. The fixed keys are written directly, which is several times faster than serde.

use cilog_core::engine::Stamps;
use cilog_core::limits::Overflow;
use cilog_core::{AnyEntry, AnyFormat, Block, Data};
use serde_json::json;

use super::json_text;

/// Writes the records of one log.
pub(crate) struct RecordWriter<'l> {
    pub(crate) source: &'l str,
}

impl RecordWriter<'_> {
    /// Gives the overflow of each record that nests too deep.
    pub(crate) fn write(&self, block: &Block<'_>, out: &mut Vec<u8>) -> Vec<Overflow> {
        let mut too_deep = Vec::new();
        let (mut part, mut opening, mut stamps) = (None, Vec::new(), Stamps::default());
        block.for_each(|entry| {
            too_deep.extend(entry.overflow());
            if part.replace(entry.part) != Some(entry.part) {
                opening = self.opening(entry.part, block.format_of(entry.part));
            }
            out.extend_from_slice(&opening);
            Self::entry(entry, &mut stamps, out);
        });
        too_deep
    }

    /// All of a line that comes before its number.
    fn opening(&self, part: usize, format: Option<&AnyFormat>) -> Vec<u8> {
        let (source, format) = (json!(self.source), json!(format.map(AnyFormat::name)));
        format!(r#"{{"source":{source},"part":{part},"format":{format},"line":"#).into_bytes()
    }

    /// Kinds and keys are Rust identifiers, so they need no escaping.
    fn entry(entry: &AnyEntry<'_>, stamps: &mut Stamps, out: &mut Vec<u8>) {
        out.extend_from_slice(itoa::Buffer::new().format(entry.line).as_bytes());
        match entry.time {
            Some(time) => {
                out.extend_from_slice(br#","time":""#);
                out.extend_from_slice(stamps.of(time));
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
