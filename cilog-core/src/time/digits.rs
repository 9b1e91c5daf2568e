//! Reads and writes the digits of times, eight at once in a word. Nearly every line of a log has some.

const ONES: u64 = u64::from_le_bytes([1; 8]);
const HIGH_BITS: u64 = ONES * 0x80;

#[inline(always)]
pub(super) fn two_digits(tens: u8, ones: u8) -> Option<u32> {
    let (tens, ones) = (tens.wrapping_sub(b'0'), ones.wrapping_sub(b'0'));
    (tens < 10 && ones < 10).then(|| u32::from(tens * 10 + ones))
}

/// The three numbers of a word such as `03:04:05`, if none is above its `most`.
#[inline(always)]
pub(super) fn three_pairs(word: u64, separator: u8, most: [u8; 3]) -> Option<[u32; 3]> {
    // Adding this sets the high bit of all but a digit's value, or in a separator's place of all but 0.
    const ROOM: u64 = u64::from_le_bytes([0x76, 0x76, 0x7f, 0x76, 0x76, 0x7f, 0x76, 0x76]);
    let zeros = [b'0', b'0', separator, b'0', b'0', separator, b'0', b'0'];
    let digits = word ^ u64::from_le_bytes(zeros);
    let pairs = digits.wrapping_mul(10).wrapping_add(digits >> 8);
    let room = u64::from_le_bytes([0x7f - most[0], 0, 0, 0x7f - most[1], 0, 0, 0x7f - most[2], 0]);
    if (digits | digits.wrapping_add(ROOM) | pairs.wrapping_add(room)) & HIGH_BITS != 0 {
        return None;
    }
    Some([pairs as u8, (pairs >> 24) as u8, (pairs >> 48) as u8].map(u32::from))
}

/// The nanoseconds of an optional `.5` or `,5` at `start`, and what follows. Digits past nine are dropped.
#[inline(always)]
pub(super) fn fraction(text: &[u8], start: usize) -> (u32, &[u8]) {
    let rest = text.get(start..).unwrap_or_default();
    let [b'.' | b',', after @ ..] = rest else { return (0, rest) };
    let word = match (after.first_chunk(), text.last_chunk()) {
        (Some(next), _) => u64::from_le_bytes(*next),
        (None, Some(last)) => u64::from_le_bytes(*last) >> 8 >> (56 - 8 * after.len()),
        (None, None) => return long_fraction(rest),
    };
    let digits = word ^ (ONES * 0x30);
    let others = (digits | digits.wrapping_add(ONES * 0x76)) & HIGH_BITS;
    match after.get(others.trailing_zeros() as usize / 8..) {
        Some(after) if others != 0 && others & 0x80 == 0 => {
            (eight_digit_value(digits & ((others ^ (others - 1)) >> 8)) * 10, after)
        }
        _ => long_fraction(rest),
    }
}

#[inline(never)]
fn long_fraction(text: &[u8]) -> (u32, &[u8]) {
    let len = text.iter().skip(1).take_while(|byte| byte.is_ascii_digit()).count();
    let digits = text[1..=len].iter().map(|digit| u32::from(digit - b'0'));
    let nanos = digits.chain([0; 9]).take(9).fold(0, |value, digit| value * 10 + digit);
    (nanos, if len == 0 { text } else { &text[1 + len..] })
}

/// Joins the digits' values into pairs, then fours, then all.
#[inline(always)]
fn eight_digit_value(digits: u64) -> u32 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32
}

/// Fills `out` with the last digits of `value`.
#[inline(always)]
pub(super) fn write_digits(out: &mut [u8], mut value: u32) {
    for digit in out.iter_mut().rev() {
        *digit = b'0' + (value % 10) as u8;
        value /= 10;
    }
}
