//! Times in a spelling that a field states with `#[cilog(format = "..")]`.

use jiff::fmt::strtime::{self, BrokenDownTime};
use jiff::tz::Offset;

use super::{TimeOfDay, Timestamp};

/// A type that such a field can have.
#[diagnostic::on_unimplemented(
    message = "`format` reads a `Timestamp` or a `TimeOfDay`, not `{Self}`",
    note = "convert any other type with `#[cilog(with = function)]`"
)]
pub trait Strptime: Sized {
    /// `None` if `text` does not fit `format`.
    fn strptime(text: &str, format: &str) -> Option<Self>;
}

/// The converter of such a field, whose type picks the trait's impl.
pub fn strptime<T: Strptime>(text: &str, format: &str) -> Option<T> {
    T::strptime(text, format)
}

impl Strptime for Timestamp {
    fn strptime(text: &str, format: &str) -> Option<Self> {
        let parts = strtime::parse(format, text).ok()?;
        let instant = parts.to_timestamp().ok().or_else(|| in_utc(&parts))?;
        Self::from_unix_nanos(instant.as_nanosecond())
    }
}

/// A time without a zone is UTC. One whose zone is only named, as `Europe/Oslo`, is not guessed at.
fn in_utc(parts: &BrokenDownTime) -> Option<jiff::Timestamp> {
    if parts.iana_time_zone().is_some() {
        return None;
    }
    Offset::UTC.to_timestamp(parts.to_datetime().ok()?).ok()
}

impl Strptime for TimeOfDay {
    fn strptime(text: &str, format: &str) -> Option<Self> {
        let time = strtime::parse(format, text).ok()?.to_time().ok()?;
        let since_midnight = time.duration_since(jiff::civil::Time::midnight()).unsigned_abs();
        let seconds = since_midnight.as_secs().try_into().ok()?;
        Some(Self { seconds, nanos: since_midnight.subsec_nanos() })
    }
}
