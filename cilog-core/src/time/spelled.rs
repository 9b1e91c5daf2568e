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
    pub(super) fn read(text: &str) -> Option<Self> {
        let mut spelled = Self::default();
        for mut word in text.as_bytes().split(|&byte| byte == b' ') {
            while let [before @ .., b','] = word {
                word = before;
            }
            if !word.is_empty() {
                spelled.add_word(word)?;
            }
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

    fn add_word(&mut self, word: &[u8]) -> Option<()> {
        if let Some(time) = &mut self.time {
            let halves = [b"AM", b"PM"];
            if let Some(half) = halves.iter().position(|half| word.eq_ignore_ascii_case(*half)) {
                let hour = Some(time.seconds / 3600).filter(|hour| (1..=12).contains(hour))?;
                time.seconds = (hour % 12 + 12 * half as u32) * 3600 + time.seconds % 3600;
                return Some(());
            } else if let Some(offset) = super::timestamp::read_offset(word) {
                return set_once(&mut self.offset, offset);
            }
        }
        // A web server joins the date to the time: `02/Jan/2025:03:04:05`.
        match split_at_colon(word) {
            Some((date, time)) if date.contains(&b'/') => {
                self.add_date(date)?;
                set_once(&mut self.time, clock(time)?)
            }
            Some(_) => set_once(&mut self.time, clock(word)?),
            None => self.add_date(word),
        }
    }

    fn add_date(&mut self, date: &[u8]) -> Option<()> {
        for part in date.split(|byte| matches!(byte, b'/' | b'-')) {
            match (number(part), part.len()) {
                (Some(year), 4) => set_once(&mut self.year, year)?,
                (Some(day), 1 | 2) => set_once(&mut self.day, day)?,
                _ => match index_of_name(part, &MONTHS) {
                    Some(month) => set_once(&mut self.month, month + 1)?,
                    None => _ = index_of_name(part, &WEEKDAYS)?,
                },
            }
        }
        Some(())
    }
}

fn set_once<T>(place: &mut Option<T>, value: T) -> Option<()> {
    place.replace(value).is_none().then_some(())
}

fn split_at_colon(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let colon = text.iter().position(|&byte| byte == b':')?;
    Some((&text[..colon], &text[colon + 1..]))
}

/// A name may be cut short after its third letter, where all of them differ.
fn index_of_name(word: &[u8], names: &[&str]) -> Option<u32> {
    let start = word.first_chunk::<3>()?.map(|letter| letter.to_ascii_lowercase());
    let index = names.iter().position(|name| name.as_bytes().starts_with(&start))?;
    names[index].as_bytes().get(..word.len())?.eq_ignore_ascii_case(word).then_some(index as u32)
}

/// One to four digits.
fn number(digits: &[u8]) -> Option<u32> {
    let is_number = (1..=4).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit);
    is_number.then(|| digits.iter().fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0')))
}

/// `3:04:05`, whose hour may have one digit.
fn clock(text: &[u8]) -> Option<TimeOfDay> {
    let (hour, rest) = split_at_colon(text).filter(|(hour, _)| hour.len() <= 2)?;
    let (minute, rest) = split_at_colon(rest).filter(|(minute, _)| minute.len() == 2)?;
    let (hour, minute, second) = (number(hour)?, number(minute)?, number(rest.get(..2)?)?);
    let (nanos, after) = fraction(rest, 2);
    let is_valid = hour < 24 && minute < 60 && second <= 60 && after.is_empty();
    is_valid.then_some(TimeOfDay { seconds: hour * 3600 + minute * 60 + second.min(59), nanos })
}
