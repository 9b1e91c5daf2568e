//! Tells which texts of two runs are the same but for their times, ids and counters.

use std::hash::{DefaultHasher, Hash, Hasher};

const TEMPORARY: [&str; 5] = ["/tmp", "/_temp/", "\\_temp\\", "\\Temp\\", "/var/folders/"];
/// Which of these a program prints depends on the day, or on a measurement.
const PASSING_WORDS: &str = "Mon Tue Wed Thu Fri Sat Sun Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec AM PM \
    ns us ms s m h sec secs second seconds min mins minute minutes B kB KB KiB MB MiB GB GiB";

/// A hash of a line's words and symbols, without all that has a digit, and without its punctuation unless it has no more.
/// A count of 0 is kept apart.
pub(crate) fn key(line: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    // A diff's lines and a runner's marks differ in this alone.
    line.trim_start().chars().next().filter(|c| "+-<>".contains(*c)).hash(&mut hasher);
    let mut has_words = false;
    for word in line.split_whitespace() {
        if word.trim_end_matches([',', ';', '.']) == "0" {
            0.hash(&mut hasher);
        }
        let word =
            TEMPORARY.iter().find_map(|it| word.find(it)).map_or(word, |start| &word[..start]);
        let is_steady = |part: &&str| {
            !part.is_empty()
                && !part.contains(char::is_numeric)
                && (part.len() > 7 || !PASSING_WORDS.split(' ').any(|it| it == *part))
        };
        word.split(|c: char| c.is_ascii_punctuation()).filter(is_steady).for_each(|part| {
            let mut chars: Vec<_> = part.chars().collect();
            // A progress bar grows.
            chars.dedup_by(|a, b| a == b && !a.is_ascii());
            chars.hash(&mut hasher);
            has_words = true;
        });
    }
    if !has_words {
        let mut marks: Vec<_> = line.chars().filter(char::is_ascii_punctuation).collect();
        marks.dedup();
        marks.hash(&mut hasher);
    }
    hasher.finish()
}

/// A test's id without the line and column that some runners put in it.
pub(crate) fn test_id(id: &str) -> String {
    let word = |word| match str::split(word, ':').collect::<Vec<_>>()[..] {
        [file, line, column] if [line, column].iter().all(|it| it.parse::<u32>().is_ok()) => file,
        _ => word,
    };
    id.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// For each step, a key that is the same in the job's other runs.
pub(crate) fn step_keys(steps: &[cilog_core::Step]) -> impl Iterator<Item = (u64, usize)> {
    let mut seen = std::collections::HashMap::<_, usize>::new();
    steps.iter().map(move |step| {
        let key = key(&step.name);
        (key, *seen.entry(key).and_modify(|count| *count += 1).or_default())
    })
}
