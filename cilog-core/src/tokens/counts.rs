//! Leaves the counts out of a line: `2 vulnerabilities found` and `1 vulnerability found` are one failure.

use super::shapes::is_punctuation;

/// So many words can follow a count up to its noun, as in `3 high severity vulnerabilities`.
const WORDS_TO_NOUN: usize = 3;
/// A number after one of these names something, as in `status 137 while running tests`.
const NAMING_WORDS: [&str; 9] =
    ["code", "status", "signal", "error", "errno", "exit", "with", "http", "returned"];

/// The line without its counts, and with its plurals and singulars spelled alike. A count of 0 is other news, and stays.
pub(crate) fn without_counts(line: &str) -> String {
    let words: Vec<&str> = line.split_ascii_whitespace().collect();
    if !(0..words.len()).any(|index| is_count(&words, index)) {
        return line.to_owned();
    }
    let kept = (0..words.len()).filter(|index| !is_count(&words, *index));
    kept.map(|index| stem(words[index])).collect::<Vec<_>>().join(" ")
}

fn is_count(words: &[&str], index: usize) -> bool {
    let Ok(number @ 1..) = words[index].trim_start_matches('(').parse::<u64>() else {
        return false;
    };
    let before = index.checked_sub(1).map_or("", |before| words[before]);
    let is_word =
        |word: &&str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase());
    let following = words[index + 1..].iter().map(|word| word.trim_end_matches(is_punctuation));
    let mut following = following.take(WORDS_TO_NOUN).take_while(is_word);
    !NAMING_WORDS.iter().any(|word| word.eq_ignore_ascii_case(before))
        && following.any(|word| number == 1 || is_plural(word))
}

fn is_plural(word: &str) -> bool {
    word.len() > 3
        && word.ends_with('s')
        && !["ss", "us", "is"].iter().any(|ending| word.ends_with(ending))
}

fn stem(word: &str) -> &str {
    let bare = word.trim_end_matches(is_punctuation);
    if !bare.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return word;
    }
    ["ies", "y", "es", "e", "s"].iter().find_map(|ending| bare.strip_suffix(ending)).unwrap_or(bare)
}

#[cfg(test)]
mod tests {
    use super::without_counts;

    #[test]
    fn a_count_makes_no_other_failure_but_any_other_number_does() {
        for (one, other, is_same) in [
            ("error: 2 vulnerabilities found!", "error: 1 vulnerability found!", true),
            ("3 high severity vulnerabilities", "12 high severity vulnerabilities", true),
            (
                "Found 2 errors in 1 file (checked 9 files)",
                "Found 7 errors in 3 files (checked 9 files)",
                true,
            ),
            ("0 tests ran", "5 tests ran", false),
            ("exit status 137 while running tests", "exit status 2 while running tests", false),
            ("expected 3 but got 4", "expected 3 but got 5", false),
            ("the server said 404 status", "the server said 500 status", false),
        ] {
            assert_eq!(without_counts(one) == without_counts(other), is_same, "{one}");
        }
    }
}
