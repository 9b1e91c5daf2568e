//! An instant, and its text.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::calendar::{date, days_since_1970};
use super::digits::{fraction, three_pairs, two_digits, write_digits};
use super::spelled::Spelled;
use super::{DAY, InvalidTime, NANOS, TimeOfDay};

/// The years 0 to 9999, which RFC 3339 can write.
const SECONDS: RangeInclusive<i64> = -62_167_219_200..=253_402_300_799;

/// An instant in the years 0 to 9999, to the nanosecond.
///
/// It displays as RFC 3339 in UTC with nine decimals, so that stamps sort as text.
///
/// ```
/// let time: cilog_core::Timestamp = "2025-01-02 04:04:05,5+01:00".parse()?;
/// assert_eq!(time.to_string(), "2025-01-02T03:04:05.500000000Z");
/// assert_eq!("Thu, 2 Jan 2025 03:04:05.5 GMT".parse(), Ok(time));
/// # Ok::<(), cilog_core::InvalidTime>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp {
    seconds: i64,
    nanos: u32,
}

impl Timestamp {
    /// The instant this many nanoseconds after the start of 1970, if it is in range.
    pub fn from_unix_nanos(nanos: i128) -> Option<Self> {
        let seconds = nanos.div_euclid(NANOS.into()).try_into().ok()?;
        Self::new(seconds, nanos.rem_euclid(NANOS.into()) as u32)
    }

    pub(crate) fn from_unix_millis(millis: i64) -> Option<Self> {
        Self::new(millis.div_euclid(1000), millis.rem_euclid(1000) as u32 * 1_000_000)
    }

    /// Nanoseconds since the start of 1970.
    #[inline]
    pub fn unix_nanos(self) -> i128 {
        i128::from(self.seconds) * i128::from(NANOS) + i128::from(self.nanos)
    }

    /// The time from `earlier` to this instant; `None` if `earlier` is later.
    #[must_use]
    pub fn duration_since(self, earlier: Self) -> Option<Duration> {
        let nanos = u128::try_from(self.unix_nanos() - earlier.unix_nanos()).ok()?;
        Some(Duration::new((nanos / u128::from(NANOS)) as u64, (nanos % u128::from(NANOS)) as u32))
    }

    /// The instant `duration` later, if it is in range.
    #[must_use]
    pub fn checked_add(self, duration: Duration) -> Option<Self> {
        Self::from_unix_nanos(self.unix_nanos() + duration.as_nanos() as i128)
    }

    /// What a clock in UTC shows.
    pub fn time_of_day(self) -> TimeOfDay {
        TimeOfDay { seconds: self.seconds.rem_euclid(DAY) as u32, nanos: self.nanos }
    }

    #[inline(always)]
    fn new(seconds: i64, nanos: u32) -> Option<Self> {
        SECONDS.contains(&seconds).then_some(Self { seconds, nanos })
    }

    #[inline(always)]
    pub(crate) fn read(text: &str) -> Option<Self> {
        Self::read_numeric(text).or_else(|| Self::read_other(text))
    }

    #[inline(always)]
    fn read_numeric(text: &str) -> Option<Self> {
        // The one bit in which `/` differs from `-`, in the places of both separators.
        const SLASHES: u64 = u64::from_le_bytes([0, 0, 2, 0, 0, 2, 0, 0]);
        let Some((&[c, cc, ref date @ .., b'T' | b't' | b' '], rest)) =
            text.as_bytes().split_first_chunk::<11>()
        else {
            return None;
        };
        let [year, month, day] =
            three_pairs(u64::from_le_bytes(*date) & !SLASHES, b'-', [99, 12, 31])?;
        let days = days_since_1970(two_digits(c, cc)? * 100 + year, month, day)?;
        let (time, zone) = TimeOfDay::read_start(rest)?;
        let (seconds, nanos) = (days * DAY + i64::from(time.seconds), time.nanos);
        match zone {
            b"Z" | b"" => Some(Self { seconds, nanos }),
            _ => Self::new(seconds - read_offset(zone)?, nanos),
        }
    }

    #[inline(never)]
    fn read_other(text: &str) -> Option<Self> {
        // A bare time of day comes here on each line of its log, and is too short for a date.
        if text.len() < "2 May 2025 3:04:05".len() || !text.contains(':') {
            return Self::read_unix(text);
        }
        let (seconds, nanos) = Spelled::read(text)?.instant()?;
        Self::new(seconds, nanos)
    }

    fn read_unix(text: &str) -> Option<Self> {
        let whole = text.bytes().take_while(u8::is_ascii_digit).count();
        let (nanos, rest) = fraction(text.as_bytes(), whole);
        Self::new(text[..whole].parse().ok().filter(|_| rest.is_empty())?, nanos)
    }

    fn to_ascii(self) -> [u8; 30] {
        let mut out = *b"0000-00-00T00:00:00.000000000Z";
        let (year, month, day) = date(self.seconds.div_euclid(DAY));
        write_digits(&mut out[..4], year);
        write_digits(&mut out[5..7], month);
        write_digits(&mut out[8..10], day);
        out[11..29].copy_from_slice(&self.time_of_day().to_ascii());
        out
    }
}

/// Writes timestamps as they display. Most lines of a log share their second with the line before.
#[derive(Debug, Default)]
pub struct Stamps {
    second: Option<i64>,
    text: [u8; 30],
}

impl Stamps {
    /// Appends the text of `time`, in pieces: a copy of bytes that were only just put together has to wait for them.
    #[inline]
    pub fn write(&mut self, time: Timestamp, out: &mut Vec<u8>) {
        if self.second.replace(time.seconds) != Some(time.seconds) {
            self.text = time.to_ascii();
        }
        out.extend_from_slice(&self.text[..20]);
        out.push(b'0' + (time.nanos / 100_000_000) as u8);
        out.extend_from_slice(&eight_digits(time.nanos % 100_000_000));
        out.push(b'Z');
    }
}

/// Splits a number into halves, quarters and digits, each in its own part of one word.
#[inline]
fn eight_digits(value: u32) -> [u8; 8] {
    let halves = u64::from(value / 10_000) | u64::from(value % 10_000) << 32;
    let hundreds = ((halves * 10_486) >> 20) & 0x7f_0000_007f;
    let quarters = hundreds | (halves - 100 * hundreds) << 16;
    let tens = ((quarters * 103) >> 10) & 0x000f_000f_000f_000f;
    (tens | (quarters - 10 * tens) << 8 | u64::from_le_bytes([b'0'; 8])).to_le_bytes()
}

/// The seconds that a zone is ahead of UTC.
pub(super) fn read_offset(zone: &[u8]) -> Option<i64> {
    let (sign, h, hh, minutes) = match *zone.strip_prefix(b" ").unwrap_or(zone) {
        [b'Z' | b'z'] | [b'U', b'T', b'C'] | [b'G', b'M', b'T'] => return Some(0),
        [sign, h, hh] => (sign, h, hh, 0),
        [sign, h, hh, m, mm] | [sign, h, hh, b':', m, mm] => (sign, h, hh, two_digits(m, mm)?),
        _ => return None,
    };
    let hours = two_digits(h, hh).filter(|hours| *hours < 24 && minutes < 60)?;
    let seconds = i64::from(hours * 3600 + minutes * 60);
    match sign {
        b'+' => Some(seconds),
        b'-' => Some(-seconds),
        _ => None,
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&self.to_ascii()).map_err(|_| fmt::Error)?)
    }
}

super::as_text!(Timestamp);

impl TryFrom<SystemTime> for Timestamp {
    type Error = InvalidTime;

    fn try_from(time: SystemTime) -> Result<Self, InvalidTime> {
        let nanos = match time.duration_since(UNIX_EPOCH) {
            Ok(after) => after.as_nanos() as i128,
            Err(before) => -(before.duration().as_nanos() as i128),
        };
        Self::from_unix_nanos(nanos).ok_or(InvalidTime)
    }
}

/// Fails only for an instant before the first that the platform's clock can hold.
impl TryFrom<Timestamp> for SystemTime {
    type Error = InvalidTime;

    fn try_from(time: Timestamp) -> Result<Self, InvalidTime> {
        let epoch = Timestamp { seconds: 0, nanos: 0 };
        let time = match time.duration_since(epoch) {
            Some(after) => UNIX_EPOCH.checked_add(after),
            None => epoch.duration_since(time).and_then(|before| UNIX_EPOCH.checked_sub(before)),
        };
        time.ok_or(InvalidTime)
    }
}
