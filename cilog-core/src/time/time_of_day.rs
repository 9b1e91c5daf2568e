//! A clock reading without a date.

use std::fmt;
use std::time::Duration;

use super::digits::{fraction, three_pairs, write_digits};
use super::spelled::Spelled;

/// A clock reading without a date or a zone. It displays as `03:04:05.678000000`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TimeOfDay {
    pub(super) seconds: u32,
    pub(super) nanos: u32,
}

impl TimeOfDay {
    /// The time since midnight.
    pub fn since_midnight(self) -> Duration {
        Duration::new(self.seconds.into(), self.nanos)
    }

    #[inline(always)]
    pub(crate) fn read(text: &str) -> Option<Self> {
        match Self::read_start(text.as_bytes()) {
            Some((time, [])) => Some(time),
            _ => Spelled::read(text)?.time_without_year(),
        }
    }

    /// Reads `HH:MM:SS` and any fraction, and gives what follows.
    #[inline(always)]
    pub(super) fn read_start(text: &[u8]) -> Option<(Self, &[u8])> {
        let [hour, minute, second] =
            three_pairs(u64::from_le_bytes(*text.first_chunk()?), b':', [23, 59, 60])?;
        let (nanos, rest) = fraction(text, 8);
        // A leap second repeats the one before it, as in Unix time.
        Some((Self { seconds: hour * 3600 + minute * 60 + second.min(59), nanos }, rest))
    }

    pub(super) fn to_ascii(self) -> [u8; 18] {
        let mut out = *b"00:00:00.000000000";
        write_digits(&mut out[..2], self.seconds / 3600);
        write_digits(&mut out[3..5], self.seconds / 60 % 60);
        write_digits(&mut out[6..8], self.seconds % 60);
        write_digits(&mut out[9..], self.nanos);
        out
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&self.to_ascii()).map_err(|_| fmt::Error)?)
    }
}

super::as_text!(TimeOfDay);
