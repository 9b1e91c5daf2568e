//! A hash of a problem, without what differs between two runs of the same failure.

use crate::tools::Finding;

const TEMPORARY_FOLDERS: [&str; 6] =
    ["/tmp/", "/var/folders/", "\\Temp\\", "/Temp/", "/_temp/", "\\_temp\\"];
/// Words after which a number is given out by the machine.
const BEFORE_IDS: [&str; 9] =
    ["pid", "process", "thread", "tid", "port", "localhost", "goroutine", "worker", "job"];
const TIME_UNITS: [&str; 14] = [
    "ns", "us", "µs", "ms", "s", "sec", "secs", "second", "seconds", "m", "min", "mins", "minutes",
    "h",
];

/// FNV-1a, which is the same on every platform.
struct Hash(u64);

impl Hash {
    fn add(&mut self, text: &str) {
        self.0 = text
            .bytes()
            .chain([0xff])
            .fold(self.0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    }

    fn add_steady(&mut self, text: &str) {
        let mut words = text.split_ascii_whitespace().peekable();
        let mut before = "";
        while let Some(word) = words.next() {
            let (has_folder, has_digit) =
                word.bytes().fold((false, false), |(folder, digit), byte| {
                    (folder | (byte == b'/') | (byte == b'\\'), digit | byte.is_ascii_digit())
                });
            if has_folder && is_temporary(word) {
                self.add(steady_file_name(word));
            } else if !has_digit {
                self.add(word);
            } else {
                self.add_numbered(word, before, words.peek().copied().unwrap_or_default());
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

pub(super) fn of(finding: &Finding, key_line: &str) -> u64 {
    let mut hash = Hash(0xcbf2_9ce4_8422_2325);
    hash.add(finding.test.as_deref().unwrap_or_default());
    hash.add_steady(finding.file.as_deref().unwrap_or_default());
    hash.0 ^= finding.file_line.unwrap_or(0);
    hash.add_steady(key_line);
    hash.0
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
