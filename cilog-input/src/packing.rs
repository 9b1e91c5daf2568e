//! Tells what a stream holds, by its first bytes and never by its name.

use cilog_core::{Format, Plain};
use encoding_rs::Encoding;

/// This much of a stream decides.
pub(crate) const HEAD_BYTES: usize = 8 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Packing {
    Gzip,
    Zstd,
    Xz,
    Bzip2,
    Zip,
    Tar,
}

impl Packing {
    pub(crate) fn of(head: &[u8]) -> Option<Self> {
        Some(match head {
            [0x1f, 0x8b, ..] => Self::Gzip,
            // A frame, or one of those that a decoder skips.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Self::Zstd,
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Self::Xz,
            [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..]
            | [b'B', b'Z', b'h', b'1'..=b'9', 0x17, ..] => Self::Bzip2,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            _ if is_tar(head) => Self::Tar,
            _ => return None,
        })
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Zstd => "zstd",
            Self::Xz => "xz",
            Self::Bzip2 => "bzip2",
            Self::Zip => "zip",
            Self::Tar => "tar",
        }
    }
}

/// The oldest tars have no magic bytes, but every header has a checksum.
fn is_tar(head: &[u8]) -> bool {
    let Some(header) = head.get(..512).map(tar::Header::from_byte_slice) else { return false };
    let mut summed = header.clone();
    summed.set_cksum();
    let has_magic =
        matches!(&head[257..263], b"ustar\0" | b"ustar ") && head[100..257].contains(&0);
    has_magic || header.cksum().is_ok_and(|sum| summed.cksum().is_ok_and(|it| it == sum))
}

/// One in ten of random bytes is a control character that no terminal program prints. A log has a stray few.
pub(crate) fn is_binary(head: &[u8], encoding: Option<&'static Encoding>) -> bool {
    let head = &head[..head.len().min(HEAD_BYTES)];
    let decoded = encoding.map(|encoding| encoding.decode(head).0);
    let text = Plain::clean(decoded.as_ref().map_or(head, |text| text.as_bytes()));
    let odd =
        text.bytes().filter(|byte| matches!(byte, 1..=0x06 | 0x10..=0x1a | 0x1c..=0x1f)).count();
    // Half of UTF-16's bytes can be NULs. Tables of small numbers have more.
    let nuls = head.iter().filter(|byte| **byte == 0).count();
    (odd > 3 && (odd * 25 > text.len() || nuls * 3 > head.len() * 2))
        || (nuls > 1 && text.is_empty())
}

/// Whether the first element is JUnit's. A declaration and comments may come before it.
pub(crate) fn is_junit_xml(head: &[u8]) -> bool {
    if !head.iter().take(16).any(|byte| *byte == b'<') {
        return false;
    }
    let text = Plain::clean(&head[..head.len().min(HEAD_BYTES)]);
    let mut tags = text.trim_start().split('<');
    let begins_with_tag = tags.next() == Some("");
    let first_element = tags.find(|tag| !tag.starts_with(['?', '!']));
    begins_with_tag && first_element.is_some_and(|tag| tag.starts_with("testsuite"))
}
