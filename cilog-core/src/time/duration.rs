//! Reads the ways that programs print a duration.

use std::time::Duration;

use super::NANOS;
use super::digits::fraction;

/// `1m3.5s`, `3 minutes 2 seconds`, `1:02:03`, or bare seconds.
pub(crate) fn read_duration(text: &str) -> Option<Duration> {
    let nanos = if text.contains(':') {
        read_clock(text)?
    } else if let Some((billionths, "")) = number(text) {
        billionths
    } else if let Some(nanos) = read_units(text) {
        nanos
    } else {
        return Duration::try_from_secs_f64(text.parse().ok()?).ok();
    };
    let seconds = u64::try_from(nanos / u128::from(NANOS)).ok()?;
    Some(Duration::new(seconds, (nanos % u128::from(NANOS)) as u32))
}

/// The nearest float, so that 77.28 s prints as 77.28.
pub(crate) fn seconds(duration: Duration) -> f64 {
    duration.as_nanos() as f64 / f64::from(NANOS)
}

/// A leading decimal number, in billionths, and what follows.
fn number(text: &str) -> Option<(u128, &str)> {
    let (whole, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let (billionths, after) = fraction(rest.as_bytes(), 0);
    let value = u128::from(whole.parse::<u64>().ok()?) * u128::from(NANOS) + u128::from(billionths);
    Some((value, &rest[rest.len() - after.len()..]))
}

fn read_clock(text: &str) -> Option<u128> {
    text.splitn(3, ':').try_fold(0, |sum, part| match number(part)? {
        (nanos, "") => Some(sum * 60 + nanos),
        _ => None,
    })
}

fn read_units(mut text: &str) -> Option<u128> {
    let mut nanos: u128 = 0;
    loop {
        let (billionths, rest) = number(text)?;
        let rest = rest.trim_start();
        let (unit, rest) =
            rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
        nanos =
            nanos.checked_add(billionths.checked_mul(unit_nanos(unit)?)? / u128::from(NANOS))?;
        text = rest.trim_start_matches([' ', ',']).trim_start_matches("and ");
        if text.is_empty() {
            return Some(nanos);
        }
    }
}

/// The derive warns of other units, so `cilog-grammar` lists these too.
fn unit_nanos(unit: &str) -> Option<u128> {
    const SECOND: u128 = NANOS as u128;
    Some(match unit {
        "ns" => 1,
        "us" | "µs" | "μs" => 1_000,
        "ms" | "millisecond" | "milliseconds" => 1_000_000,
        "s" | "sec" | "secs" | "second" | "seconds" => SECOND,
        "m" | "min" | "mins" | "minute" | "minutes" => 60 * SECOND,
        "h" | "hr" | "hrs" | "hour" | "hours" => 3_600 * SECOND,
        "d" | "day" | "days" => 86_400 * SECOND,
        _ => return None,
    })
}
