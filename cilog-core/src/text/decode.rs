//! Turns bytes into text that has no NULs, and whose lines end in LF.

use std::borrow::Cow;
use std::fmt;

use encoding_rs::UTF_8;

/// If this much text has CRs and no LF, CR is the log's line end. A progress bar's line is shorter.
const HEAD_BYTES: usize = 64 << 10;

/// A whole log's text. That is the input itself where nothing has to change.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (mut text, ..) = UTF_8.decode(bytes);
    if has_nul(&text) {
        text = text.replace('\0', "").into();
    }
    if ends_lines_in_cr(&text) {
        text = with_lf(&text).into();
    }
    text
}

/// The same for a log that arrives in chunks.
#[derive(Debug, Clone, Default)]
pub(super) struct Text {
    decoder: Decoder,
    pub(super) has_replaced_bytes: bool,
    /// The text that was lent last, or the head while it is held back.
    text: String,
    /// `None` until the head tells.
    ends_lines_in_cr: Option<bool>,
    follows_cr: bool,
}

impl Text {
    pub(super) fn push(&mut self, chunk: &[u8]) -> &str {
        self.next(chunk, false)
    }

    pub(super) fn finish(&mut self) -> &str {
        self.next(&[], true)
    }

    fn next(&mut self, chunk: &[u8], is_last: bool) -> &str {
        if self.ends_lines_in_cr.is_some() {
            self.text.clear();
        }
        let held = self.text.len();
        self.has_replaced_bytes |= self.decoder.decode(chunk, &mut self.text, is_last);
        if has_nul(&self.text[held..]) {
            self.text = self.text.replace('\0', "");
        }
        if self.ends_lines_in_cr.is_none() {
            if !is_last && self.text.len() < HEAD_BYTES && !self.text[held..].contains('\n') {
                return "";
            }
            self.ends_lines_in_cr = Some(ends_lines_in_cr(&self.text));
        }
        if self.ends_lines_in_cr == Some(true) && !self.text.is_empty() {
            let ends_crlf = self.follows_cr && self.text.starts_with('\n');
            self.follows_cr = self.text.ends_with('\r');
            self.text = with_lf(&self.text[usize::from(ends_crlf)..]);
        }
        &self.text
    }
}

fn has_nul(text: &str) -> bool {
    memchr::memchr(0, text.as_bytes()).is_some()
}

fn ends_lines_in_cr(text: &str) -> bool {
    let head = &text.as_bytes()[..text.len().min(HEAD_BYTES)];
    !head.contains(&b'\n') && head.contains(&b'\r')
}

fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The library's decoder cannot be cloned, and a reader can.
struct Decoder {
    inner: encoding_rs::Decoder,
    /// The first and the last few bytes. They hold any BOM and any part of a character, which is all of its state.
    ends: Vec<u8>,
}

impl Decoder {
    /// Appends to `text`, and says whether it replaced bytes.
    fn decode(&mut self, chunk: &[u8], text: &mut String, is_last: bool) -> bool {
        let (head, rest) = chunk.split_at(chunk.len().min(8_usize.saturating_sub(self.ends.len())));
        let skipped = rest.len().saturating_sub(4) / 2 * 2;
        self.ends.extend(head.iter().chain(&rest[skipped..]));
        if let Some(middle @ 2..) = self.ends.len().checked_sub(8) {
            self.ends.drain(4..4 + middle / 2 * 2);
        }
        text.reserve(self.inner.max_utf8_buffer_length(chunk.len()).unwrap_or_default());
        let (.., has_replaced) = self.inner.decode_to_string(chunk, text, is_last);
        if is_last {
            // The library's decoder panics if it is used again.
            *self = Self::default();
        }
        // A character that the log's end cuts off says nothing about its encoding.
        has_replaced && !is_last
    }
}

impl Default for Decoder {
    fn default() -> Self {
        Self { inner: UTF_8.new_decoder(), ends: Vec::new() }
    }
}

impl Clone for Decoder {
    fn clone(&self) -> Self {
        let mut clone = Self::default();
        clone.decode(&self.ends, &mut String::new(), false);
        clone
    }
}

impl fmt::Debug for Decoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.encoding().fmt(f)
    }
}
