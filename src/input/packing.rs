//! Tells what a stream holds, by its first bytes and never by its name.

use cilog_core::{Format, Plain};

/// This much of a stream decides.
pub(super) const HEAD_BYTES: usize = 8 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Packing {
    Gzip,
    Zstd,
    Xz,
    Bzip2,
    Zip,
    Tar,
    Text,
    Binary,
}

impl Packing {
    pub(super) fn of(head: &[u8]) -> Self {
        let head = &head[..head.len().min(HEAD_BYTES)];
        match head {
            [0x1f, 0x8b, ..] => Self::Gzip,
            // A frame, or one of those that a decoder skips.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Self::Zstd,
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Self::Xz,
            [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..]
            | [b'B', b'Z', b'h', b'1'..=b'9', 0x17, ..] => Self::Bzip2,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            _ if matches!(head.get(257..263), Some(b"ustar\0" | b"ustar "))
                && head[..100].contains(&0) =>
            {
                Self::Tar
            }
            _ if is_binary(head) => Self::Binary,
            _ => Self::Text,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Zstd => "zstd",
            Self::Xz => "xz",
            Self::Bzip2 => "bzip2",
            Self::Zip => "zip",
            Self::Tar => "tar",
            Self::Text => "text",
            Self::Binary => "binary",
        }
    }
}

/// One in ten of random bytes is a control character that no terminal program prints. A log has a stray few.
fn is_binary(head: &[u8]) -> bool {
    let text = Plain::clean(head);
    let odd =
        text.bytes().filter(|byte| matches!(byte, 0..=0x06 | 0x10..=0x1a | 0x1c..=0x1f)).count();
    odd > 3 && odd * 25 > head.len()
}
