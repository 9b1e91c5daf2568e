//! Between dates and days since 1970.

use jiff::SignedDuration;
use jiff::civil::Date;

use super::DAY;

const EPOCH: Date = Date::constant(1970, 1, 1);

/// `None` if there is no such date.
#[inline(always)]
pub(super) fn days_since_1970(year: u32, month: u32, day: u32) -> Option<i64> {
    Date::new(year as i16, month as i8, day as i8).ok()?;
    // jiff's own count is never inlined, and costs `cilog parse` 4%. Years begin in March here, 400 years early.
    let (year, month) = if month < 3 { (year + 399, month + 9) } else { (year + 400, month - 3) };
    let days = 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day;
    Some(i64::from(days) - 865_566)
}

#[inline]
pub(super) fn date(days_since_1970: i64) -> (u32, u32, u32) {
    let date = EPOCH.saturating_add(SignedDuration::from_secs(days_since_1970 * DAY));
    (date.year() as u32, date.month() as u32, date.day() as u32)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_days_of_any_date_are_jiffs() {
        for days in (-719_528..2_932_897).step_by(11) {
            let (year, month, day) = super::date(days);
            assert_eq!(super::days_since_1970(year, month, day), Some(days));
        }
    }
}
