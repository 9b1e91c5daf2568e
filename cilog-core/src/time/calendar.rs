//! Between dates and days since 1970.

use super::digits::two_digits;

/// Days in 400 years, after which the calendar repeats.
const ERA: u32 = 146_097;
/// Days from 1 March of the year -400 to 1970. Years that begin in March end with the leap day.
const EPOCH: u32 = 719_468 + ERA;

/// For each month from 2000 to 2003 and the one after, its first day. Up to 2099 these four years repeat.
const FIRST_DAYS: [u16; 49] = {
    let (mut days, mut index) = ([0; 49], 0);
    while index < days.len() {
        days[index] = (first_day(2000 + index as u32 / 12, index as u32 % 12 + 1) - EPOCH) as u16;
        index += 1;
    }
    days
};

/// `None` if there is no such date.
#[inline(always)]
pub(super) fn days_since_1970(century: [u8; 2], [year, month, day]: [u32; 3]) -> Option<i64> {
    if month.wrapping_sub(1) >= 12 {
        return None;
    } else if century != *b"20" {
        return in_any_century(century, year, month, day);
    }
    let index = (year % 4 * 12 + month - 1) as usize;
    let (first, next) = (u32::from(FIRST_DAYS[index]), u32::from(FIRST_DAYS[index + 1]));
    (day.wrapping_sub(1) < next - first).then(|| i64::from(year / 4 * 1461 + first + day - 1))
}

#[cold]
fn in_any_century([c, cc]: [u8; 2], year: u32, month: u32, day: u32) -> Option<i64> {
    let year = two_digits(c, cc)? * 100 + year;
    let (first, next) = (first_day(year, month), first_day(year + month / 12, month % 12 + 1));
    (day.wrapping_sub(1) < next - first).then(|| i64::from(first + day - 1) - i64::from(EPOCH))
}

const fn first_day(year: u32, month: u32) -> u32 {
    let (year, month) = if month > 2 { (year + 400, month - 3) } else { (year + 399, month + 9) };
    year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5
}

/// The year, month and day.
#[inline]
pub(super) fn date(days_since_1970: i64) -> (u32, u32, u32) {
    let quarter_days = 4 * (days_since_1970 + i64::from(EPOCH)) as u32 + 3;
    let (century, in_century) = (quarter_days / ERA, (quarter_days % ERA) | 3);
    let (year, in_year) = (century * 100 + in_century / 1461, in_century % 1461 / 4);
    let month = (5 * in_year + 2) / 153;
    let day = in_year - (153 * month + 2) / 5 + 1;
    if month < 10 { (year - 400, month + 3, day) } else { (year - 399, month - 9, day) }
}
