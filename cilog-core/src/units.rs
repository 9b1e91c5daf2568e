//! Converters for `#[cilog(with = ..)]`: for a bare number that is not decimal or does not count seconds, and for quoted text.
//!
//! ```
//! use cilog_core::units;
//!
//! assert_eq!(units::milliseconds("1500"), units::nanoseconds("1500000000"));
//! assert_eq!(units::milliseconds("0.5"), units::nanoseconds("500000"));
//! assert_eq!(units::unix_milliseconds("1500"), units::unix_nanoseconds("1500000000"));
//! assert_eq!(units::unix_milliseconds("1500").unwrap().unix_nanos(), 1_500_000_000);
//! assert_eq!(units::nanoseconds("-1"), None);
//! assert_eq!(units::decimal_or_hex("0xff"), units::decimal_or_hex("255"));
//! assert_eq!(units::unquoted(r#""a \"hot\" oven""#).unwrap(), r#"a "hot" oven"#);
//! assert_eq!(units::unquoted(r#""C:\\oven\x22""#).unwrap(), r"C:\oven\x22");
//! ```

use std::borrow::Cow;
use std::time::Duration;

use crate::time::Timestamp;

/// A number of milliseconds, which may have a fraction.
pub fn milliseconds(digits: &str) -> Option<Duration> {
    let with_fraction = || Duration::try_from_secs_f64(digits.parse::<f64>().ok()? / 1000.0).ok();
    digits.parse().ok().map(Duration::from_millis).or_else(with_fraction)
}

/// A whole number of nanoseconds.
pub fn nanoseconds(digits: &str) -> Option<Duration> {
    digits.parse().ok().map(Duration::from_nanos)
}

/// A whole number of milliseconds since 1970.
pub fn unix_milliseconds(digits: &str) -> Option<Timestamp> {
    Timestamp::from_unix_millis(digits.parse().ok()?)
}

/// A whole number of nanoseconds since 1970.
pub fn unix_nanoseconds(digits: &str) -> Option<Timestamp> {
    Timestamp::from_unix_nanos(digits.parse().ok()?)
}

/// A whole number, which is hexadecimal after `0x`, as large exit codes of Windows often are.
pub fn decimal_or_hex(digits: &str) -> Option<i64> {
    digits
        .strip_prefix("0x")
        .map_or_else(|| digits.parse(), |hex| i64::from_str_radix(hex, 16))
        .ok()
}

/// Text without its double quotes, if it has them. Inside them `\"`, `\\`, `\n`, `\r` and `\t` are resolved, and other escapes stay.
pub fn unquoted(text: &str) -> Option<Cow<'_, str>> {
    let Some(opened) = text.strip_prefix('"') else { return Some(text.into()) };
    let mut rest = opened.strip_suffix('"')?;
    if !rest.contains('\\') {
        return Some(rest.into());
    }
    let mut resolved = String::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        let (character, length) = match escape.as_bytes() {
            [b'"', ..] => ('"', 1),
            [b'\\', ..] => ('\\', 1),
            [b'n', ..] => ('\n', 1),
            [b'r', ..] => ('\r', 1),
            [b't', ..] => ('\t', 1),
            _ => ('\\', 0),
        };
        resolved.push_str(plain);
        resolved.push(character);
        rest = &escape[length..];
    }
    Some((resolved + rest).into())
}
