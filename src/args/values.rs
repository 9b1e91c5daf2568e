//! Reads the values of options.

use std::ops::RangeInclusive;
use std::time::{Duration, SystemTime};

use cilog_core::{Timestamp, Value};
use cilog_input::Encoding;
use regex::Regex;

pub(super) fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or(
        "no encoding has this label; https://encoding.spec.whatwg.org/#names-and-labels lists them",
    )
}

pub(crate) fn since(text: &str) -> Result<Timestamp, &'static str> {
    let day = format!("{text}T00:00:00Z").parse().ok();
    let instant = || text.parse().ok().filter(|_| text.contains(':'));
    let ago = || {
        let span = Duration::from_text(text).filter(|_| text.ends_with(char::is_alphabetic))?;
        SystemTime::now().checked_sub(span)?.try_into().ok()
    };
    day.or_else(instant)
        .or_else(ago)
        .ok_or("give a date, as `2025-01-31`, or a span, as `30d` or `12h`")
}

/// `10-20`, `10-`, `-20` or `10`
pub(crate) fn lines(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let number = |text: &str, instead: usize| {
        if text.is_empty() { Ok(instead) } else { text.trim().parse() }
    };
    match (number(first, 1), number(last, usize::MAX)) {
        (Ok(first), Ok(last)) if first <= last && last > 0 => Ok(first..=last),
        _ => Err(
            "give the first and the last line, counted from 1, as `10-20`; `10-` goes to the end",
        ),
    }
}

pub(crate) fn pattern(text: &str) -> Result<Regex, String> {
    Regex::new(text).map_err(|error| {
        format!("{error}\nTo search for a character such as `(` or `[`, put `\\` before it.")
    })
}
