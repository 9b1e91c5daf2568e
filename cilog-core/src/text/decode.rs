//! Turns UTF-16 into UTF-8, and lets anything else through.

/// This many bytes tell UTF-16 that has no BOM: four ASCII characters.
const SNIFFED: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Utf8,
    Utf16 { big_endian: bool },
}

#[derive(Debug, Clone, Default)]
pub(super) struct Decoder {
    encoding: Option<Encoding>,
    /// The first bytes, until they tell the encoding; then any part of a character.
    pending: Vec<u8>,
    decoded: String,
}

impl Decoder {
    /// The next bytes of the text. They are valid UTF-8 only if the input is.
    pub(super) fn push<'b>(&'b mut self, chunk: &'b [u8], is_last: bool) -> &'b [u8] {
        if self.encoding.is_none() && self.pending.is_empty() {
            self.encoding = sniff(chunk, is_last);
        }
        if self.encoding == Some(Encoding::Utf8) {
            return chunk;
        }
        self.pending.extend_from_slice(chunk);
        self.encoding = self.encoding.or_else(|| sniff(&self.pending, is_last));
        match self.encoding {
            None => &[],
            Some(Encoding::Utf8) => &self.pending,
            Some(Encoding::Utf16 { big_endian }) => {
                self.decode(big_endian, is_last);
                self.decoded.as_bytes()
            }
        }
    }

    fn decode(&mut self, big_endian: bool, is_last: bool) {
        let unit =
            |bytes| if big_endian { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) };
        let (mut units, _) = self.pending.as_chunks::<2>();
        if let [whole @ .., last] = units
            && !is_last
            && (0xd800..0xdc00).contains(&unit(*last))
        {
            units = whole;
        }
        self.decoded.clear();
        let chars = char::decode_utf16(units.iter().map(|bytes| unit(*bytes)));
        self.decoded.extend(chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
        self.pending.drain(..units.len() * 2);
        if is_last && self.pending.pop().is_some() {
            self.decoded.push(char::REPLACEMENT_CHARACTER);
        }
    }
}

pub(super) fn is_utf16(bytes: &[u8]) -> bool {
    sniff(bytes, true) != Some(Encoding::Utf8)
}

/// `None` while more bytes could change the answer.
fn sniff(head: &[u8], is_whole: bool) -> Option<Encoding> {
    let head = &head[..head.len().min(SNIFFED)];
    let mut is_open = false;
    for (big_endian, bom) in [(false, [0xff, 0xfe]), (true, [0xfe, 0xff])] {
        let fits = |(index, byte): (usize, &u8)| {
            byte.is_ascii() && (*byte == 0) == ((index % 2 == 0) == big_endian)
        };
        let is_ascii = head.iter().enumerate().all(fits);
        if head.starts_with(&bom) || (is_ascii && head.len() == SNIFFED) {
            return Some(Encoding::Utf16 { big_endian });
        }
        is_open |= is_ascii || bom.starts_with(head);
    }
    (is_whole || !is_open).then_some(Encoding::Utf8)
}
