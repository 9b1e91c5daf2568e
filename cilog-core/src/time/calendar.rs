//! Between dates and days since 1970.

use jiff::SignedDuration;
use jiff::civil::Date;

use super::DAY;

const EPOCH: Date = Date::constant(1970, 1, 1);

/// `None` if there is no such date.
#[inline(always)]
pub(super) fn days_since_1970(year: u32, month: u32, day: u32) -> Option<i64> {
    let date = Date::new(year as i16, month as i8, day as i8).ok()?;
    Some(date.duration_since(EPOCH).as_secs() / DAY)
}

#[inline]
pub(super) fn date(days_since_1970: i64) -> (u32, u32, u32) {
    let date = EPOCH.saturating_add(SignedDuration::from_secs(days_since_1970 * DAY));
    (date.year() as u32, date.month() as u32, date.day() as u32)
}
