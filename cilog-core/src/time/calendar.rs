//! Between dates and days since 1970. Nearly every line has a date, and with `jiff` for these `cilog parse` takes 5% longer.
//!
//! Years are counted from March, so that a leap day is a year's last, and from the year -400, so that no number is negative.

const EPOCH: i64 = 865_565;

/// `None` if there is no such date. The month is at most 12.
#[inline(always)]
pub(super) fn days_since_1970(year: u32, month: u32, day: u32) -> Option<i64> {
    const DAYS: [u32; 13] = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let is_leap_day =
        || (month, day) == (2, 29) && days_before(year + 400) - days_before(year + 399) == 366;
    if !(1..=*DAYS.get(month as usize)?).contains(&day) && !is_leap_day() {
        return None;
    }
    let (year, month) = if month < 3 { (year + 399, month + 9) } else { (year + 400, month - 3) };
    Some(i64::from(days_before(year) + (153 * month + 2) / 5 + day - 1) - EPOCH)
}

/// For the years 0 to 9999.
pub(super) fn date(days_since_1970: i64) -> (u32, u32, u32) {
    let days = (days_since_1970 + EPOCH) as u32;
    let guess = (days + 2) * 400 / 146_097;
    let year = guess - u32::from(days_before(guess) > days);
    let day = days - days_before(year);
    let month = (5 * day + 2) / 153;
    let day = day - (153 * month + 2) / 5 + 1;
    if month < 10 { (year - 400, month + 3, day) } else { (year - 399, month - 9, day) }
}

#[inline(always)]
fn days_before(year: u32) -> u32 {
    365 * year + year / 4 - year / 100 + year / 400
}

#[cfg(test)]
mod tests {
    use jiff::civil::Date;

    #[test]
    fn agrees_with_jiff_on_a_whole_cycle_of_leap_years_and_at_both_ends() {
        for year in (0..5).chain(1800..2201).chain(9995..10_000) {
            for (month, day) in (0..=12).flat_map(|month| (0..=32).map(move |day| (month, day))) {
                let date = Date::new(year as i16, month as i8, day as i8).ok();
                let days =
                    date.map(|it| it.duration_since(Date::constant(1970, 1, 1)).as_hours() / 24);
                assert_eq!(super::days_since_1970(year, month, day), days);
                assert_eq!(days.map(super::date), days.map(|_| (year, month, day)));
            }
        }
    }
}
