//! Times that are spelled for people: with a month's name, or with AM and PM.

use super::calendar::days_since_1970;
use super::digits::fraction;
use super::{DAY, TimeOfDay};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// All that a text says of an instant. The words may come in any order, since only the year has four digits.
#[derive(Default)]
pub(super) struct Spelled {
    year: Option<u32>,
    month: Option<u32>,
    day: Option<u32>,
    time: Option<TimeOfDay>,
    /// The seconds that its zone is ahead of UTC.
    offset: Option<i64>,
}

impl Spelled {
    /// `None` if any word is not understood. A zone such as `CST` is not, since several zones have that name.
    #[cold]
    pub(super) fn read(text: &str) -> Option<Self> {
        let mut spelled = Self::default();
        for word in
            text.split(' ').map(|word| word.trim_end_matches(',')).filter(|word| !word.is_empty())
        {
            spelled.add_word(word)?;
        }
        Some(spelled)
    }

    /// Its seconds since 1970, and its nanoseconds.
    pub(super) fn instant(&self) -> Option<(i64, u32)> {
        let (days, time) = (days_since_1970(self.year?, self.month?, self.day?)?, self.time?);
        Some((days * DAY + i64::from(time.seconds) - self.offset.unwrap_or(0), time.nanos))
    }

    /// A date without a year, as syslog writes it, is no more than a time of day.
    pub(super) fn time_without_year(&self) -> Option<TimeOfDay> {
        self.time.filter(|_| {
            self.year.is_none()
                && self.offset.is_none()
                && self.month.is_some() == self.day.is_some()
        })
    }

    fn add_word(&mut self, word: &str) -> Option<()> {
        if let Some(time) = &mut self.time {
            if let Some(half) = ["AM", "PM"].iter().position(|half| word.eq_ignore_ascii_case(half))
            {
                let hour = Some(time.seconds / 3600).filter(|hour| (1..=12).contains(hour))?;
                time.seconds = (hour % 12 + 12 * half as u32) * 3600 + time.seconds % 3600;
                return Some(());
            } else if let Some(offset) = super::timestamp::read_offset(word.as_bytes()) {
                return set_once(&mut self.offset, offset);
            }
        }
        // A web server joins the date to the time: `02/Jan/2025:03:04:05`.
        match word.split_once(':') {
            Some((date, time)) if date.contains('/') => {
                self.add_date(date)?;
                set_once(&mut self.time, clock(time)?)
            }
            Some(_) => set_once(&mut self.time, clock(word)?),
            None => self.add_date(word),
        }
    }

    fn add_date(&mut self, date: &str) -> Option<()> {
        for part in date.split(['/', '-']) {
            if let Some(month) = index_of_name(part, &MONTHS) {
                set_once(&mut self.month, month + 1)?;
            } else if part.len() == 4 && index_of_name(part, &WEEKDAYS).is_none() {
                set_once(&mut self.year, number(part)?)?;
            } else if part.len() <= 2 {
                set_once(&mut self.day, number(part)?)?;
            } else {
                index_of_name(part, &WEEKDAYS)?;
            }
        }
        Some(())
    }
}

fn set_once<T>(place: &mut Option<T>, value: T) -> Option<()> {
    place.replace(value).is_none().then_some(())
}

/// A name may be cut short after its third letter.
fn index_of_name(word: &str, names: &[&str]) -> Option<u32> {
    let is_start_of =
        |name: &&str| name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    names.iter().position(is_start_of).filter(|_| word.len() >= 3).map(|index| index as u32)
}

fn number(digits: &str) -> Option<u32> {
    digits.parse().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// `3:04:05`, whose hour may have one digit.
fn clock(text: &str) -> Option<TimeOfDay> {
    let (hour, rest) = text.split_once(':').filter(|(hour, _)| hour.len() <= 2)?;
    let (minute, rest) = rest.split_once(':').filter(|(minute, _)| minute.len() == 2)?;
    let (hour, minute, second) = (number(hour)?, number(minute)?, number(rest.get(..2)?)?);
    let (nanos, after) = fraction(rest.as_bytes(), 2);
    let is_valid = hour < 24 && minute < 60 && second <= 60 && after.is_empty();
    is_valid.then_some(TimeOfDay { seconds: hour * 3600 + minute * 60 + second.min(59), nanos })
}
