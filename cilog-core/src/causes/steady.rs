//! Hashes a text without what differs between two printings of the same failure.

use std::net::{Ipv4Addr, Ipv6Addr};

const TEMPORARY_FOLDERS: [&str; 6] =
    ["/tmp/", "/var/folders/", "\\Temp\\", "/Temp/", "/_temp/", "\\_temp\\"];
/// Words after which a number is given out by the machine.
const BEFORE_IDS: [&str; 9] =
    ["pid", "process", "thread", "tid", "port", "localhost", "goroutine", "worker", "job"];
const TIME_UNITS: [&str; 14] = [
    "ns", "us", "µs", "ms", "s", "sec", "secs", "second", "seconds", "m", "min", "mins", "minutes",
    "h",
];

const SIZE_UNITS: [&str; 12] =
    ["b", "byte", "bytes", "kb", "kib", "mb", "mib", "gb", "gib", "px", "pixels", "ops"];

/// FNV-1a, which is the same on every platform.
pub(super) struct Hash {
    pub(super) value: u64,
    /// Whether it also leaves out what differs between machines and commits.
    is_across_runs: bool,
}

impl Hash {
    pub(super) fn new(is_across_runs: bool) -> Self {
        Self { value: 0xcbf2_9ce4_8422_2325, is_across_runs }
    }

    /// An earlier hash, with one more text.
    pub(super) fn of(value: u64, text: &str) -> u64 {
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        text.bytes().chain([0xff]).fold(value, step)
    }

    pub(super) fn add(&mut self, text: &str) {
        self.value = Self::of(self.value, text);
    }

    pub(super) fn add_steady(&mut self, text: &str) {
        let mut words = text.split_ascii_whitespace().peekable();
        let mut before = "";
        while let Some(mut word) = words.next() {
            let after = words.peek().copied().unwrap_or_default();
            let (mut has_folder, mut has_digit) = marks_of(word);
            if self.is_across_runs && (has_folder || has_digit || word.contains('~')) {
                word = lasting_part(word, before, after);
                (has_folder, has_digit) = marks_of(word);
            }
            if has_folder && is_temporary(word) {
                self.add(steady_file_name(word));
            } else if !has_digit && !word.is_empty() {
                self.add(word);
            } else {
                self.add_numbered(word, before, after);
            }
            before = word;
        }
    }

    /// A word with digits, a run of letters and digits at a time.
    fn add_numbered(&mut self, word: &str, before: &str, after: &str) {
        let bare = word.trim_matches(is_punctuation);
        if is_time(bare)
            || (is_number(bare) && (is_one_of(after, &TIME_UNITS) || is_counter(word)))
            || is_uuid(word)
        {
            return;
        }
        let is_killed = matches!(
            after,
            "Killed" | "Aborted" | "Segmentation" | "Terminated" | "Abort" | "Illegal" | "Bus"
        );
        let (mut previous, mut rest) = (before, word);
        while !rest.is_empty() {
            let (gap, from_run) =
                rest.split_at(rest.find(|c| !is_punctuation(c)).unwrap_or(rest.len()));
            let (run, tail) =
                from_run.split_at(from_run.find(is_punctuation).unwrap_or(from_run.len()));
            let is_digits = !run.is_empty() && run.bytes().all(|byte| byte.is_ascii_digit());
            let is_enclosed = matches!(
                (gap.chars().last(), tail.chars().next()),
                (Some('('), Some(')')) | (Some('['), Some(']' | ':')) | (Some('='), Some('='))
            );
            let is_port = gap == ":"
                && is_number(previous)
                && run.len() >= 4
                && word.matches('.').count() >= 3;
            let is_id = is_digits
                && (run.len() >= 7
                    || (is_enclosed && run.len() >= 2 + usize::from(gap.ends_with('(')))
                    || is_port
                    || is_killed
                    || is_one_of(previous, &BEFORE_IDS));
            self.add(gap);
            if !is_id && !is_address(run) {
                self.add(run);
            }
            (previous, rest) = (run, tail);
        }
    }
}

/// Whether a word has a slash, and a digit. Most have neither, and are hashed as they are.
fn marks_of(word: &str) -> (bool, bool) {
    word.bytes().fold((false, false), |(folder, digit), byte| {
        (folder | (byte == b'/') | (byte == b'\\'), digit | byte.is_ascii_digit())
    })
}

/// A word without its folders, its place in a file, its address on a network or its measurement.
fn lasting_part<'w>(word: &'w str, before: &str, after: &str) -> &'w str {
    let bare = word.trim_matches(|c| is_punctuation(c) && !matches!(c, '/' | '~' | '%'));
    let number = bare.trim_end_matches(|c: char| c.is_alphabetic() || c == '%');
    let has_unit = is_one_of(after, &SIZE_UNITS)
        || is_one_of(&bare[number.len()..], &SIZE_UNITS)
        || bare.ends_with('%');
    let is_decimal = number.matches('.').count() == 1 && number.len() == bare.len();
    if is_number(number)
        && (has_unit
            || is_decimal
            || is_one_of(before, &["line", "col", "column", "offset"])
            || has_ip_address(before))
    {
        return "";
    } else if has_ip_address(word) {
        return word
            .rsplit_once('/')
            .map_or("", |(_, name)| name)
            .trim_end_matches(|c: char| c.is_ascii_digit() || is_punctuation(c));
    }
    let is_absolute = bare.starts_with(['/', '~'])
        || bare.get(1..3).is_some_and(|it| [":\\", ":/"].contains(&it))
        || bare.starts_with("file:/");
    let word = if is_absolute && !is_temporary(word) {
        bare.trim_end_matches('/').rsplit(['/', '\\']).next().unwrap_or(word)
    } else {
        word
    };
    let is_place = |(at, _): &(usize, &str)| {
        let (file, place) = word.split_at(*at);
        let has_extension = file
            .rsplit_once('.')
            .is_some_and(|(_, it)| it.starts_with(char::is_alphabetic) && !it.contains('/'));
        (has_extension || file.ends_with("file"))
            && place[1..].trim_start_matches(['[', '(']).starts_with(|c: char| c.is_ascii_digit())
    };
    word.match_indices([':', '(']).find(is_place).map_or(word, |(at, _)| &word[..at])
}

fn has_ip_address(word: &str) -> bool {
    let mut four =
        word.split(|c: char| !c.is_ascii_digit() && c != '.').map(|it| it.trim_matches('.'));
    let mut six =
        word.split(|c: char| !c.is_ascii_hexdigit() && c != ':').map(|it| it.trim_end_matches(':'));
    let count = |mark| word.bytes().filter(|byte| *byte == mark).count();
    let is_six =
        |it: &str| it.contains(|c: char| c.is_ascii_digit()) && it.parse::<Ipv6Addr>().is_ok();
    (count(b'.') >= 3 && four.any(|it| it.parse::<Ipv4Addr>().is_ok()))
        || (count(b':') >= 2 && six.any(is_six))
}

fn is_punctuation(c: char) -> bool {
    !c.is_alphanumeric() && c != '_'
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    let word = word.trim_matches(is_punctuation);
    words.iter().any(|it| it.eq_ignore_ascii_case(word))
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',' | b'/'))
}

/// A place in a list, or progress: `12)`, `#12`, `[3/40]`, `45%`.
fn is_counter(word: &str) -> bool {
    word.starts_with('#')
        || word.contains(['%', '/'])
        || (word.ends_with(')') && word.starts_with(|c: char| c.is_ascii_digit()))
}

/// `03:04:05.6`, `2025-01-02`, `2025-01-02T03:04:05Z` or `1m3.5s`.
fn is_time(word: &str) -> bool {
    let has = |pattern: &[u8]| {
        let fits = |(byte, wanted): (&u8, &u8)| {
            if *wanted == b'0' { byte.is_ascii_digit() } else { byte == wanted }
        };
        word.len() >= pattern.len() && word.as_bytes().iter().zip(pattern).all(fits)
    };
    let is_duration = || {
        word.starts_with(|c: char| c.is_ascii_digit())
            && !is_number(word)
            && !word.contains(':')
            && crate::time::read_duration(word).is_some()
    };
    [&b"00:00:00"[..], b"0:00:00", b"00:00.0", b"0000-00-00", b"0000/00/00"].into_iter().any(has)
        || is_duration()
}

fn is_uuid(word: &str) -> bool {
    word.trim_matches(is_punctuation).split('-').map(str::len).eq([8, 4, 4, 4, 12])
}

/// An address or a hash. Shorter hexadecimal numbers are error codes.
fn is_address(run: &str) -> bool {
    let (digits, least) = run.strip_prefix("0x").map_or((run, 7), |digits| (digits, 9));
    let is_mixed = least == 9
        || (digits.bytes().any(|it| it.is_ascii_digit())
            && digits.bytes().any(|it| it.is_ascii_alphabetic()));
    digits.len() >= least && is_mixed && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn is_temporary(path: &str) -> bool {
    let is_at = |start| TEMPORARY_FOLDERS.iter().any(|folder| path[start..].starts_with(folder));
    path.bytes().enumerate().any(|(start, byte)| matches!(byte, b'/' | b'\\') && is_at(start))
}

/// The last part of a temporary path, unless that too looks made up.
fn steady_file_name(path: &str) -> &str {
    let (folder, name) = path.rsplit_once(['/', '\\']).unwrap_or_default();
    let is_in_own_folder =
        !TEMPORARY_FOLDERS.iter().any(|it| folder.ends_with(&it[..it.len() - 1]));
    let stem = name.split([':', '(']).next().unwrap_or_default();
    if is_in_own_folder && !stem.contains("tmp") && !stem.bytes().any(|it| it.is_ascii_digit()) {
        name
    } else {
        ""
    }
}
