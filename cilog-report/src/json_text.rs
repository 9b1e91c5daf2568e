//! JSON strings, as serde_json writes them, but skipping 16 bytes at a time where nothing needs escaping.
//!
//! With serde_json for these alone, `cilog parse` takes a quarter longer.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

const STRIDE: usize = 16;

#[inline]
pub(crate) fn write(text: &str, out: &mut Vec<u8>) {
    out.push(b'"');
    let mut rest = text.as_bytes();
    while let Some((stride, more)) = rest.split_first_chunk() {
        out.extend_from_slice(stride);
        match specials(stride).trailing_zeros() as usize {
            STRIDE.. => rest = more,
            plain => {
                out.truncate(out.len() + plain - STRIDE);
                escape(rest[plain], out);
                rest = &rest[plain + 1..];
            }
        }
    }
    match text.as_bytes().last_chunk().filter(|last| specials(last) == 0) {
        // It overlaps what is written. That spares a copy whose length cannot be predicted.
        Some(last) => {
            out.truncate(out.len() + rest.len() - STRIDE);
            out.extend_from_slice(last);
        }
        None => {
            for &byte in rest {
                match byte {
                    ..0x20 | b'"' | b'\\' => escape(byte, out),
                    _ => out.push(byte),
                }
            }
        }
    }
    out.push(b'"');
}

/// A bit for each byte that needs escaping.
#[inline(always)]
fn specials(bytes: &[u8; STRIDE]) -> u64 {
    dispatch!(const { Level::baseline() }, simd => {
        let bytes = u8x16::from_slice(simd, bytes);
        (bytes.simd_lt(0x20) | bytes.simd_eq(b'"') | bytes.simd_eq(b'\\')).to_bitmask()
    })
}

#[inline(always)]
fn escape(byte: u8, out: &mut Vec<u8>) {
    match byte {
        b'"' | b'\\' => out.extend_from_slice(&[b'\\', byte]),
        b'\n' => out.extend_from_slice(br"\n"),
        _ => escape_rare(byte, out),
    }
}

fn escape_rare(byte: u8, out: &mut Vec<u8>) {
    let hex = |digit: u8| b"0123456789abcdef"[usize::from(digit)];
    match byte {
        b'\r' => out.extend_from_slice(br"\r"),
        b'\t' => out.extend_from_slice(br"\t"),
        0x08 => out.extend_from_slice(br"\b"),
        0x0c => out.extend_from_slice(br"\f"),
        _ => out.extend_from_slice(&[b'\\', b'u', b'0', b'0', hex(byte >> 4), hex(byte & 15)]),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_serde_json_wherever_a_special_character_stands() {
        for special in ('\0'..=' ').chain(['"', '\\', '\x7f', 'é']) {
            for (before, after) in
                (0..40).flat_map(|before| [0, 1, 15, 16, 33].map(|after| (before, after)))
            {
                let text = format!("{}{special}{}", "a".repeat(before), "b".repeat(after));
                let mut out = Vec::new();
                super::write(&text, &mut out);
                assert_eq!(out, serde_json::to_vec(&text).unwrap());
            }
        }
    }
}
