//! Instants, times of day and durations, as logs write them.

mod duration;
mod time_of_day;
mod timestamp;

use std::fmt;

pub(crate) use duration::{read_duration, seconds};
pub use time_of_day::TimeOfDay;
pub use timestamp::{Stamps, Timestamp};

const NANOS: u32 = 1_000_000_000;
const DAY: i64 = 86_400;

/// Text that is not a time, or an instant outside the years 0 to 9999.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct InvalidTime;

impl fmt::Display for InvalidTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("not a valid time")
    }
}

impl std::error::Error for InvalidTime {}

#[inline(always)]
fn two_digits(tens: u8, ones: u8) -> Option<u32> {
    let (tens, ones) = (tens.wrapping_sub(b'0'), ones.wrapping_sub(b'0'));
    (tens < 10 && ones < 10).then(|| u32::from(tens * 10 + ones))
}

/// The nanoseconds of an optional `.5` or `,5`, and what follows. Digits past nine are dropped.
#[inline(always)]
fn fraction(text: &[u8]) -> (u32, &[u8]) {
    const SCALE: [u32; 10] =
        [0, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1_000, 100, 10, 1];
    let [b'.' | b',', b'0'..=b'9', ..] = text else { return (0, text) };
    if let Some((nanos, len)) = text[1..].first_chunk().and_then(short_fraction) {
        return (nanos, &text[1 + len..]);
    }
    let (mut value, mut len, mut rest) = (0, 0, &text[1..]);
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        if len < 9 {
            (value, len) = (value * 10 + u32::from(digit - b'0'), len + 1);
        }
        rest = after;
    }
    (value * SCALE[len], rest)
}

/// The nanoseconds and the length of up to seven digits, read as one word: pairs, then fours, then all.
#[inline(always)]
fn short_fraction(bytes: &[u8; 8]) -> Option<(u32, usize)> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let digits = u64::from_le_bytes(*bytes) ^ (ONES * 0x30);
    let others = (digits | digits.wrapping_add(ONES * 0x76)) & (ONES * 0x80);
    let len = others.trailing_zeros() / 8;
    let digits = digits & (1_u64.checked_shl(len * 8)? - 1);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    Some(((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32 * 10, len as usize))
}

/// Fills `out` with the last digits of `value`.
#[inline(always)]
fn write_digits(out: &mut [u8], mut value: u32) {
    for digit in out.iter_mut().rev() {
        *digit = b'0' + (value % 10) as u8;
        value /= 10;
    }
}

/// `FromStr`, `Debug` and serde for a type that has `read` and `Display`.
macro_rules! as_text {
    ($type:ty) => {
        impl std::str::FromStr for $type {
            type Err = $crate::InvalidTime;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                Self::read(text).ok_or($crate::InvalidTime)
            }
        }

        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
use as_text;
