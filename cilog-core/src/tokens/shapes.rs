//! The words and forms by which a varying part is known.

use std::net::{Ipv4Addr, Ipv6Addr};

use crate::time::read_duration;

const TEMPORARY_FOLDERS: [&str; 6] =
    ["/tmp/", "/var/folders/", "\\Temp\\", "/Temp/", "/_temp/", "\\_temp\\"];

#[inline]
pub(super) fn is_punctuation(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '_'
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    let word = word.trim_matches(is_punctuation);
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

#[inline]
pub(super) fn is_calendar_word(word: &str) -> bool {
    const NAMES: [&str; 19] = [
        "Monday",
        "Tuesday",
        "Wednesday",
        "Thursday",
        "Friday",
        "Saturday",
        "Sunday",
        "January",
        "February",
        "March",
        "April",
        "May",
        "June",
        "July",
        "August",
        "September",
        "October",
        "November",
        "December",
    ];
    if !matches!(word.as_bytes(), [b'A'..=b'Z' | b'(' | b'[', ..]) {
        return false;
    }
    let word = word.trim_start_matches(['(', '[']).trim_end_matches([',', '.', ')', ']']);
    matches!(word, "AM" | "PM")
        || NAMES.iter().any(|name| *name == word || name.as_bytes()[..3] == *word.as_bytes())
}

pub(super) fn is_time_unit(word: &str) -> bool {
    is_one_of(
        word,
        &[
            "ns", "us", "µs", "ms", "s", "sec", "secs", "second", "seconds", "m", "min", "mins",
            "minute", "minutes", "h",
        ],
    )
}

pub(super) fn is_size_unit(word: &str) -> bool {
    is_one_of(
        word,
        &["b", "byte", "bytes", "kb", "kib", "mb", "mib", "gb", "gib", "px", "pixels", "ops"],
    )
}

pub(super) fn comes_before_id(word: &str) -> bool {
    is_one_of(
        word,
        &["pid", "process", "thread", "tid", "port", "localhost", "goroutine", "worker", "job"],
    )
}

pub(super) fn comes_before_place(word: &str) -> bool {
    is_one_of(word, &["line", "col", "column", "offset"])
}

/// What a shell prints after the id of a process that a signal has ended.
pub(super) fn is_signal_name(word: &str) -> bool {
    matches!(
        word,
        "Killed" | "Aborted" | "Segmentation" | "Terminated" | "Abort" | "Illegal" | "Bus"
    )
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',' | b'/'))
}

/// A place in a list, or progress: `12)`, `#12`, `[3/40]`, `45%`.
pub(super) fn is_counter(word: &str) -> bool {
    word.starts_with('#')
        || word.contains(['%', '/'])
        || (word.ends_with(')') && word.starts_with(|first: char| first.is_ascii_digit()))
}

/// `03:04:05.6`, `2025-01-02`, `2025-01-02T03:04:05Z` or `1m3.5s`.
pub(super) fn is_time(word: &str) -> bool {
    if !word.starts_with(|first: char| first.is_ascii_digit()) {
        return false;
    }
    let begins_like = |pattern: &str| {
        let fits = |(byte, wanted): (u8, u8)| {
            if wanted == b'0' { byte.is_ascii_digit() } else { byte == wanted }
        };
        word.len() >= pattern.len() && word.bytes().zip(pattern.bytes()).all(fits)
    };
    ["00:00:00", "0:00:00", "00:00.0", "0000-00-00", "0000/00/00"].into_iter().any(begins_like)
        || (!is_number(word) && !word.contains(':') && read_duration(word).is_some())
}

pub(super) fn is_uuid(word: &str) -> bool {
    word.len() >= 36
        && word.trim_matches(is_punctuation).split('-').map(str::len).eq([8, 4, 4, 4, 12])
}

/// An address in memory, or a hash. Shorter hexadecimal numbers are error codes.
pub(super) fn is_address(run: &str) -> bool {
    let is_hexadecimal = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    match run.strip_prefix("0x") {
        Some(digits) => digits.len() >= 9 && is_hexadecimal(digits),
        None => {
            run.len() >= 7
                && is_hexadecimal(run)
                && run.bytes().any(|byte| byte.is_ascii_alphabetic())
        }
    }
}

/// A made-up name such as `UBQ7XK4MZP2WRT6HJN3V`. In one that a person chose, digits seldom stand at so many places.
pub(super) fn is_random(run: &str) -> bool {
    let is_end_of_number = |pair: &&[u8]| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic();
    run.len() >= 16
        && !run.contains('_')
        && run.as_bytes().windows(2).filter(is_end_of_number).count() >= 4
}

pub(super) fn has_ip_address(word: &str) -> bool {
    let is_version_4 = |part: &[u8]| {
        part.len() >= "1.1.1.1".len()
            && str::from_utf8(part)
                .is_ok_and(|part| part.trim_matches('.').parse::<Ipv4Addr>().is_ok())
    };
    // Without a digit, `a::b` is a name in C++ or Rust.
    let is_version_6 = |part: &[u8]| {
        part.iter().any(u8::is_ascii_digit)
            && str::from_utf8(part)
                .is_ok_and(|part| part.trim_end_matches(':').parse::<Ipv6Addr>().is_ok())
    };
    let bytes = word.as_bytes();
    let is_digit_and_dot = |pair: &[u8]| pair[0].is_ascii_digit() && pair[1] == b'.';
    let may_have_version_6 =
        || word.contains("::") || bytes.iter().filter(|byte| **byte == b':').count() >= 7;
    (bytes.windows(2).any(is_digit_and_dot)
        && bytes.split(|byte| !byte.is_ascii_digit() && *byte != b'.').any(is_version_4))
        || (may_have_version_6()
            && bytes.split(|byte| !byte.is_ascii_hexdigit() && *byte != b':').any(is_version_6))
}

pub(super) fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '~'])
        || matches!(path.get(1..3), Some(":\\" | ":/"))
        || path.starts_with("file:/")
}

pub(super) fn is_temporary(path: &str) -> bool {
    let is_at =
        |start: usize| TEMPORARY_FOLDERS.iter().any(|folder| path[start..].starts_with(folder));
    memchr::memchr2_iter(b'/', b'\\', path.as_bytes()).any(is_at)
}

/// Whether a temporary path ends in a name that is not made up too, as `/tmp/x8f2/oven.c` does.
pub(super) fn has_steady_file_name(path: &str) -> bool {
    let (folder, name) = path.rsplit_once(['/', '\\']).unwrap_or_default();
    let is_in_own_folder =
        !TEMPORARY_FOLDERS.iter().any(|known| folder.ends_with(&known[..known.len() - 1]));
    let stem = name.split([':', '(']).next().unwrap_or_default();
    is_in_own_folder && !stem.contains("tmp") && !stem.bytes().any(|byte| byte.is_ascii_digit())
}

/// Where the line and column begin in `oven.c:12:5`, `Oven.cs(12,5)`, `Oven.java:[12,5]` or `Makefile:12`.
pub(super) fn start_of_place(word: &str) -> Option<usize> {
    let is_place = |start: &usize| {
        let (file, place) = word.split_at(*start);
        let extension = file.rsplit_once('.').map_or("", |(_, extension)| extension);
        let is_file = (extension.starts_with(char::is_alphabetic) && !extension.contains('/'))
            || file.ends_with("file");
        is_file
            && place[1..]
                .trim_start_matches(['[', '('])
                .starts_with(|first: char| first.is_ascii_digit())
    };
    memchr::memchr2_iter(b':', b'(', word.as_bytes()).find(is_place)
}
