//! JSON strings, as serde_json writes them, but skipping 16 bytes at a time where nothing needs escaping.
//!
//! With serde_json for these alone, `cilog parse` takes a quarter longer.

const STRIDE: usize = 16;

#[inline]
pub(crate) fn write(text: &str, out: &mut Vec<u8>) {
    out.push(b'"');
    let mut rest = text.as_bytes();
    while let Some(index) = find_special(rest) {
        out.extend_from_slice(&rest[..index]);
        escape(rest[index], out);
        rest = &rest[index + 1..];
    }
    out.extend_from_slice(rest);
    out.push(b'"');
}

#[inline(always)]
fn is_special(byte: u8) -> bool {
    (byte < 0x20) | (byte == b'"') | (byte == b'\\')
}

/// Without a branch a byte, so that it compiles to vector instructions.
#[inline(always)]
fn is_plain(bytes: &[u8; STRIDE]) -> bool {
    !bytes.iter().fold(false, |found, byte| found | is_special(*byte))
}

#[inline(always)]
fn find_special(text: &[u8]) -> Option<usize> {
    let (strides, _) = text.as_chunks::<STRIDE>();
    let plain = strides.iter().take_while(|it| is_plain(it)).count();
    if plain == strides.len() && text.last_chunk().is_some_and(is_plain) {
        return None;
    }
    text[plain * STRIDE..]
        .iter()
        .position(|byte| is_special(*byte))
        .map(|index| plain * STRIDE + index)
}

fn escape(byte: u8, out: &mut Vec<u8>) {
    const HEX: &[u8; 16] = b"0123456789abcdef";
    let letter = match byte {
        b'"' | b'\\' => byte,
        b'\n' => b'n',
        b'\r' => b'r',
        b'\t' => b't',
        0x08 => b'b',
        0x0c => b'f',
        _ => {
            return out.extend_from_slice(&[
                b'\\',
                b'u',
                b'0',
                b'0',
                HEX[usize::from(byte >> 4)],
                HEX[usize::from(byte & 15)],
            ]);
        }
    };
    out.extend_from_slice(&[b'\\', letter]);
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
